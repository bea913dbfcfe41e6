"""A comparison as it is stored: its figures, the times behind them, and where it was measured."""

from dataclasses import dataclass, field
from typing import Literal

from perflab.harness.program.protocol import Facts
from perflab.harness.verdict.figures import Case

Kind = Literal["benchmark", "rung", "ablation", "survey", "comparison"]

# The mean wall time of a warm iteration or, in version 1, the median of each round's fastest run.
Method = Literal["mean", "fastest"]

FORMAT = "perflab-results"
VERSION = 2


@dataclass(frozen=True)
class Machine:
    cpu: str
    cores: int
    architecture: str
    system: str
    best_instruction_set: str


@dataclass(frozen=True)
class Part:
    """One function's own time in an iteration, in nanoseconds."""

    name: str
    before: float
    after: float
    margin: float

    @property
    def delta(self) -> float:
        return self.after - self.before

    @property
    def is_clear(self) -> bool:
        return abs(self.delta) > self.margin


@dataclass(frozen=True)
class Breakdown:
    """Where one case's difference in time comes from."""

    case: str
    parts: list[Part]
    """They add up to the whole, and the largest change is first."""

    findings: list[str]
    """What has changed in the code and in the counts, as sentences."""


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
    method: Method = "mean"
    left_out: list[str] = field(default_factory=list)
    """The cases that a filter has kept out of it."""

    breakdown: Breakdown | None = None

    def __post_init__(self) -> None:
        if not self.programs or any(program.layouts < 1 for program in self.programs):
            raise ValueError("it names no program, or one with no layout")
        if not self.cases:
            raise ValueError("it has no case")
        for case in self.cases:
            if len(case.series) != len(self.programs):
                raise ValueError(f"{case.name} does not have one series for each program")
