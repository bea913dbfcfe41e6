"""Times one group of cases until each of its rows is decided."""

import time
from collections.abc import Iterator
from statistics import fmean

from perflab.harness.samples import agreement
from perflab.harness.samples.group import Group
from perflab.harness.samples.sampler import Sampler
from perflab.harness.verdict import stopping
from perflab.harness.verdict.figures import Case
from perflab.harness.verdict.statistics import SAME_WITHIN, Ratio, paired_ratio, relative_margin
from perflab.harness.verdict.stopping import GateState, Limits
from perflab.harness.verdict.summing_up import sum_up

# With nothing to compare, a few rounds give a spread, and a slow case goes without.
LEAST_ROUNDS_ALONE = 3
SLOW_SECONDS = 0.25


class Contest:
    """A task for the scheduler. A case's *reference* is the first program that has a time on it."""

    def __init__(self, group: Group, limits: Limits, rows: int) -> None:
        """`rows` are those of the whole table."""
        self.group = group
        self.sampler = Sampler(group)
        self.cases: list[Case] | None = None
        self.has_failed_a_gate = False

        self._limits = limits
        self._rows = rows
        self._closed: dict[int, float] = {}
        """The miss rate of the look that decided each contender."""

        self._final_look: int | None = None
        """How many rounds there were when the time was up."""

        self._wants_long = False
        self._seconds_spent = 0.0

    @property
    def name(self) -> str:
        return self.group.name

    @property
    def is_finished(self) -> bool:
        return self.cases is not None

    @property
    def is_ready(self) -> bool:
        return self.sampler.is_trusted and len(self.sampler.rounds) >= self._least_rounds()

    @property
    def setback(self) -> str:
        return self.sampler.setback

    def seconds_to_ready(self) -> float:
        return self.sampler.seconds_to_trust(self._least_rounds())

    def step(self) -> None:
        if self.group.places():
            started, restarts = time.monotonic(), self.sampler.restarts
            self.sampler.advance(self._running(), self._least_rounds(), self._wants_long)
            self._seconds_spent += time.monotonic() - started
            self._wants_long = False
            if self.sampler.restarts != restarts:
                self._closed.clear()

        rounds = len(self.sampler.rounds)
        if not self.group.places():
            self.finish()
        elif self.is_ready and rounds >= stopping.MOST_ROUNDS:
            self.call_time()
            self.give_up()
        elif self.is_ready and rounds in (*stopping.LOOKS, self._final_look):
            self._look()

    def call_time(self) -> None:
        if self._final_look is None:
            self._final_look = len(self.sampler.rounds)
            self._look()

    def give_up(self) -> None:
        self._closed |= dict.fromkeys(self._open_contenders(), self._miss_rate())
        self.finish()

    def finish(self) -> None:
        if self.cases is None:
            self.cases = sum_up(self.group, self.sampler, self._closed, self._limits, self._rows)
            for case in self.cases:
                case.seconds_spent = round(self._seconds_spent / len(self.cases), 3)

    def _pairings(self) -> Iterator[tuple[str, int, int]]:
        """Each case with its reference and one of its contenders."""
        for case in self.group.timed_cases():
            reference, *contenders = self.group.present(case)
            yield from ((case, reference, place) for place in contenders)

    def _open_contenders(self) -> set[int]:
        return {place for _, _, place in self._pairings()} - self._closed.keys()

    def _running(self) -> list[int]:
        references = {self.group.present(case)[0] for case in self.group.timed_cases()}
        return sorted(references | self._open_contenders())

    def _least_rounds(self) -> int:
        if any(self._pairings()):
            return stopping.LEAST_ROUNDS

        is_slow = any(
            pace.cost > SLOW_SECONDS and self.group.programs[place].obeys_effort(self.name)
            for place, pace in self.sampler.paces.items()
        )
        return 1 if is_slow else LEAST_ROUNDS_ALONE

    def _miss_rate(self) -> float:
        is_final = len(self.sampler.rounds) == self._final_look
        return stopping.miss_rate(self._rows, is_final=is_final)

    def _look(self) -> None:
        is_late = self._final_look is not None
        if not any(self._pairings()):
            if is_late or self._lone_times_are_precise():
                self.finish()
            return

        undecided = set()
        for case, reference, place in self._pairings():
            if place not in self._closed:
                ratio, state = self._judge(case, reference, place)
                if state == "unsure" or not (is_late or stopping.is_clear(ratio)):
                    undecided.add(place)

        self._closed |= dict.fromkeys(self._open_contenders() - undecided, self._miss_rate())
        if not undecided:
            self.finish()

    def _judge(self, case: str, reference: int, place: int) -> tuple[Ratio, GateState]:
        sampler = self.sampler
        counted, long = (
            agreement.paired_times(rounds, case, reference, place, sampler.uses_cpu_clock)
            for rounds in (sampler.rounds, sampler.long)
        )
        ratio = paired_ratio(counted, self._miss_rate(), self.group.programs[place].facts.layouts)
        long_ratio = fmean(second for _, second in long) / fmean(first for first, _ in long)

        percent = self._limits.time if reference == 0 else None
        state = stopping.gate_state(ratio, percent, long_ratio)
        self._wants_long |= state != stopping.gate_state(ratio, percent)
        self.has_failed_a_gate |= state == "fail"
        return ratio, state

    def _lone_times_are_precise(self) -> bool:
        uses_cpu_clock = self.sampler.uses_cpu_clock
        return all(
            relative_margin(times, self._miss_rate()) <= SAME_WITHIN
            for case in self.group.timed_cases()
            for place in self.group.present(case)
            for times in [agreement.times(self.sampler.rounds, case, place, uses_cpu_clock)]
        )
