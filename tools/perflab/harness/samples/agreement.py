"""Whether short rounds give the ratio that long ones do."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from perflab.harness.samples.group import Round
from perflab.harness.samples.runs import Run

Pairs = list[tuple[float, float]]

# A gap within these shares is always accepted: the first, or a tenth of the ratio's own size up to
# the second. In turns, noise never excuses a gap past the third.
LEAST_TOLERANCE = 0.01
TOLERANCE_OF_LARGE_RATIOS = 0.025
MOST_TOLERANCE_IN_TURNS = 0.05

# Counted in the deviation of a short round. A long round's turns are longer, and so noisier.
DEVIATIONS_ALONE = 3
DEVIATIONS_IN_TURNS = 5


def has_cpu_clock(run: Run) -> bool:
    """Whether the program reports CPU time beside the wall clock."""
    return all(each.timing.cpu and each.timing.wall for each in run.readings.values())


def times(rounds: Sequence[Round], case: str, place: int, uses_cpu_clock: bool) -> list[float]:
    runs = (each[place] for each in rounds if place in each)
    return [run.readings[case].timing.by(cpu=uses_cpu_clock) for run in runs]


def paired_times(
    rounds: Sequence[Round], case: str, reference: int, place: int, uses_cpu_clock: bool
) -> Pairs:
    shared = [each for each in rounds if reference in each and place in each]
    first, second = (times(shared, case, each, uses_cpu_clock) for each in (reference, place))
    return list(zip(first, second, strict=True))


def agree(short: Pairs, long: Pairs, *, are_in_turns: bool) -> bool:
    if len(short) < 2 or not long:
        return True

    short_logs, long_logs = ([math.log(b / a) for a, b in pairs] for pairs in (short, long))
    deviations = DEVIATIONS_IN_TURNS if are_in_turns else DEVIATIONS_ALONE
    noise = deviations * stdev(short_logs) / math.sqrt(min(len(long), len(short)))
    gap = abs(fmean(long_logs) - fmean(short_logs))

    # Rounds of one number have one layout, so their gap is free of what layouts add to the noise.
    if are_in_turns and gap > MOST_TOLERANCE_IN_TURNS:
        noise = min(noise, MOST_TOLERANCE_IN_TURNS)
        gap = min(gap, abs(fmean(b - a for a, b in zip(short_logs, long_logs, strict=False))))

    size = abs(fmean(short_logs))
    return gap <= max(LEAST_TOLERANCE, min(size / 10, TOLERANCE_OF_LARGE_RATIOS), noise)
