"""Lists the cases of a Google Benchmark program, and runs them one at a time."""

import functools
import os
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from perflab.common.errors import InputError
from perflab.harness.process.run import Finished, Launch, run
from perflab.harness.program.benchmark_report import Report
from perflab.harness.program.executable import Executable
from perflab.harness.program.protocol import (
    Absence,
    Effort,
    Facts,
    Failure,
    Layout,
    ProgramError,
    Reading,
    Readings,
)

LISTING_SECONDS = 120
REPORT_FILE = "report.json"
ONE_ITERATION = 1e-9

# Asked for a time, Google Benchmark aims at this many times as much.
OVERSHOOT = 1.4

# A case's name shows what its source has fixed, which no flag can override.
FIXED_LENGTH = re.compile(r"/(iterations|min_time):[\d.]+(/|$)")
FIXED_REPETITIONS = re.compile(r"/repeats:(\d+)(/|$)")


@dataclass
class GoogleBenchmark:
    facts: Facts
    executable: Executable
    kind: ClassVar[str] = "google-benchmark"

    _hiding_repetitions: set[str] = field(default_factory=set, init=False)
    """The groups that have turned out to report only aggregates."""

    def cases(self) -> Mapping[str, str]:
        return {case: group for group in self._groups for case in self._cases_of(group)}

    def obeys_effort(self, group: str) -> bool:
        return not FIXED_LENGTH.search(group)

    def launch(self, group: str, effort: Effort, layout: Layout, scratch: Path) -> Launch:
        # The program copies this text before it runs a case, which moves the rest of its heap.
        padding = f"--benchmark_context=perflab_padding=x{'x' * layout.heap_offset}"
        flags = [
            self._filter_flag(group),
            *self._effort_flags(group, effort),
            *([padding] if self._knows_context else []),
            "--benchmark_format=json",
            "--benchmark_report_aggregates_only=false",
            f"--benchmark_out={scratch / REPORT_FILE}",
            "--benchmark_out_format=json",
        ]
        return self.executable.launch(flags, layout.number, layout.environment)

    def launch_for(self, group: str, seconds: float) -> Launch:
        length = f"--benchmark_min_time={seconds / 2:g}"
        return self.executable.launch([self._filter_flag(group), length])

    def read(self, group: str, effort: Effort, finished: Finished, scratch: Path) -> Readings:
        cases = self._cases_of(group)
        report = Report.load(scratch / REPORT_FILE)
        if report is None:
            cause = "it wrote no report; is it a Google Benchmark program?"
            cause = finished.describe_failure() if finished.status else cause
            return dict.fromkeys(cases, Absence("crash", cause))

        self._require_instruction_set(report)
        drops_first = self._drops_first(group, effort)
        found = [report.reading(rows, drops_first, effort.warms_up) for rows in report.cases]
        if drops_first and any(isinstance(each, Reading) and not each.is_warm for each in found):
            self._hiding_repetitions.add(group)

        # A program may exit with an error because a case has failed, and that says more.
        has_failed = any(isinstance(each, Absence) and each.kind != "skipped" for each in found)
        is_unmatched = not found and b"Failed to match" in finished.errors.read_bytes()
        if finished.status != 0 and not has_failed and not is_unmatched:
            return dict.fromkeys(cases, Absence("crash", finished.describe_failure()))
        return dict.fromkeys(cases, Absence("missing")) | dict(zip(cases, found, strict=False))

    def check(self, command: str, limit: float) -> str | None:
        return self.executable.check(command, {"PERFLAB_VARIANT": self.facts.name}, limit)

    def _require_instruction_set(self, report: Report) -> None:
        """PERFLAB_SIMD is only a cap, so a weaker set could be measured under its name."""
        wanted = self.executable.environment.get("PERFLAB_SIMD")
        used = report.context.get("instruction_set")
        if wanted and used and used != wanted:
            raise InputError(
                f"{self.facts.name} runs {used} code here, and not {wanted}; choose that"
            )

    def _filter_flag(self, group: str) -> str:
        return f"--benchmark_filter=^{_as_pattern(group)}$"

    def _effort_flags(self, group: str, effort: Effort) -> list[str]:
        drops_first = self._drops_first(group, effort)
        repetitions = effort.repetitions + drops_first
        share = 1.0
        if fixed := FIXED_REPETITIONS.search(group):
            share = effort.repetitions / max(1, int(fixed[1]))
        elif group in self._hiding_repetitions:
            repetitions, share = 1, effort.repetitions

        # A bare number is the only form of a time that both 1.7 and later versions take.
        length = f"{max(ONE_ITERATION, share * effort.seconds / OVERSHOOT):g}"
        if self._takes_count(group):
            length = f"{max(1, round(share * effort.iterations))}x"

        warm_up = ONE_ITERATION if effort.warms_up and not drops_first else 0
        return [
            f"--benchmark_min_time={length}",
            f"--benchmark_repetitions={repetitions}",
            *([f"--benchmark_min_warmup_time={warm_up}"] if self._knows_warm_up else []),
        ]

    def _drops_first(self, group: str, effort: Effort) -> bool:
        """Otherwise the program's own warm-up serves, which hides what the first use costs."""
        is_fixed = FIXED_REPETITIONS.search(group) or not self.obeys_effort(group)
        is_better = self._takes_count(group) or not self._knows_warm_up
        can_drop = is_better and group not in self._hiding_repetitions
        return effort.warms_up and can_drop and not is_fixed

    def _takes_count(self, group: str) -> bool:
        """Cases of one name run together, and one count would not suit them all."""
        return self._groups[group] == 1 and self._knows_counts

    def _cases_of(self, group: str) -> list[str]:
        return [group, *(f"{group} #{number}" for number in range(2, self._groups[group] + 1))]

    @functools.cached_property
    def _groups(self) -> Counter[str]:
        """How many cases have each name."""
        return Counter(self._names)

    @functools.cached_property
    def _names(self) -> list[str]:
        with self._list() as whole, self._list("--benchmark_filter=^$") as empty:
            if whole.status != 0:
                detail = f"it cannot list its cases: {whole.describe_failure()}"
                raise ProgramError(Failure("crash", self.facts.name, None, detail))
            return names_in(*(each.output.read_text(errors="replace") for each in (whole, empty)))

    @functools.cached_property
    def _knows_counts(self) -> bool:
        """They came with version 1.8."""
        with self._list("--benchmark_min_time=1x") as finished:
            return b"expected to be a double" not in finished.errors.read_bytes()

    @functools.cached_property
    def _knows_warm_up(self) -> bool:
        """It came with version 1.7."""
        return self._knows_counts or self._accepts("--benchmark_min_warmup_time=0")

    @functools.cached_property
    def _knows_context(self) -> bool:
        """It came with version 1.5.4."""
        return self._knows_warm_up or self._accepts("--benchmark_context=a=b")

    def _accepts(self, flag: str) -> bool:
        with self._list(flag) as finished:
            return finished.status == 0

    def _list(self, *flags: str) -> AbstractContextManager[Finished]:
        listing = ["--benchmark_list_tests=true", "--benchmark_format=console"]
        return run(self.executable.launch([*listing, *flags]), LISTING_SECONDS)


def names_in(listing: str, own_text: str) -> list[str]:
    """`own_text` is what the program prints when it lists no case, before the names or after."""
    shared = len(os.path.commonprefix([listing, own_text]))
    for cut in range(shared, -1, -1):
        names = listing[cut : len(listing) - len(own_text) + cut]
        if listing.endswith(own_text[cut:]) and names.endswith("\n"):
            return [name for name in names.split("\n") if name]

    # The text varies, as a clock's does. What is left of it will prove to be no case when it runs.
    own_lines = set(own_text.split("\n"))
    return [line for line in listing.split("\n") if line and line not in own_lines]


def _as_pattern(name: str) -> str:
    """The expressions are POSIX ones, which allow no other escapes. A bad byte matches any."""
    return re.sub(r"([.^$*+?()[{|\\])", r"\\\1", name).replace("\N{REPLACEMENT CHARACTER}", ".+")
