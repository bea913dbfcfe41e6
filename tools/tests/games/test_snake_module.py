"""perflab.snake. The manual's session shows the usual calls."""

import dataclasses
import json
import pickle

import pytest

from perflab import snake
from tests.helpers import REPOSITORY

DUEL = REPOSITORY / "docs/examples/duel.json"


def test_the_module_and_the_program_agree(folder):
    game = snake.load(DUEL)
    decision = dataclasses.asdict(game.move("b", depth=5))
    assert decision.items() <= folder.snake("move", DUEL, "--depth", 5, "--you", "b").items()

    following = game.step({"b": "left", "a": "up"}, seed=4)
    assert following.request == folder.snake("step", DUEL, "--moves", "a=u,b=l", "--seed", 4)

    shares = []
    match = snake.arena("flood-fill", "random", games=6, snakes=3, progress=shares.append)
    printed = folder.snake("arena", "flood-fill", "random", "--games", 6, "--snakes", 3)
    assert [dataclasses.asdict(score) for score in match.players] == printed["players"]
    assert shares


def test_a_game_is_a_value(folder):
    game = snake.load(DUEL)
    game.request["board"]["food"].clear()
    (folder.path / "marked.json").write_text(DUEL.read_text(), encoding="utf-8-sig")

    same = (
        snake.Game(game.request),
        snake.load(folder.path / "marked.json"),
        pickle.loads(pickle.dumps(game)),
    )
    assert {game, *same} == {game}
    assert len(game.food) == 3


def test_a_whole_game_follows_the_main_lines():
    game = snake.start(4, ruleset="constrictor", width=7)
    causes = {}
    while not game.is_over:
        game = game.step(game.move(game.snakes[0].id, depth=2).line[0], seed=1)
        causes |= game.eliminated
    assert {*causes, *(each.id for each in game.snakes)} == set("abcd")


def test_an_unknown_ruleset_warns_once_and_takes_no_step():
    with pytest.warns(UserWarning, match="played as standard") as seen:
        game = snake.Game(DUEL.read_text().replace("standard", "squad"))
    with pytest.raises(ValueError, match="'squad' is unknown"):
        game.step({"a": "up", "b": "up"})
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: snake.Game({"turn": 1}), "board"),
        (lambda game: snake.Game(None), "mapping"),
        (lambda game: snake.Game({"board": {1, 2}}), "JSON"),
        (lambda game: snake.Game(json.dumps(game.request) + " " * 2**20), "longer"),
        (lambda game: game.step({"a": "up"}), "each of"),
        (lambda game: game.step({"a": "up", "b": "north"}), "not a move"),
        (lambda game: game.move("c"), "no snake"),
        (lambda game: game.move(depth=2.5), "whole number"),
        (lambda game: game.move(searcher="greedy"), "no searcher"),
        (lambda game: game.perft(65), "1 to 64"),
        (lambda game: snake.start(17), "1 to 16"),
        (lambda game: snake.start(9, width=7), "at least 11"),
        (lambda game: snake.arena(), "2 to 16 players"),
    ],
)
def test_bad_input_raises_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(snake.start())
