"""What is counted and not timed: counters and peak memory, in runs that do equal work."""

import math
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from perflab.harness.process import instructions
from perflab.harness.program.protocol import ONCE, Effort, Layout, Reading
from perflab.harness.samples.group import Group, Round
from perflab.harness.samples.sampler import Sampler

CounterKind = Literal["exact", "rate", "inverse_rate", "varying"]

BUILT_IN_RATES = ("bytes_per_second", "items_per_second")
MOST_PROBES_FOR_KINDS = 4

# A long run that holds this much more than one iteration does has grown. Less may be a huge page.
GROWTH_FACTOR = 1.05
GROWTH_BYTES = 4 * 2**20


class Counts:
    def __init__(self, group: Group, sampler: Sampler) -> None:
        self._group = group
        self._timed = sampler.long
        self._memory_efforts = _efforts_that_show_growth(group, sampler)

        self.probes: list[Round] = [group.probes]
        """Rounds of one iteration, which the counters come from."""

        self.weighings = self.probes
        """The rounds that peak memory comes from."""

        if self._memory_efforts:
            self.weighings = []
            self.weigh()
        elif self._timed and not any(self._has_counters(case) for case in group.cases):
            self.weighings += [each for each in self._timed if _did_equal_work(each, group.probes)]

        while len(self.probes) < MOST_PROBES_FOR_KINDS and self._needs_another_probe():
            self.probe()

    def probe(self) -> None:
        efforts = dict.fromkeys(self._places(), ONCE)
        self.probes.append(self._group.run_alone(efforts, len(self.probes)))

    def weigh(self) -> None:
        if self._memory_efforts:
            efforts = {place: self._memory_efforts[place] for place in self._group.places()}
            self.weighings.append(self._group.run_alone(efforts, len(self.weighings)))
        else:
            self.probe()

    def values(self, case: str, place: int, name: str) -> list[float]:
        readings = self._readings(case, place)
        return [each.counters[name] for each in readings if name in each.counters]

    def peaks(self, place: int) -> list[float]:
        runs = [each[place] for each in self.weighings if place in each]
        return [run.peak_bytes for run in runs or [self._group.probes[place]]]

    def kinds(self, case: str) -> dict[str, CounterKind]:
        """A counter is exact only if it is so in every program."""
        kinds: dict[str, CounterKind] = {}
        for place in self._group.present(case):
            readings = self._readings(case, place)
            for name in readings[0].counters:
                if kinds.get(name, "exact") == "exact":
                    kinds[name] = kind_of(name, readings)
        return kinds

    def _places(self) -> list[int]:
        return sorted({place for case in self._group.cases for place in self._group.present(case)})

    def _readings(self, case: str, place: int) -> list[Reading]:
        return [each[place].readings[case] for each in self.probes if place in each]

    def _has_counters(self, case: str) -> bool:
        return any(self._readings(case, place)[0].counters for place in self._group.present(case))

    def _needs_another_probe(self) -> bool:
        """Only two runs that took different times can tell a count from a rate."""
        for case in self._group.cases:
            for place in self._group.present(case):
                first, *others = self._readings(case, place)
                timed = (each[place].readings[case] for each in self._timed if place in each)
                others += [each for each in timed if each.counters == first.counters]
                times = {each.counter_nanoseconds for each in (first, *others)}
                if first.counters and len(times) < 2:
                    return True
        return False


def instructions_of(group: Group, sampler: Sampler, place: int) -> int | None:
    """Of one iteration, where perf can count them."""
    if not instructions.can_count() or len(group.cases) > 1 or place not in sampler.paces:
        return None

    program, pace = group.programs[place], sampler.paces[place]

    def count(iterations: int) -> int | None:
        with tempfile.TemporaryDirectory() as scratch:
            launch = program.launch(group.name, Effort(iterations), Layout(), Path(scratch))
            return instructions.count(launch, group.patience([place]))

    if not program.obeys_effort(group.name):
        is_whole_process = pace.start_seconds < pace.iteration_seconds / 100
        return count(1) if is_whole_process else None

    # The difference between two runs leaves out the start.
    iterations = pace.sizing.effort.iterations
    once, twice = (count(iterations), count(2 * iterations)) if pace.sizing.is_counted else (0, 0)
    return round((twice - once) / iterations) if once and twice and twice > once else None


def kind_of(name: str, readings: Sequence[Reading]) -> CounterKind:
    if name in BUILT_IN_RATES:
        return "rate"

    points = [(each.counters.get(name, math.nan), each.counter_nanoseconds) for each in readings]
    spread = _spread([value for value, _ in points])
    if spread < 1e-9:
        return "exact"
    if _spread([value * time for value, time in points]) < spread / 100:
        return "rate"
    if _spread([value / time for value, time in points]) < spread / 100:
        return "inverse_rate"
    return "varying"


def _spread(values: Sequence[float]) -> float:
    if any(map(math.isnan, values)):
        return math.inf
    return (max(values) - min(values)) / (max(map(abs, values)) or 1)


def _did_equal_work(runs: Round, probes: Round) -> bool:
    """As the rounds of a command do."""
    return all(
        reading.iterations == 1 and reading.warm_up is None and place in probes
        for place, run in runs.items()
        for reading in run.readings.values()
    )


def _efforts_that_show_growth(group: Group, sampler: Sampler) -> dict[int, Effort]:
    """None unless memory grows with the iterations. Then a faster program must not do more."""
    runs = {
        place: run for place, run in (sampler.long or [{}])[0].items() if place in group.places()
    }
    if not any(
        run.peak_bytes > GROWTH_FACTOR * group.probes[place].peak_bytes + GROWTH_BYTES
        for place, run in runs.items()
    ):
        return {}

    iterations = min(run.effort.iterations for run in runs.values())
    if iterations == 1:
        return dict.fromkeys(runs, Effort(warms_up=True))
    return {
        place: Effort(iterations, iterations * run.iteration_seconds) for place, run in runs.items()
    }
