"""From runs to verdicts on a simulated machine, so that each true ratio is known."""

import re
from collections import Counter

import pytest

from tests.simulation import Work

MS = 1e-3
US = 1e-6


def is_alarm(row):
    return row.verdict in ("faster", "slower")


@pytest.mark.parametrize(
    ("before", "after", "truth"),
    [
        pytest.param(Work(MS), Work(1.6 * MS, on_a_thread=True), 1.6, id="thread"),
        pytest.param(Work(250 * US), Work(1125 * US, waits=True), 4.5, id="wait"),
        pytest.param(Work(10 * US), Work(9 * US, flush=3 * MS, flush_every=500), 1.5, id="flush"),
        pytest.param(
            Work(10 * US), Work(9 * US, flush=0.06, flush_every=10_000), 1.5, id="rare flush"
        ),
        pytest.param(Work(20 * US), Work(10 * US, first_use=0.06), 0.5, id="first use"),
        pytest.param(Work(0.1), Work(0.05, first_use=0.3), 0.5, id="first use of a slow case"),
        pytest.param(Work(US, paused=99 * US), Work(2 * US, paused=99 * US), 2, id="paused"),
        pytest.param(Work(MS), Work(66 * US, refill=0.8 * MS), 0.066, id="cache"),
        pytest.param(Work(MS), Work(66 * US, refill=10 * MS), 0.066, id="large cache"),
    ],
)
def test_the_ratio_is_that_of_a_long_warm_run(machine, before, after, truth):
    for _ in range(10):
        [row], _ = machine.compare(before, after)
        assert row.ratio.value == pytest.approx(truth, rel=0.1)
        assert row.baseline.time == pytest.approx(1e9 * before.seconds, rel=0.1)
        assert row.contender.time / row.baseline.time == pytest.approx(row.ratio.value, rel=1e-4)
        assert row.verdict == ("slower" if truth > 1 else "faster")


def test_a_first_use_stands_apart(machine):
    [row], _ = machine.compare(Work(20 * US), Work(10 * US, first_use=0.06))
    assert row.baseline.first_use is None
    assert row.contender.first_use == pytest.approx(6e7, rel=0.1)


@pytest.mark.parametrize("kind", ["on_a_thread", "waits"])
def test_only_plain_work_takes_turns(machine, kind):
    machine.compare(Work(MS), Work(MS))
    assert any(in_turns for *_, in_turns in machine.log)

    machine.compare(Work(MS), Work(MS, **{kind: True}))
    assert not any(in_turns for *_, in_turns in machine.log)


@pytest.mark.parametrize("is_busy", [False, True])
@pytest.mark.parametrize("work", [Work(MS), Work(MS, waits=True), Work(0.2)], ids=str)
def test_peeking_keeps_false_alarms_rare(machine, work, is_busy):
    if is_busy:
        machine.make_busy()
    rows = [machine.compare(work, work, budget=4)[0][0] for _ in range(150)]
    assert sum(map(is_alarm, rows)) <= 12


def test_a_table_of_many_rows_keeps_that_rate(machine):
    cases = {str(number): Work(MS, waits=True) for number in range(10)}
    tables = [machine.compare(cases, cases)[0] for _ in range(40)]
    assert sum(any(map(is_alarm, rows)) for rows in tables) <= 5


def test_the_interval_covers_what_layouts_add(machine):
    work = Work(MS, layout_noise=0.05)

    def alarms(layouts):
        rows = [machine.compare(work, work, layouts=layouts)[0][0] for _ in range(60)]
        return sum(map(is_alarm, rows))

    assert alarms(layouts=16) <= 7
    assert alarms(layouts=1) > 40


def test_both_sides_of_a_round_share_a_random_layout(machine):
    machine.compare(Work(MS, waits=True), Work(MS, waits=True), layouts=16)
    layouts = {name: [each[2] for each in machine.log if each[0] == name] for name in "AB"}

    assert set(layouts["A"]) == set(layouts["B"])
    assert len({each.stack_offset for each in layouts["A"]}) > 8
    assert len({each.heap_offset for each in layouts["A"]}) > 8


