"""Times programs in turns, case by case."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from perflab import progress
from perflab.measure import instructions
from perflab.measure.answers import Entrant
from perflab.measure.journal import Journal, key_of
from perflab.measure.lock import machine_to_ourselves
from perflab.measure.programs import Failure, ProgramError, Reading
from perflab.measure.records import Case, Series
from perflab.measure.statistics import rounds_needed

# Without a budget, each program gets this long on each case.
USUAL_SECONDS = 1.5
MOST_ROUNDS = 2000
SECONDS_BETWEEN_SAVES = 1.0


@dataclass(frozen=True)
class Plan:
    cases: Sequence[str]
    time_cap: float
    budget: float | None = None
    """The measuring time in all."""


@dataclass(frozen=True)
class Turn:
    entrant: Entrant
    probed: Reading
    series: Series


class Timer:
    """Only the clock says when to stop: stopping at a clear result would cause false alarms."""

    def __init__(self, entrants: list[Entrant], plan: Plan, journal: Journal) -> None:
        self._entrants = entrants
        self._cases = plan.cases
        self._budget = plan.budget
        self._journal = journal
        self._layouts = math.lcm(*(each.program.facts.layouts for each in entrants))

        rows = sum(1 for case in plan.cases for each in entrants[1:] if each.probes[case])
        self._least_rounds = rounds_needed(max(1, rows), self._layouts)

    def run(self) -> list[Case]:
        """Raises ProgramError if a program crashes or changes its answer."""
        seconds = self._share_out_time()
        expected = {case: max(seconds[case], self._least_seconds(case)) for case in self._cases}
        if self._budget and sum(expected.values()) > 1.2 * self._budget:
            progress.note(
                f"An interval needs {self._least_rounds} rounds, which take about "
                f"{progress.duration(sum(expected.values()))}: more than the budget."
            )

        cases = []
        seconds_to_end = sum(expected.values())
        for case in self._cases:
            with machine_to_ourselves():
                cases.append(self._time_case(case, seconds[case], seconds_to_end))
            seconds_to_end -= expected[case]
        progress.status("")
        return cases

    def _probes(self, case: str) -> list[Reading]:
        return [reading for each in self._entrants if (reading := each.probes[case])]

    def _least_seconds(self, case: str) -> float:
        return self._least_rounds * sum(reading.process_seconds for reading in self._probes(case))

    def _share_out_time(self) -> dict[str, float]:
        """Slow cases take what their rounds need, and the others share the rest equally."""
        if self._budget is None:
            return {case: USUAL_SECONDS * len(self._probes(case)) for case in self._cases}

        seconds = dict.fromkeys(self._cases, 0.0)
        left = self._budget
        waiting = sorted(filter(self._probes, self._cases), key=self._least_seconds)
        while waiting:
            share = max(0.0, left / len(waiting))
            slowest = waiting.pop()
            seconds[slowest] = share
            left -= max(share, self._least_seconds(slowest))
        return seconds

    def _time_case(self, name: str, seconds: float, seconds_to_end: float) -> Case:
        key = key_of([each.program.identity for each in self._entrants], name, self._budget)
        case = self._journal.entries.cases.get(key) or self._start_case(name)
        self._journal.entries.cases[key] = case

        turns = [
            Turn(entrant, probed, series)
            for entrant, series in zip(self._entrants, case.series, strict=True)
            if series and (probed := entrant.probes[name])
        ]

        saved_at = case.seconds_spent
        while turns and not self._is_finished(case, seconds):
            left = progress.duration(seconds_to_end - case.seconds_spent)
            progress.status(f"Timing {name}: round {case.rounds + 1}, about {left} left")
            self._run_round(case, turns)

            if case.seconds_spent - saved_at >= SECONDS_BETWEEN_SAVES:
                self._journal.save()
                saved_at = case.seconds_spent

        self._journal.save()
        return case

    def _start_case(self, name: str) -> Case:
        series: list[Series | None] = []
        for entrant in self._entrants:
            probed = entrant.probes[name]
            series.append(_empty_series(entrant, name, probed) if probed else None)
        return Case(name, series)

    def _is_finished(self, case: Case, seconds: float) -> bool:
        if case.rounds < self._least_rounds or case.rounds % self._layouts != 0:
            return False
        return case.seconds_spent >= seconds or case.rounds >= MOST_ROUNDS

    def _run_round(self, case: Case, turns: list[Turn]) -> None:
        # The order flips with each round, as ABBA, and each layout sees both orders.
        cycle, layout = divmod(case.rounds, self._layouts)
        ordered = turns[::-1] if (cycle + layout) % 2 else turns

        started = time.monotonic()
        slowest = max((turn.probed for turn in turns), key=lambda probed: probed.nanoseconds)
        times = [_sample(turn, case.name, layout, slowest) for turn in ordered]
        for turn, nanoseconds in zip(ordered, times, strict=True):
            turn.series.nanoseconds.append(nanoseconds)
        case.seconds_spent = round(case.seconds_spent + time.monotonic() - started, 6)


def _sample(turn: Turn, case: str, layout: int, slowest: Reading) -> float:
    program = turn.entrant.program
    reading = program.sample(case, layout, slowest)
    if reading.answer != turn.probed.answer:
        detail = f"its answer changed from {turn.probed.answer} to {reading.answer}"
        raise ProgramError(Failure("wrong_answer", program.facts.name, case, detail))
    return float(f"{reading.nanoseconds:.5g}")


def _empty_series(entrant: Entrant, case: str, probed: Reading) -> Series:
    count = entrant.program.instructions(case, probed) if instructions.can_count() else None
    return Series(probed.answer, probed.counters | ({"instructions": count} if count else {}))
