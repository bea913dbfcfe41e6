"""Reads the JSON that Google Benchmark 1.5 to 1.9 writes.

A case states its answer in a label that starts with "answer=", and fails with SkipWithError.
"""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from perflab.harness.program.protocol import Absence, Reading, Timing

Row = dict[str, Any]

ANSWER = "answer="
NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}
BUILT_IN_NUMBERS = {
    "family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads",
    "iterations", "real_time", "cpu_time",
}  # fmt: skip


@dataclass(frozen=True)
class Report:
    context: Row
    cases: list[list[Row]]
    """The rows of each case, in the order in which the cases are listed."""

    @classmethod
    def load(cls, path: Path) -> "Report | None":
        """None if a crash left half a file. A filter that matches nothing leaves an empty one."""
        try:
            document = json.loads(path.read_text(errors="replace") or "{}")
        except (OSError, ValueError, RecursionError):
            return None

        if not isinstance(document, dict):
            return None

        # Names may repeat, but these two numbers do not.
        cases: dict[tuple[int, int], list[Row]] = {}
        for row in document.get("benchmarks", []):
            if row.get("aggregate_name") not in ("BigO", "RMS"):
                key = row.get("family_index", 0), row.get("per_family_instance_index", 0)
                cases.setdefault(key, []).append(row)
        return cls(document.get("context", {}), [cases[key] for key in sorted(cases)])

    def reading(self, rows: list[Row], drops_first: bool, is_warm: bool) -> Reading | Absence:
        """`drops_first` says that the first repetition is the warm-up."""
        if absence := _absence_in(rows):
            return absence

        repetitions = [row for row in rows if row.get("run_type", "iteration") == "iteration"]
        first = repetitions.pop(0) if drops_first and len(repetitions) > 1 else None
        timed = repetitions or _aggregates(rows, "mean")
        timing = self._timing(timed)
        if not timing.wall:
            return Absence("crash", "it reported no time")

        labels = {row.get("label", "") for row in timed}
        if len(answers := {label for label in labels if label.startswith(ANSWER)}) > 1:
            return Absence("wrong_answer", f"its answer varies: {', '.join(sorted(answers))}")

        # The median keeps a rate in step with its time, which the mean does not.
        last = (repetitions or _aggregates(rows, "median") or timed)[-1]
        return Reading(
            timing=timing,
            iterations=sum(row["iterations"] // row.get("threads", 1) for row in repetitions),
            warm_up=self._timing([first]) if first else None,
            is_warm=first is not None if drops_first else is_warm,
            answer=answers.pop().removeprefix(ANSWER) if answers else None,
            label="" if last.get("label", ANSWER).startswith(ANSWER) else last["label"],
            counters=_counters(last),
            counter_nanoseconds=self._timing([last]).by(
                cpu=not _has_own_clock(last, "real|manual")
            ),
            instruction_set=str(self.context.get("instruction_set", "")),
        )

    def _timing(self, rows: list[Row]) -> Timing:
        if not rows:
            return Timing(None, None)

        threads = rows[0].get("threads", 1) if self._divides_by_threads() else 1
        cpu = None if _has_own_clock(rows[0], "manual") else _mean(rows, "cpu_time", 1)
        return Timing(_mean(rows, "real_time", threads), cpu)

    def _divides_by_threads(self) -> bool:
        """Before 1.9, the wall time of an iteration is reported divided by the threads."""
        version = str(self.context.get("library_version", "1.7"))
        return re.match(r"v?1\.[0-8]\b", version) is not None


def _absence_in(rows: list[Row]) -> Absence | None:
    for row in rows:
        if row.get("error_occurred"):
            return Absence("wrong_answer", row.get("error_message") or "it reported an error")
        if row.get("skipped"):
            return Absence("skipped", row.get("skip_message", ""))
    return None


def _aggregates(rows: list[Row], name: str) -> list[Row]:
    return [row for row in rows if row.get("aggregate_name") == name]


def _has_own_clock(row: Row, clocks: str) -> bool:
    name = row.get("run_name") or row.get("name", "")
    return re.search(rf"/({clocks})_time(/threads:\d+)?$", name) is not None


def _mean(rows: list[Row], key: str, factor: int) -> float | None:
    times = [row.get(key, 0) * NANOSECONDS.get(row.get("time_unit", "ns"), 0) for row in rows]
    return mean if 0 < (mean := factor * fmean(times)) < math.inf else None


def _counters(row: Row) -> dict[str, float]:
    return {
        name: value
        for name, value in row.items()
        if name not in BUILT_IN_NUMBERS and type(value) in (int, float) and math.isfinite(value)
    }
