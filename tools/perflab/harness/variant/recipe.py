"""How a study's program is built, run and checked. It applies to every revision."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from perflab.common.errors import unknown
from perflab.harness.variant.settings import BUILD_KEYS, Settings, check_quotes, read_build_settings
from perflab.harness.variant.toml_table import Table

BUILD_SYSTEMS = ("cmake", "meson")
KINDS = ("google-benchmark", "catch2", "nanobench", "process")

# A study.toml takes these from perflab.toml, unless it has its own.
INHERITED_KEYS = ("build", "source", "overlay", "linked", *BUILD_KEYS)
KEYS = (
    *INHERITED_KEYS,
    *("target", "other_targets", "program", "kind", "arguments", "commands", "folder"),
    *("check", "train", "prepare", "same_output", "allow_exit"),
)
SHELL_WORDS = ("<", ">", ">>", "2>", "|", "&&", ";")


@dataclass(frozen=True)
class Recipe:
    build: str = "meson"
    """One of BUILD_SYSTEMS, or a command."""

    source: str = "."
    """The folder that is built. This and all other paths start from the project's root."""

    target: tuple[str, ...] = ()
    """Its names, where it has had several. The first that a revision has is built."""

    other_targets: tuple[str, ...] = ()
    program: str = ""
    """What a build command makes."""

    settings: Settings = field(default_factory=dict)
    """What every variant starts from."""

    overlay: tuple[str, ...] = ()
    """Paths that every revision takes from the working tree."""

    linked: tuple[str, ...] = ()
    """Paths that are too large to copy into each tree."""

    kind: str | None = None
    arguments: tuple[str, ...] = ()
    commands: Mapping[str, str] = field(default_factory=dict)
    """The cases of a program that is timed as a whole process."""

    folder: str = "."
    check: str | None = None
    train: str | None = None
    prepare: str | None = None
    same_output: bool = False
    allow_exit: tuple[int, ...] = ()

    @property
    def is_command(self) -> bool:
        return self.build not in BUILD_SYSTEMS


def read_build(table: Table, folder: Path, root: Path, inherited: Recipe) -> Recipe:
    """The part of a recipe that studies can share."""
    build = _command(table, "build") or inherited.build
    return Recipe(
        build=build.lower() if build.lower() in BUILD_SYSTEMS else build,
        source=_relative(table, "source", table.text("source", inherited.source)),
        settings={**inherited.settings, **read_build_settings(table, folder, root)},
        overlay=_existing(table, "overlay", root) or inherited.overlay,
        linked=_existing(table, "linked", root) or inherited.linked,
    )


def read_recipe(table: Table, build: Recipe, usual_target: str) -> Recipe:
    needed, unfit = ("program", "target") if build.is_command else ("target", "program")
    if unfit in table:
        raise table.error(unfit, f"it does not go with build = {build.build!r}; give {needed}")

    commands = table.table("commands")
    recipe = Recipe(
        **{
            key: getattr(build, key) for key in ("build", "source", "settings", "overlay", "linked")
        },
        target=() if build.is_command else _target(table, usual_target),
        other_targets=table.texts("other_targets"),
        program=_relative(table, "program", table.text("program")) if build.is_command else "",
        kind=_kind(table),
        arguments=_arguments(table),
        commands={case: _command(commands, case) or "" for case in commands.all_texts()},
        folder=_relative(table, "folder", table.text("folder", ".")),
        check=_command(table, "check"),
        train=_command(table, "train"),
        prepare=_command(table, "prepare"),
        same_output=table.switch("same_output"),
        allow_exit=table.statuses("allow_exit"),
    )
    if recipe.commands and recipe.arguments:
        raise table.error("arguments", "[commands] has the arguments already; drop one")
    return recipe


def _target(table: Table, usual: str) -> tuple[str, ...]:
    if table.is_list("target") and table.texts("target"):
        return table.texts("target")
    return (table.text("target", usual or None),)


def _command(table: Table, key: str) -> str | None:
    if key in table and not table.text(key).strip():
        raise table.error(key, "it is empty; name a command")
    return table.text(key).strip() if key in table else None


def _kind(table: Table) -> str | None:
    """Some keys are only for a whole process, and so say that it is one."""
    kind = table.choice("kind") if "kind" in table else None
    if kind not in (None, *KINDS):
        raise table.error("kind", str(unknown("kind of program", kind or "", KINDS)))

    for key in ("prepare", "same_output", "allow_exit"):
        if key in table and kind not in (None, "process"):
            raise table.error(key, f"it is for a whole process, not for {kind}")
    if "commands" in table and kind not in (None, "process"):
        raise table.error("commands", f"they are timed as whole processes; drop kind = {kind!r}")
    return "process" if "commands" in table else kind


def _arguments(table: Table) -> tuple[str, ...]:
    if table.is_list("arguments"):
        return table.texts("arguments")

    text = table.text("arguments", "")
    with table.blaming("arguments"):
        check_quotes(text)
    if any(word in SHELL_WORDS for word in text.split()):
        raise table.error("arguments", "no shell reads them; use [commands] to redirect or pipe")
    return tuple(shlex.split(text))


def _relative(table: Table, key: str, path: str) -> str:
    if Path(path).is_absolute() or not path.strip():
        raise table.error(key, "it must start from the project's root, since each variant has one")
    return os.path.normpath(path.strip())


def _existing(table: Table, key: str, root: Path) -> tuple[str, ...]:
    paths = tuple(_relative(table, key, path) for path in table.texts(key))
    for path in paths:
        if path == "." or not (root / path).exists():
            raise table.error(key, f"{path!r} is no file or folder in the project")
    return paths
