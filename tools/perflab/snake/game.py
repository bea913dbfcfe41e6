"""A game between two turns."""

import copy
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from perflab._native import snake as native
from perflab.common import checks
from perflab.common.errors import as_value_errors
from perflab.common.files import decode_text

Point = tuple[int, int]


@dataclass(frozen=True)
class Snake:
    """One living snake."""

    id: str
    health: int
    body: tuple[Point, ...]
    """Head first. (0, 0) is the bottom left square."""


@dataclass(frozen=True)
class Decision:
    """The fields are those of `snake-bot move --json`."""

    move: str
    depth: int
    nodes: int
    score: int
    verdict: str
    searcher: str
    line: list[dict[str, str]]
    """The turns that the search expects. Each can be passed to `Game.step`."""


class Game:
    """A Battlesnake /move request, as a mapping or as JSON. It never changes."""

    def __init__(self, request: Mapping[str, Any] | str | bytes) -> None:
        if warning := self._read(_encoded(request), {}):
            warnings.warn(warning, stacklevel=2)

    def _read(self, text: bytes, eliminated: dict[str, str]) -> str | None:
        facts = native.check(text)
        self._text = text
        self._request: dict[str, Any] = json.loads(text)
        self._is_over: bool = facts["is_over"]
        self._eliminated = eliminated

        warning: str | None = facts["warning"]
        return warning

    @property
    def request(self) -> dict[str, Any]:
        """A copy, which may be changed to make another game."""
        return copy.deepcopy(self._request)

    @property
    def turn(self) -> int:
        """The number of turns played."""
        return int(self._request.get("turn") or 0)

    @property
    def snakes(self) -> tuple[Snake, ...]:
        """The living ones."""
        listed = self._request["board"]["snakes"]
        return tuple(
            Snake(each["id"], int(each["health"]), _points(each["body"])) for each in listed
        )

    @property
    def food(self) -> tuple[Point, ...]:
        """The squares that have food."""
        return _points(self._request["board"].get("food"))

    @property
    def hazards(self) -> tuple[Point, ...]:
        """A square does its damage once for each time that it is here."""
        return _points(self._request["board"].get("hazards"))

    @property
    def is_over(self) -> bool:
        """Whether at most one snake lives, or none in the solo ruleset."""
        return self._is_over

    @property
    def eliminated(self) -> dict[str, str]:
        """The ids of the snakes that went out in the step to this game, each with its cause."""
        return dict(self._eliminated)

    def step(self, moves: Mapping[str, str], *, seed: int | None = None) -> "Game":
        """Plays a move for each id. Only with a seed does food spawn, and a royale shrink."""
        ids = [each.id for each in self.snakes]
        if not isinstance(moves, Mapping) or set(moves) != set(ids):
            raise ValueError(f"moves must map each of {ids} to its move, not {moves!r}")

        names = [checks.text("a move", moves[snake_id]) for snake_id in ids]
        text, eliminated = native.step(self._text, names, None if seed is None else seed_of(seed))

        following = copy.copy(self)
        following._read(text.encode(), eliminated)
        return following

    def perft(self, depth: int, *, threads: int | None = None) -> list[int]:
        """For each depth from 1, the sequences of joint moves after which the game goes on."""
        limit = checks.optional_whole_number("threads", threads) or 0
        return native.perft(self._text, checks.whole_number("depth", depth), limit)

    def move(
        self,
        you: str | None = None,
        *,
        searcher: str = "auto",
        depth: int | None = None,
        time_ms: int | None = None,
        nodes: int | None = None,
    ) -> Decision:
        """Searches for the request's own snake, or for the one with the id `you`.

        It ends at the first limit that it meets. Without one, it takes as long as the server would.
        """
        ids = [each.id for each in self.snakes]
        if you is not None and you not in ids:
            raise ValueError(f"there is no snake {you!r}; the ids are {ids}")

        found = native.search(
            self._text,
            None if you is None else ids.index(you),
            checks.text("searcher", searcher),
            checks.optional_whole_number("depth", depth),
            checks.optional_whole_number("time_ms", time_ms),
            None if nodes is None else checks.whole_number("nodes", nodes, 1, checks.LARGEST_WORD),
        )
        return Decision(**found)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._request == other._request

    def __hash__(self) -> int:
        return hash((self.turn, self.snakes))

    def __repr__(self) -> str:
        return f"<Game at turn {self.turn} with {[each.id for each in self.snakes]}>"

    def __str__(self) -> str:
        """The board. The snakes' heads are A, B and so on, in the order of `snakes`."""
        return "\n".join(row.rstrip() for row in native.draw(self._text))


def start(
    snakes: int = 2,
    *,
    ruleset: str = "standard",
    width: int = 11,
    height: int | None = None,
    seed: int = 1,
) -> Game:
    """A new game between the snakes "a", "b" and so on, of which "a" is the request's own."""
    return Game(native.start(setting_of(ruleset, width, height, snakes), seed_of(seed)))


def load(path: checks.FilePath) -> Game:
    """Reads a request from a file. Raises OSError if that cannot be read."""
    with Path(os.fsdecode(checks.path("path", path))).open("rb") as file:
        return Game(file.read(native.MAX_REQUEST_BYTES + 1))


def setting_of(
    ruleset: str, width: int, height: int | None, snakes: int
) -> tuple[str, int, int, int]:
    return (
        checks.text("ruleset", ruleset),
        checks.whole_number("width", width),
        checks.whole_number("height", width if height is None else height),
        checks.whole_number("snakes", snakes),
    )


def seed_of(seed: int) -> int:
    return checks.whole_number("seed", seed, 0, checks.LARGEST_WORD)


def _encoded(request: object) -> bytes:
    if isinstance(request, bytes):
        is_short = len(request) <= native.MAX_REQUEST_BYTES
        with as_value_errors():
            return decode_text(request, "the request").encode() if is_short else request
    if isinstance(request, str):
        return request.encode(errors="replace")
    if not isinstance(request, Mapping):
        raise ValueError(f"a request must be a mapping or JSON text, not {request!r}")

    try:
        return json.dumps(dict(request), separators=(",", ":")).encode()
    except (TypeError, RecursionError) as error:
        raise ValueError(f"the request cannot be written as JSON: {error}") from error


def _points(listed: Iterable[Mapping[str, int]] | None) -> tuple[Point, ...]:
    return tuple((int(point["x"]), int(point["y"])) for point in listed or ())
