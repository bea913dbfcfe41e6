"""From variants to programs: each gets its tree, its build, and then its kind of program."""

import dataclasses
import functools
import re
import shlex
import shutil
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.harness.build import cache, environment
from perflab.harness.build.cache import key_of
from perflab.harness.build.layouts import LAYOUTS
from perflab.harness.build.toolchain import Toolchain
from perflab.harness.build.workspace import BuildError, Order, Workspace
from perflab.harness.build.wrapper import state_of
from perflab.harness.pipeline.programs import program_of, train
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.program.protocol import Facts, Failure, Program, ProgramError
from perflab.harness.record.fingerprint import fingerprint, marks_of
from perflab.harness.record.machine import instruction_sets
from perflab.harness.tree import contents, git
from perflab.harness.tree.contents import Contents, Link
from perflab.harness.tree.neighbours import add_neighbours
from perflab.harness.tree.patches import apply_patch
from perflab.harness.variant.earlier import bound_settings_in
from perflab.harness.variant.model import SHIPPED
from perflab.harness.variant.settings import kind_of
from perflab.harness.variant.variant import Variant


@dataclass(frozen=True)
class Prepared:
    """A variant whose tree is in place."""

    variant: Variant
    workspace: Workspace
    commit: str
    copied_at_ns: int


def require_measurable(variant: Variant) -> None:
    """Raises InputError if this machine or this clone lacks something that the variant needs."""
    variant.require_buildable()
    if variant.rev:
        git.commit_of(variant.study.root, variant.rev)

    # PERFLAB_SIMD is only a cap, so another set would be measured under this one's name.
    if variant.simd and variant.simd not in instruction_sets():
        available = ", ".join(instruction_sets())
        raise InputError(f"this processor has no {variant.simd}; choose from: {available}")


def build_all(
    variants: Sequence[Variant],
    layouts: int = LAYOUTS,
    *,
    debug: bool = False,
    first_layout: int = 0,
) -> tuple[list[Program], list[Failure]]:
    """The programs that build, or none if the first does not. Bad input is refused before any.

    They last while the caller has the machine to itself. Debug information changes no code.
    """
    programs: list[Program] = []
    failures: list[Failure] = []
    with machine_to_ourselves():
        for each in prepare(variants, debug=debug):
            try:
                programs.append(_build(each, layouts, first_layout))
            except ProgramError as error:
                failures.append(error.failure)
                if not programs:
                    break
    return programs, failures


def prepare(variants: Sequence[Variant], *, debug: bool = False) -> list[Prepared]:
    """All trees are copied before any is built, so an edit during a build reaches no side."""
    for variant in variants:
        require_measurable(variant)

    commits = [git.commit_of(each.study.root, each.rev) if each.rev else "" for each in variants]
    tools = [_toolchain(each, debug) for each in variants]
    needs = [
        (_kind_of_build(each, toolchain), _name_of_tree(each, commit))
        for each, toolchain, commit in zip(variants, tools, commits, strict=True)
    ]
    homes, started_ns = cache.claim(needs), time.time_ns()

    workspaces: dict[cache.Need, Workspace] = {}
    for variant, toolchain, commit, need in zip(variants, tools, commits, needs, strict=True):
        if need not in workspaces:
            progress.status(f"Copying the tree of {variant.name}")
            workspaces[need] = _updated(homes[need], variant, toolchain, commit)

    return [
        Prepared(each, workspaces[need], commit, started_ns)
        for each, need, commit in zip(variants, needs, commits, strict=True)
    ]


def _toolchain(variant: Variant, debug: bool) -> Toolchain:
    usual = variant.study.recipe.settings.get("flags", "")
    flags = (*shlex.split(usual), *shlex.split(variant.flags))
    cxx = variant.compiler if variant.cxx else ()
    return Toolchain(cxx, flags, variant.macros, variant.lto, debug)


