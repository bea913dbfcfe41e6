"""Any command in bash's syntax, timed as a whole until the last of its processes ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from perflab.errors import InputError
from perflab.process.run import Finished, Launch, run, shell, why_it_fails
from perflab.program.protocol import (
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
class Command:
    text: str
    rules: CommandRules
    preparation: str | None = None

    @property
    def facts(self) -> Facts:
        return Facts(self.text)

    def cases(self) -> Mapping[str, str]:
        return {CASE: CASE}

    def obeys_effort(self, group: str) -> bool:
        return False

    def launch(self, group: str, effort: Effort, layout: Layout, scratch: Path) -> Launch:
        if self.preparation and (
            cause := why_it_fails(shell(self.preparation), self.rules.time_cap)
        ):
            raise ProgramError(Failure("crash", self.text, None, f"--prepare failed: {cause}"))
        return shell(self.text, layout.environment)

    def read(self, group: str, effort: Effort, finished: Finished, scratch: Path) -> Readings:
        if not self._has_succeeded(finished):
            return {CASE: Absence("crash", self._describe_failure(finished))}

        timing = Timing(1e9 * finished.wall_seconds, None)
        if self.rules.uses_cpu_clock:
            timing = Timing(None, max(1e3, 1e9 * finished.cpu_seconds))
        return {CASE: Reading(timing, is_warm=effort.warms_up, answer=self._answer(finished))}

    def check(self, command: str, limit: float) -> str | None:
        """The check sees what one run of the command has printed and written."""
        with run(self.launch(CASE, ONCE, Layout(), Path()), self.rules.time_cap) as finished:
            if not self._has_succeeded(finished):
                raise ProgramError(
                    Failure("crash", self.text, None, self._describe_failure(finished))
                )

            variables = {"PERFLAB_VARIANT": self.text, "PERFLAB_OUTPUT": str(finished.output)}
            return why_it_fails(shell(command, variables), limit)

    def _has_succeeded(self, finished: Finished) -> bool:
        return finished.status == 0 or finished.status in self.rules.allowed_statuses

    def _describe_failure(self, finished: Finished) -> str:
        hint = " (--allow-exit 1 accepts that)" if finished.status == 1 else ""
        return finished.describe_failure() + hint

    def _answer(self, finished: Finished) -> str | None:
        if not self.rules.compares_output:
            return None
        if finished.lost_output:
            raise InputError(
                f"{self.text!r} prints more than the 1 GiB that --same-output compares; "
                "pipe it into sha256sum"
            )
        size = finished.output.stat().st_size
        return f"{size:,} bytes with SHA-256 {finished.output_digest()[:OUTPUT_DIGITS]}"
