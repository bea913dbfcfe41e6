"""`perflab init`: writes a project's perflab.toml, and nothing else."""

import os
import shlex
from argparse import Namespace
from pathlib import Path
from typing import Any

from perflab.common.errors import InputError
from perflab.common.files import require_writable
from perflab.common.outcome import Outcome
from perflab.harness.pipeline import discovery
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.process.run import require_bash_syntax, split_words
from perflab.harness.report import terminal
from perflab.harness.variant import scaffold
from perflab.harness.variant.project import FILE_NAME, own_study_in, usual_name
from perflab.harness.variant.settings import values_of
from perflab.harness.variant.toml_table import Table

ADVICE = """
Next, compare two commits, your edits, or two ways to build:
  perflab compare HEAD~1 HEAD
  perflab try
  perflab compare shipped shipped,lto=on"""


def run(options: Namespace) -> Outcome:
    root = Path.cwd()
    if os.path.lexists(root / FILE_NAME):
        raise InputError(f"{FILE_NAME} exists already; edit it, or delete it first")
    require_writable(root / FILE_NAME)

    keys: dict[str, Any] = {"name": usual_name(root)}
    is_command = options.build is not None and options.build.lower() not in discovery.DEFINITIONS
    keys |= _of_command(options) if is_command else _of_build_system(root, keys["name"], options)
    keys = {key: value for key, value in keys.items() if value}

    # What cannot be read back is not written.
    own_study_in(root, Table(keys, Path(FILE_NAME)))
    text = scaffold.toml_of(keys)
    scaffold.create(root, {FILE_NAME: text})

    def show() -> None:
        terminal.say(f"Wrote {FILE_NAME}:\n")
        terminal.say(text.rstrip(), "bold")
        terminal.say(ADVICE)

    return Outcome({"file": str(root / FILE_NAME), **keys}, show)


def _of_command(options: Namespace) -> dict[str, Any]:
    if not options.program or options.target:
        raise InputError("with a --build command, give --program PATH and no --target")
    require_bash_syntax(options.build)

    is_path = Path(options.program).exists()
    path, *arguments = [options.program] if is_path else split_words(options.program)
    return {
        "build": options.build,
        "source": options.source,
        "option": options.option,
        "program": os.path.relpath(path),
        "arguments": options.arguments or shlex.join(arguments),
    }


def _of_build_system(root: Path, name: str, options: Namespace) -> dict[str, Any]:
    if options.program:
        raise InputError("--program goes with --build COMMAND; for CMake or Meson, give --target")

    source = options.source or "."
    systems = [
        system
        for system, file in discovery.DEFINITIONS.items()
        if (root / source / file).is_file() and (options.build or system).lower() == system
    ]
    if not systems:
        raise InputError(
            f"there is no {' or '.join(discovery.DEFINITIONS.values())} here; say how to build, "
            "as in: perflab init --build 'make bench' --program bench"
        )

    given = {"name": name, "build": systems[0], "source": source, "option": options.option}
    study = own_study_in(root, Table(given | {"target": options.target or ""}, Path(FILE_NAME)))
    with machine_to_ourselves():
        recipe = discovery.complete(study, systems)

    return {
        "build": recipe.build,
        "source": options.source,
        "option": values_of(recipe.settings, "option"),
        "target": recipe.target[0],
        "arguments": options.arguments,
    }
