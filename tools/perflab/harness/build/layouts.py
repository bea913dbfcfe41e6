"""Links a program again and again, each time with its functions in another order.

Where code lies can change its speed by more than most ideas do. A function's place in an order,
and its offset within a cache line, depend only on its name. So two variants that are linked with
one seed differ in no more than they must, and a change to one function does not move the others
within their lines.
"""

import dataclasses
import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from perflab.harness.build import wrapper
from perflab.harness.process.run import Launch, output_of, run_together

LAYOUTS = 16

# Enough for a first look, in half the time.
FEW_LAYOUTS = 8

# Gives each function a section of its own, which is what a linker can move.
COMPILER_FLAG = "-ffunction-sections"

CACHE_LINE = 64
FUNCTION_ALIGNMENT = 16
FUNCTION = re.compile(r"^([\w.$]+) [tTW] ", re.MULTILINE)

Ordering = Callable[[Sequence[str], int, Path], list[str]]
"""Gives the linker's flags for these functions and this seed, and may write the file."""


@dataclass(frozen=True)
class Link:
    """How a build has linked a program or a shared library."""

    compiler: Sequence[str]
    words: Sequence[str]
    folder: Path
    output: Path

    def launch(self, path: Path, scratch: Path, *flags: str, first: Sequence[str] = ()) -> Launch:
        arguments = wrapper.without({"-o"}, wrapper.arguments_in(list(self.words)))
        words = [each for each in wrapper.words_of(arguments) if "--dependency-file" not in each]
        listed = wrapper.in_file_if_long(words, f"{scratch}/{path.name}.rsp")
        return Launch(
            [*self.compiler, *first, *listed, *flags, "-o", str(path)], folder=self.folder
        )


def link_layouts(
    link: Link, paths: Sequence[Path], libraries: Sequence[Path] = (), kept: int = 0
) -> bool:
    """One for each path, whose place is its seed. `libraries` has the folder of each one's own.

    The first `kept` exist already. Gives False if the linker cannot be told an order.
    """
    functions = _functions_in(link.output)
    with tempfile.TemporaryDirectory(prefix="perflab-") as folder:
        scratch = Path(folder)
        link = _after_lto(link, functions, scratch)

        def launch(ordering: Ordering, seed: int) -> Launch:
            flags = ordering(functions, seed, scratch / str(seed))
            search = ["-Xlinker", "-rpath", "-Xlinker", str(libraries[seed])] if libraries else []
            return link.launch(paths[seed], scratch, *flags, first=search)

        return bool(functions) and any(
            all_succeed([launch(ordering, seed) for seed in range(kept, len(paths))])
            for ordering in (_by_script, _by_list, _by_shuffling)
        )


def _functions_in(program: Path) -> list[str]:
    return sorted(FUNCTION.findall(output_of(["nm", "--portability", str(program)])))


def _after_lto(link: Link, functions: list[str], scratch: Path) -> Link:
    """Under LTO, each link would optimise the whole program again. This links what one has made."""
    arguments = wrapper.arguments_in(list(link.words))
    inputs = [each for each in arguments if wrapper.is_input(each)]
    uses_lto = any(word.startswith("-flto") for word in link.words) and "-fno-lto" not in link.words
    if not uses_lto or any("--whole-archive" in word for word in link.words):
        return link

    keeping = (
        ["-save-temps", "-dumpdir", f"{scratch}/"],
        [f"-Wl,-plugin-opt=obj-path={scratch}/lto.o"],
    )
    all_succeed(
        [link.launch(scratch / "whole", scratch, *keeping["-Qunused-arguments" in link.words])]
    )
    made = [[str(path)] for path in sorted([*scratch.glob("*.ltrans.o"), *scratch.glob("lto.o*")])]

    place = arguments.index(inputs[0])
    rest = [
        each for each in arguments[place:] if not (each in inputs and _is_ir(link.folder / each[0]))
    ]
    words = wrapper.words_of([*arguments[:place], *made, *rest, ["-fno-lto"]])
    native = dataclasses.replace(link, words=words)

    has_linked = bool(made) and all_succeed([native.launch(scratch / "native", scratch)])
    return native if has_linked and _functions_in(scratch / "native") == functions else link


def _is_ir(path: Path) -> bool:
    """Whether it is an object with the compiler's own form of the code."""
    image = path.read_bytes() if path.suffix not in (".a", ".so") and path.is_file() else b""
    return image.startswith(b"BC\xc0\xde") or (
        image.startswith(b"\x7fELF") and b".gnu.lto_" in image
    )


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


def all_succeed(launches: Sequence[Launch]) -> bool:
    cores = len(os.sched_getaffinity(0))
    for first in range(0, len(launches), cores):
        with run_together(launches[first : first + cores]) as finished:
            if any(each.status != 0 for each in finished):
                return False
    return True
