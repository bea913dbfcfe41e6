"""Reads a program with binutils: its functions, their instructions, and their source lines."""

import functools
import re
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError, PerflabError


@dataclass(frozen=True)
class Location:
    function: str
    file: str
    line: int


@dataclass(frozen=True)
class Symbol:
    name: str
    start: int
    size: int

    def holds(self, address: int) -> bool:
        return self.start <= address < self.start + self.size


@dataclass(frozen=True)
class Binary:
    path: Path

    def address_of(self, file_offset: int) -> int:
        """perf reports offsets in the file, and debug information uses addresses."""
        for offset, address, size in self._segments:
            if offset <= file_offset < offset + size:
                return file_offset - offset + address
        return file_offset

    def locations(self, addresses: Iterable[int]) -> dict[int, list[Location]]:
        """The real function at each address, then the functions inlined into it, inwards."""
        # On the first look-up of a local inlined function, addr2line names its host instead.
        queries = "".join(f"{address:#x}\n" * 2 for address in addresses)
        output = self._run("addr2line", "-aifC", "-e", str(self.path), text=queries)

        found = {}
        for block in re.split(r"^(?=0x[0-9a-f]+$)", output, flags=re.MULTILINE)[1:]:
            address, *lines = block.splitlines()
            pairs = zip(lines[::2], lines[1::2], strict=True)
            found[int(address, 16)] = [_location(*pair) for pair in pairs][::-1]
        return found

    def symbols(self) -> list[Symbol]:
        listing = self._run("nm", "--demangle", "--print-size", "--defined-only", str(self.path))
        rows = re.findall(r"^([0-9a-f]+) ([0-9a-f]+) [tTwW] (.+)$", listing, re.MULTILINE)
        return [Symbol(name, int(start, 16), int(size, 16)) for start, size, name in rows]

    def instructions(self, symbol: Symbol) -> dict[int, str]:
        limits = (f"--start-address={symbol.start}", f"--stop-address={symbol.start + symbol.size}")
        listing = self._run("objdump", "-dC", "--no-show-raw-insn", *limits, str(self.path))
        rows = re.findall(r"^ *([0-9a-f]+):\t(.+)$", listing, re.MULTILINE)
        return {int(address, 16): " ".join(text.split()) for address, text in rows}

    @functools.cached_property
    def _segments(self) -> list[tuple[int, int, int]]:
        listing = self._run("readelf", "--program-headers", "--wide", str(self.path))
        rows = re.findall(r"^ *LOAD +(0x\w+) +(0x\w+) +0x\w+ +(0x\w+)", listing, re.MULTILINE)
        return [
            (int(offset, 16), int(address, 16), int(size, 16)) for offset, address, size in rows
        ]

    def _run(self, tool: str, *arguments: str, text: str = "") -> str:
        # A conda toolchain has its own, newer binutils, under the target's name.
        prefixed = (f"{cpu}-conda-linux-gnu-{tool}" for cpu in ("x86_64", "aarch64"))
        program = next(filter(None, map(shutil.which, (*prefixed, tool))), None)
        if program is None:
            raise InputError(f"{tool} is not on PATH; install binutils")

        done = subprocess.run(
            [program, *arguments], input=text, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            raise PerflabError(f"{tool} cannot read {self.path}: {done.stderr.strip()[-200:]}")
        return done.stdout


def _location(function: str, place: str) -> Location:
    file, _, line = re.sub(r" \(discriminator \d+\)$", "", place).rpartition(":")
    return Location(function, file, int(line) if line.isdigit() else 0)
