"""Reading what people saved, and writing so that a kill leaves no half file."""

import codecs
import os
from pathlib import Path

from perflab.errors import InputError


def cache_folder() -> Path:
    """The user's own, for the journals from which commands resume."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "perflab"


def read_text(path: Path) -> str:
    """The file's text with plain line ends, from UTF-8 or UTF-16, with or without a mark."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error

    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def require_writable(path: Path) -> None:
    """Refuses a hopeless destination before the long work whose result would be lost."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder; name a file")
    if path.exists() and not path.is_file():
        return

    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"cannot write {path}: {folder} is not a folder that you may write in")


def write_file(path: Path, content: str | bytes) -> None:
    """Replaces the file in one step. One that already has this content is left alone."""
    data = content.encode(errors="replace") if isinstance(content, str) else content

    try:
        # A device or a pipe must not be replaced, and a link is followed so that it stays one.
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        elif not path.exists() or path.read_bytes() != data:
            _replace(path.resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")

    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
