"""What a comparison has found, as it is shown and stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from perflab.harness.program.protocol import Absence, Facts, Failure
from perflab.harness.verdict.statistics import Ratio

# The one counter that describes a case rather than the work done on it.
SIZE = "size"

OUT_OF_REACH = Absence("out_of_reach")

# The first of these among the failures names the outcome.
GRAVEST_FIRST = ("build", "crash", "wrong_answer", "no_case", "regression", "inconclusive")


@dataclass
class Series:
    """One program on one case. Times are of one iteration, in nanoseconds."""

    answer: str | None
    counters: dict[str, float]
    nanoseconds: list[float] = field(default_factory=list)
    """In each round that counts. Round r runs layout r modulo the layouts."""

    long_nanoseconds: list[float] = field(default_factory=list)
    """In each long round, if short ones stood in for them."""

    time: float | None = None
    spread: float | None = None
    """The figure, and how far one round strays from it."""

    ratio: Ratio | None = None
    """Against the baseline."""

    first_use: float | None = None
    """What the first iteration costs beyond a warm one, if that is much."""

    peak_bytes: int | None = None
    peak_ratio: Ratio | None = None
    varying: dict[str, Ratio | None] = field(default_factory=dict)
    """The counters that differ from run to run. They and the peak have a ratio under a gate."""

    rates: dict[str, float] = field(default_factory=dict)
    inverse_rates: dict[str, float] = field(default_factory=dict)
    """The counters that are things a second, or seconds a thing, worked out for the figure."""

    label: str = ""

    def __post_init__(self) -> None:
        figure = [] if self.time is None else [self.time]
        if not all(
            0 < time < 1e18 for time in (*self.nanoseconds, *self.long_nanoseconds, *figure)
        ):
            raise ValueError("a time is not a positive number")

    @property
    def all_rates(self) -> dict[str, float]:
        return self.rates | self.inverse_rates

    @property
    def work(self) -> dict[str, float]:
        return {name: count for name, count in self.counters.items() if name != SIZE}


@dataclass
class Case:
    name: str
    series: list[Series | None]
    """One for each program; None where it has no result."""

    seconds_spent: float = 0.0
    absences: dict[int, Absence] = field(default_factory=dict)
    """Why, by the program's place."""

    clock: Literal["wall", "cpu"] | None = None
    turn_seconds: float | None = None
    """The shortest turn, if the programs took turns on one core."""

    def absence(self, place: int) -> Absence | None:
        return None if self.series[place] else self.absences.get(place, OUT_OF_REACH)


class Table(Protocol):
    """A comparison, fresh or recorded. The first program is the baseline."""

    @property
    def programs(self) -> Sequence[Facts]: ...

    @property
    def cases(self) -> Sequence[Case]: ...


@dataclass(frozen=True)
class Comparison:
    """It has no programs if a failure left nothing to compare."""

    programs: list[Facts] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    time_cap: float = 0.0

    @property
    def outcome(self) -> str:
        kinds = {failure.kind for failure in self.failures}
        return next((kind for kind in GRAVEST_FIRST if kind in kinds), "pass")
