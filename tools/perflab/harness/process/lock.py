"""Keeps a user's runs of the harness from building or timing over each other."""

import fcntl
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.common.files import cache_folder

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
    """In the user's own folder, where no other user can shut them out. Machines may share that."""
    path = cache_folder() / f"{platform.node()}.lock"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}; set XDG_CACHE_HOME to a folder of your own"
        ) from error
