"""`perflab ablate`: what each shipped optimisation is worth, with all the others on."""

from argparse import Namespace

from perflab.common.errors import InputError, unknown
from perflab.common.outcome import Outcome
from perflab.harness.commands.recording import Request, record_jobs
from perflab.harness.pipeline.jobs import ablation_job
from perflab.harness.variant.project import Project


def run(options: Namespace) -> Outcome:
    study, name = Project.here().study_and_name(options.target or "")

    optimised = [slot.name for slot in study.slots.values() if slot.shipped != slot.naive]
    if name and name not in optimised:
        raise unknown("shipped optimisation", name, optimised)

    if not optimised:
        raise InputError(
            f"{study.name} has no slot whose `shipped` choice differs from its `naive` one; add one"
        )

    request = Request.read(options)
    slots = [name] if name else optimised
    jobs = [ablation_job(study, slot, request.toolchain) for slot in slots]
    return record_jobs(study, jobs, request)
