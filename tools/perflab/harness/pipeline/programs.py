"""What to run of a built program, for timing it and for training it."""

import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.build import elf
from perflab.harness.build.snapshot import Snapshot
from perflab.harness.build.workspace import BUILD_VARIABLE, BuildError, Workspace
from perflab.harness.process.run import run, split_words
from perflab.harness.program import kinds
from perflab.harness.program.cases import choose_cases, matching
from perflab.harness.program.command import CASE, CommandRules, Commands
from perflab.harness.program.executable import Executable, Tree
from perflab.harness.program.google_benchmark import GoogleBenchmark
from perflab.harness.program.protocol import Facts, Program
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.variant import Variant

TRAINING_SECONDS_FOR_EACH_GROUP = 0.2
MOST_TRAINING_SECONDS = 3600


def program_of(facts: Facts, variant: Variant, workspace: Workspace, snapshot: Snapshot) -> Program:
    recipe = variant.study.recipe
    executable = _executable(variant, workspace, snapshot)
    kind = recipe.kind or kinds.recognise(snapshot.program, snapshot.libraries)
    if kind in kinds.BENCHMARKS:
        if recipe.prepare or recipe.same_output or recipe.allow_exit:
            raise InputError(
                f"{snapshot.program.name} is a {kind} program, and prepare, same_output and "
                'allow_exit are for a whole process; drop them, or set kind = "process"'
            )
        return kinds.BENCHMARKS[kind](facts, executable)

    name = shlex.quote(str(snapshot.program))
    plain = f'exec -a {name} "$PERFLAB_PROGRAM" {shlex.join(recipe.arguments)}'
    rules = CommandRules(
        variant.study.time_cap,
        allowed_statuses=frozenset(recipe.allow_exit),
        compares_output=recipe.same_output,
    )
    return Commands(facts, recipe.commands or {CASE: plain}, rules, recipe.prepare, executable)


def benchmark_program(text: str) -> Program:
    """For --exe: a path, or a program with its arguments. A script hides its kind."""
    name, *arguments = [text] if Path(text).is_file() else split_words(text)
    path = str(Path(name).resolve()) if Path(name).is_file() else shutil.which(name)
    if path is None:
        raise InputError(f"there is no program {name!r}; build it, or check its path")

    kind = kinds.recognise(Path(path), elf.libraries_of(Path(path))) or GoogleBenchmark.kind
    return kinds.BENCHMARKS[kind](Facts(text), Executable([path], arguments))


def named_cases(variants: Sequence[Variant]) -> tuple[str, ...]:
    """Those of the last variant whose tag names any, or else the study's."""
    study = variants[0].study
    tags = [variant.tag for variant in reversed(variants) if variant.tag != SHIPPED]
    return next(filter(None, (study.experiment(tag).cases for tag in tags)), study.cases)


def usual_cases(study: Study, named: Sequence[str], programs: Sequence[Program]) -> Sequence[str]:
    """Where no cases are named, those that the study's filter picks. None stands for all."""
    if named or study.filter is None:
        return named

    known = dict.fromkeys(case for program in programs for case in program.cases())
    if not (found := matching(list(known), study.filter)) and known:
        raise InputError(
            f"no case matches the filter {study.filter!r}; choose from: {', '.join(known)}"
        )
    return found


def train(variant: Variant, workspace: Workspace, snapshot: Snapshot) -> None:
    """By the recipe's own command, or else on the study's usual cases."""
    study = variant.study
    program = program_of(Facts(variant.name), variant, workspace, snapshot)
    assert program.executable

    if study.recipe.train:
        launches = iter([program.executable.shell(study.recipe.train, 0, {})])
    else:
        cases = choose_cases([program], None, usual_cases(study, study.cases, [program]))
        groups = dict.fromkeys(program.cases()[case] for case in cases)
        launches = (program.launch_for(it, TRAINING_SECONDS_FOR_EACH_GROUP) for it in groups)

    for launch in launches:
        with run(launch, MOST_TRAINING_SECONDS) as finished:
            if finished.status not in (0, *study.recipe.allow_exit):
                raise BuildError(f"its training failed: {finished.describe_failure()}")


def _executable(variant: Variant, workspace: Workspace, snapshot: Snapshot) -> Executable:
    recipe, build = variant.study.recipe, str(workspace.build_folder)
    folder = workspace.root / Path(recipe.folder.replace(f"${BUILD_VARIABLE}", build))
    if not folder.is_dir():
        raise InputError(f"{variant.name} has no folder {recipe.folder!r} to run in")

    return Executable(
        paths=[str(path) for path in snapshot.layouts],
        arguments=recipe.arguments,
        environment={
            BUILD_VARIABLE: build,
            **({"PERFLAB_SIMD": variant.simd} if variant.simd else {}),
        },
        folder=folder,
        tree=Tree(workspace.root, workspace.home, workspace.variables),
    )
