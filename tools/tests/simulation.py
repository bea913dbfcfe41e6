"""A machine with a clock of its own, whose programs take no real time and have known true times."""

import math
import random
from dataclasses import dataclass, field

from perflab.harness.pipeline.comparison import Plan, compare
from perflab.harness.program.protocol import Absence, Facts, Reading, Timing
from perflab.harness.samples.runs import Run
from perflab.harness.verdict.gates import apply_gates
from perflab.harness.verdict.rows import rows_of
from perflab.harness.verdict.stopping import Limits

START_SECONDS = 0.003


@dataclass
class Work:
    """One case of one program. Times are in seconds."""

    seconds: float
    first_use: float = 0
    flush: float = 0
    flush_every: int = 1
    paused: float = 0
    refill: float = 0
    """What it costs to get the cache back after another program's turn."""

    on_a_thread: bool = False
    waits: bool = False
    layout_noise: float = 0
    peak_bytes: int = 2**24
    leak_bytes: int = 0
    answers: list = field(default_factory=lambda: ["42"])
    """Of each run. The last one repeats."""

    def of_iterations(self, start, count):
        flushes = (start + count) // self.flush_every - start // self.flush_every
        return count * self.seconds + flushes * self.flush + (start == 0) * self.first_use


@dataclass(eq=False)
class Simulated:
    facts: Facts
    work: dict
    layout_draws: list

    def cases(self):
        return {name: name for name in self.work}

    def obeys_effort(self, group):
        return True


class Machine:
    """Its speed swings from moment to moment. Programs that take turns share most of the swing."""

    def __init__(self):
        self.random = random.Random(1)
        self.swing, self.jitter, self.slowdown = 0.03, 0.003, 1
        self.now = 0.0
        self.log = []

    def monotonic(self):
        return self.now

    def make_busy(self):
        self.swing, self.jitter, self.slowdown = 0.1, 0.02, 2

    def program(self, name, work, layouts=1):
        draws = [self.random.gauss(0, 1) for _ in range(layouts)]
        return Simulated(
            Facts(name, layouts), work if isinstance(work, dict) else {"case": work}, draws
        )

    def compare(self, *works, budget=None, layouts=1, **limits):
        """The rows, and the kinds of failure. Each work is a program's, or a dictionary of them."""
        programs = [
            self.program("ABCDEFGHI"[place], each, layouts) for place, each in enumerate(works)
        ]
        self.now = 0.0
        self.log.clear()

        plan = Plan(list(programs[0].work), 60, budget, Limits(**limits))
        comparison = compare(programs, plan)
        failures = comparison.failures + apply_gates(comparison, plan.limits)
        return rows_of(comparison), [each.kind for each in failures]

    def run_orders(self, orders, group, layout, limit):
        speed = self.random.lognormvariate(0, self.swing)
        return [self._run(order, group, layout, speed, limit) for order in orders]

    def _run(self, order, group, layout, speed, limit):
        work, effort, draws = order.program.work[group], order.effort, order.program.layout_draws
        self.log.append((order.program.facts.name, group, layout, bool(order.turns)))

        speed *= self.random.lognormvariate(0, self.jitter)
        speed *= math.exp(work.layout_noise * draws[layout.number % len(draws)])
        speed *= 1 + (work.refill / order.turns.seconds if order.turns else 0)

        skipped, count = effort.warms_up * effort.iterations, effort.iterations * effort.repetitions
        warm_up = speed * work.of_iterations(0, skipped) if skipped else 0
        timed = speed * work.of_iterations(skipped, count)
        seconds = START_SECONDS + warm_up + timed + (skipped + count) * work.paused
        self.now += min(limit, seconds * self.slowdown)
        if seconds > limit:
            return Run(effort, {group: Absence("out_of_reach")}, limit)

        reading = Reading(
            self._timing(work, timed / count, order),
            count,
            self._timing(work, warm_up / skipped, order) if skipped else None,
            effort.warms_up,
            work.answers.pop(0) if work.answers[1:] else work.answers[0],
        )
        peak = work.peak_bytes + (skipped + count) * work.leak_bytes
        wall = seconds * self.slowdown
        return Run(effort, {group: reading}, wall, seconds, peak, work.on_a_thread, work.waits)

    def _timing(self, work, seconds, order):
        """The main thread's clock misses threads and waits, and the wall clock counts turns."""
        if work.on_a_thread or work.waits:
            return Timing(1e9 * seconds * self.slowdown, 1e9 * seconds / 50)
        return Timing(1e9 * seconds * self.slowdown * (2 if order.turns else 1), 1e9 * seconds)
