"""The rows of a comparison: each contender against the baseline, case by case."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, geometric_mean
from typing import Any

from perflab.harness.program.protocol import Absence, Facts
from perflab.harness.verdict.figures import Series, Table
from perflab.harness.verdict.statistics import Ratio, Verdict

FAILURES = ("crash", "wrong_answer")


@dataclass(frozen=True)
class Row:
    case: str
    baseline_name: str
    contender_name: str
    baseline: Series | None
    contender: Series | None
    baseline_absence: Absence | None = None
    contender_absence: Absence | None = None
    has_check: bool = False
    """Whether both programs have passed a command of --check."""

    place: int = 1

    @property
    def ratio(self) -> Ratio | None:
        return self.contender.ratio if self.contender else None

    @property
    def long_ratio(self) -> float | None:
        """Of the long rounds, if short ones gave the ratio."""
        if not (self.baseline and self.contender and self.contender.long_nanoseconds):
            return None
        times = self.contender.long_nanoseconds
        return fmean(times) / fmean(self.baseline.long_nanoseconds[: len(times)])

    @property
    def absences(self) -> list[Absence]:
        return [each for each in (self.baseline_absence, self.contender_absence) if each]

    @property
    def verdict(self) -> Verdict:
        if self.ratio:
            return self.ratio.verdict
        return (
            "skipped" if any(each.kind == "skipped" for each in self.absences) else "out_of_reach"
        )

    @property
    def is_checked(self) -> bool:
        """Whether both programs are known to give the same answer."""
        answers = [each.answer for each in (self.baseline, self.contender) if each]
        return len(answers) == 2 and (self.has_check or None not in answers)

    def as_json(self) -> dict[str, Any]:
        ratio = self.ratio
        return self.work_as_json() | {
            "ratio": ratio and ratio.value,
            "low": ratio and ratio.low,
            "high": ratio and ratio.high,
            "verdict": self.verdict,
            "ratio_by_layout": ratio and list(ratio.by_layout),
            "rounds": len(self.contender.nanoseconds) if self.contender else 0,
            **self._of_both(ns="time", first_use_ns="first_use", rates="all_rates"),
        }

    def work_as_json(self) -> dict[str, Any]:
        return {
            "benchmark": self.case,
            "baseline": self.baseline_name,
            "contender": self.contender_name,
            "answers": "equal" if self.is_checked else "unchecked",
            **self._of_both(counters="work", peak_bytes="peak_bytes", label="label"),
        }

    def _of_both(self, **fields: str) -> dict[str, Any]:
        sides = {"baseline": self.baseline, "contender": self.contender}
        return {
            f"{side}_{key}": getattr(series, name) if series and self.verdict != "skipped" else None
            for key, name in fields.items()
            for side, series in sides.items()
        }


def every_row(table: Table) -> list[Row]:
    """Grouped by contender."""
    return [
        Row(
            case.name,
            table.programs[0].name,
            program.name,
            case.series[0],
            case.series[place],
            case.absence(0),
            case.absence(place),
            bool(program.check),
            place,
        )
        for place, program in enumerate(table.programs[1:], 1)
        for case in table.cases
    ]


def rows_of(table: Table) -> list[Row]:
    """Without the rows in which a program has failed, or lacks the case."""
    return [
        row
        for row in every_row(table)
        if not any(each.kind in (*FAILURES, "missing") for each in row.absences)
    ]


def times_as_json(table: Table) -> list[dict[str, Any]]:
    """Each program's own figures, on each case that it has a time on."""
    return [
        {
            "benchmark": case.name,
            "program": program.name,
            "ns": series.time,
            "spread_ns": series.spread,
            "first_use_ns": series.first_use,
            "peak_bytes": series.peak_bytes,
            "counters": series.work,
            "rates": series.all_rates,
            "label": series.label,
        }
        for place, program in enumerate(table.programs)
        for case in table.cases
        if (series := case.series[place]) and series.time
    ]


def by_contender(rows: list[Row]) -> list[list[Row]]:
    places = dict.fromkeys(row.place for row in rows)
    return [[row for row in rows if row.place == place] for place in places]


def nanoseconds(series: Series | None) -> float | None:
    return series.time if series else None


def millions_a_second(series: Series | None, counter: str | None) -> float | None:
    count = series.counters.get(counter or "") if series else None
    time = nanoseconds(series)
    return 1e3 * count / time if count and time else None


def mean_ratio(rows: list[Row]) -> float | None:
    """The geometric mean over the cases that both programs reach."""
    ratios = [row.ratio.value for row in rows if row.ratio]
    return geometric_mean(ratios) if ratios else None


def largest_gains(rows: Mapping[str, list[Row]], most: int = 5) -> list[str]:
    """Of several comparisons, those that gain in the mean, and clearly on some case."""
    gains = {
        name: ratio
        for name, own in rows.items()
        if (ratio := mean_ratio(own)) and ratio < 1 and any(it.verdict == "faster" for it in own)
    }
    return sorted(gains, key=gains.__getitem__)[:most]


def ranking(table: Table) -> list[tuple[str, float | None]]:
    """Programs by the cases that they reach, then by their mean ratio on the cases all reach.

    One that has failed a case has no rank.
    """
    places = [
        place
        for place in range(len(table.programs))
        if not any((each := case.absence(place)) and each.kind in FAILURES for case in table.cases)
    ]
    shared = {case.name for case in table.cases if all(case.series[each] for each in (0, *places))}
    rows = [row for row in rows_of(table) if row.case in shared]

    entries = []
    for place in places:
        ratio = mean_ratio([row for row in rows if row.place == place]) if place else 1.0
        missed = sum(1 for case in table.cases if not case.series[place])
        entries.append((missed, ratio if shared else None, table.programs[place].name))

    entries.sort(key=lambda entry: (entry[0], entry[1] or math.inf))
    return [(name, ratio) for _, ratio, name in entries]


def with_same_code(programs: Sequence[Facts]) -> list[tuple[Facts, Facts]]:
    """Each program whose machine code is that of an earlier one, after the first such."""
    firsts: dict[str, Facts] = {}
    pairs = [(firsts.setdefault(each.code, each), each) for each in programs if each.code]
    return [(first, second) for first, second in pairs if first.name != second.name]
