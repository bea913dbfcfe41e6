"""`perflab ablate`: what each shipped optimisation is worth, with all the others on."""

from argparse import Namespace

from perflab.commands.recording import record_jobs, toolchain_of
from perflab.errors import InputError, unknown
from perflab.measure.jobs import ablation_job
from perflab.outcome import Outcome
from perflab.studies.project import Project


def run(options: Namespace) -> Outcome:
    study, name = Project.here().study_and_name(options.target or "")

    optimised = [slot.name for slot in study.slots.values() if slot.shipped != slot.naive]
    if name and name not in optimised:
        raise unknown("shipped optimisation", name, optimised)

    if not optimised:
        raise InputError(
            f"{study.name} has no slot whose `shipped` choice differs from its `naive` one; add one"
        )

    slots = [name] if name else optimised
    jobs = [ablation_job(study, slot, toolchain_of(options)) for slot in slots]
    return record_jobs(study, jobs, options)
