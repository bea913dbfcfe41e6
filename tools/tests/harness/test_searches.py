"""Bisection and tuning on a simulated machine, whose true times are known."""

import math
from collections import Counter
from dataclasses import dataclass, field

import pytest

from perflab.common.errors import InputError
from perflab.harness.research import space
from perflab.harness.research.attribution import attribute, with_time_outside
from perflab.harness.research.bisection import bisect, whole_change
from perflab.harness.research.tuning import tune
from perflab.harness.verdict.statistics import Ratio
from tests.simulation import Machine, Work


def ratios_of(machine, baseline, others, effort):
    """Each program has its own luck with each layout."""
    works = [Work(0.001 * each, layout_noise=0.01) for each in (baseline, *others)]
    rows, _ = machine.compare(*works, budget=0.25 * len(works) * 2**effort, layouts=8)
    return [row.ratio for row in rows]


@dataclass
class Line:
    """Commits are numbers. None stands for one that does not build."""

    machine: Machine
    times: list

    def line(self, good, bad):
        return [str(number) for number in range(int(good), int(bad) + 1)]

    def branches_of(self, commit):
        return []

    def measure(self, before, after, effort):
        first, second = self.times[int(before)], self.times[int(after)]
        return ratios_of(self.machine, first, [second], effort)[0] if first and second else None

    def search(self):
        last = str(len(self.times) - 1)
        return bisect(self, "0", last, whole_change(self, "0", last))


def test_three_percent_is_found_among_64_commits_in_9_of_10(machine):
    places = [machine.random.randint(1, 64) for _ in range(20)]
    found = [Line(machine, [1] * n + [1.03] * (65 - n)).search().culprit for n in places]
    assert sum(each == str(n) for each, n in zip(found, places, strict=True)) >= 18


@pytest.mark.parametrize(
    ("times", "kind", "suspects"),
    [
        ([1, 1, None, None, None, 1, 1.5, 1.5, None, 1.5], "culprit", ["6"]),
        ([1.5, 1.5, 1, 1], "culprit", ["2"]),
        ([1, 1.5], "culprit", ["1"]),
        ([1, 1, None, 1.5, 1.5], "untestable", ["2", "3"]),
        ([1] * 5 + [1.25] * 9 + [1.45] * 6, "shared", ["5"]),
        ([1.02**n for n in range(24)], "gradual", None),
        ([1] * 9, "unchanged", []),
    ],
)
def test_bisection_says_what_kind_of_change_it_is(machine, times, kind, suspects):
    result = Line(machine, times).search()
    assert result.kind == kind
    assert suspects in (None, result.suspects)
    assert (result.culprit is not None) == (kind == "culprit")


@dataclass
class Landscape:
    machine: Machine
    sizes: list
    time_of: object
    raced: set = field(default_factory=set)

    def is_allowed(self, point):
        return True

    def race(self, points, effort):
        self.raced.update(points)
        ratios = ratios_of(self.machine, 1, map(self.time_of, points), effort)
        return dict(zip(points, ratios, strict=True))

    def confirm(self, point):
        return self.race([point], 2)[point]


def test_equal_candidates_have_a_winner_at_most_once_in_20(machine):
    winners = [tune(Landscape(machine, [8], lambda _: 1), 40).winner for _ in range(40)]
    assert sum(each is not None for each in winners) <= 2


def test_a_space_of_millions_is_searched_with_few_candidates(machine):
    def time_of(point):
        block, *switches = point
        distance = 1 if block is None else abs(block - 640) / 500
        return (0.5 + distance / 2) * math.prod(
            factor
            for factor, on in zip([0.8, 1.3, 0.9, *[1] * 9], switches, strict=True)
            if on == 0
        )

    track = Landscape(machine, [1000, *[1] * 12], time_of)
    tuning = tune(track, 60)
    assert time_of(tuning.winner) < 1.05 * 0.5 * 0.8 * 0.9
    assert len(track.raced) < 80


def test_changes_that_only_pay_together_are_named(machine):
    def time_of(point):
        return {(0, 0): 0.6, (None, None): 1}.get(point[:2], 1.1) * (0.8 if point[2] == 0 else 1)

    tuning = tune(Landscape(machine, [1, 1, 1], time_of), 40)
    assert (tuning.winner, tuning.only_together) == ((0, 0, 0), [0, 1])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("4, 8,", "4 8"),
        ("-1..2", "-1 0 1 2"),
        ("0..25:10,7", "0 10 20 7"),
        ("4..40:x2", "4 8 16 32"),
    ],
)
def test_values_are_lists_and_ranges(text, values):
    assert list(space.of_values("define", f"N={text}").choices) == values.split()


@pytest.mark.parametrize(
    "text", ["N", "N=", "N=8..1", "N=0..9:x2", "N=1...4", "N=1..99999999999", "=1"]
)
def test_values_that_make_no_sense_are_refused(text):
    with pytest.raises(InputError):
        space.of_values("define", text)


def test_a_function_that_halves_its_time_takes_all_the_change():
    before = Counter({("main", "f"): 9000, ("main", "g"): 1000})
    after = Counter({("main", "f"): 8182, ("main", "g"): 1818})
    parts = attribute([before] * 3, [after] * 3, 1000, Ratio(0.55, 0.54, 0.56))

    assert [(it.name, round(it.delta), it.is_clear) for it in parts] == [
        ("f", -450, True),
        ("g", 0, False),
    ]
    assert sum(part.delta for part in parts) == pytest.approx(-450)


def test_the_kernel_and_waits_are_not_blamed_on_functions():
    counts = {"user seconds": 1, "kernel seconds": 3, "waiting seconds": 4, "wall seconds": 8}
    assert with_time_outside(Counter({("f",): 100}), counts) == {
        ("f",): 100,
        ("[kernel]",): 300,
        ("[waiting]",): 400,
    }
