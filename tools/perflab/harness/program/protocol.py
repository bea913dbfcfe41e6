"""What can be compared: any program that runs named cases."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from perflab.common.errors import PerflabError
from perflab.harness.process.run import Finished, Launch
from perflab.harness.program.executable import Executable

FailureKind = Literal["wrong_answer", "crash", "build", "no_case", "regression", "inconclusive"]


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    variant: str
    benchmark: str | None
    detail: str

    def __str__(self) -> str:
        where = f" on {self.benchmark}" if self.benchmark else ""
        return f"{self.variant}{where}: {self.detail}"


class ProgramError(PerflabError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(str(failure))
        self.failure = failure


@dataclass(frozen=True)
class Facts:
    """What is known of one measured program."""

    name: str
    layouts: int = 1
    """In how many orders its functions are linked."""

    compiler: str = ""
    flags: str = ""
    instruction_set: str = ""
    revision: str = ""
    """The commit that it was built from, if that was not the working tree."""

    fingerprint: str = ""
    """Of the sources and settings, for a variant."""

    check: str = ""
    """The command of --check, which it has passed."""

    code: str = ""
    """A digest of its machine code, for a variant."""

    sources: str = ""
    """Which of the project's sources its build has read, in the fingerprint's short form."""


@dataclass(frozen=True)
class Effort:
    """How much one process does of a case."""

    iterations: int = 1
    seconds: float = 0.0
    """In each repetition. The seconds are for a program that takes no count."""

    repetitions: int = 1
    warms_up: bool = False
    """Whether one more repetition comes first, whose time does not count."""


ONCE = Effort()


@dataclass(frozen=True)
class Layout:
    """Where code and data lie in memory."""

    number: int = 0
    """Picks one of the program's orders of functions."""

    stack_offset: int = 0
    heap_offset: int = 0

    @property
    def environment(self) -> dict[str, str]:
        """The environment lies at the top of the stack, so its length moves the rest."""
        return {"PERFLAB_PADDING": "x" * self.stack_offset}


@dataclass(frozen=True)
class Timing:
    """The mean of one iteration, in nanoseconds. A clock that does not apply gives None."""

    wall: float | None
    cpu: float | None

    def by(self, *, cpu: bool) -> float:
        """By the clock that is asked for, if it applies."""
        first, second = (self.cpu, self.wall) if cpu else (self.wall, self.cpu)
        return first or second or 0.0


@dataclass(frozen=True)
class Reading:
    """What one process reported for one case."""

    timing: Timing
    iterations: int = 1
    """Those that were timed, or 0 if the program does not say."""

    warm_up: Timing | None = None
    """Of the repetition that does not count, if the program reported it."""

    is_warm: bool = False
    answer: str | None = None
    label: str = ""
    counters: Mapping[str, float] = field(default_factory=dict)
    counter_nanoseconds: float = 0.0
    """The time of an iteration by which the program worked out the counters that are rates."""

    instruction_set: str = ""


@dataclass(frozen=True)
class Absence:
    """Why a program has no time on a case."""

    kind: Literal["out_of_reach", "skipped", "missing", "crash", "wrong_answer"]
    detail: str = ""


Readings = dict[str, Reading | Absence]


class Program(Protocol):
    """A *group* is the least that one process can be told to run: one case, or a few."""

    @property
    def facts(self) -> Facts: ...

    @property
    def kind(self) -> str: ...

    @property
    def executable(self) -> Executable | None: ...

    def cases(self) -> Mapping[str, str]:
        """The group of each case. Raises ProgramError if the program cannot list them."""

    def obeys_effort(self, group: str) -> bool:
        """False if the program itself decides how many iterations to run."""

    def launch(self, group: str, effort: Effort, layout: Layout, scratch: Path) -> Launch:
        """Gets one run ready, which may write in `scratch`. Raises ProgramError if it cannot."""

    def launch_for(self, group: str, seconds: float) -> Launch:
        """A plain run whose report nobody reads, of about this length if it can be told so."""

    def read(self, group: str, effort: Effort, finished: Finished, scratch: Path) -> Readings:
        """For each case of the group, from a run that ended in time."""

    def check(self, command: str, limit: float) -> str | None:
        """Runs the command of --check on this program, and says why if it fails."""
