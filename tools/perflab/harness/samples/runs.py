"""One process on one group of cases: what it reported, and what it used."""

import dataclasses
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from perflab.harness.process.run import Finished, Turns, run_together
from perflab.harness.program.protocol import (
    Absence,
    Effort,
    Layout,
    Program,
    ProgramError,
    Reading,
    Readings,
)

# Other threads or waits may take this share of the time, and this many seconds, and go unnoticed.
NEGLIGIBLE_SHARE = 0.01
NEGLIGIBLE_SECONDS = 0.0002

# A process that never waits still gives up its core as it starts and as it ends.
USUAL_WAITS = 1
MOST_STRAY_WAITS = 6


@dataclass(frozen=True)
class Order:
    program: Program
    effort: Effort
    turns: Turns | None = None


@dataclass(frozen=True)
class Run:
    effort: Effort
    results: Readings
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    """These two are of the whole process."""

    peak_bytes: int = 0
    has_threads: bool = False
    waits: bool = False
    writes_files: bool = False
    readings: dict[str, Reading] = field(init=False)

    def __post_init__(self) -> None:
        found = {case: each for case, each in self.results.items() if isinstance(each, Reading)}
        object.__setattr__(self, "readings", found)

    @property
    def is_cpu_bound(self) -> bool:
        """Whether its CPU time is what the wall clock would show on an idle machine."""
        return not self.has_threads and not self.waits

    @property
    def is_counted(self) -> bool:
        """Whether it ran just the iterations that it was asked for."""
        asked = self.effort.iterations * self.effort.repetitions
        return all(each.iterations == asked for each in self.readings.values())

    @property
    def iteration_seconds(self) -> float:
        """Of one iteration of each of its cases."""
        return sum(each.timing.by(cpu=self.is_cpu_bound) for each in self.readings.values()) / 1e9

    @property
    def timed_seconds(self) -> float:
        times = (
            self.iterations_of(each) * each.timing.by(cpu=self.is_cpu_bound)
            for each in self.readings.values()
        )
        return sum(times) / 1e9

    @property
    def busy_seconds(self) -> float:
        """What the process would take on an idle machine."""
        return self.cpu_seconds if self.is_cpu_bound else self.seconds

    def iterations_of(self, reading: Reading) -> int:
        return reading.iterations or self.effort.iterations * self.effort.repetitions

    def first_use_nanoseconds(self, case: str) -> float | None:
        """How much longer the warm-up took than a repetition after it."""
        reading = self.readings[case]
        if reading.warm_up is None:
            return None

        first, later = (
            each.by(cpu=self.is_cpu_bound) for each in (reading.warm_up, reading.timing)
        )
        return (first - later) * self.effort.iterations


def run_orders(orders: Sequence[Order], group: str, layout: Layout, limit: float) -> list[Run]:
    """One order, or several with turns. A run past `limit` seconds is out of reach."""
    with tempfile.TemporaryDirectory(prefix="perflab-") as folder:
        scratches = [Path(tempfile.mkdtemp(dir=folder)) for _ in orders]
        try:
            launches = [
                dataclasses.replace(
                    order.program.launch(group, order.effort, layout, scratch), turns=order.turns
                )
                for order, scratch in zip(orders, scratches, strict=True)
            ]
        except ProgramError as error:
            return [
                _absent(order, group, Absence("crash", error.failure.detail)) for order in orders
            ]

        with run_together(launches, limit) as finished:
            return [_run_of(group, *each) for each in zip(orders, finished, scratches, strict=True)]


def _absent(order: Order, group: str, absence: Absence, seconds: float = 0.0) -> Run:
    cases = [case for case, its in order.program.cases().items() if its == group]
    return Run(order.effort, dict.fromkeys(cases, absence), seconds)


def _run_of(group: str, order: Order, finished: Finished, scratch: Path) -> Run:
    if finished.status is None:
        return _absent(order, group, Absence("out_of_reach"), finished.wall_seconds)

    results = order.program.read(group, order.effort, finished, scratch)
    own_files = (finished.output, finished.errors, *scratch.iterdir())
    return Run(
        effort=order.effort,
        results=results,
        seconds=finished.wall_seconds,
        cpu_seconds=finished.cpu_seconds,
        peak_bytes=finished.peak_bytes,
        has_threads=_has_threads(finished),
        waits=_waits(order, finished, results),
        writes_files=finished.written_bytes > sum(path.stat().st_size for path in own_files),
    )


def _has_threads(finished: Finished) -> bool:
    """Child processes count too. Where the kernel does not tell, it may have some."""
    main = finished.main_thread
    return main is None or _matters(finished.cpu_seconds - main.cpu_seconds, main.cpu_seconds)


def _waits(order: Order, finished: Finished, results: Readings) -> bool:
    """Many waits show in their count. A few long ones show in the time that they take."""
    main = finished.main_thread
    if main is None or main.waits > MOST_STRAY_WAITS:
        return True
    if order.turns:
        return finished.sleeping_turns > 0

    timed = off_core = 0.0
    for each in results.values():
        if isinstance(each, Reading):
            iterations = (each.iterations or order.effort.iterations) / 1e9
            timed += iterations * each.timing.by(cpu=False)
            off_core += iterations * (each.timing.by(cpu=False) - each.timing.by(cpu=True))
    return main.waits > USUAL_WAITS and _matters(off_core - main.queued_seconds, timed)


def _matters(seconds: float, whole: float) -> bool:
    return seconds > NEGLIGIBLE_SHARE * whole + NEGLIGIBLE_SECONDS
