"""A whole comparison: check the answers, and then time each case until its rows are decided."""

import dataclasses
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from perflab.common import progress
from perflab.harness.build.cache import key_of
from perflab.harness.process.inputs import Inputs, inputs_of
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.program.protocol import Facts, Failure, Layout, Program, ProgramError
from perflab.harness.record.journal import Entry, Journal
from perflab.harness.samples.group import Group
from perflab.harness.samples.scheduler import Scheduler, Task
from perflab.harness.verdict.contest import Contest
from perflab.harness.verdict.figures import Case, Comparison
from perflab.harness.verdict.stopping import Limits

# Without a budget, each program may take this long on each case.
USUAL_SECONDS = 1.5
CHECK_SECONDS = 3600


@dataclass(frozen=True)
class Plan:
    cases: Sequence[str]
    time_cap: float
    budget: float | None = None
    """The measuring time in all."""

    limits: Limits = field(default_factory=Limits)
    check: str | None = None
    """A command that must succeed for each program."""

    is_timed: bool = True
    stops_at_failure: bool = False
    usual_seconds: float = USUAL_SECONDS
    least_seconds: float = 0
    """Without a budget, a group that stays open is measured for at least this long."""

    has_sequel: bool = False
    """Whether more comparisons follow in the same command."""


def compare(programs: Sequence[Program], plan: Plan, journal: Journal | None = None) -> Comparison:
    """The first program is the baseline. A failure on one case leaves the others to be timed."""
    with machine_to_ourselves():
        passed, failures = _pass_check(programs, plan)
        if programs[0] not in passed or len(passed) < min(2, len(programs)):
            return Comparison(failures=failures)

        groups = groups_of(passed, plan.cases, plan.time_cap)
        cases = _Measuring(groups, plan, journal).run()

    failures += failures_in(groups)
    facts = [_facts_of(program, place, groups, plan) for place, program in enumerate(passed)]
    return Comparison(facts, cases, failures, plan.time_cap)


def groups_of(programs: Sequence[Program], cases: Sequence[str], time_cap: float) -> list[Group]:
    group_of = programs[0].cases()
    members: dict[str, list[str]] = {}
    for case in cases:
        members.setdefault(group_of[case], []).append(case)
    return [Group(name, own, programs, time_cap) for name, own in members.items()]


def failures_in(groups: Sequence[Group]) -> list[Failure]:
    return [
        Failure(absence.kind, group.programs[place].facts.name, case, absence.detail)
        for group in groups
        for case, absences in group.absences.items()
        for place, absence in absences.items()
        if absence.kind == "crash" or absence.kind == "wrong_answer"
    ]


def finishing_no_case(comparison: Comparison) -> list[Failure]:
    """For each program that is out of reach wherever it runs."""
    detail = f"it finishes no case in {comparison.time_cap:g} s; change --filter or --time-cap"
    return [
        Failure("no_case", program.name, None, detail)
        for place, program in enumerate(comparison.programs)
        for absences in [[case.absence(place) for case in comparison.cases]]
        if all(absences) and any(each and each.kind == "out_of_reach" for each in absences)
    ]


def _pass_check(programs: Sequence[Program], plan: Plan) -> tuple[list[Program], list[Failure]]:
    if plan.check is None:
        return list(programs), []

    passed, failures = [], []
    for program in programs:
        progress.status(f"Running the check on {program.facts.name}")
        try:
            if cause := program.check(plan.check, CHECK_SECONDS):
                detail = f"the check failed: {cause}"
                raise ProgramError(Failure("wrong_answer", program.facts.name, None, detail))
            passed.append(program)
        except ProgramError as error:
            failures.append(error.failure)
    return passed, failures


def _facts_of(program: Program, place: int, groups: Sequence[Group], plan: Plan) -> Facts:
    runs = [group.probes[place] for group in groups if place in group.probes]
    used = {reading.instruction_set for run in runs for reading in run.readings.values()}
    return dataclasses.replace(
        program.facts, instruction_set=max(used, default=""), check=plan.check or ""
    )


class _Measuring:
    def __init__(self, groups: Sequence[Group], plan: Plan, journal: Journal | None) -> None:
        self._groups, self._plan, self._journal = groups, plan, journal
        self._started_ns = time.time_ns()
        self._contests: dict[str, Contest] = {}

        shares = {it.name: plan.usual_seconds * len(it.cases) * len(it.programs) for it in groups}
        self._scheduler = Scheduler(
            plan.budget or sum(shares.values()),
            is_asked_for=plan.budget is not None,
            allowances={name: max(share, plan.least_seconds) for name, share in shares.items()},
        )

    def run(self) -> list[Case]:
        self._probe()
        rows = sum(len(each.present(case)[1:]) for each in self._groups for case in each.cases)
        self._contests = {
            each.name: Contest(each, self._plan.limits, rows) for each in self._groups
        }

        if self._plan.is_timed and not (self._plan.stops_at_failure and failures_in(self._groups)):
            for contest in self._contests.values():
                if self._journal:
                    contest.cases = self._journal.find(self._key(contest.group))
            waiting = [each for each in self._contests.values() if not each.is_finished]
            self._scheduler.run(waiting, self._keep)

        cases: dict[str, Case] = {}
        for contest in self._contests.values():
            contest.finish()
            cases |= {case.name: case for case in contest.cases or ()}
        progress.status("")

        # A line that the baseline printed among its cases, but that runs none.
        found = [cases[name] for name in self._plan.cases]
        return [case for case in found if not (each := case.absence(0)) or each.kind != "missing"]

    def _probe(self) -> None:
        """Answers come first, so that a wrong one shows before any time is spent."""
        needed = 0.0
        for group in self._groups:
            group.probe()
            if self._plan.is_timed:
                needed += Contest(group, Limits(), 1).seconds_to_ready()
                if group is self._groups[-1] or self._scheduler.is_overdue(needed):
                    self._scheduler.foresee(needed)

    def _key(self, group: Group) -> str:
        """Covers all that decides a group's figures, but for the files that its programs read."""
        answers = [each.answer for run in group.probes.values() for each in run.readings.values()]
        facts = [each.facts for each in group.programs]
        return key_of(facts, group.cases, group.absences, answers, self._plan)

    def _keep(self, task: Task) -> None:
        """A group can be resumed only if it is known which files its times depend on."""
        contest = self._contests[task.name]
        group = contest.group
        if not (self._journal and contest.cases and contest.sampler.long) or failures_in([group]):
            return
        if all(each.is_finished for each in self._contests.values()) and not self._plan.has_sequel:
            return

        inputs: Inputs = {}
        for place, effort in contest.sampler.efforts().items():
            with tempfile.TemporaryDirectory(prefix="perflab-") as folder:
                launch = group.programs[place].launch(group.name, effort, Layout(), Path(folder))
                own = inputs_of(launch, Path(folder), group.patience([place]), self._started_ns)
            if own is None:
                return
            inputs |= own
        self._journal.add(self._key(group), Entry(contest.cases, inputs))
