"""`perflab new`: a study or an experiment that builds and passes as it is."""

from argparse import Namespace
from pathlib import Path

from perflab.common.errors import InputError
from perflab.common.outcome import Outcome
from perflab.harness.report import terminal
from perflab.harness.variant import scaffold
from perflab.harness.variant.project import Project
from perflab.harness.variant.settings import split_overrides, with_patches_from


def run(options: Namespace) -> Outcome:
    study_name, _, tag = options.target.strip().strip("/").partition("/")

    # Beside a perflab.toml, a name alone is an experiment's.
    around = Project.around(Path.cwd())
    if around and around.own_study and not tag:
        study_name, tag = around.own_study.name, study_name

    if tag:
        project = Project.here()
        study = project.study(study_name)
        settings = with_patches_from(
            Path.cwd(), project.root, split_overrides(",".join(options.set))
        )
        files = scaffold.experiment_files(study, tag, options.title, options.builds_on, settings)
        root = project.root
        advice = f"Edit them, then run: perflab ladder {study.name}/{tag} && perflab report"
    else:
        if options.builds_on or options.set:
            raise InputError("--builds-on and --set are for an experiment; write STUDY/TAG")
        root, files = scaffold.study_files(Path.cwd(), study_name, options.title)
        advice = f"Next, run: perflab ladder {study_name} && perflab report"

    scaffold.create(root, files)

    def show() -> None:
        for name in files:
            terminal.say(f"Made {name}")
        terminal.say(advice)

    return Outcome({"root": str(root), "files": list(files)}, show)
