"""Keeps a command's finished cases until it ends, so that a stopped one can resume."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from perflab.common import progress
from perflab.common.files import cache_folder, write_file
from perflab.harness.build.cache import key_of
from perflab.harness.build.environment import PASSING_VARIABLES
from perflab.harness.process.inputs import Inputs, are_unchanged
from perflab.harness.record.machine import this_machine
from perflab.harness.verdict.figures import Case


@dataclass(frozen=True)
class Entry:
    cases: list[Case]
    inputs: Inputs
    """Every file that the programs looked at, their own included."""


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries = _read(path)
        self._has_resumed = False

    def find(self, key: str) -> list[Case] | None:
        entry = self._entries.get(key)
        if entry is None or not are_unchanged(entry.inputs):
            return None

        if not self._has_resumed:
            progress.note("Resuming: finished cases are kept where no program or file has changed.")
            self._has_resumed = True
        return entry.cases

    def add(self, key: str, entry: Entry) -> None:
        if all(path.isprintable() for path in entry.inputs):
            self._entries[key] = entry
            write_file(self._path, msgspec.json.encode(self._entries))


@contextmanager
def resumable(*job: object) -> Iterator[Journal]:
    """The journal of this job in this folder. It is deleted once the job ends without an error."""
    environment = sorted(
        item for item in os.environ.items() if not item[0].startswith(PASSING_VARIABLES)
    )
    path = cache_folder() / f"journal-{key_of(job, Path.cwd(), this_machine(), environment)}.json"
    yield Journal(path)
    path.unlink(missing_ok=True)


def _read(path: Path) -> dict[str, Entry]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Entry])
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, ValueError, RecursionError):
        progress.note(f"The journal {path} is damaged, so the measurements start again.")
        return {}
