"""Any commands in bash's syntax, each timed as a whole until the last of its processes ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from perflab.common.errors import InputError
from perflab.harness.process.run import Finished, Launch, run, shell, why_it_fails
from perflab.harness.program.executable import Executable
from perflab.harness.program.protocol import (
    ONCE,
    Absence,
    Effort,
    Facts,
    Failure,
    Layout,
    ProgramError,
    Reading,
    Readings,
    Timing,
)

CASE = "process"
OUTPUT_DIGITS = 16


@dataclass(frozen=True)
class CommandRules:
    time_cap: float
    uses_cpu_clock: bool = False
    allowed_statuses: frozenset[int] = frozenset()
    compares_output: bool = False


@dataclass(frozen=True)
class Commands:
    facts: Facts
    texts: Mapping[str, str]
    """The command of each case."""

    rules: CommandRules
    preparation: str | None = None
    executable: Executable | None = None
    """The variant that they run."""

    kind: ClassVar[str] = "process"

    @classmethod
    def one(cls, text: str, rules: CommandRules, preparation: str | None = None) -> "Commands":
        return cls(Facts(text), {CASE: text}, rules, preparation)

    def cases(self) -> Mapping[str, str]:
        return {case: case for case in self.texts}

    def obeys_effort(self, group: str) -> bool:
        return False

    def launch(self, group: str, effort: Effort, layout: Layout, scratch: Path) -> Launch:
        if self.preparation and (
            cause := why_it_fails(self._shell(self.preparation, layout), self.rules.time_cap)
        ):
            raise ProgramError(
                Failure("crash", self.facts.name, None, f"--prepare failed: {cause}")
            )
        return self._shell(self.texts[group], layout)

    def launch_for(self, group: str, seconds: float) -> Launch:
        return self.launch(group, ONCE, Layout(), Path())

    def read(self, group: str, effort: Effort, finished: Finished, scratch: Path) -> Readings:
        if not self._has_succeeded(finished):
            return {group: Absence("crash", self._describe_failure(finished))}

        timing = Timing(1e9 * finished.wall_seconds, None)
        if self.rules.uses_cpu_clock:
            timing = Timing(None, max(1e3, 1e9 * finished.cpu_seconds))
        return {group: Reading(timing, is_warm=effort.warms_up, answer=self._answer(finished))}

    def check(self, command: str, limit: float) -> str | None:
        return next(filter(None, (self._check(case, command, limit) for case in self.texts)), None)

    def _check(self, case: str, command: str, limit: float) -> str | None:
        """The check sees what one run of the command has printed and written."""
        name = self.facts.name
        with run(self.launch_for(case, 0), self.rules.time_cap) as finished:
            if not self._has_succeeded(finished):
                raise ProgramError(Failure("crash", name, None, self._describe_failure(finished)))

            output = str(finished.output)
            variables = {"PERFLAB_VARIANT": name, "PERFLAB_CASE": case, "PERFLAB_OUTPUT": output}
            if self.executable:
                return self.executable.check(command, variables, limit)
            return why_it_fails(shell(command, variables), limit)

    def _shell(self, text: str, layout: Layout) -> Launch:
        if self.executable:
            return self.executable.shell(text, layout.number, layout.environment)
        return shell(text, layout.environment)

    def _has_succeeded(self, finished: Finished) -> bool:
        return finished.status == 0 or finished.status in self.rules.allowed_statuses

    def _describe_failure(self, finished: Finished) -> str:
        way = "allow_exit = [1]" if self.executable else "--allow-exit 1"
        return finished.describe_failure() + (f" ({way} accepts that)" * (finished.status == 1))

    def _answer(self, finished: Finished) -> str | None:
        if not self.rules.compares_output:
            return None
        if finished.lost_output:
            raise InputError(
                f"{self.facts.name!r} prints more than the 1 GiB that --same-output compares; "
                "pipe it into sha256sum"
            )
        size = finished.output.stat().st_size
        return f"{size:,} bytes with SHA-256 {finished.output_digest()[:OUTPUT_DIGITS]}"
