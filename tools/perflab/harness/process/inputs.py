"""Which files a program looks at, as strace shows it, and whether any of them has changed."""

import os
import re
import shutil
from pathlib import Path

from perflab.harness.process.run import Launch, run

# The first string of a call is its path. strace prints each byte of it in hexadecimal.
CALL = re.compile(r'^\d+ +(\w+)\((\d+, )?[^"\n]*(?:"([\\x0-9a-f]*)")?', re.MULTILINE)
NOT_FILES = ("/proc/", "/sys/", "/dev/")

# After these, a path no longer says which data was read.
BLINDING_CALLS = ("chdir", "fchdir", "chroot", "connect")

Inputs = dict[str, str]
"""The state of each path."""


def inputs_of(launch: Launch, scratch: Path, limit: float, since_ns: int) -> Inputs | None:
    """Runs the program. Gives None if its inputs cannot be known, or changed after `since_ns`."""
    if shutil.which("strace") is None:
        return None

    log = scratch / "strace.log"
    strace = ["strace", "-f", "-qq", "-xx", "-e", "trace=%file,fchdir,connect", "-o", str(log)]
    with run(launch.under(*strace), limit) as finished:
        paths = _paths_in(log.read_text(), launch.folder) if finished.status == 0 else None
    if not paths:
        return None

    paths = {path for path in paths if not path.startswith((*NOT_FILES, str(scratch)))}
    if any(status.st_ctime_ns >= since_ns for status in filter(None, map(_status, paths))):
        return None
    return {path: _state(path) for path in paths}


def are_unchanged(inputs: Inputs) -> bool:
    return all(_state(path) == state for path, state in inputs.items())


def _paths_in(log: str, folder: Path | None) -> set[str] | None:
    paths = set()
    for name, descriptor, text in CALL.findall(log):
        path = os.fsdecode(bytes.fromhex(text.replace("\\x", "")))
        is_blinding = name in BLINDING_CALLS and not _is_missing_socket(name, path)
        if is_blinding or (descriptor and path and not path.startswith("/")):
            return None

        # A folder changes with each file that comes or goes, which matters only if it is listed.
        whole = (folder or Path()).absolute() / path
        if path and (name.startswith("open") or not os.path.isdir(whole)):  # noqa: PTH112
            paths.add(str(whole))
    return paths


def _is_missing_socket(call: str, path: str) -> bool:
    """The C library looks for nscd's socket to name a user, as bash does without $SHELL."""
    return call == "connect" and path.startswith("/") and _status(path) is None


def _status(path: str) -> os.stat_result | None:
    try:
        return Path(path).stat()
    except OSError:
        return None


def _state(path: str) -> str:
    """No program can set a file's change time back, as it can the modification time."""
    status = _status(path)
    return f"{status.st_ino} {status.st_size} {status.st_ctime_ns}" if status else "missing"
