"""Measurements, as they are stored. Statistics are derived from the samples when they are read."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["benchmark", "rung", "ablation", "survey", "comparison"]

FORMAT = "perflab-results"
VERSION = 1

# The one counter that describes a case rather than the work done on it.
SIZE = "size"


@dataclass(frozen=True)
class Machine:
    cpu: str
    cores: int
    architecture: str
    system: str
    best_instruction_set: str


@dataclass(frozen=True)
class Facts:
    """What is known of one measured program."""

    name: str
    layouts: int = 1
    compiler: str = ""
    flags: str = ""
    instruction_set: str = ""
    revision: str = ""
    """The commit that it was built from, if that was not the working tree."""

    fingerprint: str = ""
    """Of the sources and settings, for a variant."""


@dataclass
class Series:
    """One program on one case."""

    answer: str | None
    counters: dict[str, float]
    nanoseconds: list[float] = field(default_factory=list)
    """For one iteration, in each round. Round r runs layout r modulo the layouts."""

    def __post_init__(self) -> None:
        if not all(0 < time < 1e18 for time in self.nanoseconds):
            raise ValueError("a time is not a positive number")

    @property
    def work(self) -> dict[str, float]:
        return {name: count for name, count in self.counters.items() if name != SIZE}


@dataclass
class Case:
    name: str
    series: list[Series | None]
    """One for each program; None where the case is out of its reach."""

    seconds_spent: float = 0.0

    def __post_init__(self) -> None:
        if len({len(each.nanoseconds) for each in self.series if each}) > 1:
            raise ValueError(f"the programs of {self.name} have different numbers of rounds")

    @property
    def rounds(self) -> int:
        return max((len(each.nanoseconds) for each in self.series if each), default=0)


@dataclass(frozen=True)
class Record:
    format: str
    version: int
    kind: Kind
    name: str
    title: str
    date: str
    commit: str
    """HEAD at the time, with "-dirty" if the tree differed from it."""

    machine: Machine
    time_cap: float
    programs: list[Facts]
    """The first is the baseline."""

    cases: list[Case]

    def __post_init__(self) -> None:
        if not self.programs or any(program.layouts < 1 for program in self.programs):
            raise ValueError("it names no program, or one with no layout")
        if not self.cases:
            raise ValueError("it has no case")
        for case in self.cases:
            if len(case.series) != len(self.programs):
                raise ValueError(f"{case.name} does not have one series for each program")
            if any(case.series) and case.rounds == 0:
                raise ValueError(f"{case.name} has no times")
