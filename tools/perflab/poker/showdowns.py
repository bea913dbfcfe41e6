"""Ranges, and their equity in Texas hold'em."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from perflab._native import poker as native
from perflab.common import checks
from perflab.poker.cards import Cards, to_mask

Range = str | Mapping[str, float]
"""Terms such as "QQ+, AKs:0.5", or the weight of each term, as {"QQ+": 1, "AKs": 0.5}."""


class LongJobWarning(UserWarning):
    """A job will take five minutes or more. As an error, it ends the job at its start."""


@dataclass(frozen=True)
class PlayerEquity:
    range: str
    combos: int
    """The pairs of hole cards that the known cards leave in the range."""

    wins: int
    ties: int
    """Showdowns won alone, and shared. Weights play no part in these counts."""

    win_chance: float
    tie_chance: float
    equity: float
    """The chances of those, and the expected share of the pot. All follow the weights."""

    low: float
    high: float
    """The 95% interval of a sampled equity. For an exact one, both are the equity."""


@dataclass(frozen=True)
class Equity:
    total: int
    """Each deal of hole cards times each way to complete the board, or the samples."""

    exact: bool
    stopped: bool
    """Whether the time limit ended the job. The result is then a sampled one."""

    players: tuple[PlayerEquity, ...]

    def as_records(self) -> list[dict[str, Any]]:
        """One flat row for each player, as pandas takes them."""
        return [asdict(each) | {"total": self.total, "exact": self.exact} for each in self.players]


def parse_range(terms: Range) -> dict[str, float]:
    """Each pair of hole cards in a range, with its weight."""
    return native.parse_range(_as_text(terms))


def equity(
    *ranges: Range,
    board: Cards = "",
    dead: Cards = "",
    samples: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    time_limit: float | str | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Equity:
    """Each player's share of the pot, for 2 to 9 hands or ranges.

    Args:
        board: Up to five cards that all players share.
        dead: Cards that are out of play.
        samples: Draw this many deals, and give a 95% interval. Without it, the answer is exact.
        seed: The same seed gives the same samples.
        threads: The default is all cores. No result depends on it.
        time_limit: Stop after this time, as in 90 or "20min", with a sampled answer.
        on_progress: Called a few times a second with the share that is done, from 0 to 1.
    """
    if on_progress is not None and not callable(on_progress):
        raise ValueError(f"on_progress must be a function, not {on_progress!r}")

    request = native.Request()
    request.ranges = [_as_text(each) for each in ranges]
    request.board = to_mask(board)
    request.dead = to_mask(dead)
    request.seed = checks.whole_number("seed", seed, least=0, most=checks.LARGEST_WORD)
    if samples is not None:
        request.samples = checks.whole_number("samples", samples, most=checks.LARGEST_WORD)
    if threads is not None:
        request.threads = checks.whole_number("threads", threads)
    if time_limit is not None:
        request.time_limit = native.seconds("time_limit", time_limit)

    def warn(seconds: float) -> None:
        advice = "samples=10_000_000 takes seconds" if samples is None else "draw fewer samples"
        message = f"this will take roughly {_rough_duration(seconds)}; {advice}"
        warnings.warn(message, LongJobWarning, stacklevel=3)

    found = native.equity(request, warn, on_progress or (lambda _share: None))
    players = zip(request.ranges, found.pop("players"), strict=True)
    return Equity(**found, players=tuple(PlayerEquity(text, **each) for text, each in players))


def _as_text(terms: Range) -> str:
    if not isinstance(terms, Mapping):
        return checks.text("each player's range", terms)

    for term in terms:
        if "," in checks.text("a term", term) or len(term.split()) != 1:
            raise ValueError(f"{term!r} must be one term without spaces, to take a weight")
    return checks.text("a range", ",".join(f"{term}:{weight}" for term, weight in terms.items()))


def _rough_duration(seconds: float) -> str:
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"
