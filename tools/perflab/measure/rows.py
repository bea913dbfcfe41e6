"""The rows of a comparison: each contender against the baseline, case by case."""

import math
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

from perflab.measure.records import Record, Series
from perflab.measure.statistics import Ratio, Verdict, median_and_spread, paired_ratio


@dataclass(frozen=True)
class Row:
    case: str
    baseline_name: str
    contender_name: str
    baseline: Series | None
    contender: Series | None
    ratio: Ratio | None

    @property
    def verdict(self) -> Verdict:
        return self.ratio.verdict if self.ratio else "out_of_reach"

    def as_json(self) -> dict[str, Any]:
        return self.work_as_json() | {
            "ratio": self.ratio and self.ratio.value,
            "low": self.ratio and self.ratio.low,
            "high": self.ratio and self.ratio.high,
            "verdict": self.verdict,
            "ratio_by_layout": self.ratio and list(self.ratio.by_layout),
            "rounds": len(self.contender.nanoseconds) if self.contender else 0,
            "baseline_ns": nanoseconds(self.baseline),
            "contender_ns": nanoseconds(self.contender),
        }

    def work_as_json(self) -> dict[str, Any]:
        return {
            "benchmark": self.case,
            "baseline": self.baseline_name,
            "contender": self.contender_name,
            "baseline_counters": self.baseline and self.baseline.work,
            "contender_counters": self.contender and self.contender.work,
        }


def nanoseconds(series: Series | None) -> float | None:
    return median_and_spread(series.nanoseconds)[0] if series and series.nanoseconds else None


def millions_a_second(series: Series | None, counter: str | None) -> float | None:
    count = series.counters.get(counter or "") if series else None
    time = nanoseconds(series)
    return 1e3 * count / time if count and time else None


def rows_of(record: Record) -> list[Row]:
    """Grouped by contender."""
    layouts = math.lcm(*(program.layouts for program in record.programs))
    timed = sum(
        1 for case in record.cases if case.series[0] for series in case.series[1:] if series
    )

    rows = []
    for place, program in enumerate(record.programs[1:], 1):
        for case in record.cases:
            baseline, contender = case.series[0], case.series[place]
            ratio = None
            if baseline and contender:
                times = (baseline.nanoseconds, contender.nanoseconds)
                ratio = paired_ratio(*times, rows=timed, layouts=layouts)
            rows.append(
                Row(case.name, record.programs[0].name, program.name, baseline, contender, ratio)
            )
    return rows


def mean_ratio(rows: list[Row]) -> float | None:
    """The geometric mean over the cases that both programs reach."""
    ratios = [row.ratio.value for row in rows if row.ratio]
    return geometric_mean(ratios) if ratios else None


def ranking(record: Record) -> list[tuple[str, float | None]]:
    """Programs by the cases that they reach, then by their mean ratio on the cases all reach."""
    rows = rows_of(record)
    names = [program.name for program in record.programs]
    shared = {case.name for case in record.cases if all(case.series)}

    entries = []
    for place, name in enumerate(names):
        own = rows[(place - 1) * len(record.cases) : place * len(record.cases)]
        ratio = mean_ratio([row for row in own if row.case in shared]) if place else 1.0
        missed = sum(1 for case in record.cases if not case.series[place])
        entries.append((missed, ratio if shared else None, name))

    entries.sort(key=lambda entry: (entry[0], entry[1] or math.inf))
    return [(name, ratio) for _, ratio, name in entries]
