"""Keeps a command's finished measurements until it ends, so that a stopped one can resume."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from perflab import progress
from perflab.files import cache_folder, write_file
from perflab.measure.machine import this_machine
from perflab.measure.programs import Reading
from perflab.measure.records import Case


@dataclass
class Entries:
    probes: dict[str, Reading | None] = field(default_factory=dict)
    cases: dict[str, Case] = field(default_factory=dict)


@dataclass
class Journal:
    """Without a path, it keeps its entries in memory only."""

    path: Path | None = None
    entries: Entries = field(default_factory=Entries)

    def save(self) -> None:
        if self.path:
            write_file(self.path, msgspec.json.encode(self.entries))


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:24]


@contextmanager
def resumable(*job: object) -> Iterator[Journal]:
    """The journal of this job in this folder. It is deleted once the job ends without an error."""
    name = key_of(job, Path.cwd(), this_machine(), os.environ.get("PERFLAB_SIMD"))
    path = cache_folder() / f"journal-{name}.json"

    journal = Journal(path)
    if path.exists():
        try:
            journal.entries = msgspec.json.decode(path.read_bytes(), type=Entries)
            progress.note("Resuming: finished measurements of unchanged programs are kept.")
        except (msgspec.DecodeError, ValueError, RecursionError):
            progress.note(f"The journal {path} is damaged, so the measurements start again.")

    yield journal
    path.unlink(missing_ok=True)