def test_one_percent_is_found_in_two_seconds(machine):
    rows = [machine.compare(Work(MS), Work(1.01 * MS), budget=2)[0][0] for _ in range(40)]
    assert sum(row.verdict == "slower" for row in rows) >= 36


def test_a_clear_row_gives_its_time_to_a_close_one(machine):
    before = {"clear": Work(MS), "close": Work(MS, waits=True)}
    after = {"clear": Work(2 * MS), "close": Work(1.01 * MS, waits=True)}
    machine.compare(before, after, budget=20)

    runs = Counter(case for _, case, *_ in machine.log)
    assert runs["close"] > 5 * runs["clear"]


def test_a_slow_case_leaves_the_others_their_share(machine):
    before = {"slow": Work(5), "close": Work(MS, waits=True)}
    after = {"slow": Work(10), "close": Work(1.01 * MS, waits=True)}

    def rounds(budget):
        return len(machine.compare(before, after, budget=budget)[0][1].contender.nanoseconds)

    assert rounds(budget=6) == 6
    assert rounds(budget=None) > 12


def test_a_decided_table_ends_early(machine):
    machine.compare(Work(MS), Work(2 * MS), budget=100)
    assert machine.now < 4


@pytest.mark.parametrize("budget", [2, 5, 30])
@pytest.mark.parametrize("work", [Work(MS, waits=True), Work(US, paused=99 * US)], ids=str)
def test_the_budget_holds(machine, capsys, work, budget):
    machine.compare(work, work, budget=budget)
    assert machine.now < 1.5 * budget
    assert not capsys.readouterr().err


@pytest.mark.parametrize("slowdown", [1, 3])
def test_a_budget_that_cannot_hold_is_told_at_once(machine, capsys, slowdown):
    machine.slowdown = slowdown
    machine.compare(Work(0.7), Work(1), budget=1)
    [seconds] = re.findall(r"at least (\d+) s, past the budget of 1 s", capsys.readouterr().err)
    assert machine.now / 2 < int(seconds) < 2 * machine.now


@pytest.mark.parametrize("waits", [False, True])
def test_twice_the_limit_hardly_ever_passes_under_load(machine, waits):
    machine.make_busy()
    before, after = Work(0.2, waits=waits), Work(0.22, waits=waits)
    outcomes = [machine.compare(before, after, time=5)[1] for _ in range(100)]

    assert outcomes.count([]) <= 1
    assert waits or outcomes.count(["regression"]) >= 90


def test_equal_programs_pass_under_load(machine):
    machine.make_busy()
    outcomes = [machine.compare(Work(0.2), Work(0.2), time=5)[1] for _ in range(50)]
    assert outcomes.count([]) >= 48


def test_a_gate_goes_on_while_it_is_unsure_and_then_says_so(machine):
    machine.make_busy()
    before, after = Work(MS, waits=True), Work(1.05 * MS, waits=True)

    assert machine.compare(before, after, budget=3, time=5)[1] == ["inconclusive"]
    assert 25 < machine.now < 40


def test_memory_has_a_gate(machine):
    before, after = Work(MS, peak_bytes=2**26), Work(MS, peak_bytes=2**27)
    [row], failures = machine.compare(before, after, memory=10)

    assert (row.baseline.peak_bytes, row.contender.peak_bytes) == (2**26, 2**27)
    assert failures == ["regression"]
    assert machine.compare(before, after, memory=101)[1] == []


def test_a_faster_program_is_weighed_on_equal_work(machine):
    before, after = Work(MS, leak_bytes=10**5), Work(MS / 4, leak_bytes=10**5)
    [row], failures = machine.compare(before, after, memory=1)

    assert row.baseline.peak_bytes == row.contender.peak_bytes > 2**25
    assert failures == []


def test_an_answer_that_changes_in_mid_run_drops_only_that_program(machine):
    fickle = Work(MS, answers=["42"] * 7 + ["43"])
    rows, failures = machine.compare(Work(MS), fickle, Work(2 * MS))

    assert failures == ["wrong_answer"]
    assert [(row.contender_name, row.verdict) for row in rows] == [("C", "slower")]
