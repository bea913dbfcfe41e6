"""Takes the rounds of one group.

A *long* round is as long as a plain run of a benchmark, and so sees what that would see. *Short*
rounds give many more samples in the same time, and count only while they agree with the long ones.
Programs that allow it take turns on one core, so that a change in its speed falls on all alike.
"""

import itertools
import math
from collections.abc import Collection
from statistics import fmean

from perflab.harness.program.protocol import Effort
from perflab.harness.samples import agreement
from perflab.harness.samples.group import Group, Round
from perflab.harness.samples.pace import (
    LEAST_FIRST_USE_SECONDS,
    Pace,
    find_pace,
    first_use_nanoseconds,
)
from perflab.harness.samples.runs import Order
from perflab.harness.samples.turns import TurnTrial, may_take_turns

LONG_SECONDS = 0.5
SHORT_SECONDS = 0.04
SHORT_REPETITIONS = 4
LEAST_TURNS = 8

# Short rounds may take this many times as long as the long ones, in all.
SHORT_FOR_EACH_LONG = 2

# Times that differ by less than this factor may well be equal, until turns tell them apart.
ALIKE = 1.5

# Nor can a few rounds in turns tell these apart. To follow their noise would put them out of step.
ALIKE_IN_TURNS = 1.05
ALIKE_START_SECONDS = 0.002


