"""Finds the fastest point of a space, by racing candidates against `shipped`.

A candidate costs a build, so a few dozen must do. That is too few for a model of the space to pay,
so a large one is searched a dimension at a time, and then by pairs of changes.
"""

import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from perflab.harness.research.space import Point
from perflab.harness.verdict.statistics import Ratio

HEAT_SIZE = 8
FINAL_ROUNDS = 2

# Of a long list of values, this many are tried at once. The next pass looks between them.
VALUES_IN_A_PASS = 6


class Track(Protocol):
    @property
    def sizes(self) -> list[int]: ...

    def is_allowed(self, point: Point) -> bool: ...

    def race(self, points: Sequence[Point], effort: int) -> dict[Point, Ratio]:
        """Each against `shipped`. Those that fail are left out."""

    def confirm(self, point: Point) -> Ratio | None:
        """Against `shipped`, on rounds and layouts that no race has used."""


@dataclass
class Tuning:
    ratios: dict[Point, Ratio] = field(default_factory=dict)
    """The latest of each candidate."""

    tried: list[Point] = field(default_factory=list)
    favourite: Point | None = None
    confirmation: Ratio | None = None
    only_together: list[int] = field(default_factory=list)
    """The dimensions in which the winner's change pays beside the others, but not alone."""

    @property
    def winner(self) -> Point | None:
        is_confirmed = self.confirmation and self.confirmation.verdict == "faster"
        return self.favourite if is_confirmed else None


def alone(point: Point, dimension: int) -> Point:
    return changed((None,) * len(point), dimension, point[dimension])


def changed(point: Point, dimension: int, place: int | None) -> Point:
    return (*point[:dimension], place, *point[dimension + 1 :])


def tune(track: Track, most_candidates: int) -> Tuning:
    tuner = _Tuner(track, most_candidates)
    tuner.explore()

    tuning = tuner.tuning
    tuning.favourite = tuner.run_finals()
    if tuning.favourite:
        tuning.confirmation = track.confirm(tuning.favourite)
    if tuning.winner:
        tuning.only_together = tuner.find_synergy(tuning.winner)
    return tuning


class _Tuner:
    def __init__(self, track: Track, most_candidates: int) -> None:
        self.tuning = Tuning()
        self._track, self._most = track, most_candidates
        self._sizes = track.sizes
        self._origin: Point = (None,) * len(self._sizes)
        self._random = random.Random(1)

    def explore(self) -> None:
        every = itertools.product(*([None, *range(size)] for size in self._sizes))
        few = list(itertools.islice(every, self._most + 2))
        if len(few) <= self._most + 1:
            self._try(few)
            return

        while self._room():
            leader = self._leader()
            if self._try(self._neighbours(leader)):
                self._try([self._combined(leader)])
            elif not self._try(itertools.islice(self._pairs(leader), 4 * HEAT_SIZE), HEAT_SIZE):
                return

    def run_finals(self) -> Point | None:
        """Those that may be the best run again, for twice as long each time."""
        ratios = self.tuning.ratios
        field = list(ratios)

        for effort in range(1, FINAL_ROUNDS + 1):
            bar = min([1.0, *(ratios[each].high for each in field)])
            field = [each for each in field if ratios[each].low < bar]
            field = sorted(field, key=lambda each: ratios[each].value)[: HEAT_SIZE >> (effort - 1)]
            if len(field) <= 1:
                break
            self._race(field, effort)
            field = [each for each in field if each in ratios]

        return min(
            (each for each in field if ratios[each].value < 1),
            key=lambda each: ratios[each].value,
            default=None,
        )

    def find_synergy(self, winner: Point) -> list[int]:
        dimensions = [number for number, place in enumerate(winner) if place is not None]
        if len(dimensions) < 2:
            return []

        singles = [alone(winner, each) for each in dimensions]
        withouts = [changed(winner, each, None) for each in dimensions]
        self._race(list(filter(self._track.is_allowed, dict.fromkeys(singles + withouts))), 1)

        ratios, whole = self.tuning.ratios, self.tuning.confirmation
        assert whole
        return [
            dimension
            for dimension, single, without in zip(dimensions, singles, withouts, strict=True)
            if single not in ratios or ratios[single].verdict != "faster"
            if without in ratios and ratios[without].low > whole.high
        ]

    def _room(self) -> int:
        return max(0, self._most - len(self.tuning.tried))

    def _try(self, points: Iterable[Point], most: int | None = None) -> bool:
        """Tells whether any of them was new."""
        known = {self._origin, *self.tuning.tried}
        new = [it for it in dict.fromkeys(points) if it not in known and self._track.is_allowed(it)]
        new = new[: self._room()][:most]
        self._race(new, 0)
        return bool(new)

    def _race(self, points: Sequence[Point], effort: int) -> None:
        for first in range(0, len(points), HEAT_SIZE):
            heat = points[first : first + HEAT_SIZE]
            self.tuning.tried += [each for each in heat if each not in self.tuning.tried]
            for each in heat:
                self.tuning.ratios.pop(each, None)
            self.tuning.ratios |= self._track.race(heat, effort)

    def _leader(self) -> Point:
        ratios = self.tuning.ratios
        winners = (each for each, ratio in ratios.items() if ratio.verdict == "faster")
        return min(winners, key=lambda each: ratios[each].value, default=self._origin)

    def _neighbours(self, leader: Point) -> list[Point]:
        """The dimensions take turns, so that a lack of room leaves none out."""
        rows = [
            [changed(leader, dimension, place) for place in self._places_near(leader, dimension)]
            for dimension in range(len(leader))
        ]
        return [each for column in itertools.zip_longest(*rows) for each in column if each]

    def _places_near(self, leader: Point, dimension: int) -> list[int]:
        """Spread between the nearest values on either side that have been tried."""
        low, high, own = 0, self._sizes[dimension] - 1, leader[dimension]
        if own is not None and high >= VALUES_IN_A_PASS:
            tried = [place for each in self.tuning.tried if (place := each[dimension]) is not None]
            low = max((place + 1 for place in tried if place < own), default=low)
            high = min((place - 1 for place in tried if place > own), default=high)

        steps = VALUES_IN_A_PASS - 1
        return sorted({low + round(step * (high - low) / steps) for step in range(steps + 1)})

    def _combined(self, leader: Point) -> Point:
        """The leader with the best change in each dimension, where that has beaten it."""
        ratios = self.tuning.ratios
        bar = ratios[leader].value if leader in ratios else 1.0
        point = leader

        for dimension in range(len(leader)):
            better = [
                each
                for each, ratio in ratios.items()
                if ratio.high < bar and changed(leader, dimension, each[dimension]) == each
            ]
            best = min(better, key=lambda each: ratios[each].value, default=leader)
            point = changed(point, dimension, best[dimension])
        return point

    def _pairs(self, leader: Point) -> Iterator[Point]:
        """Changes that lose alone may pay together."""
        dimensions = [number for number, size in enumerate(self._sizes) if size]
        while True:
            point = leader
            for dimension in self._random.sample(dimensions, min(2, len(dimensions))):
                point = changed(point, dimension, self._random.randrange(self._sizes[dimension]))
            yield point
