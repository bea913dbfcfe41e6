"""Reading what people saved, and writing so that a kill leaves no half file."""

import contextlib
import errno
import os
import pickle
from pathlib import Path
from typing import TypeVar

from perflab.common.errors import InputError

Cached = TypeVar("Cached")


def cache_folder() -> Path:
    """The user's own, for builds and for the journals from which commands resume."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "perflab"


def load_cached(path: Path, kind: type[Cached]) -> Cached:
    """What `save_cached` wrote, or an empty value in the place of a missing or damaged file."""
    try:
        value = pickle.loads(path.read_bytes())
    except (OSError, pickle.PickleError, EOFError, AttributeError, ImportError):
        return kind()
    return (
        value if isinstance(value, kind) and vars(value).keys() == vars(kind()).keys() else kind()
    )


def save_cached(path: Path, value: object) -> None:
    write_file(path, pickle.dumps(value))


def decode_text(data: bytes, name: object) -> str:
    """UTF-8, with or without a byte-order mark. Raises InputError for anything else."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = 1 + error.object.count(b"\n", 0, error.start)
        raise InputError(f"line {line} of {name} is not UTF-8 text; save it as UTF-8") from error


def read_text(path: Path) -> str:
    """With plain line ends."""
    try:
        text = decode_text(path.read_bytes(), path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error

    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text, since it has zero bytes; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_writable(path: Path) -> None:
    """Refuses a hopeless destination before the long work whose result would be lost."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder; name a file")
    if path.exists() and not path.is_file():
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")

    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"cannot write {path}: {folder} is not a folder that you may write in")


def write_file(path: Path, content: str | bytes) -> None:
    """Replaces the file in one step, and keeps its mode. One with this content is left alone."""
    data = content.encode(errors="replace") if isinstance(content, str) else content

    try:
        # A device or a pipe must not be replaced, and a link is followed so that it stays one.
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        elif not path.exists() or path.read_bytes() != data:
            _replace(path.resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def append_to_file(path: Path, text: str) -> None:
    """After an empty line, if the file has text already."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        gap = "\n\n" if path.is_file() and path.stat().st_size else ""
        with path.open("ab") as file:
            file.write((gap + text).encode(errors="replace"))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    old = path.stat() if path.exists() else None

    # A rename would not ask for the file's own permission.
    if old and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    try:
        temporary.unlink(missing_ok=True)
        descriptor = os.open(
            temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if old else 0o666
        )
        with os.fdopen(descriptor, "wb") as file:
            if old:
                _take_over_rights(descriptor, old)
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _take_over_rights(descriptor: int, old: os.stat_result) -> None:
    """Not every user may set the owners, and some file systems have no modes."""
    for owners in ((-1, old.st_gid), (old.st_uid, -1)):
        with contextlib.suppress(OSError):
            os.fchown(descriptor, *owners)

    has_group = os.fstat(descriptor).st_gid == old.st_gid
    with contextlib.suppress(OSError):
        os.fchmod(descriptor, old.st_mode & (0o777 if has_group else 0o707))
