"""What one iteration asks of the machine: instructions, allocations, page faults and the kernel."""

import dataclasses
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from perflab.harness.process.run import Launch, run
from perflab.harness.program.protocol import Effort, Layout, Program, Reading

Counts = dict[str, float]

SECONDS_OF_A_RUN = 0.15

# Two starts of one program may differ by this many events.
NOISE_OF_A_START = 20

# perf's names, and ours. A machine without hardware counters has only the first.
PERF_EVENTS = {
    "page-faults": "page faults",
    "instructions": "instructions",
    "cache-misses": "cache misses",
    "branch-misses": "branch misses",
}
ALLOCATIONS = "allocations"
USER, KERNEL, WAITING, WALL = "user seconds", "kernel seconds", "waiting seconds", "wall seconds"


def events_of(program: Program, case: str, nanoseconds: float, limit: float) -> Counts:
    """Empty for a program that decides by itself how often it runs a case."""
    group = program.cases()[case]
    if program.kind == "process":
        return _count(program, case, 1, limit)
    if not program.obeys_effort(group):
        return {}

    # The difference between two runs leaves out the start.
    few = max(1, round(SECONDS_OF_A_RUN * 1e9 / nanoseconds))
    first, second = _count(program, case, few, limit), _count(program, case, 3 * few, limit)
    growth = {name: second[name] - first[name] for name in first if name in second}
    return {name: _beyond_noise(name, each) / (2 * few) for name, each in growth.items()}


def _beyond_noise(name: str, growth: float) -> float:
    is_count = name in (ALLOCATIONS, *PERF_EVENTS.values())
    return growth if growth > NOISE_OF_A_START * is_count else 0


def _count(program: Program, case: str, iterations: int, limit: float) -> Counts:
    group, effort = program.cases()[case], Effort(iterations)
    counts: Counts = {}

    with tempfile.TemporaryDirectory(prefix="perflab-") as name:
        folder = Path(name)
        launch = program.launch(group, effort, Layout(), folder)
        with run(launch, limit) as finished:
            if finished.status is None:
                return {}
            reading = program.read(group, effort, finished, folder).get(case)
            if not isinstance(reading, Reading) or reading.iterations not in (0, iterations):
                return {}

            queued = finished.main_thread.queued_seconds if finished.main_thread else 0
            counts[WALL] = finished.wall_seconds - queued
            counts[WAITING] = max(0, counts[WALL] - finished.cpu_seconds)

        watchers: tuple[Callable[[Launch, Path, float], Counts], ...] = (_by_perf, _allocations)
        for watch in watchers:
            counts |= watch(program.launch(group, effort, Layout(), folder), folder, limit)
    return counts


def _by_perf(launch: Launch, folder: Path, limit: float) -> Counts:
    output = folder / "counts"
    events = ",".join(f"{event}:u" for event in PERF_EVENTS)
    perf = (
        "env",
        "LC_ALL=C",
        "perf",
        "stat",
        "--no-big-num",
        "-e",
        events,
        "-o",
        str(output),
        "--",
    )
    with run(launch.under(*perf), limit) as finished:
        text = output.read_text() if finished.status is not None and output.exists() else ""

    # A processor with two kinds of core gives a line for each.
    patterns = {name: rf"^ *(\d+) +\S*{event}" for event, name in PERF_EVENTS.items()}
    patterns |= {USER: r"^ *([\d.]+) seconds user", KERNEL: r"^ *([\d.]+) seconds sys"}
    found = {name: re.findall(pattern, text, re.MULTILINE) for name, pattern in patterns.items()}
    return {name: sum(map(float, numbers)) for name, numbers in found.items() if numbers}


def _allocations(launch: Launch, folder: Path, limit: float) -> Counts:
    """By glibc's own counter, which does not see a static program's, or another allocator's."""
    script = f"export LD_PRELOAD=libmemusage.so\n{launch.script}"
    with run(dataclasses.replace(launch, script=script), limit) as finished:
        text = finished.errors.read_text(errors="replace")

    calls = re.findall(r"(?:malloc|realloc|calloc)\|\S* +(\d+)", text)
    return {ALLOCATIONS: sum(map(float, calls))} if calls else {}
