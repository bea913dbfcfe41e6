"""Profiles variants: stacks with their inlined functions, and without the harness's frames."""

import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from perflab import progress
from perflab.comparison import failures_in, groups_of
from perflab.errors import InputError, PerflabError
from perflab.measure.builds import build
from perflab.measure.machine import slug
from perflab.measure.variants import usual_cases
from perflab.process.lock import machine_to_ourselves
from perflab.profile import perf
from perflab.profile.binary import Binary, Location
from perflab.profile.names import readable
from perflab.program.cases import choose_cases
from perflab.program.google_benchmark import BenchmarkProgram
from perflab.samples.runs import Run
from perflab.studies.variant import Variant

Stack = tuple[str, ...]

CUT_SHORT = "[callers lost]"
PROCESS_STARTS = ("_start", "main", "_dl_start", "_dl_start_user")


@dataclass
class Profile:
    variant: Variant
    program: BenchmarkProgram
    cases: list[str]
    stacks: Counter[Stack] = field(default_factory=Counter)
    addresses: Counter[int] = field(default_factory=Counter)
    """The samples at each instruction of the program itself."""

    @property
    def binary(self) -> Binary:
        return Binary(Path(self.program.commands[0][0]))

    def short(self, function: str) -> str:
        return readable(function, self.variant.study.namespace)

    def is_own(self, location: Location) -> bool:
        """Whether it lies in the project's sources, rather than in a library's headers."""
        path, root = Path(os.path.normpath(location.file)), self.variant.study.root
        return path.is_relative_to(root) and not path.is_relative_to(root / ".env")


@dataclass(frozen=True)
class Request:
    filter: str | None
    seconds: float
    time_cap: float | None
    keep_data_in: Path | None = None


def profile_all(variants: Sequence[Variant], request: Request) -> list[Profile]:
    """Checks the answers first, and profiles the cases that every variant reaches."""
    perf.check_perf()
    programs = [build(variant, debug=True) for variant in variants]
    cases = choose_cases(programs, request.filter, usual_cases(variants))

    time_cap = request.time_cap or variants[0].study.time_cap
    groups = groups_of(programs, cases, time_cap)
    with machine_to_ourselves():
        for group in groups:
            group.probe()
    if failures := failures_in(groups):
        raise PerflabError(str(failures[0]))

    groups = [group for group in groups if not any(group.absences.values())]
    if not groups:
        raise InputError(f"no case finishes in {time_cap:g} s; change --filter or --time-cap")

    reached = [group.name for group in groups]
    profiles = [Profile(*pair, reached) for pair in zip(variants, programs, strict=True)]
    for place, profile in enumerate(profiles):
        _sample(profile, [group.probes[place] for group in groups], request)
    return profiles


def _sample(profile: Profile, probes: Sequence[Run], request: Request) -> None:
    seconds = request.seconds / len(profile.cases)

    for case, probe in zip(profile.cases, probes, strict=True):
        progress.status(f"Sampling {profile.variant.name} on {case}")
        limit = 60 + 20 * (seconds + probe.seconds)

        with tempfile.TemporaryDirectory() as scratch, machine_to_ourselves():
            folder = request.keep_data_in or Path(scratch)
            data = folder / f"{slug(f'{profile.variant.name} {case}')}.perf.data"
            launch = profile.program.launch_for(case, seconds)
            perf.record(launch, data, limit)

            root = (case,) if len(profile.cases) > 1 else ()
            add_stacks(profile, perf.read_stacks(data), root)
            if request.keep_data_in:
                progress.note(f"Kept {data}")

    progress.status("")
    if not profile.stacks:
        raise PerflabError(f"perf took no sample of {profile.variant.name}; raise --seconds")


def add_stacks(profile: Profile, samples: list[list[perf.RawFrame]], root: Stack) -> None:
    binary = profile.binary
    path = str(binary.path)
    offsets = {frame.offset for frames in samples for frame in frames if frame.file == path}
    locations = binary.locations(binary.address_of(offset) for offset in offsets)

    def expand(frame: perf.RawFrame) -> list[Location]:
        inlined = locations[binary.address_of(frame.offset)] if frame.file == path else []
        if inlined and inlined[0].line:
            return [Location(frame.symbol, inlined[0].file, 0), *inlined[1:]]

        name = f"[{Path(frame.file).name}]" if frame.symbol == "[unknown]" else frame.symbol
        return [Location(name, frame.file if frame.file != path else "", 0)]

    for frames in samples:
        work = _without_harness([each for frame in frames for each in expand(frame)])
        if work:
            profile.stacks[root + _names(profile, work)] += 1
            if frames[-1].file == path:
                profile.addresses[binary.address_of(frames[-1].offset)] += 1


def _without_harness(stack: list[Location]) -> list[Location]:
    """What Google Benchmark called, or nothing for a sample outside any case."""
    for place in reversed(range(len(stack))):
        file = Path(stack[place].file)
        if file.name.startswith("libbenchmark") or file.match("benchmark/*.h"):
            return stack[place + 1 :]

    is_outside = any(each.function in PROCESS_STARTS or "/ld-" in each.file for each in stack)
    return [] if is_outside else [Location(CUT_SHORT, "", 0), *stack]


def _names(profile: Profile, stack: list[Location]) -> Stack:
    """Of a run of library frames, only the first is kept: the one that our code called."""
    callers = [None, *stack]
    return tuple(
        profile.short(frame.function)
        for caller, frame in zip(callers, stack, strict=False)
        if caller is None or not caller.file or profile.is_own(caller) or profile.is_own(frame)
    )
