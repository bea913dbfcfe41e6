"""`perflab compare`: variants, Google Benchmark programs, or any commands."""

import shutil
from argparse import Namespace
from pathlib import Path

from perflab import progress
from perflab.commands.judging import Judgement, judge, judge_variants, outcome_of
from perflab.errors import InputError
from perflab.files import require_writable
from perflab.measure import results
from perflab.measure.google_benchmark import BenchmarkProgram
from perflab.measure.machine import result_set_name
from perflab.measure.records import Facts
from perflab.measure.shell_command import shell_commands, split_words
from perflab.outcome import Outcome
from perflab.studies.model import SHIPPED
from perflab.studies.project import Project
from perflab.studies.variant import make_variant

# For programs that belong to no study.
TIME_CAP = 120.0


def run(options: Namespace) -> Outcome:
    given = [texts for texts in (options.variants, options.exe, options.command) if texts]
    if len(given) != 1 or len(given[0]) < 2:
        raise InputError("name two or more variants, or give --exe or --command twice or more")
    if options.cpu_time and not options.command:
        raise InputError("--cpu-time is for --command; a benchmark's cases choose their own clock")

    destination = _destination(options) if options.record else None
    for path in filter(None, (destination, options.summary)):
        require_writable(path)

    judgement = _judge(options)
    if destination:
        _record(judgement, destination, options.title or destination.stem)
    return outcome_of(judgement, options)


def _judge(options: Namespace) -> Judgement:
    if options.command:
        return judge(shell_commands(options.command, options.cpu_time), options, TIME_CAP)
    if options.exe:
        return judge([_benchmark_program(text) for text in options.exe], options, TIME_CAP)
    return judge_variants(Project.here().variants(options.variants), options)


def _benchmark_program(text: str) -> BenchmarkProgram:
    """A path, or a program with its arguments."""
    program, *arguments = [text] if Path(text).is_file() else split_words(text)
    path = str(Path(program).resolve()) if Path(program).is_file() else shutil.which(program)
    if path is None:
        raise InputError(f"there is no program {program!r}; build it, or check its path")
    return BenchmarkProgram(Facts(text), [[path, *arguments]])


def _destination(options: Namespace) -> Path:
    study_name, _, name = options.record.partition("/")
    if not name or options.counters_only:
        raise InputError("--record takes STUDY/NAME, and needs times")

    project = Project.here()
    study = project.study(study_name)
    result_set = options.machine or result_set_name(make_variant(study, SHIPPED, {}))
    return results.path_of(project.root, result_set, study.name, "comparison", name)


def _record(judgement: Judgement, path: Path, title: str) -> None:
    if judgement.outcome not in ("pass", "regression"):
        progress.note("Nothing is recorded, since a program failed.")
        return

    root = Project.here().root
    results.save(
        path, results.make_record(root, "comparison", path.stem, title, judgement.comparison)
    )
    progress.note(f"Recorded in {path.relative_to(root)}")
