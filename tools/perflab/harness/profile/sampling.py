"""Profiles programs: stacks with their inlined functions, and without the harness's frames."""

import os
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import InputError, PerflabError
from perflab.harness.pipeline.builds import build_all
from perflab.harness.pipeline.comparison import failures_in, groups_of
from perflab.harness.pipeline.programs import named_cases, usual_cases
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.profile import perf
from perflab.harness.profile.binary import Binary, Location
from perflab.harness.profile.frames import without_harness
from perflab.harness.profile.names import readable
from perflab.harness.program.cases import choose_cases
from perflab.harness.program.protocol import Program
from perflab.harness.samples.runs import Run
from perflab.harness.variant.load_study import TIME_CAP
from perflab.harness.variant.toml_table import slug
from perflab.harness.variant.variant import Variant

Stack = tuple[str, ...]

# The sources and the shared libraries of the system or of a toolchain.
SYSTEM_SOURCE = re.compile(r"^/usr/(include|lib)|/include/c\+\+/|/lib/(gcc|clang)/|/sysroot/|^\?")
SHARED_LIBRARY = re.compile(r"\.so(\.[\d.]+)?$")


@dataclass
class Profile:
    program: Program
    cases: list[str]
    namespace: str = ""
    """Left out of the names."""

    stacks: Counter[Stack] = field(default_factory=Counter)
    addresses: dict[Binary, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """The samples at each instruction of the program and of its own libraries."""

    @property
    def name(self) -> str:
        return self.program.facts.name

    def short(self, function: str) -> str:
        return readable(function, self.namespace)

    def is_own(self, location: Location) -> bool:
        """Whether it lies in the project's sources, rather than in a library's headers."""
        path = os.path.normpath(location.file)
        if home := self._home:
            return path.startswith(home)
        return bool(location.file) and not (SYSTEM_SOURCE.search(path) or self._is_others(path))

    def has_built(self, file: str) -> bool:
        """Whether it is the program, or one of the project's shared libraries."""
        return (
            file.startswith(self._home or "/")
            and not self._is_others(file)
            and Path(file).is_file()
        )

    def _is_others(self, file: str) -> bool:
        return bool(SHARED_LIBRARY.search(file)) and not file.startswith(
            self._home or f"{Path.cwd()}/"
        )

    @property
    def _home(self) -> str:
        executable = self.program.executable
        return f"{executable.tree.home}/" if executable and executable.tree else ""


@dataclass(frozen=True)
class Request:
    filter: str | None
    seconds: float
    time_cap: float | None
    keep_data_in: Path | None = None


def profile_variants(variants: Sequence[Variant], request: Request) -> list[Profile]:
    perf.check_perf()
    study = variants[0].study
    with machine_to_ourselves():
        programs, failures = build_all(variants, layouts=1, debug=True)
        if failures:
            raise PerflabError(str(failures[0]))

        usual = () if request.filter else usual_cases(study, named_cases(variants), programs)
        namespace = study.binding.namespace if study.binding else ""
        return profile_programs(programs, request, usual, study.time_cap, namespace)


def profile_programs(
    programs: Sequence[Program],
    request: Request,
    usual: Sequence[str] = (),
    time_cap: float = TIME_CAP,
    namespace: str = "",
) -> list[Profile]:
    """Checks the answers first, and profiles the cases that every program reaches."""
    time_cap = request.time_cap or time_cap
    groups = groups_of(programs, choose_cases(programs, request.filter, usual), time_cap)

    with machine_to_ourselves():
        for group in groups:
            group.probe()
        if failures := failures_in(groups):
            raise PerflabError(str(failures[0]))

        groups = [group for group in groups if not any(group.absences.values())]
        if not groups:
            raise InputError(f"no case finishes in {time_cap:g} s; change --filter or --time-cap")

        reached = [group.name for group in groups]
        profiles = [Profile(program, reached, namespace) for program in programs]
        for place, profile in enumerate(profiles):
            _sample(profile, [group.probes[place] for group in groups], request)
    return profiles


def _sample(profile: Profile, probes: Sequence[Run], request: Request) -> None:
    seconds = request.seconds / len(profile.cases)

    for case, probe in zip(profile.cases, probes, strict=True):
        progress.status(f"Sampling {profile.name} on {case}")
        with tempfile.TemporaryDirectory() as scratch:
            folder = request.keep_data_in or Path(scratch)
            data = folder / f"{slug(f'{profile.name} {case}')[:120]}.perf.data"
            _sample_case(profile, case, seconds, data, 60 + 20 * (seconds + probe.seconds))
            if request.keep_data_in:
                progress.note(f"Kept {data}")

    progress.status("")
    if not profile.stacks:
        raise PerflabError(f"perf took no sample of {profile.name}; raise --seconds")


def _sample_case(profile: Profile, case: str, seconds: float, data: Path, limit: float) -> None:
    """A program that cannot be told how long to run is run again and again."""
    root = (case,) if len(profile.cases) > 1 else ()
    samples: list[list[perf.RawFrame]] = []
    spent = 0.0
    while spent < seconds / 2 or not spent:
        launch = profile.program.launch_for(case, seconds)
        started = time.monotonic()
        perf.record(launch, data, limit)
        spent += time.monotonic() - started
        samples += perf.read_stacks(data)
    add_stacks(profile, samples, root)


def add_stacks(profile: Profile, samples: list[list[perf.RawFrame]], root: Stack) -> None:
    offsets: dict[str, set[int]] = defaultdict(set)
    for frames in samples:
        for frame in frames:
            offsets[frame.file].add(frame.offset)

    binaries = {file: Binary(Path(file)) for file in offsets if profile.has_built(file)}
    locations = {
        file: binary.locations(map(binary.address_of, offsets[file]))
        for file, binary in binaries.items()
    }

    def expand(frame: perf.RawFrame) -> list[Location]:
        binary = binaries.get(frame.file)
        inlined = locations[frame.file][binary.address_of(frame.offset)] if binary else []
        if inlined and inlined[0].line:
            return [Location(frame.symbol, inlined[0].file, 0), *inlined[1:]]

        name = f"[{Path(frame.file).name}]" if frame.symbol == "[unknown]" else frame.symbol
        return [Location(name, "" if binary else frame.file, 0)]

    for frames in samples:
        stack = [each for frame in frames for each in expand(frame)]
        if work := without_harness(stack, profile.program.kind):
            profile.stacks[root + _names(profile, work)] += 1
            if binary := binaries.get(frames[-1].file):
                profile.addresses[binary][binary.address_of(frames[-1].offset)] += 1


def _name_of(profile: Profile, frame: Location) -> str:
    """Debug information gives an inlined lambda no name but its operator's."""
    name = profile.short(frame.function)
    return f"{name} in {Path(frame.file).name}" if name == "operator()" and frame.file else name


def _names(profile: Profile, stack: list[Location]) -> Stack:
    """Of a run of library frames, this keeps the one that our code called, and the way into a
    shared library, such as `operator new`."""
    callers = [None, *stack]
    return tuple(
        _name_of(profile, frame)
        for caller, frame in zip(callers, stack, strict=False)
        if caller is None
        or not (caller.file and frame.file)
        or profile.is_own(caller)
        or profile.is_own(frame)
        or (SHARED_LIBRARY.search(frame.file) and not SHARED_LIBRARY.search(caller.file))
    )
