"""What `compare`, `try` and `guard` share: measuring, the gates, and the outcome."""

import dataclasses
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from perflab.common.errors import ExitCode, InputError
from perflab.common.files import append_to_file, require_writable
from perflab.common.outcome import Outcome
from perflab.harness.build.layouts import FEW_LAYOUTS, LAYOUTS
from perflab.harness.pipeline.builds import build_all
from perflab.harness.pipeline.comparison import Plan, compare, finishing_no_case
from perflab.harness.pipeline.programs import named_cases, usual_cases
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.process.run import require_bash_syntax
from perflab.harness.program.cases import choose_cases
from perflab.harness.program.narrowed import Narrowed
from perflab.harness.program.protocol import Program, ProgramError
from perflab.harness.record.journal import resumable
from perflab.harness.report import terminal
from perflab.harness.report.summary import markdown_summary
from perflab.harness.variant.variant import Variant
from perflab.harness.verdict.figures import Comparison
from perflab.harness.verdict.gates import apply_gates
from perflab.harness.verdict.rows import ranking, rows_of, times_as_json, with_same_code
from perflab.harness.verdict.stopping import Limits


@dataclass(frozen=True)
class Request:
    """What the command line says of measuring and of the gates."""

    filter: str | None
    budget: float | None
    time_cap: float | None
    check: str | None
    limits: Limits
    is_timed: bool
    summary: Path | None
    is_recorded: bool = False

    @property
    def layouts(self) -> int:
        """A first look does with fewer, since each has to be linked."""
        return LAYOUTS if self.budget or self.limits or self.is_recorded else FEW_LAYOUTS

    @classmethod
    def read(cls, options: Namespace) -> "Request":
        if options.counters_only and options.fail_if_slower is not None:
            raise InputError("--fail-if-slower needs times; drop it or --counters-only")
        if options.check is not None:
            require_bash_syntax(options.check)
        if options.summary:
            require_writable(options.summary)

        work = options.fail_if_more_work
        if options.counters_only and work is None:
            work = 0
        return cls(
            options.filter,
            options.budget,
            options.time_cap,
            options.check,
            Limits(options.fail_if_slower, work, options.fail_if_more_memory),
            not options.counters_only,
            options.summary,
        )


def judge_variants(
    variants: Sequence[Variant], request: Request, families: Sequence[str] = ()
) -> Comparison:
    study = variants[0].study
    request = dataclasses.replace(request, check=request.check or study.recipe.check)

    with machine_to_ourselves():
        programs, failures = build_all(variants, request.layouts)
        if failures and (families or len(programs) < 2):
            return Comparison(failures=failures)

        try:
            programs = narrowed(programs, families)
            is_chosen = families or request.filter is not None
            usual = () if is_chosen else usual_cases(study, named_cases(variants), programs)
        except ProgramError as error:
            return Comparison(failures=[*failures, error.failure])
        comparison = judge(programs, request, study.time_cap, usual)
    return dataclasses.replace(comparison, failures=failures + comparison.failures)


def narrowed(programs: Sequence[Program], families: Sequence[str]) -> list[Program]:
    """One program for each --case."""
    if not families:
        return list(programs)
    if len(programs) not in (1, len(families)):
        raise InputError("give --case once for each program, or name one program")
    return [Narrowed(programs[place % len(programs)], name) for place, name in enumerate(families)]


def judge(
    programs: Sequence[Program], request: Request, time_cap: float, usual: Sequence[str] = ()
) -> Comparison:
    """Its failures include those of the gates."""
    try:
        cases = choose_cases(programs, request.filter, usual)
    except ProgramError as error:
        return Comparison(failures=[error.failure])

    time_cap = request.time_cap or time_cap
    plan = Plan(cases, time_cap, request.budget, request.limits, request.check, request.is_timed)
    with resumable([program.facts.name for program in programs], plan) as journal:
        comparison = compare(programs, plan, journal)

    failures = comparison.failures + finishing_no_case(comparison)
    comparison = dataclasses.replace(comparison, failures=failures)
    return dataclasses.replace(comparison, failures=failures + apply_gates(comparison, plan.limits))


def outcome_of(comparison: Comparison, request: Request) -> Outcome:
    if request.summary:
        append_to_file(request.summary, markdown_summary(comparison, request.is_timed))

    def show() -> None:
        if len(comparison.programs) == 1:
            terminal.show_lone_program(comparison)
        elif request.is_timed:
            terminal.show_comparison(comparison)
        else:
            terminal.show_work(comparison)
        terminal.show_failures(comparison.failures)

    exit_code = ExitCode.CHECK_FAILED if comparison.failures else ExitCode.DONE
    return Outcome(_as_json(comparison, request.is_timed), show, exit_code)


def _as_json(comparison: Comparison, is_timed: bool) -> dict[str, Any]:
    answer: dict[str, Any] = {
        "outcome": comparison.outcome,
        "failures": [vars(failure) for failure in comparison.failures],
        "comparisons": [],
        "same_code": [[a.name, b.name] for a, b in with_same_code(comparison.programs)],
    }
    if not is_timed:
        return answer | {"work": [row.work_as_json() for row in rows_of(comparison)]}
    return answer | {
        "comparisons": [row.as_json() for row in rows_of(comparison)],
        "times": times_as_json(comparison),
        "ranking": [name for name, _ in ranking(comparison)],
    }
