"""`perflab compare`: variants, benchmark programs, or any commands."""

import dataclasses
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.common.files import require_writable
from perflab.common.outcome import Outcome
from perflab.harness.commands.judging import Request, judge, judge_variants, narrowed, outcome_of
from perflab.harness.pipeline.programs import benchmark_program
from perflab.harness.process.run import require_bash_syntax
from perflab.harness.program.cases import matching
from perflab.harness.program.command import CommandRules, Commands
from perflab.harness.program.protocol import ProgramError
from perflab.harness.record import results
from perflab.harness.record.machine import result_set_name
from perflab.harness.variant.load_study import TIME_CAP
from perflab.harness.variant.model import SHIPPED
from perflab.harness.variant.project import Project
from perflab.harness.variant.variant import make_variant
from perflab.harness.verdict.figures import Comparison


def run(options: Namespace) -> Outcome:
    request = dataclasses.replace(Request.read(options), is_recorded=bool(options.record))
    _refuse_what_does_not_fit(options, request)

    destination = _destination(options) if options.record else None
    if destination:
        require_writable(destination)

    try:
        comparison = _judge(options, request)
    except ProgramError as error:
        comparison = Comparison(failures=[error.failure])

    if destination:
        _record(comparison, destination, options.title or destination.stem, request.filter)
    return outcome_of(comparison, request)


def _refuse_what_does_not_fit(options: Namespace, request: Request) -> None:
    given = [texts for texts in (options.variants, options.exe, options.command) if texts]
    if len(given) != 1 or (len(options.variants) == 1 and len(options.case) < 2):
        raise InputError("name two or more variants, or give either --exe or --command")

    for_commands = {
        "--cpu-time": options.cpu_time,
        "--prepare": options.prepare,
        "--allow-exit": options.allow_exit,
        "--same-output": options.same_output,
    }
    for flag, value in for_commands.items():
        if value and not options.command:
            raise InputError(f"{flag} is for --command; a benchmark's source decides that itself")
    if options.case and options.command:
        raise InputError("--case is for benchmarks; a command has no cases")

    is_alone = max(len(given[0]), len(options.case)) == 1
    if is_alone and (request.limits or options.record):
        raise InputError("a gate or --record needs a baseline; give --exe or --command twice")


def _judge(options: Namespace, request: Request) -> Comparison:
    if options.command:
        rules = CommandRules(
            request.time_cap or TIME_CAP,
            options.cpu_time,
            frozenset(options.allow_exit),
            options.same_output,
        )
        return judge(_commands(options.command, options.prepare, rules), request, TIME_CAP)
    if options.exe:
        programs = [benchmark_program(text) for text in options.exe]
        return judge(narrowed(programs, options.case), request, TIME_CAP)
    return judge_variants(Project.here().variants(options.variants), request, options.case)


def _commands(
    texts: Sequence[str], preparations: Sequence[str], rules: CommandRules
) -> list[Commands]:
    if len(preparations) not in (0, 1, len(texts)):
        raise InputError("give --prepare once for all commands, or once for each")
    for text in (*texts, *preparations):
        require_bash_syntax(text)

    return [
        Commands.one(text, rules, preparations[place % len(preparations)] if preparations else None)
        for place, text in enumerate(texts)
    ]


def _destination(options: Namespace) -> Path:
    project = Project.here()
    study, name = project.study_and_name(options.record)
    if not name or options.counters_only:
        raise InputError("--record takes STUDY/NAME, and needs times")

    result_set = options.machine or result_set_name(make_variant(study, SHIPPED, {}))
    return results.path_of(project.root, result_set, study.name, "comparison", name)


def _record(comparison: Comparison, path: Path, title: str, pattern: str | None) -> None:
    if comparison.outcome not in ("pass", "regression", "inconclusive"):
        progress.note("Nothing is recorded, since a program failed.")
        return

    root = Project.here().root
    record = results.make_record(root, "comparison", path.stem, title, comparison)
    if pattern is not None and path.exists():
        earlier = [case.name for case in results.load(path).cases]
        left_out = [name for name in earlier if not matching([name], pattern)]
        record = dataclasses.replace(record, left_out=left_out)

    if results.save_part(path, record):
        progress.note(f"Recorded in {path.relative_to(root)}")
    else:
        progress.note(f"{path.stem} is not recorded: {results.FULLER_RECORD_STAYS}")
