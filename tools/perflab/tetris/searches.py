"""The searches."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from dataclasses import field as data_field
from typing import Unpack

from perflab._native import tetris as native
from perflab.common import checks
from perflab.tetris.options import (
    Field,
    FieldOptions,
    Options,
    Pattern,
    control_of,
    field_text,
    request_of,
)
from perflab.tetris.solutions import Solutions

BATCH = 4096


@dataclass(frozen=True)
class Rate:
    """How many of a pattern's queues succeed."""

    successes: int
    total: int
    examined: int
    """Fewer than the total if the time limit came first."""

    _tally: native.Tally = data_field(repr=False, compare=False)

    @property
    def stopped(self) -> bool:
        """Whether some queues were not examined."""
        return self.examined < self.total

    @property
    def share(self) -> float:
        """From 0 to 1, of the examined queues."""
        return self.successes / max(self.examined, 1)

    def failing(self) -> Iterator[str]:
        """The examined queues that fail."""
        return self._listed(succeeding=False)

    def succeeding(self) -> Iterator[str]:
        """The queues that succeed."""
        return self._listed(succeeding=True)

    def _listed(self, *, succeeding: bool) -> Iterator[str]:
        for first in range(0, self.examined, BATCH):
            yield from self._tally.listed(succeeding, first, first + BATCH)


@dataclass(frozen=True)
class Cover:
    """The queues that can build any of the targets, all of them, and each."""

    any: Rate
    all: Rate
    targets: tuple[Rate, ...]
    fields: tuple[tuple[str, ...], ...]
    """Each target's rows, from the top."""

    stopped: bool
    """Whether the time limit left out the last targets."""


def percent(
    field: Field,
    pattern: Pattern | None = None,
    **options: Unpack[FieldOptions],
) -> Rate:
    """The queues that can make a perfect clear, cut to the pieces that matter.

    Options that are not given may come from the fumen's comment, as in solution-finder.

    Args:
        field: A fumen, a link that holds one, a file, or rows of X and _ from the top.
        pattern: The queues, as in "I,*p4". The default is the fumen's comment.
        height: The lines to clear. The default is 4 if that can be, or else the fewest.
        page: The fumen's page, from 1.
        hold: True by default.
        drop: "soft", the default, "hard" or "180".
        kicks: "srs", the default, "jstris", "tetrio", "none", or a kick file.
        threads: The default is all cores. No result depends on it.
        time_limit: Stop after this time, as in 90 or "20min", with what is found.
        checkpoint: Keep the search's state in this file, and resume from it.
        on_progress: Called a few times a second with the share that is done, from 0 to 1.
    """
    control = control_of(options, FieldOptions)
    request = request_of(field, pattern, options)
    return _rate(native.percent(request, control))


def path(
    field: Field, pattern: Pattern | None = None, **options: Unpack[FieldOptions]
) -> Solutions:
    """Every perfect clear that some queue can build. The options are those of `percent`."""
    control = control_of(options, FieldOptions)
    return Solutions(native.path(request_of(field, pattern, options), False, control))


def setup(
    field: Field,
    pattern: Pattern | None = None,
    *,
    fill: str = "",
    margin: str = "",
    pieces: int | None = None,
    **options: Unpack[FieldOptions],
) -> Solutions:
    """The ways to fill a shape. The options are those of `percent`.

    Args:
        field: Its * cells must be filled, and its . cells may be.
        fill: The colours to fill, as in "I". Without it and without a *, all colours are.
        margin: The colours that may be filled.
        pieces: Take exactly this many, even some that lie only in the margin.
    """
    control = control_of(options, FieldOptions)
    request = request_of(field, pattern, options)
    request.fill = checks.text("fill", fill)
    request.margin = checks.text("margin", margin)
    request.pieces = checks.optional_whole_number("pieces", pieces)
    return Solutions(native.path(request, True, control))


def cover(
    targets: str | os.PathLike[str] | Iterable[Field],
    pattern: Pattern,
    *,
    mirror: bool = False,
    mode: str = "normal",
    starting_b2b: int = 0,
    last_sd: int = 0,
    max_softdrop: int | None = None,
    max_clearline: int | None = None,
    priority: bool = False,
    **options: Unpack[Options],
) -> Cover:
    """The queues that can build given placements. The options are those of `percent`.

    Args:
        targets: One or several, each a fumen with a piece on each page, or fields in the pieces'
            colours.
        mirror: Add each target's mirror image after it.
        mode: What its line clears must be, as in "tsd", "b2b", "tetris" or "2L-or-pc".
        starting_b2b: Under a T-spin mode, the first clears that must be T-spins or of four lines.
        last_sd: This many pieces at the end may be steered, whatever the drop.
        max_softdrop: Under a mode of lines, the most pieces that cannot fall straight.
        max_clearline: Under a mode of lines, the most clears.
        priority: A queue counts only for the first target that it can build.
    """
    if options.get("checkpoint") is not None:
        raise ValueError("a cover takes no checkpoint")
    control = control_of(options, Options)
    if isinstance(targets, str) or not isinstance(targets, Iterable):
        targets = [targets]
    texts = [field_text(target) for target in targets]

    request = request_of("", pattern, options)
    ruling = native.CoverRequest(
        checks.text("mode", mode),
        checks.whole_number("starting_b2b", starting_b2b, 0),
        checks.whole_number("last_sd", last_sd, 0),
        None if max_softdrop is None else checks.whole_number("max_softdrop", max_softdrop, 0),
        None if max_clearline is None else checks.whole_number("max_clearline", max_clearline, 0),
        checks.flag("priority", priority),
    )
    either, both, each, stopped = native.cover(
        texts, checks.flag("mirror", mirror), request, ruling, control
    )
    rates = tuple(_rate(tally) for _, tally in each)
    return Cover(_rate(either), _rate(both), rates, tuple(tuple(rows) for rows, _ in each), stopped)


def _rate(tally: native.Tally) -> Rate:
    return Rate(tally.successes(), tally.total(), tally.examined, tally)
