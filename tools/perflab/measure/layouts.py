"""Links a program again and again, each time with its functions in another order.

Where code lies can change its speed by more than most ideas do. A function's place in an order,
and its offset within a cache line, depend only on its name. So two variants that are linked with
one seed differ in no more than they must, and a change to one function does not move the others
within their lines.
"""

import hashlib
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from perflab import progress
from perflab.process.run import Launch, run, run_together

LAYOUTS = 16

# Gives each function a section of its own, which is what a linker can move.
COMPILER_FLAG = "-ffunction-sections"

CACHE_LINE = 64
FUNCTION_ALIGNMENT = 16
FUNCTION = re.compile(r"^([\w.$]+) [tTW] ", re.MULTILINE)

Ordering = Callable[[Sequence[str], int, Path], list[str]]
"""Gives the linker's flags for these functions and this seed, and may write the file."""


@dataclass(frozen=True)
class Link:
    """How Ninja has linked a program."""

    folder: Path
    program: Path

    def command(self) -> str:
        target = str(self.program.relative_to(self.folder))
        return _output_of(["ninja", "-C", str(self.folder), "-t", "commands", "-s", target]).strip()


def link_layouts(link: Link, folder: Path, seeds: Sequence[int] = range(LAYOUTS)) -> list[Path]:
    """Gives only a copy of the program if its linker cannot be told an order."""
    command = link.command()
    functions = FUNCTION.findall(_output_of(["nm", "--portability", str(link.program)]))
    paths = [folder / f"{link.program.name}-{seed}" for seed in seeds]

    with tempfile.TemporaryDirectory(prefix="perflab-") as scratch:

        def launch(ordering: Ordering, seed: int, path: Path) -> Launch:
            flags = ordering(functions, seed, Path(scratch, str(seed)))
            script = f"{command} {shlex.join([*flags, '-o', str(path)])}"
            return Launch([], folder=link.folder, script=script)

        for ordering in (_by_script, _by_list, _by_shuffling) if functions else ():
            if _all_succeed([launch(ordering, *each) for each in zip(seeds, paths, strict=True)]):
                return paths

    progress.note(f"The linker cannot reorder {link.program.name}, so its code has one layout.")
    return [Path(shutil.copy2(link.program, paths[0]))]


def _by_script(functions: Sequence[str], seed: int, file: Path) -> list[str]:
    """For GNU ld and lld."""
    lines = []
    for name in _shuffled(functions, seed):
        offset = _draw(name, seed) % CACHE_LINE // FUNCTION_ALIGNMENT * FUNCTION_ALIGNMENT
        padding = CACHE_LINE - offset
        lines.append(f". = ALIGN(. + {padding}, {CACHE_LINE}) - {padding}; *(.text.{name})\n")

    section = f".text.shuffled : ALIGN({CACHE_LINE}) {{\n{''.join(lines)}}}"
    file.write_text(f"SECTIONS {{ {section} }} INSERT BEFORE .text;\n")
    return ["-T", str(file)]


def _by_list(functions: Sequence[str], seed: int, file: Path) -> list[str]:
    """For gold."""
    file.write_text("".join(f".text.{name}\n" for name in _shuffled(functions, seed)))
    return ["-Xlinker", f"--section-ordering-file={file}"]


def _by_shuffling(functions: Sequence[str], seed: int, file: Path) -> list[str]:
    """For mold."""
    return [f"-Wl,--shuffle-sections={seed + 1}"]


def _shuffled(functions: Sequence[str], seed: int) -> list[str]:
    return sorted(set(functions), key=lambda name: _draw(name, seed))


def _draw(name: str, seed: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()[:8])


def _all_succeed(launches: Sequence[Launch]) -> bool:
    cores = len(os.sched_getaffinity(0))
    for first in range(0, len(launches), cores):
        with run_together(launches[first : first + cores]) as finished:
            if any(each.status != 0 for each in finished):
                return False
    return True


def _output_of(words: list[str]) -> str:
    with run(Launch(words)) as finished:
        return os.fsdecode(finished.output.read_bytes()) if finished.status == 0 else ""
