"""Solutions, and sets of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Unpack

from perflab._native import tetris as native
from perflab.common import checks
from perflab.tetris.options import Effort, Pattern, control_of, pattern_text

SHOWN_AT_A_GLANCE = 24


@dataclass(frozen=True)
class Placement:
    """A piece, and its cells (x, y) in the field as it was drawn. y counts up from 0."""

    piece: str
    cells: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Solution:
    """A set of placements that some queue can build."""

    placements: tuple[Placement, ...]
    """In an order that some queue can play."""

    saves: str
    """The pieces that some queue is left with."""

    queues: int | None
    """The queues that can build it, once they are counted."""

    field: tuple[str, ...]
    fumen: str
    steps: str
    """Its rows from the top, a fumen of those, and a fumen with a page for each piece."""

    @property
    def order(self) -> str:
        """The letters of the placements."""
        return "".join(placement.piece for placement in self.placements)

    def __str__(self) -> str:
        return "\n".join(self.field)


@dataclass(frozen=True)
class CoverFacts:
    """What is known of solutions that serve every queue that has any."""

    chosen_from: int
    successes: int
    total: int
    proved_minimum: bool
    lower_bound: int
    """No cover is smaller. It is 0 for an approximate one."""


class Solutions:
    """Solutions in a few bytes each, which are unpacked as you go through them.

    The methods that make new sets take `threads`, `time_limit` and `on_progress`. They raise
    TimeoutError if the limit comes before any result.
    """

    def __init__(self, found: native.SolutionSet) -> None:
        self._set = found

    def __len__(self) -> int:
        return self._set.size()

    def __iter__(self) -> Iterator[Solution]:
        reader = self._set.reader()
        while (found := reader.next()) is not None:
            yield _solution(found)

    def __repr__(self) -> str:
        return f"<Solutions: {len(self):,}{', stopped' if self.stopped else ''}>"

    def __str__(self) -> str:
        return self.render(limit=SHOWN_AT_A_GLANCE).rstrip()

    def _repr_html_(self) -> str:
        page = self.render("html", limit=SHOWN_AT_A_GLANCE)
        return page[page.index("<style>") : page.rindex("</html>")]

    @property
    def stopped(self) -> bool:
        """Whether a time limit ended the work that made the set."""
        return self._set.stopped

    @property
    def cover(self) -> CoverFacts | None:
        """None, unless the set comes from `minimal`."""
        facts = self._set.cover()
        return None if facts is None else CoverFacts(**facts)

    def minimal(self, *, approximate: bool = False, **options: Unpack[Effort]) -> "Solutions":
        """The fewest that serve every queue that has one, or quickly some more than that.

        The exact search can keep a `checkpoint`, which may be that of `path`.
        """
        is_quick = checks.flag("approximate", approximate)
        select = self._set.approximate_cover if is_quick else self._set.minimum_cover
        return Solutions(select(control_of(options, Effort)))

    def by_coverage(self, **options: Unpack[Effort]) -> "Solutions":
        """The same with their queues counted, those with the most first."""
        return Solutions(self._set.by_coverage(control_of(options, Effort)))

    def for_pattern(self, pattern: Pattern, **options: Unpack[Effort]) -> "Solutions":
        """Those of some of the set's queues, such as a single one."""
        return Solutions(self._set.for_pattern(pattern_text(pattern), control_of(options, Effort)))

    def grouped(self, by: str) -> dict[str, list[Solution]]:
        """By "pieces" or by "save". A solution can be in several groups of saves."""
        groups = self._set.grouped(checks.text("by", by))
        return {name: [_solution(each) for each in group] for name, group in groups.items()}

    def render(
        self, format: str = "text", *, group: str | None = None, limit: int | None = None
    ) -> str:
        """As "text", "json", "csv", "fumen" or "html", with at most `limit` in each group."""
        return self._set.render(checks.text("format", format), *_listing(group, limit))

    def save(
        self, path: checks.FilePath, *, group: str | None = None, limit: int | None = None
    ) -> None:
        """Writes a .txt, .json, .csv, .fumen or .html file, or a .solutions file for `load`."""
        self._set.save(checks.path("path", path), *_listing(group, limit))


def load(path: checks.FilePath) -> Solutions:
    """Reads a .solutions file, or a checkpoint of `path` or `setup`."""
    return Solutions(native.load(checks.path("path", path)))


def _listing(group: str | None, limit: int | None) -> tuple[str | None, int | None]:
    return (
        None if group is None else checks.text("group", group),
        None if limit is None else checks.whole_number("limit", limit, 0, checks.LARGEST_WORD),
    )


def _solution(found: dict[str, Any]) -> Solution:
    return Solution(
        placements=tuple(Placement(*each) for each in found["placements"]),
        saves=found["saves"],
        queues=found["queues"] or None,
        field=tuple(found["field"]),
        fumen=found["fumen"],
        steps=found["steps"],
    )
