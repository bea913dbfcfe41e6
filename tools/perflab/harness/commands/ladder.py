"""`perflab ladder`: each tag against the one that it builds on, and then the study's surveys."""

from argparse import Namespace

from perflab.common.errors import unknown
from perflab.common.outcome import Outcome
from perflab.harness.commands.recording import Request, record_jobs
from perflab.harness.pipeline.jobs import rung_job, survey_job
from perflab.harness.variant.project import Project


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
    return record_jobs(study, jobs, request)
