"""Finds a project's build system and its benchmark, by configuring a copy of it."""

import dataclasses
import re
from collections.abc import Iterator
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.harness.build.systems import Target
from perflab.harness.build.workspace import BuildError, Workspace
from perflab.harness.pipeline.builds import prepare
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.recipe import Recipe
from perflab.harness.variant.settings import setting
from perflab.harness.variant.variant import make_variant

DEFINITIONS = {"cmake": "CMakeLists.txt", "meson": "meson.build"}
SWITCHED_ON = {"cmake": "ON", "meson": "true"}

BENCHMARK_SOURCE = re.compile(rb"benchmark/benchmark\.h|nanobench\.h|\bBENCHMARK(_\w+)?\s*\(")
BENCHMARK_NAME = re.compile(r"bench|perf(?!ect)", re.IGNORECASE)
OTHERS_CODE = re.compile(r"third.?party|3rd.?party|extern(al)?s?|vendor|_?deps|subprojects", re.I)

# Google Benchmark's own options start like this.
LIBRARY_OPTION = "BENCHMARK_"


def complete(study: Study, systems: list[str]) -> Recipe:
    """The study's recipe with its build and its target, and the options that bring that in."""
    [name] = study.recipe.target
    problems: list[str] = []
    programs: dict[str, Recipe] = {}
    for system in systems:
        progress.note(f"Configuring a copy with {system}...")
        try:
            for recipe, targets in _attempts(
                study, dataclasses.replace(study.recipe, build=system)
            ):
                if found := _wanted(targets, name):
                    return dataclasses.replace(recipe, target=(_only(found),))
                programs = {target.name: recipe for target in targets} | programs
        except BuildError as error:
            problems.append(f"{system} fails: {error}; --option NAME=VALUE sets its options")

    if problems:
        raise InputError(problems[0])
    if len(programs) == 1 and not name:
        [(name, recipe)] = programs.items()
        return dataclasses.replace(recipe, target=(name,))

    lack = f"no target {name!r}" if name else "no benchmark"
    fix = f"give --target, from: {', '.join(programs)}" if programs else "it makes no program"
    raise InputError(f"the build has {lack}; {fix}")


def _attempts(study: Study, recipe: Recipe) -> Iterator[tuple[Recipe, list[Target]]]:
    """As it is, and then with any options for benchmarks switched on."""
    workspace = _configured(study, recipe)
    yield recipe, _own_targets(workspace)

    settings = dict(recipe.settings)
    for name in filter(BENCHMARK_NAME.search, workspace.system.switches()):
        if not name.startswith(LIBRARY_OPTION) and ":" not in name:
            settings = setting("option", f"{name}={SWITCHED_ON[recipe.build]}") | settings

    if settings != recipe.settings:
        recipe = dataclasses.replace(recipe, settings=settings)
        yield recipe, _own_targets(_configured(study, recipe))


def _configured(study: Study, recipe: Recipe) -> Workspace:
    variant = make_variant(dataclasses.replace(study, recipe=recipe), SHIPPED, {})
    [prepared] = prepare([variant])
    prepared.workspace.configure(variant.options)
    return prepared.workspace


def _own_targets(workspace: Workspace) -> list[Target]:
    def is_own(path: Path) -> bool:
        parts = path.parts[len(workspace.root.parts) :]
        return path.is_relative_to(workspace.root) and not any(map(OTHERS_CODE.fullmatch, parts))

    return [
        dataclasses.replace(target, sources=own)
        for target in workspace.system.targets()
        if (own := list(filter(is_own, target.sources)))
    ]


def _wanted(targets: list[Target], name: str) -> list[str]:
    """Those that use a library for benchmarks, or else those that are named like one."""
    if name:
        return [name] if any(each.is_named(name) for each in targets) else []

    def is_benchmark(path: Path) -> bool:
        return path.is_file() and BENCHMARK_SOURCE.search(path.read_bytes()) is not None

    found = [target.name for target in targets if any(map(is_benchmark, target.sources))]
    return found or [target.name for target in targets if BENCHMARK_NAME.search(target.name)]


def _only(names: list[str]) -> str:
    if len(names) > 1:
        raise InputError(f"there are several benchmarks; give --target, from: {', '.join(names)}")
    return names[0]
