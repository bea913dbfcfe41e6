"""Figures in words, the same in the terminal and in the write-ups."""

import math

from perflab.measure.records import Facts, Machine, Series
from perflab.measure.rows import Row, millions_a_second
from perflab.measure.statistics import median_and_spread

OUT_OF_REACH = "out of reach"


def significant(value: float, digits: int = 3) -> str:
    """With thousands separators, and at least this many digits."""
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{decimals}f}"


def short_time(series: Series | None) -> str:
    if series is None:
        return OUT_OF_REACH

    time = median_and_spread(series.nanoseconds)[0]
    for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if time >= size:
            return f"{significant(time / size)} {unit}"
    return f"{significant(time)} ns"


def time_with_spread(series: Series | None) -> str:
    """In nanoseconds."""
    if series is None:
        return OUT_OF_REACH

    time, spread = median_and_spread(series.nanoseconds)
    return f"{significant(time)} (± {significant(spread, 1)})"


def rate_heading(counter: str | None) -> str:
    return f"Million {counter} a second"


def rate(series: Series | None, counter: str | None) -> str:
    """In millions a second, or nothing for a case without that counter."""
    millions = millions_a_second(series, counter)
    return significant(millions) if millions else ""


def speed(ratio: float | None) -> str:
    """A ratio of times, as a factor that is never below one."""
    if ratio is None:
        return "N/A"
    if ratio == 1:
        return "as fast"

    factor = max(ratio, 1 / ratio)
    return f"{significant(factor, 4 if factor < 1.01 else 3)}× as {'fast' if ratio < 1 else 'slow'}"


def verdict(row: Row) -> str:
    if row.ratio is None:
        if row.contender:
            return "newly in reach"
        return OUT_OF_REACH if row.baseline else "both out of reach"

    if row.verdict in ("faster", "slower"):
        return f"{row.verdict}: {speed(row.ratio.value)}"
    return row.verdict


def ratio_with_interval(row: Row) -> str:
    if row.ratio is None:
        return "N/A"

    # Near 1, the third decimal decides a verdict.
    value, low, high = (
        significant(each, 4 if 1 <= each < 2 else 3)
        for each in (row.ratio.value, row.ratio.low, row.ratio.high)
    )
    return f"{value} ({low} to {high})"


def reduction_with_interval(row: Row) -> str:
    """The share of the baseline's time that is saved. It is negative for a slower contender."""
    if row.ratio is None:
        return "N/A"

    # Near 100%, each further nine needs another decimal.
    decimals = max(1, -math.floor(math.log10(row.ratio.low)) - 1)
    value, low, high = (
        f"{100 * (1 - each):,.{decimals}f}".replace("-", "−")
        for each in (row.ratio.value, row.ratio.high, row.ratio.low)
    )
    return f"{value}% ({low} to {high})"


def layout_spread(row: Row) -> str:
    has_layouts = row.ratio and len(row.ratio.by_layout) > 1
    return f"{row.ratio.layout_spread:.1%}" if row.ratio and has_layouts else ""


def counts(series: Series | None) -> list[str]:
    work = series.work if series else {}
    return [f"{name} {_count(count)}" for name, count in work.items() if count]


def work_changes(row: Row) -> list[str]:
    """The counters that differ."""
    if not (row.baseline and row.contender):
        return counts(row.contender)

    before, after = row.baseline.work, row.contender.work
    changes = [
        f"{name} {_count(before.get(name, 0))} → {_count(after.get(name, 0))}"
        for name in before | after
        if before.get(name, 0) != after.get(name, 0)
    ]
    return changes or (["same"] if before else [])


def machine(facts: Machine) -> str:
    return f"{facts.cpu}, {facts.cores} cores, {facts.system}"


def toolchain(program: Facts) -> str:
    parts = (f"{program.compiler} {program.flags}".strip(), program.instruction_set)
    return ", ".join(part for part in parts if part)


def _count(count: float) -> str:
    return f"{count:,.0f}" if float(count).is_integer() else significant(count)
