"""A file of all findings so far, from which a proof resumes. docs/formats.md has the format."""

import fcntl
import os
import time
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from perflab.common.errors import InputError, as_value_errors
from perflab.common.files import decode_text, write_file
from perflab.mastermind.cluster.messages import Finding, Goal

FORMAT = "mastermind-journal"
VERSION = 1

SECONDS_BETWEEN_SYNCS = 5.0

_decode_finding = msgspec.json.Decoder(Finding).decode


class Journal:
    """Lines are only ever added, so a kill can damage no more than the last one."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path = path
        self._file = file
        self._whole_bytes = 0
        self._unwritten = b""
        self._synced_at = time.monotonic()
        self.resumed_findings = 0

    def replay(self, goal: Goal, take: Callable[[Finding], None]) -> None:
        """Raises ValueError, and leaves the file alone, if it is damaged or is another proof's."""
        header = self._file.readline(4096)
        self._check_header(header, goal)
        self._whole_bytes = len(header)

        for number, line in enumerate(self._file, 2):
            if not line.endswith(b"\n"):
                break

            try:
                if line.strip():
                    take(_decode_finding(_checked(line)))
                    self.resumed_findings += 1
            except (ValueError, KeyError, msgspec.DecodeError) as error:
                raise ValueError(
                    f"the journal {self._path} is damaged at line {number}; "
                    "delete that line and all after it, or the file"
                ) from error
            self._whole_bytes += len(line)

    def add(self, findings: Sequence[Finding]) -> None:
        """A failed write gives a warning, and is tried again with the next."""
        was_failing = bool(self._unwritten)
        for finding in findings:
            text = msgspec.json.encode(finding)
            self._unwritten += b"%08x %s\n" % (zlib.crc32(text), text)

        try:
            self._write()
        except OSError as error:
            if not was_failing:
                message = f"cannot write {self._path}: {error.strerror}; the search goes on"
                warnings.warn(message, RuntimeWarning, stacklevel=2)

    def _write(self) -> None:
        descriptor = self._file.fileno()
        os.ftruncate(descriptor, self._whole_bytes)

        written = 0
        while written < len(self._unwritten):
            written += os.pwrite(descriptor, self._unwritten[written:], self._whole_bytes + written)
        self._whole_bytes += written
        self._unwritten = b""

        if time.monotonic() - self._synced_at >= SECONDS_BETWEEN_SYNCS:
            os.fsync(descriptor)
            self._synced_at = time.monotonic()

    def _check_header(self, line: bytes, goal: Goal) -> None:
        try:
            header = msgspec.json.decode(decode_text(line, self._path), type=dict)
        except (msgspec.DecodeError, InputError, RecursionError):
            header = {}

        if header.get("format") != FORMAT or not line.endswith(b"\n"):
            raise ValueError(f"{self._path} is not a {FORMAT} file; name another journal")
        if header.get("version") != VERSION:
            raise ValueError(
                f"{self._path} is {FORMAT} version {header.get('version')}, and this perflab "
                f"reads version {VERSION}; update perflab"
            )
        if header.get("goal") != msgspec.to_builtins(goal):
            raise ValueError(f"{self._path} is the journal of another search; name another one")


@contextmanager
def open_journal(path: Path, goal: Goal, take: Callable[[Finding], None]) -> Iterator[Journal]:
    """Makes the journal if it is missing or empty, and otherwise passes its findings to `take`."""
    if path.exists() and not path.is_file():
        raise ValueError(f"the journal {path} is not a file; name one")

    if not path.exists() or path.stat().st_size == 0:
        header = {"format": FORMAT, "version": VERSION, "goal": goal}
        with as_value_errors():
            write_file(path, msgspec.json.encode(header) + b"\n")

    with _open_alone(path) as file:
        journal = Journal(path, file)
        journal.replay(goal, take)
        yield journal


@contextmanager
def _open_alone(path: Path) -> Iterator[BinaryIO]:
    try:
        file = path.open("r+b")
    except OSError as error:
        raise ValueError(f"cannot open the journal {path}: {error.strerror}") from error

    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another search is using {path}; wait for it, or end it") from None
        except OSError:
            pass  # Some network file systems have no locks.
        yield file


def _checked(line: bytes) -> bytes:
    checksum, _, text = line.strip().partition(b" ")
    if int(checksum, 16) != zlib.crc32(text):
        raise ValueError("wrong checksum")
    return text
