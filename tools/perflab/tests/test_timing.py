"""The order of the turns, resuming, and failures in mid-run, with programs that take no time."""

from collections import Counter
from dataclasses import dataclass, field

import pytest

from perflab.comparison import Plan, compare
from perflab.process import instructions
from perflab.program.cases import matching
from perflab.program.protocol import Facts, Reading
from perflab.record.journal import Journal, resumable

# A budget this small gives the fewest rounds that an interval needs.
PLAN = Plan(["one", "two"], time_cap=1, budget=1e-9)


@dataclass
class Scripted:
    facts: Facts
    log: list
    identity: str
    events: dict = field(default_factory=dict)
    """What happens at the nth sample: an exception to raise, or another answer."""

    def probe(self, case, time_cap):
        return Reading(10, "42", {"nodes": 5}, 0)

    def sample(self, case, layout, slowest):
        event = self.events.pop(sum(entry[0] == self.facts.name for entry in self.log), "42")
        if isinstance(event, BaseException):
            raise event
        self.log.append((self.facts.name, case, layout))
        return Reading(10, event, {}, 0)

    def instructions(self, case, probed):
        return 1234


def programs(names, log):
    return [Scripted(Facts(name, layouts=4), log, name) for name in names]


def test_every_layout_runs_in_both_orders():
    log = []
    compare(programs("AB", log), Plan(["one"], 1, 1e-9), Journal())

    assert "".join(name for name, _, _ in log[:4]) == "ABBA"
    assert Counter(log[::2]) == {(name, "one", layout): 1 for name in "AB" for layout in range(4)}


def test_a_stopped_run_resumes_without_repeating_a_finished_case():
    log = []
    both = programs("AB", log)
    both[1].events[10] = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt), resumable("job") as journal:
        compare(both, PLAN, journal)

    log.clear()
    with resumable("job") as journal:
        comparison = compare(both, PLAN, journal)
    assert {case for _, case, _ in log} == {"two"}
    assert [case.rounds for case in comparison.cases] == [8, 8]

    log.clear()
    with resumable("job") as journal:
        compare(both, PLAN, journal)
    assert {case for _, case, _ in log} == {"one", "two"}


def test_a_changed_program_is_not_resumed():
    log, journal = [], Journal()
    both = programs("AB", log)
    compare(both, PLAN, journal)

    log.clear()
    both[1].identity = "rebuilt"
    compare(both, PLAN, journal)
    assert len(log) == 32


def test_an_answer_that_changes_in_mid_run_drops_only_that_program():
    three = programs("ABC", [])
    three[1].events[11] = "43"
    comparison = compare(three, PLAN, Journal())

    assert [(each.kind, each.variant) for each in comparison.failures] == [("wrong_answer", "B")]
    assert [program.name for program in comparison.programs] == ["A", "C"]


def test_instruction_counts_stand_beside_the_counters(monkeypatch):
    monkeypatch.setattr(instructions, "can_count", lambda: True)
    comparison = compare(programs("AB", []), PLAN, Journal())
    assert comparison.cases[0].series[0].work == {"nodes": 5, "instructions": 1234}


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("6^4", ["total/6^4", "depth/6^4"]),
        (r"^total/6\^4$", ["total/6^4"]),
        ("total/(6^4|7^4)", ["total/6^4", "total/7^4"]),
        ("depth/6.4", ["depth/6^4"]),
    ],
)
def test_filters_take_sizes_as_people_type_them(pattern, expected):
    assert matching(["total/6^4", "total/7^4", "depth/6^4"], pattern) == expected
