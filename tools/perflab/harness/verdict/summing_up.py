"""From the rounds of a group to the figures of its cases."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean, stdev

from perflab.harness.samples import agreement
from perflab.harness.samples.counts import Counts, instructions_of
from perflab.harness.samples.group import Group
from perflab.harness.samples.sampler import Sampler
from perflab.harness.verdict import stopping
from perflab.harness.verdict.figures import SIZE, Case, Series
from perflab.harness.verdict.statistics import Ratio, paired_ratio
from perflab.harness.verdict.stopping import Limits

# A gate on memory or on a varying counter goes on for this many runs, or this long.
MOST_COUNTED_RUNS = 64
MOST_COUNTING_SECONDS = 30

Samples = tuple[Sequence[float], Sequence[float]]
"""The baseline's and a contender's."""


def sum_up(
    group: Group, sampler: Sampler, miss_rates: Mapping[int, float], limits: Limits, rows: int
) -> list[Case]:
    """`miss_rates` has that of the look which ended each contender's rounds."""
    counts = Counts(group, sampler)

    def peaks() -> Iterator[Samples]:
        for _, place in _against_baseline(group):
            yield counts.peaks(0), counts.peaks(place)

    def varying_counters() -> Iterator[Samples]:
        for case, place in _against_baseline(group):
            for name in _varying(counts, case):
                yield counts.values(case, 0, name), counts.values(case, place, name)

    memory_rate = _count_until_sure(peaks, counts.weigh, limits.memory, rows)
    work_rate = _count_until_sure(varying_counters, counts.probe, limits.work, rows)

    cases = {name: _counted_case(group, counts, name) for name in group.cases}
    for name, place in _against_baseline(group):
        series = cases[name].series[place]
        assert series
        series.peak_ratio = _ratio((counts.peaks(0), counts.peaks(place)), memory_rate)
        for counter in series.varying:
            samples = counts.values(name, 0, counter), counts.values(name, place, counter)
            series.varying[counter] = _ratio(samples, work_rate)

    for name in group.timed_cases() if sampler.long else ():
        _add_times(cases[name], sampler, miss_rates, rows)
        _add_rates_and_first_use(cases[name], sampler, counts)
    return list(cases.values())


def _against_baseline(group: Group) -> Iterator[tuple[str, int]]:
    for case in group.cases:
        places = group.present(case)
        yield from ((case, place) for place in places[1:] if places[0] == 0)


def _varying(counts: Counts, case: str) -> list[str]:
    return [name for name, kind in counts.kinds(case).items() if kind == "varying" and name != SIZE]


def _count_until_sure(
    samples: Callable[[], Iterator[Samples]],
    take_more: Callable[[], None],
    percent: float | None,
    rows: int,
) -> float | None:
    """Gives the miss rate of the last look, or None if there is no such gate."""
    if percent is None:
        return None

    deadline = time.monotonic() + MOST_COUNTING_SECONDS
    runs = min((len(each[1]) for each in samples() if all(each)), default=MOST_COUNTED_RUNS)
    while runs < stopping.LEAST_ROUNDS or (
        runs < MOST_COUNTED_RUNS and time.monotonic() < deadline
    ):
        rate = stopping.miss_rate(rows, is_final=False)
        states = (
            stopping.gate_state(_ratio(each, rate), percent) for each in samples() if all(each)
        )
        if runs in stopping.LOOKS and "unsure" not in states:
            return rate
        take_more()
        runs += 1
    return stopping.miss_rate(rows, is_final=True)


def _ratio(samples: Samples, miss_rate: float | None) -> Ratio | None:
    pairs = list(zip(*samples, strict=False))
    if miss_rate is None or len(pairs) < 2 or min(map(min, samples)) < 0 or 0 in map(max, samples):
        return None

    ratio = paired_ratio([(first or 1e-9, second or 1e-9) for first, second in pairs], miss_rate)
    return Ratio(ratio.value, ratio.low, ratio.high)


def _counted_case(group: Group, counts: Counts, name: str) -> Case:
    kinds = counts.kinds(name)
    case = Case(name, [None] * len(group.programs), absences=group.absences[name])
    for place in group.present(name):
        probed = group.probes[place].readings[name]
        counters = {
            counter: value
            if kinds[counter] == "exact"
            else fmean(counts.values(name, place, counter))
            for counter, value in probed.counters.items()
            if kinds[counter] in ("exact", "varying")
        }
        case.series[place] = Series(
            probed.answer,
            counters,
            peak_bytes=round(fmean(counts.peaks(place))),
            varying=dict.fromkeys(each for each in _varying(counts, name) if each in counters),
            label=probed.label,
        )
    return case


def _add_times(case: Case, sampler: Sampler, miss_rates: Mapping[int, float], rows: int) -> None:
    """The long rounds give the reference's time. Its ratios to the others give theirs."""
    group, uses_cpu_clock = sampler.group, sampler.uses_cpu_clock
    reference = group.present(case.name)[0]
    level = fmean(agreement.times(sampler.long, case.name, reference, uses_cpu_clock))

    has_wall_clock = group.probes[reference].readings[case.name].timing.wall
    case.clock = "wall" if has_wall_clock and not uses_cpu_clock else "cpu"
    case.turn_seconds = sampler.turn_seconds

    for place, series in enumerate(case.series):
        if series is None:
            continue

        ratio = None
        if place != reference:
            pairs = agreement.paired_times(
                sampler.rounds, case.name, reference, place, uses_cpu_clock
            )
            rate = miss_rates.get(place) or stopping.miss_rate(rows, is_final=False)
            ratio = paired_ratio(pairs, rate, group.programs[place].facts.layouts)

        counted, long = (
            agreement.times(rounds, case.name, place, uses_cpu_clock)
            for rounds in (sampler.rounds, sampler.long if sampler.uses_short else [])
        )
        series.nanoseconds = [_rounded(each) for each in counted]
        series.long_nanoseconds = [_rounded(each) for each in long]
        series.ratio = ratio if reference == 0 else None
        series.time = figure = _rounded(level * (ratio.value if ratio else 1))
        series.spread = _rounded(figure * stdev(counted) / fmean(counted)) if counted[1:] else None


def _add_rates_and_first_use(case: Case, sampler: Sampler, counts: Counts) -> None:
    kinds = counts.kinds(case.name)
    for place, series in enumerate(case.series):
        if series is None or series.time is None:
            continue

        reading = sampler.long[0][place].readings[case.name]
        scale = reading.counter_nanoseconds / series.time
        for name, value in reading.counters.items():
            if scale and kinds.get(name) == "rate":
                series.rates[name] = _rounded(value * scale)
            elif scale and kinds.get(name) == "inverse_rate":
                series.inverse_rates[name] = _rounded(value / scale)

        first_use = sampler.first_use_nanoseconds(place, case.name)
        series.first_use = first_use and _rounded(first_use)
        if instructions := instructions_of(sampler.group, sampler, place):
            series.counters["instructions"] = instructions


def _rounded(value: float) -> float:
    return float(f"{value:.6g}")
