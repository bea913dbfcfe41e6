"""The benchmarks of a Catch2 program, of version 2.9 or later. Each test case is one group."""

import functools
import math
import re
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from perflab.common import progress
from perflab.harness.process.run import Finished, Launch, run
from perflab.harness.program.cases import numbered
from perflab.harness.program.executable import Executable
from perflab.harness.program.protocol import (
    ONCE,
    Absence,
    Effort,
    Facts,
    Failure,
    Layout,
    ProgramError,
    Reading,
    Readings,
    Timing,
)

REPORT_FILE = "report.xml"
LISTING_SECONDS = 3600

# The tests that run by default, and the hidden ones that are tagged as benchmarks.
USUAL_TESTS = "~[.],[!benchmark],[benchmark],[benchmarks],[bench],[perf],[performance]"

# Catch2's own 100 samples of a quick case would take a few milliseconds, and miss its rare costs.
SECONDS = 0.5
LEAST_SAMPLES = 3
MOST_SAMPLES = 100_000


@dataclass
class Catch2:
    facts: Facts
    executable: Executable
    kind: ClassVar[str] = "catch2"

    def cases(self) -> Mapping[str, str]:
        return {case: test for test, cases in self._tests.items() for case in cases}

    def obeys_effort(self, group: str) -> bool:
        return False

    def launch(self, group: str, effort: Effort, layout: Layout, scratch: Path) -> Launch:
        samples = 1 if effort == ONCE else self._samples(group, SECONDS)
        flags = [_as_spec(group), *self._flags(samples), "-o", str(scratch / REPORT_FILE)]
        return self.executable.launch(flags, layout.number, layout.environment)

    def launch_for(self, group: str, seconds: float) -> Launch:
        each = seconds / len(self._tests[group])
        return self.executable.launch([_as_spec(group), *self._flags(self._samples(group, each))])

    def read(self, group: str, effort: Effort, finished: Finished, scratch: Path) -> Readings:
        cases = self._tests[group]
        test = _tests_in(scratch / REPORT_FILE).get(group)
        if test is not None and (cause := _why_it_failed(test)):
            return dict.fromkeys(cases, Absence("wrong_answer", cause))
        if test is not None and (skip := test.find(".//Skip")) is not None:
            return dict.fromkeys(cases, Absence("skipped", _text_of(skip)))
        if test is None or finished.status != 0:
            return dict.fromkeys(cases, Absence("crash", finished.describe_failure()))

        found = {case: _reading(element) for case, element in _benchmarks_in(test).items()}
        return dict.fromkeys(cases, Absence("missing")) | found

    def check(self, command: str, limit: float) -> str | None:
        return self.executable.check(command, {"PERFLAB_VARIANT": self.facts.name}, limit)

    def _samples(self, test: str, seconds: float) -> int:
        """One count serves all of a test's cases, so it is that for their mean."""
        lengths = self._tests[test].values()
        count = math.ceil(seconds * len(lengths) / max(1e-9, sum(lengths)))
        return min(MOST_SAMPLES, max(LEAST_SAMPLES, count))

    def _flags(self, samples: int) -> list[str]:
        """Catch2 refuses a flag that is given twice. Each side must draw the same numbers."""
        usual = {
            "--benchmark-samples": str(samples),
            "--rng-seed": "1",
            "--benchmark-no-analysis": "",
        }
        given = {word.partition("=")[0] for word in self.executable.arguments}
        words = (word for pair in usual.items() if pair[0] not in given for word in pair)
        return [*filter(None, words), "-r", "xml"]

    @functools.cached_property
    def _tests(self) -> dict[str, dict[str, float]]:
        """The seconds of one sample of each case of each test. Only a run shows the benchmarks."""
        progress.status(f"Looking for the benchmarks of {self.facts.name}")
        found = self._run_once([]) if self.executable.arguments else {}
        return found or self._run_once([USUAL_TESTS])

    def _run_once(self, spec: list[str]) -> dict[str, dict[str, float]]:
        with tempfile.TemporaryDirectory(prefix="perflab-") as folder:
            report = Path(folder, REPORT_FILE)
            launch = self.executable.launch([*spec, *self._flags(1), "-o", str(report)])
            with run(launch, LISTING_SECONDS) as finished:
                tests = _tests_in(report)
                if (
                    finished.status is None
                    or finished.status < 0
                    or (finished.status and not report.exists())
                ):
                    detail = f"it cannot list its cases: {finished.describe_failure()}"
                    raise ProgramError(Failure("crash", self.facts.name, None, detail))

        # A test that fails before its first benchmark would otherwise seem to have none.
        found = {name: _benchmarks_in(test) for name, test in tests.items()}
        for name, test in tests.items():
            if (cause := _why_it_failed(test)) and not found[name]:
                raise ProgramError(Failure("wrong_answer", self.facts.name, name, cause))

        return {
            name: {case: _sample_seconds(element) for case, element in cases.items()}
            for name, cases in found.items()
            if cases
        }


def _tests_in(report: Path) -> dict[str, Element]:
    try:
        return {each.get("name", ""): each for each in ElementTree.parse(report).iter("TestCase")}
    except (OSError, ElementTree.ParseError):
        return {}


def _benchmarks_in(test: Element) -> dict[str, Element]:
    """As TEST/SECTION/BENCHMARK."""

    def walk(element: Element, prefix: str) -> Iterator[tuple[str, Element]]:
        for inner in element:
            if inner.tag == "BenchmarkResults":
                yield f"{prefix}/{inner.get('name')}", inner
            elif inner.tag == "Section":
                yield from walk(inner, f"{prefix}/{inner.get('name')}")

    return numbered(walk(test, test.get("name", "")))


def _mean(benchmark: Element) -> float:
    mean = benchmark.find("mean")
    return 0.0 if mean is None else float(mean.get("value", 0))


def _sample_seconds(benchmark: Element) -> float:
    return _mean(benchmark) * int(benchmark.get("iterations", 1)) / 1e9


def _reading(benchmark: Element) -> Reading | Absence:
    """Catch2 has run each case before it times it, to choose the count."""
    if not 0 < _mean(benchmark) < math.inf:
        return Absence("crash", "it reported no time")

    iterations = int(benchmark.get("iterations", 1)) * int(benchmark.get("samples", 1))
    return Reading(Timing(_mean(benchmark), None), iterations, is_warm=True)


def _why_it_failed(test: Element) -> str | None:
    result = test.find("OverallResult")
    if result is not None and result.get("success") == "true":
        return None

    for path in ("Expression/Expanded", "Exception", "FatalErrorCondition", "Failure", "failed"):
        if (element := test.find(f".//{path}")) is not None:
            return f"its test failed: {_text_of(element) or element.get('message', '')}"
    return "its test failed"


def _text_of(element: Element) -> str:
    return " ".join((element.text or "").split())[:200]


def _as_spec(name: str) -> str:
    return re.sub(r'([\\,\[\]"~]|^-)', r"\\\1", name)
