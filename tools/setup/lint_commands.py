"""Writes the compile commands that clang-tidy follows, and prints their sources, ended by NULs.

They reach every source that this machine compiles, in as few runs as can be, since most of a run
goes into the libraries' headers.
"""

import json
import re
import shlex
import sys
from collections import defaultdict
from pathlib import Path

Command = dict[str, str]


def is_batch(source: Path) -> bool:
    return re.search(r"-unity\d+$", source.stem) is not None


def is_linted(build: Path, source: Path) -> bool:
    """Of the generated sources, these reach the templates and the experiments' headers."""
    return (
        not source.is_relative_to(build)
        or is_batch(source)
        or source.stem.endswith(("shipped_engine", "mastermind-engines_0"))
    )


def fewest_commands(build: Path) -> dict[Path, Command]:
    """One command for each source, and one for all the batches of a target."""
    commands: dict[Path, Command] = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        source = (build / command["file"]).resolve()
        if is_linted(build, source):
            commands[source] = command

    batches: dict[Path, list[Path]] = defaultdict(list)
    for source in filter(is_batch, commands):
        # A generated source repeats declarations, which would be reported beside their twins.
        if str(build) not in source.read_text():
            batches[source.parent].append(source)

    for *earlier, last in batches.values():
        for source in earlier:
            commands[last]["command"] += f" -include {shlex.quote(str(source))}"
            del commands[source]
    return commands


def main(build: Path, folder: Path) -> None:
    commands = fewest_commands(build.resolve())
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(list(commands.values())))
    for source in commands:
        print(source, end="\0")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
