"""Which part of a stack is the work, and which belongs to a library for benchmarks."""

import re
from dataclasses import dataclass

from perflab.harness.profile.binary import Location

CUT_SHORT = Location("[callers lost]", "", 0)
PROCESS_STARTS = ("_start", "main", "_dl_start", "_dl_start_user")
BEFORE_MAIN = re.compile(r"_start|__libc_start\S*|\[libc[.-].*\]|(__)?clone3?|start_thread")


@dataclass(frozen=True)
class Harness:
    """Patterns for "FUNCTION FILE"."""

    frame: re.Pattern[str]
    timing: re.Pattern[str]
    """A frame that only the timed code runs under."""


HARNESSES = {
    "google-benchmark": Harness(
        re.compile(r"^benchmark::|/libbenchmark[^/]*$|/benchmark/[^/]+\.h$"),
        re.compile(r"RunInThread|BenchmarkInstance::Run|/libbenchmark[^/]*$|Benchmark::Run\b"),
    ),
    "catch2": Harness(
        re.compile(r"^(\S+ )?Catch::|/catch2/|/catch(_amalgamated)?\.[hc]pp$"),
        re.compile(r"BenchmarkFunction::model|^call .*/catch"),
    ),
    "nanobench": Harness(
        re.compile(r"nanobench::(Bench::run|detail::)|^run<.* .*/nanobench\.h$"),
        re.compile(r"nanobench::Bench::run|^run<.* .*/nanobench\.h$"),
    ),
}


def without_harness(stack: list[Location], kind: str) -> list[Location]:
    """What the library has called, or nothing for a sample outside any case."""
    if kind not in HARNESSES:
        start = next((n for n, it in enumerate(stack) if not BEFORE_MAIN.fullmatch(it.function)), 0)
        return stack[start:]

    harness = HARNESSES[kind]
    texts = [f"{each.function} {each.file}" for each in stack]
    places = [place for place, text in enumerate(texts) if harness.frame.search(text)]
    if any(map(harness.timing.search, texts)) and places:
        return stack[places[-1] + 1 :]

    is_outside = any(each.function in PROCESS_STARTS or "/ld-" in each.file for each in stack)
    return [] if is_outside or places else [CUT_SHORT, *stack]
