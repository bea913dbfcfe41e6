"""What `meson test --benchmark` runs: time one build, and record it in results/local/."""

import shlex
from argparse import Namespace

from perflab.common import progress
from perflab.common.errors import ExitCode
from perflab.common.outcome import Outcome
from perflab.harness.build.own_build import BuildFolder
from perflab.harness.commands.bind import select
from perflab.harness.pipeline.comparison import Plan, compare, finishing_no_case
from perflab.harness.program.cases import choose_cases
from perflab.harness.program.executable import Executable
from perflab.harness.program.google_benchmark import GoogleBenchmark
from perflab.harness.program.protocol import Facts
from perflab.harness.record import results
from perflab.harness.record.fingerprint import fingerprint
from perflab.harness.report import terminal
from perflab.harness.variant.model import Study
from perflab.harness.variant.project import Project

# One build is no comparison, so it can wait longer for a slow case than a ladder does.
TIME_CAP_FACTOR = 2.5
SECONDS_FOR_EACH_CASE = 0.8


def run(options: Namespace) -> Outcome:
    project = Project.here()
    study = project.study(options.study)
    program = _program_in(BuildFolder(options.build.resolve()), project, study)

    cases = choose_cases([program], options.filter)
    time_cap = options.time_cap or TIME_CAP_FACTOR * study.time_cap
    progress.note(f"Checking and timing {len(cases)} cases of {program.facts.name}...")

    comparison = compare(
        [program], Plan(cases, time_cap, options.budget, usual_seconds=SECONDS_FOR_EACH_CASE)
    )
    if failures := comparison.failures + finishing_no_case(comparison):
        answer = {"failures": [vars(failure) for failure in failures]}
        return Outcome(answer, lambda: terminal.show_failures(failures), ExitCode.CHECK_FAILED)

    record = results.make_record(project.root, "benchmark", study.name, study.title, comparison)
    stamp = "".join(letter for letter in record.date[:19] if letter.isdigit())
    path = project.root / "results" / results.LOCAL / f"{study.name}-{stamp}.json"
    results.save(path, record)

    def show() -> None:
        terminal.say(f"Recorded in {shlex.quote(str(path.relative_to(project.root)))}\n")
        if not options.no_table:
            terminal.show_times(record, study)

    return Outcome({"file": str(path), "failures": []}, show)


def _program_in(folder: BuildFolder, project: Project, study: Study) -> GoogleBenchmark:
    options = folder.options()
    every_slot = [slot for each in project.studies.values() for slot in each.slots]
    settings = [f"{slot}={options[slot]}" for slot in every_slot if options.get(slot)]

    selected = select(project, options["experiment"], ",".join([options["slots"], *settings]))
    variant = next(each for each in selected if each.study is study)

    facts = Facts(
        name=variant.name,
        compiler=folder.compiler(study.name),
        flags=folder.flags(study.name),
        fingerprint=fingerprint(variant),
    )
    return GoogleBenchmark(facts, Executable([str(folder.program(study.name))]))
