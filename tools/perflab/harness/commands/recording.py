"""What `ladder` and `ablate` share: a series of comparisons, each recorded as it finishes."""

import dataclasses
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import ExitCode, InputError
from perflab.common.outcome import Outcome
from perflab.harness.pipeline.builds import build_all, require_measurable
from perflab.harness.pipeline.comparison import Plan, compare, finishing_no_case
from perflab.harness.pipeline.jobs import Job
from perflab.harness.pipeline.programs import usual_cases
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.process.run import require_bash_syntax
from perflab.harness.program.cases import choose_cases, matching, shared_cases
from perflab.harness.program.protocol import Failure, Program, ProgramError
from perflab.harness.record import results
from perflab.harness.record.journal import Journal, resumable
from perflab.harness.record.machine import result_set_name
from perflab.harness.record.records import Record
from perflab.harness.report import terminal
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.settings import Settings, kind_of, split_overrides
from perflab.harness.variant.variant import make_variant
from perflab.harness.verdict.rows import rows_of

TOOLCHAIN_KEYS = ("cxx", "flags", "simd", "define", "option", "lto", "pgo")

# A result that is kept is worth a longer wait for its verdict.
SECONDS_FOR_AN_OPEN_CASE = 12


@dataclass(frozen=True)
class Request:
    """What the command line says of measuring and of recording."""

    toolchain: Settings
    machine: str | None
    filter: str | None
    budget: float | None
    time_cap: float | None
    check: str | None
    only_stale: bool

    @classmethod
    def read(cls, options: Namespace) -> "Request":
        toolchain = split_overrides(",".join(options.toolchain))
        if not set(map(kind_of, toolchain)) <= set(TOOLCHAIN_KEYS):
            raise InputError(f"--with takes only {'=, '.join(TOOLCHAIN_KEYS)}=")
        if options.check is not None:
            require_bash_syntax(options.check)

        measuring = (options.filter, options.budget, options.time_cap, options.check)
        return cls(toolchain, options.machine, *measuring, options.stale)


def record_jobs(study: Study, jobs: Sequence[Job], request: Request) -> Outcome:
    toolchain = make_variant(study, SHIPPED, request.toolchain)
    require_measurable(toolchain)
    if len(jobs) == 1 and not jobs[0].variants:
        raise InputError(jobs[0].obstacle)

    result_set = request.machine or result_set_name(toolchain)
    paths = {
        job: results.path_of(study.root, result_set, study.name, job.kind, job.name) for job in jobs
    }
    waiting = {job: path for job, path in paths.items() if _is_wanted(job, path, request)}
    if not waiting and request.filter and not request.only_stale:
        raise InputError(f"no case of these comparisons matches {request.filter!r}")

    records: dict[Path, Record] = {}
    unrecorded: set[Path] = set()
    failures: list[Failure] = []

    command = (list(paths.values()), request.filter, request.budget, request.time_cap)
    with resumable(*command) as journal:
        for job, record, failed in _measure_each(study, waiting, request, journal):
            failures += failed
            if record:
                records[paths[job]] = record
                if not results.save_part(paths[job], record):
                    progress.note(f"{job.name} is not recorded: {results.FULLER_RECORD_STAYS}")
                    unrecorded.add(paths[job])

    skipped = {job.name: job.obstacle for job in jobs if not job.variants}
    outcome = _outcome(study, result_set, records, unrecorded, failures)
    return dataclasses.replace(outcome, json=outcome.json | {"skipped": skipped})


def _is_wanted(job: Job, path: Path, request: Request) -> bool:
    if not job.variants:
        progress.note(f"Skipped {job.name}: {job.obstacle}")
        return False
    if request.filter and job.cases and not matching(job.cases, request.filter):
        return False
    return not (
        request.only_stale
        and path.exists()
        and job.is_current_in(results.load(path), request.filter)
    )


def _measure_each(
    study: Study, paths: dict[Job, Path], request: Request, journal: Journal
) -> Iterator[tuple[Job, Record | None, list[Failure]]]:
    """What a comparison leaves of its share of the budget goes to the later ones."""
    jobs = list(paths)
    weights = {job: len(job.variants) * len(job.cases or "1") for job in jobs}
    unspent = request.budget or 0.0

    for job in progress.steps(jobs, lambda job: f"{job.kind} {job.name}", weights):
        share = weights[job] / sum(weights[each] for each in jobs[jobs.index(job) :])
        plan = Plan(
            job.cases,
            request.time_cap or study.time_cap,
            request.budget and max(unspent, request.budget / len(jobs)) * share,
            check=request.check or study.recipe.check,
            stops_at_failure=True,
            least_seconds=SECONDS_FOR_AN_OPEN_CASE,
            has_sequel=job is not jobs[-1],
        )

        with machine_to_ourselves():
            record = None
            programs, failures = build_all(job.variants)
            if not failures and not _renew(job, paths[job], programs, request):
                record, failures = _measure(job, programs, plan, request.filter, journal)

        unspent -= sum(case.seconds_spent for case in record.cases) if record else 0
        yield job, record, failures


def _renew(job: Job, path: Path, programs: list[Program], request: Request) -> bool:
    """Under --stale, a record of the same machine code stands."""
    if not (request.only_stale and path.exists()):
        return False

    record = job.renewed(results.load(path), [each.facts for each in programs], request.filter)
    if record:
        results.save(path, record)
        progress.note(f"{job.name} has the machine code that was measured, so its result stands.")
    return record is not None


def _measure(
    job: Job, programs: list[Program], plan: Plan, pattern: str | None, journal: Journal
) -> tuple[Record | None, list[Failure]]:
    """A comparison in which anything fails is not recorded."""
    study = job.variants[0].study
    try:
        usual = usual_cases(study, job.cases, programs)
        cases = every_case = shared_cases(programs, choose_cases(programs, None, usual))
        if pattern:
            cases = choose_cases(programs, None, matching(cases, pattern) or [pattern])
    except ProgramError as error:
        return None, [error.failure]

    comparison = compare(programs, dataclasses.replace(plan, cases=cases), journal)
    unfinished = finishing_no_case(comparison)

    # One variant out of reach is a finding. Only all of them leave nothing to record.
    if len(unfinished) == len(programs):
        comparison = dataclasses.replace(comparison, failures=unfinished)
    if comparison.failures:
        return None, comparison.failures

    record = results.make_record(study.root, job.kind, job.name, job.title, comparison)
    return dataclasses.replace(
        record, left_out=[each for each in every_case if each not in cases]
    ), []


def _outcome(
    study: Study,
    result_set: str,
    records: dict[Path, Record],
    unrecorded: set[Path],
    failures: list[Failure],
) -> Outcome:
    recorded = [str(path.relative_to(study.root)) for path in records if path not in unrecorded]
    answer = {
        "machine": result_set,
        "recorded": recorded,
        "comparisons": [row.as_json() for each in records.values() for row in rows_of(each)],
        "failures": [vars(failure) for failure in failures],
    }

    def show() -> None:
        for record in records.values():
            if len(record.programs) == 1:
                terminal.show_times(record, study)
            else:
                terminal.show_comparison(record)

        terminal.show_failures(failures)
        if recorded:
            folder = f"results/{result_set}/{study.name}/"
            terminal.say(f"Recorded {len(recorded)} in {folder}; `perflab report` writes them up.")
        elif not (failures or records):
            terminal.say("There is nothing to measure.")

    return Outcome(answer, show, ExitCode.CHECK_FAILED if failures else ExitCode.DONE)
