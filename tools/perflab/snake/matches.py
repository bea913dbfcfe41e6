"""Seeded games between players."""

from collections.abc import Callable
from dataclasses import dataclass

from perflab._native import snake as native
from perflab.common import checks
from perflab.snake.game import seed_of, setting_of


@dataclass(frozen=True)
class Score:
    """How one player has done."""

    name: str
    wins: int
    draws: int
    score: float
    """The player's share of the games, in which a draw is split evenly."""

    low: float
    high: float
    """Wilson's 95% interval for the score."""


@dataclass(frozen=True)
class Match:
    """The scores are in the order in which the players were named."""

    games: int
    mean_turns: float
    players: tuple[Score, ...]


def arena(
    *players: str,
    games: int = 100,
    snakes: int | None = None,
    ruleset: str = "standard",
    width: int = 11,
    height: int | None = None,
    time_ms: int = 20,
    max_turns: int = 5000,
    seed: int = 1,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Match:
    """Plays as `snake-bot arena` does, between players such as "alpha-beta,depth=4" and "mcts".

    `progress` is called a few times a second with the share of the games that is done.
    """
    is_solo = checks.text("ruleset", ruleset).strip().lower() == "solo"
    usual_snakes = 1 if is_solo else max(len(players), 1)

    found = native.arena(
        [checks.text("a player", player) for player in players],
        setting_of(ruleset, width, height, usual_snakes if snakes is None else snakes),
        checks.whole_number("games", games),
        checks.whole_number("time_ms", time_ms),
        checks.whole_number("max_turns", max_turns),
        seed_of(seed),
        checks.optional_whole_number("threads", threads) or 0,
        progress or (lambda _share: None),
    )
    scores = tuple(Score(**player) for player in found["players"])
    return Match(found["games"], found["mean_turns"], scores)
