"""The steps that the wrapper has recorded, and which of their outputs can no longer be trusted."""

import functools
import itertools
import json
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from perflab.common.files import write_file
from perflab.harness.build import wrapper
from perflab.harness.process.run import output_of

# The flags that shape the code. Paths and warnings are left out.
CODE_FLAG = re.compile(
    r"-(O|m(?!llvm)|std=|D(?!_FILE_OFFSET)|f(?!diagnostics|color|function-sections|profile-corr))[^/]*"
)
COMPILERS_MARK = re.compile(rb"GCC: \(|clang version")


@dataclass(frozen=True, eq=False)
class Step:
    record: Path
    output: str
    folder: str
    compiler: list[str]
    words: list[str]
    is_link: bool
    inputs: dict[str, str]
    """The state of each file that it has read."""

    state: str = ""
    """Of its output, when it ended."""

    has_profile: bool = False

    def operands(self) -> list[str]:
        """The files that its command names."""
        arguments = filter(wrapper.is_input, wrapper.arguments_in(self.words))
        return [os.path.normpath(Path(self.folder, each[0])) for each in arguments]

    def code_flags(self) -> list[str]:
        """Of several levels of optimisation, only the last counts."""
        words = [re.sub(r"^(-fprofile-use)=.*", r"\1", word) for word in self.words]
        flags = [word for word in words if CODE_FLAG.fullmatch(word)]
        overruled = [flag for flag in flags if flag.startswith("-O")][:-1]
        for flag in overruled:
            flags.remove(flag)
        return list(dict.fromkeys(flags))

    def undo(self) -> bool:
        """Deletes its output. Gives False if the build has moved that out of sight."""
        was_there = os.path.lexists(self.output)
        Path(self.output).unlink(missing_ok=True)
        self.record.unlink()
        return was_there or not self.state


def recorded_steps(home: Path) -> list[Step]:
    return [Step(path, **json.loads(path.read_text())) for path in home.glob("steps/*.json")]


def without_transients(steps: list[Step], home: Path) -> list[Step]:
    """After a build that has succeeded. What it has deleted itself, such as the source of a probe
    for a feature, is no sign of a change, and neither is a probe that has failed."""
    paths = (path for path in files_read(steps) if path.startswith(str(home)))
    deleted = set(itertools.filterfalse(os.path.exists, paths))
    kept = []

    for step in steps:
        if not step.state:
            step.undo()
        elif deleted.isdisjoint(step.inputs):
            kept.append(step)
        else:
            inputs = {path: state for path, state in step.inputs.items() if path not in deleted}
            fields = json.loads(step.record.read_text()) | {"inputs": inputs}
            write_file(step.record, json.dumps(fields))
            kept.append(Step(step.record, **fields))

    return kept


def files_read(steps: Iterable[Step]) -> dict[str, str]:
    return {path: state for step in steps for path, state in step.inputs.items()}


def archives_read(steps: Iterable[Step], home: Path) -> dict[str, set[str]]:
    """Those in the workspace, each with the names of its members."""
    paths = {os.path.normpath(path) for step in steps if step.is_link for path in step.inputs}
    return {
        path: {Path(member).name for member in output_of(["ar", "t", path]).splitlines()}
        for path in paths
        if path.startswith(str(home)) and path.endswith(".a")
    }


def undo_with_dependents(stale: list[Step], steps: list[Step], home: Path) -> list[str] | None:
    """A build may take a library as done because it exists, so those go with their objects.

    Gives the libraries and programs that have gone, or None if an output was out of reach.
    """
    objects = {Path(step.output).name for step in stale if not step.is_link}
    archives = archives_read(steps, home) if objects else {}
    gone = [path for path, members in archives.items() if members & objects]
    for path in gone:
        Path(path).unlink()

    are_undone = True
    while stale:
        for step in stale:
            are_undone &= step.undo()
        gone += [step.output for step in stale if step.is_link]
        steps = [step for step in steps if step not in stale]
        stale = [
            step for step in steps if step.is_link and not all(map(os.path.exists, step.inputs))
        ]
    return gone if are_undone else None


def unrecorded_objects(steps: list[Step], home: Path) -> list[str]:
    """Those that a compiler has made without the wrapper, and that a recorded link has read."""
    inodes = {step.state.partition(" ")[0] for step in steps}
    names = {Path(step.output).name for step in steps}
    operands = {path for step in steps if step.is_link for path in step.operands()}

    found = [path for path in operands if path.endswith(".o") and Path(path).name not in names]
    found = [path for path in found if wrapper.state_of(path).partition(" ")[0] not in inodes]
    found += [path for path, members in archives_read(steps, home).items() if not members & names]
    return [
        path
        for path in sorted(found)
        if path.startswith(str(home)) and Path(path).is_file()
        if COMPILERS_MARK.search(Path(path).read_bytes())
        and b"rustc" not in Path(path).read_bytes()
    ]


def outdated(steps: list[Step], changed: Collection[Path], home: Path) -> list[Step]:
    """Those that read a file which has changed, or one that names such a file.

    A compiler lists only the files that it has found and included. The names tell of a header that
    has newly appeared, and of the data behind an assembler's .incbin.
    """
    state_of = functools.cache(wrapper.state_of)
    found = [
        step for step in steps if any(state_of(path) != old for path, old in step.inputs.items())
    ]

    others = [step for step in steps if not step.is_link and step not in found]
    own = {os.path.normpath(path) for path in files_read(steps) if path.startswith(str(home))}
    if names := {os.fsencode(path.name) for path in changed if str(path) not in own}:
        naming = {path for path in files_read(others) if _names_any(path, names, home)}
        found += [step for step in others if not naming.isdisjoint(step.inputs)]
    return found


def _names_any(path: str, names: set[bytes], home: Path) -> bool:
    """As the last part of a path in quotes or in angle brackets."""
    if not path.startswith(str(home)) or not Path(path).is_file():
        return False
    return not names.isdisjoint(
        re.findall(rb'[<"/]([^<>"/\\\n]+)(?=\\?[>"])', Path(path).read_bytes())
    )