class Sampler:
    def __init__(self, group: Group) -> None:
        self.group = group
        self.long: list[Round] = []
        self.short: list[Round] = []
        self.uses_short = False
        self.restarts = 0
        """How often the rounds that count have been thrown away."""

        self.setback = ""
        """Why they were, the last time."""

        self.paces: dict[int, Pace] = {}
        self._trial = TurnTrial(is_allowed=False)
        self._short_efforts: dict[int, Effort] = {}
        self._long_warms_up = False
        self._is_sized = False
        self._is_in_doubt = False

    @property
    def rounds(self) -> list[Round]:
        """Those that count."""
        return self.short if self.uses_short else self.long

    @property
    def turn_seconds(self) -> float | None:
        """The shortest turn, or None if the programs run alone."""
        return self._trial.turn_seconds

    @property
    def is_trusted(self) -> bool:
        """Whether the rounds that count have passed their checks."""
        return bool(self.long) and not self._trial.is_open and not self._is_in_doubt

    @property
    def uses_cpu_clock(self) -> bool:
        runs = [run for each in (*self.long, *self.short) for run in each.values()]
        return all(run.is_cpu_bound and agreement.has_cpu_clock(run) for run in runs)

    def advance(self, places: Collection[int], least_rounds: int, wants_long: bool) -> None:
        """Runs the next round of these programs."""
        if not self._is_sized:
            self._size()
        elif self._trial.is_open:
            self._try_turns(places)
        else:
            is_long = wants_long or not self.uses_short or self._is_long_due(least_rounds)
            self._add_round(places, is_long)
            if self.uses_short and self.long and len(self.short) >= least_rounds:
                self._check_short_rounds(places)

    def seconds_to_trust(self, least_rounds: int) -> float:
        """An estimate of the time until there are this many trusted rounds."""
        places = self.group.places()
        if not self._is_sized:
            adjustable = LONG_SECONDS + least_rounds * SHORT_SECONDS if self._obeys_effort() else 0
            runs = least_rounds + 2 * self._obeys_effort()
            return sum(adjustable + runs * self.group.probes[each].seconds for each in places)

        def seconds_of_round(is_long: bool) -> float:
            efforts = self._efforts(places, is_long).items()
            return sum(self.paces[place].wall_seconds_for(effort) for place, effort in efforts)

        seconds = max(0, least_rounds - len(self.rounds)) * seconds_of_round(not self.uses_short)
        lacks_long = self.uses_short and (not self.long or self._is_in_doubt)
        return seconds + lacks_long * seconds_of_round(is_long=True)

    def first_use_nanoseconds(self, place: int, case: str) -> float | None:
        later = self.paces[place].sizing
        if later is self.group.probes[place] and self.long:
            later = self.long[0].get(place, later)
        return first_use_nanoseconds(self.group.probes[place], later, case)

    def efforts(self) -> dict[int, Effort]:
        """Of the rounds that count."""
        return self._efforts(self.group.places(), not self.uses_short)

    def _obeys_effort(self) -> bool:
        group = self.group
        return all(group.programs[place].obeys_effort(group.name) for place in group.places())

    def _size(self) -> None:
        group = self.group
        paces = {place: find_pace(group, place) for place in group.places()}
        self.paces = _evened({place: pace for place, pace in paces.items() if pace}, ALIKE)
        self._is_sized = True

        self._long_warms_up = not self._obeys_effort() or any(
            self.first_use_nanoseconds(place, case)
            for case in group.timed_cases()
            for place in group.present(case)
        )
        self._trial = TurnTrial(may_take_turns(group, self.paces))
        self._plan_short_rounds()

        # Nothing sets the sizing run of a slow program apart from a long round.
        if not self.uses_short and not self.turn_seconds and self._obeys_effort():
            sizing = {place: pace.sizing for place, pace in self.paces.items()}
            if all(run.timed_seconds >= LONG_SECONDS / ALIKE for run in sizing.values()):
                self.long.append(sizing)

    def _plan_short_rounds(self) -> None:
        seconds = max(SHORT_SECONDS, LEAST_TURNS * (self.turn_seconds or 0))
        slowest = max((pace.cost for pace in self.paces.values()), default=0)

        # Only turns are precise enough for a long round to tell whether cold iterations will do.
        may_be_cold = slowest >= seconds and self.turn_seconds and not self._long_warms_up
        self._short_efforts = {
            place: pace.effort(
                seconds, SHORT_REPETITIONS, not (may_be_cold and pace.cost > seconds / ALIKE)
            )
            for place, pace in self.paces.items()
        }

        # A set-up may come again with each repetition.
        short = long = 0.0
        for place, pace in self.paces.items():
            effort = self._short_efforts[place]
            short += pace.seconds_for(effort) + pace.start_seconds * (effort.repetitions - 1) / 2
            long += pace.seconds_for(self._long_effort(pace))
        self.uses_short = self._obeys_effort() and short < 0.6 * long

    def _long_effort(self, pace: Pace) -> Effort:
        if not self._obeys_effort():
            iterations = max(1, round(pace.sizing.timed_seconds / pace.sizing.iteration_seconds))
            return Effort(iterations, pace.sizing.timed_seconds, warms_up=True)

        # Rounds of one length would all cut a cycle of cheap and costly iterations at one place.
        seconds = LONG_SECONDS * (1 + 0.4 * (len(self.long) * (math.sqrt(5) - 1) / 2 % 1))
        return pace.effort(seconds, 1, self._long_warms_up or pace.cost > LONG_SECONDS / 2.5)

    def _efforts(self, places: Collection[int], is_long: bool) -> dict[int, Effort]:
        if is_long:
            return {place: self._long_effort(self.paces[place]) for place in places}
        return {place: self._short_efforts[place] for place in places}

    def _is_long_due(self, least_rounds: int) -> bool:
        def seconds(rounds: list[Round]) -> float:
            return sum(run.seconds for each in rounds for run in each.values())

        has_had_its_share = seconds(self.short) > SHORT_FOR_EACH_LONG * seconds(self.long)
        is_due = not self.long or (has_had_its_share and len(self.short) > least_rounds)
        return is_due or self._is_in_doubt

    def _add_round(self, places: Collection[int], is_long: bool) -> Round | None:
        rounds = self.long if is_long else self.short
        efforts = self._efforts(places, is_long)
        if not self.turn_seconds:
            rounds.append(self.group.run_alone(efforts, len(rounds)))
            return rounds[-1]

        orders = {
            place: Order(
                self.group.programs[place],
                effort,
                self.paces[place].turns(effort, self.turn_seconds),
            )
            for place, effort in efforts.items()
        }

        # A wait may be a page that had to come from the disk, so it gets a second chance.
        for _ in range(2):
            runs = self.group.run_in_turns(orders, len(rounds))
            if runs and all(run.is_cpu_bound and not run.writes_files for run in runs.values()):
                rounds.append(runs)
                self._refine_paces(places)
                return runs

        self._trial = TurnTrial(is_allowed=False)
        self._start_again("the programs cannot take turns")
        return None

    def _refine_paces(self, places: Collection[int]) -> None:
        """From the latest rounds that all of them ran in turns, which agree on their ratios."""
        latest = [each for each in self.rounds[-8:] if all(place in each for place in places)]
        if latest:
            refined = {
                place: self.paces[place].refined([each[place] for each in latest])
                for place in places
            }
            self.paces |= _evened(refined, ALIKE_IN_TURNS)

    def _try_turns(self, places: Collection[int]) -> None:
        efforts = self._efforts(places, not self.uses_short)
        in_turns = self._add_round(places, not self.uses_short)
        if in_turns is None:
            return

        is_first = not self._trial.has_begun
        alone = {place: self.paces[place].sizing for place in places}
        if self._trial.has_begun or any(each.iterations > 1 for each in efforts.values()):
            alone = self.group.run_alone(efforts, len(self.rounds) - 1)

        if all(place in self.group.places() for place in places) and self._trial.fails(
            alone, in_turns
        ):
            self._start_again("turns disturb the programs")
        elif is_first and self._has_misjudged_counts(places):
            self.paces = _evened(self.paces, ALIKE)
            self._start_again(self.setback)

    def _has_misjudged_counts(self, places: Collection[int]) -> bool:
        """A stall during the sizing can give unequal counts to programs that prove to be alike."""
        return self.uses_short and any(
            self._short_efforts[one].iterations != self._short_efforts[other].iterations
            and _are_alike(self.paces[one], self.paces[other], math.sqrt(ALIKE))
            for one, other in itertools.combinations(places, 2)
        )

    def _start_again(self, setback: str) -> None:
        self.long, self.short = [], []
        self._is_in_doubt = False
        self._plan_short_rounds()
        self.restarts += 1
        self.setback = setback

    def _check_short_rounds(self, places: Collection[int]) -> None:
        self._is_in_doubt = not all(
            agreement.agree(
                *(
                    agreement.paired_times(rounds, case, reference, place, self.uses_cpu_clock)
                    for rounds in (self.short, self.long)
                ),
                are_in_turns=bool(self.turn_seconds),
            )
            for case in self.group.timed_cases()
            for reference in self.group.present(case)[:1]
            for place in self.group.present(case)[1:]
            if place in places
        )
        if self._is_in_doubt and len(self.long) > 1:
            self._give_up_short_rounds()

    def _give_up_short_rounds(self) -> None:
        if not self._long_warms_up and self._short_rounds_start_slowly():
            self._long_warms_up = True
            self.long = []

        # Programs that had been decided are missing from the later rounds.
        self.long = [each for each in self.long if set(self.group.places()) <= each.keys()]
        self.short = []
        self.uses_short = self._is_in_doubt = False
        self.restarts += 1
        self.setback = "short runs give another ratio than long ones"

    def _short_rounds_start_slowly(self) -> bool:
        """Or may do so: a round without a warm-up does not tell."""
        for case in self.group.timed_cases():
            for place in self.group.present(case):
                costs = [
                    each[place].first_use_nanoseconds(case) for each in self.short if place in each
                ]
                known = [cost for cost in costs if cost is not None]
                if not known or fmean(known) > 1e9 * LEAST_FIRST_USE_SECONDS:
                    return True
        return False


def _are_alike(one: Pace, other: Pace, factor: float) -> bool:
    return 1 / factor < one.cost / other.cost < factor


def _evened(paces: dict[int, Pace], factor: float) -> dict[int, Pace]:
    """Programs that may be equally fast get equal counts, and keep in step."""
    evened: dict[int, Pace] = {}
    for place, pace in paces.items():
        model = next((each for each in evened.values() if _are_alike(each, pace, factor)), pace)
        starts_alike = abs(model.start_seconds - pace.start_seconds) < ALIKE_START_SECONDS
        start = (model if starts_alike else pace).start_seconds
        evened[place] = Pace(model.iteration_seconds, model.stretch, start, pace.sizing)
    return evened
