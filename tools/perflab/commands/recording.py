"""What `ladder` and `ablate` share: a series of comparisons, each recorded as it finishes."""

import dataclasses
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from perflab import progress, terminal
from perflab.comparison import Plan, compare, finishing_no_case
from perflab.errors import ExitCode, InputError
from perflab.measure.builds import build_all, require_measurable
from perflab.measure.jobs import Job
from perflab.measure.machine import result_set_name
from perflab.measure.programs import usual_cases
from perflab.outcome import Outcome
from perflab.process.lock import machine_to_ourselves
from perflab.process.run import require_bash_syntax
from perflab.program.cases import choose_cases, matching, shared_cases
from perflab.program.protocol import Failure, ProgramError
from perflab.record import results
from perflab.record.journal import Journal, resumable
from perflab.record.records import Record
from perflab.studies.model import SHIPPED, Study
from perflab.studies.settings import Settings, kind_of, split_overrides
from perflab.studies.variant import make_variant
from perflab.verdict.rows import rows_of

TOOLCHAIN_KEYS = ("cxx", "flags", "simd", "define", "option", "lto", "pgo")


def toolchain_of(options: Namespace) -> Settings:
    overrides = split_overrides(",".join(options.toolchain))
    if not set(map(kind_of, overrides)) <= set(TOOLCHAIN_KEYS):
        raise InputError(f"--with takes only {'=, '.join(TOOLCHAIN_KEYS)}=")
    return overrides


def record_jobs(study: Study, jobs: Sequence[Job], options: Namespace) -> Outcome:
    toolchain = make_variant(study, SHIPPED, toolchain_of(options))
    require_measurable(toolchain)
    if options.check is not None:
        require_bash_syntax(options.check)
    if len(jobs) == 1 and not jobs[0].variants:
        raise InputError(jobs[0].obstacle)

    result_set = options.machine or result_set_name(toolchain)
    paths = {
        job: results.path_of(study.root, result_set, study.name, job.kind, job.name) for job in jobs
    }

    waiting = [job for job in jobs if _is_wanted(job, paths[job], options)]
    if not waiting and options.filter and not options.stale:
        raise InputError(f"no case of these comparisons matches {options.filter!r}")

    weights = {job: len(job.variants) * len(job.cases or "1") for job in waiting}
    unspent = options.budget
    records: dict[Path, Record] = {}
    unrecorded: set[Path] = set()
    failures: list[Failure] = []
    with resumable(
        list(paths.values()), options.filter, options.budget, options.time_cap
    ) as journal:
        for job in progress.steps(waiting, lambda job: f"{job.kind} {job.name}", weights):
            # What a comparison leaves of its share goes to the later ones.
            share = weights[job] / sum(weights[each] for each in waiting[waiting.index(job) :])
            plan = Plan(
                job.cases,
                options.time_cap or study.time_cap,
                unspent and max(unspent, options.budget / len(waiting)) * share,
                check=options.check or study.recipe.check,
                stops_at_failure=True,
                has_sequel=job is not waiting[-1],
            )
            with machine_to_ourselves():
                record, failed = _measure(job, plan, options.filter, journal)

            failures += failed
            if record:
                records[paths[job]] = record
                if not results.save_part(paths[job], record):
                    progress.note(f"{job.name} is not recorded: {results.FULLER_RECORD_STAYS}")
                    unrecorded.add(paths[job])
                unspent = unspent and unspent - sum(case.seconds_spent for case in record.cases)

    skipped = {job.name: job.obstacle for job in jobs if not job.variants}
    outcome = _outcome(study, result_set, records, unrecorded, failures)
    return dataclasses.replace(outcome, json=outcome.json | {"skipped": skipped})


def _is_wanted(job: Job, path: Path, options: Namespace) -> bool:
    if not job.variants:
        progress.note(f"Skipped {job.name}: {job.obstacle}")
        return False
    if options.filter and job.cases and not matching(job.cases, options.filter):
        return False
    return not (
        options.stale and path.exists() and job.is_current_in(results.load(path), options.filter)
    )


def _measure(
    job: Job, plan: Plan, pattern: str | None, journal: Journal
) -> tuple[Record | None, list[Failure]]:
    """A comparison in which anything fails is not recorded."""
    programs, failures = build_all(job.variants)
    if failures:
        return None, failures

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
