"""Opens version 1 of the results, which holds the times of the rounds and no figures.

Each of those times is the fastest of a few short repetitions. The figures are medians, with the
sign test's interval, as that method calls for.
"""

import dataclasses
import math
from collections.abc import Sequence
from statistics import median

from perflab.harness.record.records import VERSION, Record
from perflab.harness.verdict.statistics import FALSE_ALARM_RATE, Ratio


def migrate(record: Record) -> Record:
    layouts = math.lcm(*(program.layouts for program in record.programs))
    rows = sum(1 for case in record.cases if case.series[0] for each in case.series[1:] if each)

    for case in record.cases:
        present = list(filter(None, case.series))
        if len({len(series.nanoseconds) for series in present}) > 1:
            raise ValueError(f"the programs of {case.name} have different numbers of rounds")

        for series in present:
            series.time = middle = median(series.nanoseconds)
            series.spread = median(abs(time - middle) for time in series.nanoseconds)
            if (baseline := case.series[0]) and series is not baseline:
                series.ratio = _median_ratio(
                    baseline.nanoseconds, series.nanoseconds, rows, layouts
                )
    return dataclasses.replace(record, version=VERSION, method="fastest")


def _median_ratio(
    baseline: Sequence[float], contender: Sequence[float], rows: int, layouts: int
) -> Ratio:
    logs = [math.log(second / first) for first, second in zip(baseline, contender, strict=True)]
    low, high = median_interval(logs, FALSE_ALARM_RATE / rows)

    # The interval covers every layout's own ratio, so none can disagree with a verdict.
    by_layout = [median(logs[layout::layouts]) for layout in range(min(layouts, len(logs)))]
    return Ratio(
        value=math.exp(median(logs)),
        low=math.exp(min(low, *by_layout)),
        high=math.exp(max(high, *by_layout)),
        by_layout=tuple(math.exp(each) for each in by_layout),
    )


def median_interval(values: Sequence[float], miss_rate: float) -> tuple[float, float]:
    """The sign test's interval, which assumes nothing about the shape of the noise.

    Each value falls below the true median as a fair coin falls heads. So the median lies below
    the k-th lowest value only if fewer than k coins of all fell heads.
    """
    count = len(values)
    outside, ways = 0, 1
    while 2 * ways / 2**count <= miss_rate:
        outside += 1
        ways += math.comb(count, outside)
    if outside == 0:
        raise ValueError(f"{count} rounds are too few for an interval")

    ordered = sorted(values)
    return ordered[outside - 1], ordered[-outside]
