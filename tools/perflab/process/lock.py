"""Keeps two runs of the harness from building or timing over each other."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from perflab import progress

# Set while the lock is held, so that a timed command may itself run the harness.
HELD = "PERFLAB_HOLDS_MACHINE"


@contextmanager
def machine_to_ourselves() -> Iterator[None]:
    if HELD in os.environ:
        yield
        return

    descriptor = _open_lock()
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress.note("Waiting for another perflab run to leave the machine...")
            fcntl.flock(descriptor, fcntl.LOCK_EX)

        os.environ[HELD] = "1"
        yield
    finally:
        os.environ.pop(HELD, None)
        os.close(descriptor)


def _open_lock() -> int:
    """One file for all users. Linux refuses O_CREAT on another user's file in /tmp."""
    path = Path(tempfile.gettempdir()) / "perflab-machine.lock"
    try:
        return os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
