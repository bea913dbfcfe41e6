"""How fast a program goes through a group, and so how much to ask of it in a round."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from perflab.harness.process.run import Turns
from perflab.harness.program.protocol import Effort
from perflab.harness.samples.group import Group
from perflab.harness.samples.runs import Run

# The count of iterations grows until a repetition takes this long.
SIZING_SECONDS = 0.004
MOST_GROWTH = 30
MOST_ITERATIONS = 10**9

# A smaller cost of the first use is lost in the noise of one iteration.
LEAST_FIRST_USE_SECONDS = 0.002
LEAST_FIRST_USE_SHARE = 0.25

MOST_TURNS = 50


@dataclass(frozen=True)
class Pace:
    iteration_seconds: float
    stretch: float
    """The time of the process for each second that it reports, which pauses make larger."""

    start_seconds: float
    """What the process takes beyond its iterations."""

    sizing: Run

    @property
    def cost(self) -> float:
        """The seconds that one more iteration adds to the process."""
        return self.iteration_seconds * self.stretch

    def effort(self, seconds: float, repetitions: int, warms_up: bool) -> Effort:
        """For about this many seconds in all, and at least one iteration."""
        total = max(1, round(seconds / self.cost))
        repetitions = min(repetitions, total)
        iterations = min(MOST_ITERATIONS, round(total / repetitions))
        return Effort(iterations, seconds / self.stretch / repetitions, repetitions, warms_up)

    def seconds_for(self, effort: Effort) -> float:
        turns = self.turns(effort, 0)
        return turns.lead + turns.span

    def wall_seconds_for(self, effort: Effort) -> float:
        """With the share of a core that it had while it was sized."""
        load = self.sizing.seconds / (self.sizing.busy_seconds or self.sizing.seconds)
        return self.seconds_for(effort) * max(1, load)

    def turns(self, effort: Effort, least_seconds: float) -> Turns:
        repetition = effort.iterations * self.cost
        span = effort.repetitions * repetition
        lead = self.start_seconds + effort.warms_up * repetition
        return Turns(max(least_seconds, span / MOST_TURNS), lead, span)

    def refined(self, runs: Sequence[Run]) -> "Pace":
        return dataclasses.replace(
            self,
            iteration_seconds=fmean(run.iteration_seconds for run in runs),
            start_seconds=fmean(_start_seconds(run, self.stretch) for run in runs),
        )


def find_pace(group: Group, place: int) -> Pace | None:
    """Runs the program alone and warm, with ever more iterations. Gives None if it fails."""
    probe = group.probes[place]
    if not group.programs[place].obeys_effort(group.name):
        return Pace(probe.iteration_seconds, 1, _start_seconds(probe, 1), probe)

    effort = Effort(1, min(probe.iteration_seconds, SIZING_SECONDS), warms_up=True)
    first = None
    while True:
        run = group.run_alone({place: effort}, 0)[place]
        if place not in group.places():
            return None
        if not all(each.is_warm for each in run.readings.values()):
            continue  # The program has learnt that it must warm up in another way.

        first = first or run
        stretch = _stretch(first, run)
        growth = min(MOST_GROWTH, SIZING_SECONDS / run.timed_seconds)
        if growth < 2 or stretch > 1 or effort.iterations >= MOST_ITERATIONS:
            return Pace(run.iteration_seconds, stretch, _start_seconds(run, stretch), run)

        iterations = round(effort.iterations * growth)
        effort = Effort(iterations, run.timed_seconds * growth, warms_up=True)


def first_use_nanoseconds(probe: Run, later: Run, case: str) -> float | None:
    """What a first iteration costs beyond a warm one, if two runs agree that it is much."""
    if probe.readings[case].is_warm:
        return None

    cold, warm = (run.readings[case].timing.by(cpu=run.is_cpu_bound) for run in (probe, later))
    in_probe = (cold - warm) * probe.iterations_of(probe.readings[case])
    in_warm_up = later.first_use_nanoseconds(case)

    # The probe misses a cost that comes after the first iteration.
    estimates = [in_probe] if in_warm_up is None else [in_warm_up]
    if later.effort.iterations == 1:
        estimates.append(in_probe)

    least = max(1e9 * LEAST_FIRST_USE_SECONDS, LEAST_FIRST_USE_SHARE * warm)
    return min(estimates) if min(estimates) > least else None


def _all_iterations_seconds(run: Run) -> float:
    return run.timed_seconds * (1 + run.effort.warms_up / run.effort.repetitions)


def _start_seconds(run: Run, stretch: float) -> float:
    return max(0.0, run.busy_seconds - stretch * _all_iterations_seconds(run))


def _stretch(first: Run, run: Run) -> float:
    """Pauses show once the process has grown by far more than the time that it reports."""
    # A program that picks its own count repeats its set-up at each step on the way there.
    noise = max(5 * SIZING_SECONDS, first.busy_seconds * (1 if run.is_counted else 4))

    growth = run.busy_seconds - first.busy_seconds
    reported = _all_iterations_seconds(run)
    return growth / reported if growth > max(noise, 3 * reported) else 1.0