def _kind_of_build(variant: Variant, toolchain: Toolchain) -> str:
    """A binding's slots change only the program's own file, so they can share a build."""
    study, recipe = variant.study, variant.study.recipe
    tool = "" if recipe.is_command else shutil.which(recipe.build) or ""
    profile = variant.uses_pgo and (study.name, variant.bound_settings, variant.simd)
    return key_of(
        (study.root, recipe.build, recipe.source, recipe.overlay, recipe.linked),
        (tool, state_of(tool), toolchain.identity, environment.standard_variables()),
        (variant.options, profile),
    )[:12]


def _name_of_tree(variant: Variant, commit: str) -> str:
    return key_of(commit, variant.patches) if commit or variant.patches else cache.WORKING_TREE


def _updated(home: Path, variant: Variant, toolchain: Toolchain, commit: str) -> Workspace:
    root, recipe = variant.study.root, variant.study.recipe
    tree = _contents(variant, commit)
    tree.announce_gaps()

    workspace = Workspace(home, root, tree.top, recipe, toolchain)
    with tempfile.TemporaryDirectory(prefix="perflab-") as scratch:
        for patch in variant.patches:
            try:
                apply_patch(tree, patch, str(root.resolve().relative_to(tree.top)), Path(scratch))
            except InputError as error:
                raise InputError(f"{variant.name}: {error}") from error
        workspace.update(tree)
    return workspace


def _contents(variant: Variant, commit: str) -> Contents:
    root, recipe = variant.study.root.resolve(), variant.study.recipe
    today = contents.working_tree(root)
    tree = contents.revision(root, commit) if commit else today

    for path in recipe.overlay if commit else ():
        name = tree.name_of(root / path)
        own = {each: it for each, it in today.files.items() if contents.is_within(each, name)}
        tree.replace(name, own)

    variables = (text for _, text in environment.standard_variables())
    settings = (text for key, text in variant.build.items() if kind_of(key) != "patch")
    add_neighbours(tree, today, root, [repr(recipe), *settings, *variables])
    for path in recipe.linked:
        name = tree.name_of(root / path)
        tree.replace(name, {name: Link(root / path)})
    return tree


def _build(prepared: Prepared, layouts: int, first_layout: int) -> Program:
    variant, workspace = prepared.variant, prepared.workspace
    study, recipe = variant.study, variant.study.recipe

    order = Order(variant.name, recipe, _options(variant, workspace), layouts)
    if variant.uses_pgo:
        training = (recipe, study.cases, study.filter)
        trainer = functools.partial(train, variant, workspace)
        order = dataclasses.replace(order, train=trainer, training=training)

    try:
        snapshot = workspace.build(order)
    except (BuildError, InputError) as error:
        detail = f"it does not build: {error}"
        raise ProgramError(Failure("build", variant.name, None, detail)) from error

    if snapshot.compiler and not re.search(r"(^| )-O(?!0)", snapshot.flags):
        progress.note(f"{variant.name} is compiled without optimisation; is that meant?")

    snapshot = dataclasses.replace(
        snapshot, layouts=snapshot.layouts[first_layout:layouts] or snapshot.layouts
    )
    sources = marks_of(workspace.files_read_by(order, trusts_generated=study.binding is not None))
    facts = Facts(
        name=variant.name,
        layouts=len(snapshot.layouts),
        compiler=snapshot.compiler,
        flags=snapshot.flags,
        revision=prepared.commit[:12],
        fingerprint=fingerprint(variant, sources, prepared.copied_at_ns),
        sources=sources,
        code=snapshot.code + (variant.simd or ""),
    )
    return program_of(facts, variant, workspace, snapshot)


def _options(variant: Variant, workspace: Workspace) -> dict[str, str]:
    if variant.study.binding is None:
        return variant.options

    is_other_tree = variant.rev or variant.patches
    slots = bound_settings_in(workspace.root, variant) if is_other_tree else variant.bound_settings
    chosen = [f"{variant.study.name}/{SHIPPED}", *(f"{name}={it}" for name, it in slots.items())]
    return {**variant.options, "experiment": ",".join(chosen)}
