"""`perflab show`: the tables of the last `meson test --benchmark`."""

from argparse import Namespace

import msgspec

from perflab.common.errors import InputError
from perflab.common.outcome import Outcome
from perflab.harness.record import results
from perflab.harness.report import terminal
from perflab.harness.variant.project import Project


def run(options: Namespace) -> Outcome:
    project = Project.here()
    names = [project.study(options.study).name] if options.study else list(project.studies)

    folder = project.root / "results" / results.LOCAL
    latest = {name: max(folder.glob(f"{name}-{'[0-9]' * 14}.json"), default=None) for name in names}
    records = {name: results.load(path) for name, path in latest.items() if path}
    if not records:
        raise InputError("nothing is recorded in results/local/; run meson test --benchmark")

    def show() -> None:
        for name, record in records.items():
            terminal.show_times(record, project.study(name))

    return Outcome(msgspec.to_builtins(records), show)
