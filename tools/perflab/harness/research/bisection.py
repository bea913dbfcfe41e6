"""Finds the commit at which a figure changed, from comparisons that are noisy or may fail."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from perflab.harness.verdict.statistics import Ratio

MOST_EFFORT = 3

# One commit is to blame if it has this much of the whole change.
CULPRITS_SHARE = 0.7
POINTS_OF_A_CHART = 8


class History(Protocol):
    def line(self, good: str, bad: str) -> list[str]:
        """The commits along the first parents, oldest first, and from the last before the range."""

    def branches_of(self, commit: str) -> list[tuple[str, str]]:
        """For a merge: where each merged branch has forked, and its tip."""

    def measure(self, before: str, after: str, effort: int) -> Ratio | None:
        """None if either does not build, or fails."""


@dataclass
class Result:
    kind: Literal["culprit", "untestable", "shared", "gradual", "unchanged"]
    whole: Ratio
    suspects: list[str] = field(default_factory=list)
    """The commits of the largest step that was found. Only the last of them can be measured."""

    before: str = ""
    step: Ratio | None = None
    """Of the last suspect against `before`."""

    line: list[str] = field(default_factory=list)
    points: dict[str, Ratio] = field(default_factory=dict)
    """Against the start of the line."""

    skipped: list[str] = field(default_factory=list)

    @property
    def culprit(self) -> str | None:
        return self.suspects[0] if self.kind == "culprit" else None


def is_a_change(ratio: Ratio) -> bool:
    """An exact count has changed however little it moves."""
    return ratio.verdict in ("faster", "slower") or ratio.low == ratio.high != 1


def share_of(whole: Ratio, value: float) -> float:
    return math.log(value) / math.log(whole.value)


def whole_change(history: History, good: str, bad: str) -> Ratio | None:
    """Measured until half of it can be told from none and from all."""
    for effort in range(1, MOST_EFFORT + 1):
        ratio = history.measure(good, bad, effort)
        if (
            not ratio
            or ratio.verdict == "same"
            or 4 * ratio.half_width < abs(math.log(ratio.value))
        ):
            break
    return ratio


def bisect(history: History, good: str, bad: str, whole: Ratio) -> Result:
    if not is_a_change(whole):
        return Result("unchanged", whole)

    result = _Search(history, good, history.line(good, bad), whole).run()
    if not (result.culprit and result.step):
        return result

    # A merge is to blame itself only if no commit that it brings is.
    for fork, tip in history.branches_of(result.culprit):
        own = whole_change(history, fork, tip)
        if own and is_a_change(own) and share_of(result.step, own.value) >= CULPRITS_SHARE:
            inner = bisect(history, fork, tip, own)
            inner.whole, inner.skipped = whole, result.skipped + inner.skipped
            return inner
    return result


class _Search:
    def __init__(self, history: History, good: str, line: list[str], whole: Ratio) -> None:
        self._history, self._good, self._line, self._whole = history, good, line, whole
        self._points = {0: Ratio(1, 1, 1), len(line) - 1: whole}
        self._skipped: set[int] = set()

    def run(self) -> Result:
        result = self._look_between(0, len(self._line) - 1, effort=0)
        if result.kind in ("culprit", "untestable"):
            return result

        # One wrong turn looks just like a loss that is spread out. An overview tells them apart.
        last = len(self._line) - 1
        for step in range(1, POINTS_OF_A_CHART):
            place = round(step * last / POINTS_OF_A_CHART)
            if 0 < place < last:
                self._measure(place, effort=2)

        known = sorted(self._points)
        low, high = max(itertools.pairwise(known), key=lambda gap: self._rise(*gap))
        return self._look_between(low, high, effort=2)

    def _look_between(self, low: int, high: int, effort: int) -> Result:
        threshold = (self._level(low) + self._level(high)) / 2
        while between := [n for n in range(low + 1, high) if n not in self._skipped]:
            place = min(between, key=lambda n: abs(2 * n - low - high))
            if self._measure_until_sure(place, threshold, effort):
                low, high = (low, place) if self._level(place) > threshold else (place, high)
        return self._judge(low, high)

    def _measure_until_sure(self, place: int, threshold: float, least_effort: int) -> bool:
        for effort in range(least_effort, MOST_EFFORT + 1):
            ratio = self._measure(place, effort)
            if ratio is None:
                return False
            sides = {share_of(self._whole, end) > threshold for end in (ratio.low, ratio.high)}
            if len(sides) == 1:
                break
        return True

    def _measure(self, place: int, effort: int) -> Ratio | None:
        if place in self._skipped:
            return None

        ratio = self._history.measure(self._good, self._line[place], effort)
        if ratio:
            self._points[place] = ratio
        else:
            self._skipped.add(place)
            self._points.pop(place, None)
        return ratio

    def _judge(self, low: int, high: int) -> Result:
        """By a comparison of its own, since the points that led here were picked for their gap."""
        step = whole_change(self._history, self._line[low], self._line[high])
        share = share_of(self._whole, step.value) if step and is_a_change(step) else 0

        result = Result(
            "gradual", self._whole, self._line[low + 1 : high + 1], self._line[low], step
        )
        if share >= CULPRITS_SHARE or (step is None and high == 1 == len(self._line) - 1):
            result.kind = "culprit" if step and high == low + 1 else "untestable"
        elif share >= 1 - CULPRITS_SHARE:
            result.kind = "shared"

        result.line = self._line
        result.points = {self._line[n]: self._points[n] for n in sorted(self._points)}
        result.skipped = self._commits(sorted(self._skipped))
        return result

    def _level(self, place: int) -> float:
        return share_of(self._whole, self._points[place].value)

    def _rise(self, low: int, high: int) -> float:
        return self._level(high) - self._level(low)

    def _commits(self, places: Sequence[int]) -> list[str]:
        return [self._line[place] for place in places]
