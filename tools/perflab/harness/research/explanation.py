"""Why one variant takes more or less time than another, on one case."""

import difflib
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perflab.common.errors import InputError, PerflabError
from perflab.harness.pipeline.builds import build_all
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.profile import perf
from perflab.harness.profile.sampling import Profile, Request, profile_programs
from perflab.harness.profile.stacks import Stacks
from perflab.harness.record.records import Part
from perflab.harness.research import events, machine_code
from perflab.harness.research.attribution import attribute, with_time_outside
from perflab.harness.research.bench import Bench
from perflab.harness.research.machine_code import Function, last_name
from perflab.harness.research.remarks import why_not_vectorised
from perflab.harness.variant.variant import Variant
from perflab.harness.verdict.rows import Row, rows_of
from perflab.harness.verdict.statistics import Ratio

PROFILES_OF_EACH_SIDE = 3
USUAL_SAMPLING_SECONDS = 3.0

# A function matters if it has this much of the whole change.
SHARE_THAT_MATTERS = 0.15
MOST_FUNCTIONS_READ = 6


@dataclass(frozen=True)
class Explanation:
    row: Row
    ratio: Ratio
    parts: list[Part]
    findings: list[str]
    counts: tuple[events.Counts, events.Counts]
    stacks: tuple[Stacks, Stacks]
    listing: list[str]
    """The difference in the instructions of the function that has changed most."""


def explain(
    variants: Sequence[Variant], bench: Bench, seconds: float = USUAL_SAMPLING_SECONDS
) -> Explanation:
    perf.check_perf()
    comparison = bench.compare(variants, effort=1)
    if comparison.failures:
        raise PerflabError(str(comparison.failures[0]))
    return explain_measured(variants, rows_of(comparison), comparison.time_cap, seconds)


def explain_measured(
    variants: Sequence[Variant], rows: Sequence[Row], time_cap: float, seconds: float
) -> Explanation:
    """The clearest change among the rows."""
    study = variants[0].study
    row, ratio, nanoseconds = _clearest_change(rows)
    times = (nanoseconds, nanoseconds * ratio.value)

    with machine_to_ourselves():
        programs, failures = build_all(variants, layouts=1, debug=True)
        if failures:
            raise PerflabError(str(failures[0]))

        request = Request(None, seconds / PROFILES_OF_EACH_SIDE, time_cap)
        namespace = study.binding.namespace if study.binding else ""
        rounds = [
            profile_programs(programs, request, [row.case], time_cap, namespace)
            for _ in range(PROFILES_OF_EACH_SIDE)
        ]
        counts = [
            events.events_of(program, row.case, time, 60 + 30 * time_cap)
            for program, time in zip(programs, times, strict=True)
        ]

        sides = list(zip(*rounds, strict=True))
        stacks = [
            [with_time_outside(each.stacks, own) for each in side]
            for side, own in zip(sides, counts, strict=True)
        ]
        parts = attribute(stacks[0], stacks[1], nanoseconds, ratio)
        pairs = _functions_that_matter(list(map(_joined, sides)), times, parts)
        findings = [text for pair in pairs for text in _findings(*pair, parts)]

    before, after = (sum(each, Counter()) for each in stacks)
    listing = _listing(*pairs[0]) if pairs else []
    return Explanation(
        row, ratio, parts, findings, (counts[0], counts[1]), (before, after), listing
    )


def _clearest_change(rows: Sequence[Row]) -> tuple[Row, Ratio, float]:
    timed = [
        (row, row.ratio, row.baseline.time)
        for row in rows
        if row.ratio and row.baseline and row.baseline.time
    ]
    if not timed:
        raise InputError("no case has a time on both sides; change --filter or --time-cap")
    return max(timed, key=lambda each: abs(math.log(each[1].value)) - each[1].half_width)


def _joined(profiles: Sequence[Profile]) -> Profile:
    whole = Profile(profiles[0].program, profiles[0].cases, profiles[0].namespace)
    for each in profiles:
        whole.stacks.update(each.stacks)
        for binary, addresses in each.addresses.items():
            whole.addresses[binary].update(addresses)
    return whole


def _names_that_matter(parts: Sequence[Part]) -> set[str]:
    """The largest clear change always does."""
    whole = abs(sum(part.delta for part in parts))
    clear = [part for part in parts if part.is_clear]
    large = [part for part in clear if abs(part.delta) >= SHARE_THAT_MATTERS * whole]
    return {part.name for part in (*clear[:1], *large)}


def _functions_that_matter(
    profiles: Sequence[Profile], times: tuple[float, float], parts: Sequence[Part]
) -> list[tuple[Function, Function]]:
    """The innermost that both sides have, around each part that matters, and then its caller."""
    before, after = map(machine_code.functions_in, profiles, times)
    names = _names_that_matter(parts)
    weights: Counter[str] = Counter()

    for profile in profiles:
        for stack, count in profile.stacks.items():
            if stack[-1] in names or " > ".join(stack[-2:]) in names:
                hosts = [name for name in reversed(stack) if name in before and name in after]
                weights.update(dict.fromkeys(hosts[:2], count))

    pairs = [(before[name], after[name]) for name, _ in weights.most_common(MOST_FUNCTIONS_READ)]
    return sorted(pairs, key=lambda pair: -abs(pair[1].nanoseconds - pair[0].nanoseconds))


def _findings(before: Function, after: Function, parts: Sequence[Part]) -> Iterator[str]:
    changes = list(machine_code.changes_of_calls(before, after, _names_with_time(before, after)))

    whole = abs(sum(part.delta for part in parts))
    has_changed_itself = abs(after.nanoseconds - before.nanoseconds) >= SHARE_THAT_MATTERS * whole

    if has_changed_itself and (vectors := machine_code.change_of_vectors(before, after)):
        scalar = [each for each in (before, after) if not each.vector_bits]
        reason = scalar and why_not_vectorised(scalar[0])
        changes.append(
            vectors + (f'. Of the scalar loop, the compiler says: "{reason}"' if reason else "")
        )

    if has_changed_itself and not changes:
        changes += filter(None, [machine_code.change_of_pace(before, after)])
    return (f"{after.name} {change}." for change in changes)


def _names_with_time(*functions: Function) -> set[str]:
    names = set()
    for profile in (each.profile for each in functions):
        samples: Counter[str] = Counter()
        for stack, count in profile.stacks.items():
            samples.update(dict.fromkeys(map(last_name, stack), count))
        names |= {name for name, count in samples.items() if count >= profile.stacks.total() / 100}
    return names


def _listing(before: Function, after: Function) -> list[str]:
    old, new = (f"{each.name} in {each.profile.name}" for each in (before, after))
    return list(difflib.unified_diff(before.outline, after.outline, old, new, lineterm="", n=2))
