"""Builds and times the candidates of `tune`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from perflab.common import progress
from perflab.common.errors import InputError, PerflabError
from perflab.harness.pipeline.builds import require_measurable
from perflab.harness.research.bench import Bench, mean_of
from perflab.harness.research.space import Point, Space
from perflab.harness.verdict.figures import Comparison
from perflab.harness.verdict.rows import Row, every_row
from perflab.harness.verdict.statistics import Ratio


@dataclass
class VariantTrack:
    space: Space
    bench: Bench
    rows: dict[Point, list[Row]] = field(default_factory=dict)
    """Of each candidate's latest comparison."""

    disqualified: dict[Point, str] = field(default_factory=dict)
    same_code: set[Point] = field(default_factory=set)
    """As `shipped` has."""

    @property
    def sizes(self) -> list[int]:
        return self.space.sizes

    def is_allowed(self, point: Point) -> bool:
        return self.space.is_allowed(point)

    def race(self, points: Sequence[Point], effort: int) -> dict[Point, Ratio]:
        points = list(filter(self._is_measurable, points))
        if not points:
            return {}

        progress.note(f"Racing {'; '.join(map(self.name_of, points))}")
        variants = [self.space.start, *map(self.space.variant, points)]
        comparison = self.bench.compare(variants, effort)
        return {point: ratio for point in points if (ratio := self._read(point, comparison))}

    def confirm(self, point: Point) -> Ratio | None:
        progress.note(f"Confirming {self.name_of(point)}")
        return self._read(point, self.bench.confirm([self.space.start, self.space.variant(point)]))

    def name_of(self, point: Point) -> str:
        return ", ".join(f"{name}={choice}" for name, choice in self.space.changes(point).items())

    def _is_measurable(self, point: Point) -> bool:
        try:
            require_measurable(self.space.variant(point))
        except InputError as error:
            self.disqualified[point] = str(error)
        return point not in self.disqualified

    def _read(self, point: Point, comparison: Comparison) -> Ratio | None:
        name = self.space.variant(point).name
        for failure in comparison.failures:
            if failure.variant == self.space.start.name:
                raise PerflabError(f"the start must work: {failure}")
            if failure.variant == name:
                self.disqualified[point] = f"{failure.kind.replace('_', ' ')}: {failure.detail}"
                return None

        rows = [row for row in every_row(comparison) if row.contender_name == name and row.baseline]
        if not rows:
            raise PerflabError("no case could be timed; change --filter or --time-cap")
        if lost := [row.case for row in rows if not row.ratio]:
            self.disqualified[point] = f"it has no time on {lost[0]}"
            return None

        self.rows[point] = rows
        if comparison.programs[rows[0].place].code == comparison.programs[0].code:
            self.same_code.add(point)
            return None
        return mean_of([row.ratio for row in rows if row.ratio])
