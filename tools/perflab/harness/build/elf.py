"""What a linked program is made of: its machine code, and the libraries that its build made."""

import hashlib
import os
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from perflab.harness.process.run import output_of

MAGIC = b"\x7fELF"
NOTE, ZEROS, LOADED = 7, 8, 2


def is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def libraries_of(program: Path) -> list[Path]:
    """Under the names that the program asks for."""
    listing = output_of(["ldd", str(program)]) if is_elf(program) else ""
    paths = re.findall(r"^\t(?:\S+ => )?(/.+) \(0x[0-9a-f]+\)$", listing, re.MULTILINE)
    return [Path(os.path.normpath(path)) for path in paths]


def code_digest(files: Iterable[Path], place: str) -> str:
    """Of the code, its data and its imports, but not of `place`, the name of the build's folder."""
    digest = hashlib.sha256()
    for file in files:
        for section in _loaded_sections(file.read_bytes()):
            digest.update(section.replace(os.fsencode(place), b""))
    return digest.hexdigest()[:16]


def _loaded_sections(image: bytes) -> Iterator[bytes]:
    """Without the build's ID, symbols and debug information. Any other kind of file is one."""
    if not image.startswith(MAGIC + b"\2\1"):
        yield image
        return

    table, size, count = struct.unpack_from("<Q10xHH", image, 0x28)
    if not count:
        yield image
    for number in range(count):
        kind, flags, offset, length = struct.unpack_from("<4xIQ8xQQ", image, table + number * size)
        if kind != NOTE and flags & LOADED:
            yield b"%d" % length if kind == ZEROS else image[offset : offset + length]
