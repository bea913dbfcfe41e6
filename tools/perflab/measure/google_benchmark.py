"""Runs a Google Benchmark program one case at a time, and reads its JSON.

A case states its answer in a label that starts with "answer=", and fails with SkipWithError.
"""

import json
import math
import re
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from perflab.errors import InputError
from perflab.measure import instructions
from perflab.measure.process import Finished, run_timed
from perflab.measure.programs import (
    Failure,
    FailureKind,
    ProgramError,
    Reading,
    identity_of,
    patience,
)
from perflab.measure.records import Facts

# A sample is the fastest of a few short repetitions, since noise only ever adds time.
# The first ones also pay for fresh memory and cold caches.
REPETITION_SECONDS = 0.002
MOST_REPETITIONS = 6
SAMPLE_SECONDS = 0.08
ONE_ITERATION = "1e-9"

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}
BUILT_IN_NUMBERS = {
    "family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads",
    "iterations", "real_time", "cpu_time", "bytes_per_second", "items_per_second",
}  # fmt: skip


@dataclass(frozen=True)
class BenchmarkProgram:
    facts: Facts
    commands: list[list[str]]
    """One for each layout."""

    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def identity(self) -> str:
        return identity_of([*self.commands[0], str(self.environment)])

    def cases(self) -> list[str]:
        command = [*self.commands[0], "--benchmark_list_tests=true"]
        try:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=False
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise InputError(f"cannot list the cases of {self.facts.name}: {error}") from error

        if done.returncode != 0:
            cause = done.stderr.decode(errors="replace").strip()[-200:]
            raise self._error(
                "crash", None, f"it cannot list its cases: {cause or done.returncode}"
            )

        lines = done.stdout.decode(errors="replace").splitlines()
        return list(dict.fromkeys(filter(None, lines)))

    def command_for(self, case: str, min_time: str, layout: int = 0) -> list[str]:
        # Google Benchmark's regular expressions are POSIX ones, which allow no other escapes.
        pattern = re.sub(r"([.^$*+?()[{|\\])", r"\\\1", case)
        command = self.commands[layout % len(self.commands)]
        return [*command, f"--benchmark_filter=^{pattern}$", f"--benchmark_min_time={min_time}"]

    def probe(self, case: str, time_cap: float) -> Reading | None:
        return self._read(case, self.command_for(case, ONE_ITERATION), 1, time_cap)

    def sample(self, case: str, layout: int, slowest: Reading) -> Reading:
        affordable = int(SAMPLE_SECONDS * 1e9 / slowest.nanoseconds)
        repetitions = max(1, min(MOST_REPETITIONS, affordable))

        # A bare number is the only form of the time that both 1.7 and later versions take.
        command = self.command_for(case, str(REPETITION_SECONDS), layout)
        reading = self._read(case, command, repetitions, patience(slowest))
        if reading is None:
            raise self._error("crash", case, "it hung")
        return reading

    def instructions(self, case: str, probed: Reading) -> float | None:
        """The difference between two runs leaves out the start. Versions before 1.8 give None."""
        iterations = math.ceil(SAMPLE_SECONDS * 1e9 / probed.nanoseconds)
        commands = [self.command_for(case, f"{count}x") for count in (iterations, 2 * iterations)]
        once, twice = (instructions.count(c, self.environment, patience(probed)) for c in commands)
        return round((twice - once) / iterations) if once and twice and twice > once else None

    def _read(
        self, case: str, command: list[str], repetitions: int, limit: float
    ) -> Reading | None:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "output.json")
            flags = [
                f"--benchmark_repetitions={repetitions}",
                f"--benchmark_out={output}",
                "--benchmark_out_format=json",
            ]
            finished = run_timed([*command, *flags], self.environment, limit)
            if finished.timed_out:
                return None
            return self._reading_of(case, _load(output), finished)

    def _reading_of(self, case: str, document: dict[str, Any], finished: Finished) -> Reading:
        rows = document.get("benchmarks", [])
        for row in rows:
            if row.get("error_occurred") or row.get("skipped"):
                message = row.get("error_message") or row.get("skip_message") or "it was skipped"
                raise self._error("wrong_answer", case, message)

        if finished.status != 0:
            raise self._error("crash", case, finished.describe_failure())

        runs = [row for row in rows if row.get("run_type", "iteration") == "iteration"]
        times = [time for row in runs if 0 < (time := _nanoseconds(row)) < math.inf]
        if not times:
            raise self._error(
                "crash", case, "it reported no time; is it a Google Benchmark program?"
            )

        labels = {row.get("label", "") for row in runs}
        answers = {label.removeprefix("answer=") for label in labels if label.startswith("answer=")}
        if len(answers) > 1:
            raise self._error("wrong_answer", case, f"its answer varies: {sorted(answers)}")

        return Reading(
            nanoseconds=min(times),
            answer=answers.pop() if answers else None,
            counters=_counters(runs[0]),
            process_seconds=finished.wall_seconds,
            instruction_set=document.get("context", {}).get("instruction_set", ""),
        )

    def _error(self, kind: FailureKind, case: str | None, detail: str) -> ProgramError:
        return ProgramError(Failure(kind, self.facts.name, case, detail))


def _load(path: Path) -> dict[str, Any]:
    """Nothing, if a crash left no file or half of one."""
    try:
        document = json.loads(path.read_text(errors="replace"))
    except (OSError, ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def _nanoseconds(row: dict[str, Any]) -> float:
    """CPU time leaves out the pauses of a busy machine, but threaded work needs the wall clock."""
    wants_wall = (
        re.search(r"/(real|manual)_time\b", row.get("name", "")) or row.get("threads", 1) > 1
    )
    time = row.get("real_time" if wants_wall else "cpu_time", 0)
    return float(time) * NANOSECONDS.get(row.get("time_unit", "ns"), math.nan)


def _counters(row: dict[str, Any]) -> dict[str, float]:
    return {
        name: value
        for name, value in row.items()
        if name not in BUILT_IN_NUMBERS and type(value) in (int, float) and math.isfinite(value)
    }
