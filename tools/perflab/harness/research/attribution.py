"""Splits a measured difference in time by function.

Shares cannot explain a gap, so each profile is scaled to its program's measured time first.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, variance

from scipy.special import stdtrit

from perflab.harness.profile.stacks import Stacks
from perflab.harness.record.records import Part
from perflab.harness.research import events
from perflab.harness.verdict.statistics import FALSE_ALARM_RATE, Ratio

KERNEL, WAITING = "[kernel]", "[waiting]"

# Below this share, the kernel's time and waits are within the noise of counting them.
LEAST_SHARE_OUTSIDE = 0.05
KERNEL_TICKS = 100

# A function is split by its callers if two of them each have this much of it.
SHARE_OF_A_CALLER = 0.1


def with_time_outside(stacks: Stacks, counts: events.Counts) -> Stacks:
    """perf samples only the program's own code, so the kernel and waits join as functions."""
    user, kernel = counts.get(events.USER, 0), counts.get(events.KERNEL, 0)
    waiting = min(0.999, counts.get(events.WAITING, 0) / (counts.get(events.WALL) or 1))
    waiting *= waiting >= LEAST_SHARE_OUTSIDE
    in_kernel = min(0.999, kernel / ((user + kernel) or 1))
    in_kernel *= in_kernel >= LEAST_SHARE_OUTSIDE

    running = stacks.total() / (1 - in_kernel)
    outside: Stacks = Counter(
        {
            (KERNEL,): round(running * in_kernel),
            (WAITING,): round(running * waiting / (1 - waiting)),
        }
    )
    return stacks + outside


def attribute(
    before: Sequence[Stacks], after: Sequence[Stacks], nanoseconds: float, ratio: Ratio
) -> list[Part]:
    """From several profiles of each side. The parts add up to the whole, largest change first."""
    shared = _with_several_callers([*before, *after])
    sides = [[_own_samples(each, shared) for each in profiles] for profiles in (before, after)]
    times = (nanoseconds, nanoseconds * ratio.value)
    quantile = float(stdtrit(len(before) + len(after) - 2, 1 - FALSE_ALARM_RATE / 2))

    parts = []
    for name in dict.fromkeys(name for side in sides for profile in side for name in profile):
        (first, first_error), (second, second_error) = (_share_of(name, side) for side in sides)
        sampling = quantile * math.hypot(times[0] * first_error, times[1] * second_error)
        timing = times[1] * second * ratio.half_width
        parts.append(Part(name, times[0] * first, times[1] * second, math.hypot(sampling, timing)))
    return sorted(parts, key=lambda part: -abs(part.delta))


def _with_several_callers(profiles: Sequence[Stacks]) -> set[str]:
    """Within one profile, since a caller that differs between the sides may only be renamed."""
    shared = set()
    for stacks in profiles:
        callers: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for stack, count in stacks.items():
            callers[stack[-1]][stack[-2:-1]] += count

        for name, counts in callers.items():
            main = [each for each in counts.values() if each >= SHARE_OF_A_CALLER * counts.total()]
            if len(main) > 1 and counts.total() >= SHARE_OF_A_CALLER * stacks.total():
                shared.add(name)
    return shared


def _own_samples(stacks: Stacks, shared: set[str]) -> Counter[str]:
    samples: Counter[str] = Counter()
    for stack, count in stacks.items():
        samples[" > ".join(stack[-2:]) if stack[-1] in shared else stack[-1]] += count
    return samples


def _share_of(name: str, profiles: Sequence[Counter[str]]) -> tuple[float, float]:
    """With its standard error: that between the runs, but no less than counting alone gives."""
    shares = [profile[name] / profile.total() for profile in profiles]
    share = fmean(shares)
    samples = KERNEL_TICKS if name in (KERNEL, WAITING) else sum(it.total() for it in profiles)
    counting = (share * (1 - share) + 1 / samples) / samples
    return share, math.sqrt(max(counting, variance(shares) / len(shares)))
