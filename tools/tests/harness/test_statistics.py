"""The statistics on seeded synthetic samples, whose true ratio is known."""

import math
import random

import pytest

from perflab.harness.record.version_1 import median_interval
from perflab.harness.verdict import stopping
from perflab.harness.verdict.statistics import FALSE_ALARM_RATE, Ratio, paired_ratio


def noisy_rounds(generator, rounds, ratio):
    """The machine drifts by tens of percent, jitters, and now and then stalls one process."""
    pairs = []
    speed = 100.0
    for _ in range(rounds):
        speed *= generator.lognormvariate(0, 0.05)
        stalls = [3 if generator.random() < 0.05 else 1 for _ in range(2)]
        first, second = (speed * stall * generator.lognormvariate(0, 0.02) for stall in stalls)
        pairs.append((first, ratio * second))
    return pairs


@pytest.mark.parametrize("rounds", [6, 17, 60])
def test_intervals_cover_the_true_ratio_as_often_as_promised(rounds):
    generator = random.Random(rounds)
    ratios = [paired_ratio(noisy_rounds(generator, rounds, 1.2), 0.05) for _ in range(2000)]
    coverage = sum(ratio.low <= 1.2 <= ratio.high for ratio in ratios) / len(ratios)
    assert 0.94 <= coverage <= 0.995


def test_the_interval_matches_students_table():
    ratio = paired_ratio([(100, 99), (100, 101)] * 3, 0.05)
    assert math.log(ratio.high) == pytest.approx(2.571 * 0.01 / math.sqrt(5), rel=1e-3)


def test_the_ratio_is_of_the_means():
    assert paired_ratio([(10, 9)] * 9 + [(10, 69)], 0.05).value == 1.5


def test_rounds_of_one_layout_count_once():
    pairs = ([(100.0, 95.0)] * 3 + [(100.0, 105.0)]) * 20
    assert paired_ratio(pairs, 0.05).verdict == "faster"

    ratio = paired_ratio(pairs, 0.05, layouts=4)
    assert ratio.verdict == "unresolved"
    assert ratio.by_layout == (0.95, 0.95, 0.95, 1.05)


@pytest.mark.parametrize("rows", [1, 7, 400])
def test_all_looks_at_all_rows_share_one_rate(rows):
    early, final = (stopping.miss_rate(rows, is_final=each) for each in (False, True))

    # A gate that goes on past the budget gets one more look when it gives up.
    assert rows * ((len(stopping.LOOKS) + 1) * early + final) <= FALSE_ALARM_RATE


@pytest.mark.parametrize(
    ("low", "high", "verdict", "gate"),
    [
        (0.5, 0.9, "faster", "pass"),
        (1.005, 1.02, "slower", "pass"),
        (0.995, 1.005, "same", "pass"),
        (1.002, 1.008, "same", "pass"),
        (0.95, 1.001, "unresolved", "pass"),
        (0.95, 1.2, "unresolved", "unsure"),
        (1.04, 1.06, "slower", "unsure"),
        (1.06, 1.2, "slower", "fail"),
    ],
)
def test_verdicts_and_a_gate_of_five_percent(low, high, verdict, gate):
    ratio = Ratio(math.sqrt(low * high), low, high)
    assert (ratio.verdict, stopping.gate_state(ratio, 5)) == (verdict, gate)


def test_a_gate_also_listens_to_the_long_rounds():
    assert stopping.gate_state(Ratio(1, 0.99, 1.01), 5, long_ratio=1.1) == "unsure"


def test_the_interval_of_version_1_matches_the_sign_tests_tables():
    assert median_interval(range(1, 11), 0.05) == (2, 9)
    assert median_interval(range(1, 101), 0.05) == (40, 61)
    with pytest.raises(ValueError, match="too few"):
        median_interval(range(5), 0.05)
