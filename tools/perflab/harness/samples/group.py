"""The programs on one group of cases. Every run's answers are checked here."""

import random
from collections.abc import Iterable, Mapping, Sequence

from perflab.common import progress
from perflab.harness.program.protocol import ONCE, Absence, Effort, Layout, Program, Reading
from perflab.harness.samples.runs import Order, Run, run_orders

# Offsets up to a page reach every set of a first-level cache.
MOST_OFFSET = 4096

Round = dict[int, Run]
"""By the program's place in the comparison. The baseline's is 0."""


class Group:
    def __init__(
        self, name: str, cases: Sequence[str], programs: Sequence[Program], time_cap: float
    ) -> None:
        self.name = name
        self.cases = list(cases)
        self.programs = programs
        self.time_cap = time_cap
        self.absences: dict[str, dict[int, Absence]] = {case: {} for case in cases}
        self.probes: Round = {}
        """The first run of each program, of one iteration."""

        self._answers: dict[str, tuple[int, str | None]] = {}
        self._seed = random.getrandbits(64)

    def present(self, case: str) -> list[int]:
        """The places of the programs that have a time on the case."""
        return [place for place in self.probes if place not in self.absences[case]]

    def timed_cases(self) -> list[str]:
        """A program that is left alone is timed only if the others are out of reach."""
        return [
            case
            for case, absent in self.absences.items()
            if len(self.present(case))
            > any(each.kind != "out_of_reach" for each in absent.values())
        ]

    def places(self) -> list[int]:
        return sorted({place for case in self.timed_cases() for place in self.present(case)})

    def probe(self) -> None:
        for place, program in enumerate(self.programs):
            own = program.cases()
            for case in self.cases:
                if case not in own:
                    self.absences[case][place] = Absence("missing")

            if any(case in own for case in self.cases):
                progress.status(f"Checking {program.facts.name} on {self.name}")
                [run] = run_orders([Order(program, ONCE)], self.name, Layout(), self.time_cap)
                self.probes[place] = run
                self._check(place, run)

    def layout(self, number: int) -> Layout:
        """Drawn at random, and the same for every program of a round."""
        draw = random.Random(self._seed + number).randrange
        return Layout(number, draw(MOST_OFFSET), draw(MOST_OFFSET))

    def run_alone(self, efforts: Mapping[int, Effort], number: int) -> Round:
        """One program after the other."""
        runs = {}
        for place in self._in_order(efforts, number):
            order = Order(self.programs[place], efforts[place])
            [run] = run_orders([order], self.name, self.layout(number), self.patience([place]))
            runs[place] = run
            self._check(place, run)
        return runs

    def run_in_turns(self, orders: Mapping[int, Order], number: int) -> Round | None:
        """None if anything goes wrong, which may be because they ran at the same time."""
        places = self._in_order(orders, number)
        ordered = [orders[place] for place in places]
        runs = run_orders(ordered, self.name, self.layout(number), self.patience(places))

        by_place = dict(zip(places, runs, strict=True))
        return None if any(self._faults(*each) for each in by_place.items()) else by_place

    def patience(self, places: Iterable[int]) -> float:
        """The seconds after which programs that finished once are taken to hang."""
        return sum(40 * self.probes[place].seconds + max(60, self.time_cap) for place in places)

    def _in_order(self, places: Iterable[int], number: int) -> list[int]:
        """AB, then BA, and so on. Each order of functions gets both."""
        layouts = self.programs[0].facts.layouts
        cycle = number // layouts if layouts % 2 == 0 else 0
        return sorted(places, reverse=(number + cycle) % 2 == 1)

    def _check(self, place: int, run: Run) -> None:
        for case, absence in self._faults(place, run).items():
            self.absences[case][place] = absence

    def _faults(self, place: int, run: Run) -> dict[str, Absence]:
        faults = {}
        for case in self.cases:
            if place not in self.absences[case]:
                result = run.results.get(case, Absence("missing"))
                if fault := self._fault(place, case, result, run is self.probes[place]):
                    faults[case] = fault
        return faults

    def _fault(
        self, place: int, case: str, result: Reading | Absence, is_probe: bool
    ) -> Absence | None:
        if isinstance(result, Absence):
            has_hung = result.kind == "out_of_reach" and not is_probe
            return Absence("crash", "it hung") if has_hung else result

        first, expected = self._answers.setdefault(case, (place, result.answer))
        if result.answer == expected:
            return None

        given, expected = result.answer or "nothing", expected or "nothing"
        if not is_probe:
            return Absence("wrong_answer", f"its answer changed from {expected} to {given}")
        name = self.programs[first].facts.name
        return Absence("wrong_answer", f"it answers {given}, but {name} answers {expected}")
