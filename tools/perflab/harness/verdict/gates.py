"""The checks that turn a worse variant into a failing exit code. None passes for lack of data."""

from collections.abc import Iterator

from perflab.harness.program.protocol import Failure, FailureKind
from perflab.harness.verdict.figures import Comparison, Series
from perflab.harness.verdict.rows import FAILURES, Row, every_row
from perflab.harness.verdict.statistics import Ratio
from perflab.harness.verdict.stopping import Limits, gate_state

Finding = tuple[FailureKind, str]

# They never repeat exactly, and are not always there.
NOT_WORK = ("instructions",)


def apply_gates(comparison: Comparison, limits: Limits) -> list[Failure]:
    if not limits or not comparison.programs:
        return []

    rows = every_row(comparison)
    failures = [
        Failure(kind, row.contender_name, row.case, detail)
        for row in rows
        for kind, detail in _findings(row, limits, comparison.time_cap)
    ]
    for place, program in enumerate(comparison.programs[1:], 1):
        own = [row for row in rows if row.place == place]
        is_explained = any(each.variant == program.name for each in failures + comparison.failures)
        if not is_explained and (lack := _what_is_lacking(own, limits)):
            failures.append(Failure("inconclusive", program.name, None, lack))
    return failures


def _what_is_lacking(rows: list[Row], limits: Limits) -> str | None:
    compared = [row.baseline for row in rows if row.baseline and row.contender]
    if not compared:
        return "no case ran on both sides, so the gate has nothing to check"
    if limits.work is not None and not any(map(_work, compared)):
        return "no case has a work counter, so the gate on work has nothing to check"
    return None


def _findings(row: Row, limits: Limits, time_cap: float) -> Iterator[Finding]:
    if not (row.baseline and row.contender):
        yield from _about_absence(row, limits, time_cap)
        return

    if limits.time is not None:
        yield from _about_ratio("time", row.ratio, limits.time, row.long_ratio)
    if limits.memory is not None:
        yield from _about_ratio("peak memory", row.contender.peak_ratio, limits.memory)
    if limits.work is not None:
        yield from _about_work(row.baseline, row.contender, limits.work)


def _about_absence(row: Row, limits: Limits, time_cap: float) -> Iterator[Finding]:
    """A case that only the contender runs is no loss, and neither is one that both skip."""
    absence, before = row.contender_absence, row.baseline_absence
    if absence is None or absence.kind in FAILURES or (before and before.kind != "out_of_reach"):
        return

    if absence.kind == "missing":
        yield "inconclusive", "the case is gone; if that is meant, leave it out with --filter"
    elif absence.kind == "skipped":
        yield "inconclusive", f"the case is now skipped: {absence.detail or 'it gives no reason'}"
    elif row.baseline is None:
        yield "inconclusive", f"neither side finishes in {time_cap:g} s; raise --time-cap"
    else:
        # A case near the cap can pass it by chance, so this needs a wide margin.
        time, percent = row.baseline.time, limits.time
        is_far = percent is not None and time and 2 * (1 + percent / 100) * time < time_cap * 1e9
        kind: FailureKind = "regression" if is_far or limits.work is not None else "inconclusive"
        yield kind, f"it no longer finishes in {time_cap:g} s"


def _about_ratio(
    name: str, ratio: Ratio | None, percent: float, long_ratio: float | None = None
) -> Iterator[Finding]:
    state, limit = gate_state(ratio, percent, long_ratio), f"the limit of {percent:g}%"
    if ratio is None:
        yield "inconclusive", f"{name} varies around zero, so no share of it can be judged"
    elif state == "fail":
        yield "regression", f"{name} rose by at least {ratio.low - 1:.1%}, past {limit}"
    elif state == "unsure":
        ends = (ratio.low, ratio.high, long_ratio or ratio.value)
        change = f"{min(ends) - 1:+.1%} to {max(ends) - 1:+.1%}"
        yield "inconclusive", f"{name} changed by {change}, on both sides of {limit}"


def _about_work(baseline: Series, contender: Series, percent: float) -> Iterator[Finding]:
    for name, before in _work(baseline).items():
        after = contender.work.get(name)
        if after is None:
            yield "inconclusive", f"the counter {name} is gone, or is no longer a count"
        elif name in contender.varying:
            what = f"{name}, which varies from run to run,"
            yield from _about_ratio(what, contender.varying[name], percent)
        elif after - before > abs(before) * (percent / 100 + 1e-9):
            yield (
                "regression",
                f"{name} rose from {before:,.15g} to {after:,.15g}, past {percent:g}%",
            )


def _work(series: Series) -> dict[str, float]:
    return {name: count for name, count in series.work.items() if name not in NOT_WORK}
