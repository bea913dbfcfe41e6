"""Battlesnake: the exact rules, a bot, and an arena.

    >>> from perflab import snake
    >>> game = snake.start(seed=1)
    >>> game.perft(3)
    [16, 100, 484]
    >>> game.step({"a": game.move(depth=4).move, "b": "up"}).turn
    1

Bad input raises ValueError. Searches release the GIL, and Ctrl-C ends them with KeyboardInterrupt.
"""

from perflab.snake.game import Decision, Game, Snake, load, start
from perflab.snake.matches import Match, Score, arena

__all__ = ["Decision", "Game", "Match", "Score", "Snake", "arena", "load", "start"]
