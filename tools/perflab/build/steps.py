"""The steps that the wrapper has recorded, and which of their outputs can no longer be trusted."""

import functools
import json
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from perflab.build import wrapper

# The flags that shape the code. Paths and warnings are left out.
CODE_FLAG = re.compile(
    r"-(O|m(?!llvm)|std=|D(?!_FILE_OFFSET)|f(?!diagnostics|color|function-sections|profile-corr))[^/]*"
)


@dataclass(frozen=True)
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


def files_read(steps: Iterable[Step]) -> dict[str, str]:
    return {path: state for step in steps for path, state in step.inputs.items()}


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
