"""Tells which library a benchmark is written with, from text that the library puts in it."""

import mmap
from collections.abc import Callable, Iterable
from pathlib import Path

from perflab.harness.program.catch2 import Catch2
from perflab.harness.program.executable import Executable
from perflab.harness.program.google_benchmark import GoogleBenchmark
from perflab.harness.program.nanobench import Nanobench
from perflab.harness.program.protocol import Facts, Program

BENCHMARKS: dict[str, Callable[[Facts, Executable], Program]] = {
    each.kind: each for each in (GoogleBenchmark, Nanobench, Catch2)
}

# Catch2 comes last, since its tests often hold the benchmarks of another library.
SIGNS = {
    GoogleBenchmark.kind: b"benchmark_list_tests",
    Nanobench.kind: b"NANOBENCH_ENDLESS",
    Catch2.kind: b"--benchmark-samples",
}


def recognise(program: Path, libraries: Iterable[Path]) -> str | None:
    found = {kind for file in (program, *libraries) for kind in _kinds_in(file)}
    return next((kind for kind in SIGNS if kind in found), None)


def _kinds_in(path: Path) -> list[str]:
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as image:
            return [kind for kind, sign in SIGNS.items() if image.find(sign) >= 0]
    except (OSError, ValueError):
        return []
