"""Figures in words, the same in the terminal and in the write-ups."""

import math
from collections.abc import Mapping, Sequence

from perflab.harness.program.protocol import Absence, Facts
from perflab.harness.record.records import Machine, Method
from perflab.harness.verdict.figures import Series
from perflab.harness.verdict.rows import Row, millions_a_second, with_same_code

OUT_OF_REACH = "out of reach"

METHODS: dict[Method, str] = {
    "mean": "A time is the mean wall time of a warm iteration, and its spread is the standard "
    "deviation of the rounds.",
    "fastest": "A time is the median over the rounds of the fastest of a few short runs, which "
    "leaves out rare costs. A benchmark's is the CPU time of its main thread. Its spread is the "
    "median distance from the median.",
}


def significant(value: float, digits: int = 3) -> str:
    """With thousands separators, and at least this many digits."""
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{decimals}f}"


def duration(nanoseconds: float) -> str:
    return _with_unit(nanoseconds, {"s": 1e9, "ms": 1e6, "µs": 1e3, "ns": 1})


def short_time(series: Series | None, absence: Absence | None = None) -> str:
    return duration(series.time) if series and series.time else _no_time(series, absence)


def time_with_spread(series: Series | None, absence: Absence | None = None) -> str:
    """In nanoseconds."""
    if not (series and series.time):
        return _no_time(series, absence)

    spread = "" if series.spread is None else f" (± {significant(series.spread, 1)})"
    return significant(series.time) + spread


def peak(series: Series | None) -> str:
    if not (series and series.peak_bytes):
        return ""
    return _with_unit(series.peak_bytes, {"GiB": 2**30, "MiB": 2**20, "KiB": 2**10})


def peak_change(row: Row) -> str:
    return _change(peak(row.baseline), peak(row.contender))


def notes(series: Series | None) -> dict[str, str]:
    """What stands beside a time: a first use, each throughput, and the label."""
    if series is None:
        return {}

    first_use = {"first use": f"+{duration(series.first_use)}"} if series.first_use else {}
    rates = {
        name.removesuffix("_per_second"): _throughput(name, value)
        for name, value in series.rates.items()
    }
    times = {name: duration(1e9 * seconds) for name, seconds in series.inverse_rates.items()}
    return first_use | rates | times | ({"label": series.label} if series.label else {})


def notes_alone(series: Series | None, absence: Absence | None) -> str:
    found = [f"{name} {text}" for name, text in notes(series).items()]
    return ", ".join([*found, *_reasons([absence])])


def note_changes(row: Row) -> str:
    before, after = notes(row.baseline), notes(row.contender)
    absent = "none" if row.baseline and row.contender else ""
    changes = [
        f"{name} {_change(before.get(name, absent), after.get(name, absent))}"
        for name in before | after
    ]
    return ", ".join([*changes, *_reasons(row.absences)])


def unchecked(rows: Sequence[Row]) -> str:
    """Says which of the compared cases nobody has checked the answers of."""
    compared = [row for row in rows if row.baseline and row.contender]
    cases = dict.fromkeys(row.case for row in compared if not row.is_checked)
    if not cases:
        return ""

    where = f" on {', '.join(cases)}" if any(row.is_checked for row in compared) else ""
    return f"No answer was checked{where}, so the two sides may not do the same job."


def same_code(programs: Sequence[Facts]) -> list[str]:
    remarks = []
    for first, second in with_same_code(programs):
        macros = set(first.name.split(",")) ^ set(second.name.split(","))
        is_named = any(each.startswith(("define=", "option=")) for each in macros)
        hint = " Is the name of the macro or the option mistyped?" if is_named else ""
        remarks.append(f"{second.name} has the same machine code as {first.name}.{hint}")
    return remarks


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
    if row.verdict == "skipped":
        return row.verdict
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


def _no_time(series: Series | None, absence: Absence | None) -> str:
    if series:
        return ""
    return OUT_OF_REACH if absence is None else absence.kind.replace("_", " ")


def _reasons(absences: Sequence[Absence | None]) -> list[str]:
    skips = (each.detail for each in absences if each and each.kind == "skipped")
    return list(dict.fromkeys(filter(None, skips)))


def _change(before: str, after: str) -> str:
    return f"{before} → {after}" if before and after and before != after else before or after


def _throughput(name: str, value: float) -> str:
    if name == "bytes_per_second":
        return _with_unit(value, {"GiB": 2**30, "MiB": 2**20, "KiB": 2**10, "B": 1}) + "/s"
    return _with_unit(value, {"T": 1e12, "G": 1e9, "M": 1e6, "k": 1e3, "": 1}).strip() + "/s"


def _with_unit(value: float, units: Mapping[str, float]) -> str:
    """In the first unit that it fills, or else in the last."""
    unit = next((name for name, size in units.items() if abs(value) >= size), [*units][-1])
    return f"{significant(value / units[unit])} {unit}"


def _count(count: float) -> str:
    return f"{count:,.0f}" if float(count).is_integer() else significant(count)
