"""What `compare`, `try` and `guard` share: measuring, the gates, and the outcome."""

import dataclasses
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from perflab import phrases, terminal
from perflab.errors import ExitCode, InputError
from perflab.files import write_file
from perflab.measure import gates, results
from perflab.measure.answers import check_answers, choose_cases
from perflab.measure.comparison import Comparison, compare, facts_of, finishing_no_case
from perflab.measure.journal import Journal, resumable
from perflab.measure.programs import Failure, Program, ProgramError
from perflab.measure.records import Case, Record, Series
from perflab.measure.rows import Row, ranking, rows_of
from perflab.measure.timing import Plan
from perflab.measure.variants import build_all, usual_cases
from perflab.outcome import Outcome
from perflab.report.summary import markdown_summary
from perflab.studies.variant import Variant

# The first of these among the failures names the outcome.
GRAVEST_FIRST = ("build", "crash", "wrong_answer", "no_case", "regression")


@dataclass(frozen=True)
class Judgement:
    comparison: Comparison
    record: Record | None
    """None unless something was timed."""

    rows: list[Row]
    failures: list[Failure]

    @property
    def outcome(self) -> str:
        kinds = {failure.kind for failure in self.failures}
        return next((kind for kind in GRAVEST_FIRST if kind in kinds), "pass")


def judge_variants(variants: Sequence[Variant], options: Namespace) -> Judgement:
    programs, failures = build_all(variants)
    if len(programs) < 2:
        return Judgement(Comparison(), None, [], failures)

    time_cap = variants[0].study.time_cap
    judgement = judge(programs, options, time_cap, usual_cases(variants))
    return dataclasses.replace(judgement, failures=failures + judgement.failures)


def judge(
    programs: Sequence[Program], options: Namespace, time_cap: float, usual: Sequence[str] = ()
) -> Judgement:
    if options.counters_only and options.fail_if_slower is not None:
        raise InputError("--fail-if-slower needs times; drop it or --counters-only")

    try:
        cases = choose_cases(programs, options.filter, usual)
    except ProgramError as error:
        return Judgement(Comparison(), None, [], [error.failure])

    plan = Plan(cases, options.time_cap or time_cap, options.budget)
    if options.counters_only:
        return _judge_counters(programs, plan, options.fail_if_more_work or 0)

    with resumable([program.facts.name for program in programs], plan) as journal:
        comparison = compare(programs, plan, journal)
    if not comparison.programs:
        return Judgement(comparison, None, [], comparison.failures)

    record = results.make_record(None, "comparison", "comparison", "", comparison)
    rows = rows_of(record)

    failures = comparison.failures + finishing_no_case(comparison)
    if options.fail_if_slower is not None:
        failures += gates.slower_than(rows, options.fail_if_slower, plan.time_cap)
    if options.fail_if_more_work is not None:
        failures += gates.more_work_than(rows, options.fail_if_more_work)
    return Judgement(comparison, record, rows, failures)


def outcome_of(judgement: Judgement, options: Namespace) -> Outcome:
    if options.summary:
        summary = markdown_summary(judgement.rows, judgement.failures, judgement.record is not None)
        write_file(options.summary, summary)

    answer: dict[str, Any] = {
        "outcome": judgement.outcome,
        "failures": [vars(failure) for failure in judgement.failures],
        "comparisons": [],
    }
    if judgement.record:
        answer["comparisons"] = [row.as_json() for row in judgement.rows]
        answer["ranking"] = [name for name, _ in ranking(judgement.record)]
    else:
        answer["work"] = [row.work_as_json() for row in judgement.rows]

    def show() -> None:
        if judgement.record:
            terminal.show_comparison(judgement.record)
        elif judgement.rows:
            work = [
                (row.contender_name, row.case, ", ".join(phrases.work_changes(row)))
                for row in judgement.rows
            ]
            terminal.print_table(("Contender", "Case", "Work"), work)
        terminal.show_failures(judgement.failures)

    return Outcome(answer, show, ExitCode.CHECK_FAILED if judgement.failures else ExitCode.DONE)


def _judge_counters(programs: Sequence[Program], plan: Plan, percent: float) -> Judgement:
    """Runs each case once, and times nothing."""
    entrants, failures = check_answers(programs, plan.cases, plan.time_cap, Journal())
    if not entrants or entrants[0].program is not programs[0]:
        return Judgement(Comparison(), None, [], failures)

    cases = []
    for name in plan.cases:
        probes = [entrant.probes[name] for entrant in entrants]
        cases.append(Case(name, [Series(p.answer, p.counters) if p else None for p in probes]))

    facts = [facts_of(entrant) for entrant in entrants]
    comparison = Comparison(facts, cases, failures, plan.time_cap)
    rows = [
        Row(case.name, facts[0].name, facts[place].name, case.series[0], case.series[place], None)
        for place in range(1, len(facts))
        for case in cases
    ]

    failures = failures + finishing_no_case(comparison) + gates.more_work_than(rows, percent)
    return Judgement(comparison, None, rows, failures)
