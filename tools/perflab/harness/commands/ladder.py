"""`perflab ladder`: each tag against the one that it builds on, and then the study's surveys."""

import dataclasses
from argparse import Namespace
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import PerflabError, unknown
from perflab.common.outcome import Outcome
from perflab.harness.commands.recording import Request, record_jobs
from perflab.harness.pipeline.jobs import Job, rung_job, survey_job
from perflab.harness.profile.perf import check_perf
from perflab.harness.record import results
from perflab.harness.report.explanations import breakdown_of
from perflab.harness.research.explanation import USUAL_SAMPLING_SECONDS, explain_measured
from perflab.harness.variant.project import Project
from perflab.harness.verdict.rows import largest_gains, mean_ratio, rows_of


def run(options: Namespace) -> Outcome:
    study, name = Project.here().study_and_name(options.target or "")
    request = Request.read(options)

    tags = [tag for tag in study.experiments if name in ("", tag)]
    surveys = [survey for survey in study.surveys if name in ("", survey.name)]
    if name and not tags and not surveys:
        known = [*study.experiments, *(survey.name for survey in study.surveys)]
        raise unknown(f"{study.name} tag or survey", name, known)

    jobs = [rung_job(study, tag, request.toolchain) for tag in tags]
    if not options.no_surveys:
        jobs += [survey_job(study, survey, request.toolchain) for survey in surveys]
    outcome = record_jobs(study, jobs, request)

    if options.explain or not (options.no_surveys or name or outcome.json["failures"]):
        folder = study.root / "results" / outcome.json["machine"] / study.name / "rung"
        _explain_rungs(jobs[: len(tags)], folder, request, is_for_all=options.explain)
    return outcome


def _explain_rungs(jobs: list[Job], folder: Path, request: Request, *, is_for_all: bool) -> None:
    """Adds a breakdown to those that pay most. The records stand, also where perf is missing."""
    paths = {job: path for job in jobs if (path := folder / f"{job.name}.json").exists()}
    records = {job.name: results.load(path) for job, path in paths.items()}
    rows = {name: rows_of(record) for name, record in records.items()}
    chosen = (
        [name for name in rows if mean_ratio(rows[name])] if is_for_all else largest_gains(rows)
    )
    seconds = min(USUAL_SAMPLING_SECONDS, request.budget or USUAL_SAMPLING_SECONDS)

    for job, path in paths.items():
        record = records[job.name]
        if (
            job.name in chosen
            and not record.breakdown
            and job.is_current_in(record, request.filter)
        ):
            progress.note(f"Explaining {job.name}")
            try:
                check_perf()
                found = explain_measured(job.variants, rows[job.name], record.time_cap, seconds)
                results.save(path, dataclasses.replace(record, breakdown=breakdown_of(found)))
            except PerflabError as error:
                progress.note(f"{job.name} has no explanation: {error}")
