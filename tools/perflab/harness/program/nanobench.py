"""The tables that a nanobench program prints. It cannot run one case alone, so all are one group.

Its figure is the median of its epochs, and for one unit of a batch.
"""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from perflab.common import progress
from perflab.harness.process.run import Finished, Launch, run
from perflab.harness.program.cases import numbered
from perflab.harness.program.executable import Executable
from perflab.harness.program.protocol import (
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

GROUP = "all cases"
LISTING_SECONDS = 3600
USUAL_TITLE = "benchmark"

NANOSECONDS = {"ps": 1e-3, "ns": 1, "us": 1e3, "µs": 1e3, "μs": 1e3, "ms": 1e6, "s": 1e9}
RULE = re.compile(r"(\|-+:)+\|:-+")
ROW = re.compile(r"(\|[^`]*)\| (?::\w+: )?`((?:[^`]|``)*)`(?: \((.*)\))?")


@dataclass
class Nanobench:
    facts: Facts
    executable: Executable
    kind: ClassVar[str] = "nanobench"

    def cases(self) -> Mapping[str, str]:
        return dict.fromkeys(self._names, GROUP)

    def obeys_effort(self, group: str) -> bool:
        return False

    def launch(self, group: str, effort: Effort, layout: Layout, scratch: Path) -> Launch:
        return self.executable.launch([], layout.number, layout.environment)

    def launch_for(self, group: str, seconds: float) -> Launch:
        return self.executable.launch([])

    def read(self, group: str, effort: Effort, finished: Finished, scratch: Path) -> Readings:
        if finished.status != 0:
            return dict.fromkeys(self._names, Absence("crash", finished.describe_failure()))
        return dict.fromkeys(self._names, Absence("missing")) | _readings_of(finished)

    def check(self, command: str, limit: float) -> str | None:
        return self.executable.check(command, {"PERFLAB_VARIANT": self.facts.name}, limit)

    @functools.cached_property
    def _names(self) -> list[str]:
        progress.status(f"Running {self.facts.name} once, to learn its cases")
        with run(self.executable.launch([]), LISTING_SECONDS) as finished:
            if finished.status != 0:
                failure = Failure("crash", self.facts.name, None, finished.describe_failure())
                raise ProgramError(failure)
            return list(_readings_of(finished))


def _readings_of(finished: Finished) -> Readings:
    texts = (path.read_text(errors="replace") for path in (finished.output, finished.errors))
    return read_tables("\n".join(texts))


def read_tables(text: str) -> Readings:
    """A case is named TITLE/NAME, or by its name alone under the usual title."""
    return numbered(_rows(text.splitlines()))


def _rows(lines: list[str]) -> Iterator[tuple[str, Reading | Absence]]:
    headings: list[str] = []
    prefix = ""
    for above, line in zip(["", *lines], lines, strict=False):
        if RULE.fullmatch(line):
            *headings, title = (cell.strip() for cell in above.split("|", line.count("|"))[1:])
            prefix = "" if title == USUAL_TITLE else f"{title}/"
        elif headings and (row := ROW.fullmatch(line)):
            cells = dict(zip(headings, map(str.strip, row[1].split("|")[1:]), strict=False))
            size = f"/{cells['complexityN'].replace(',', '')}" if "complexityN" in cells else ""
            yield prefix + row[2].replace("``", "`") + size, _reading(cells, row[3])


def _reading(cells: Mapping[str, str], remark: str | None) -> Reading | Absence:
    """Both the time and the rate have two decimals, so the larger number is the more precise."""
    figures = []
    for heading, cell in cells.items():
        top, slash, bottom = heading.partition("/")
        number = float(cell.replace(",", "")) if re.fullmatch(r"[\d,]+\.\d+", cell) else 0
        if number and slash and bottom == "s":
            figures.append((number, 1e9 / number))
        elif number and slash and top in NANOSECONDS:
            figures.append((number, number * NANOSECONDS[top]))

    if not figures:
        return Absence("crash", remark or "it reported no time")
    return Reading(Timing(max(figures)[1], None), is_warm=True)
