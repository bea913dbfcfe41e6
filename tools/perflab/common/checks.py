"""Checks of what users pass to a study's Python module. Each raises ValueError."""

import numbers
import os
from collections.abc import Iterable

FilePath = str | os.PathLike[str]

LARGEST_INT = 2**31 - 1
LARGEST_WORD = 2**64 - 1


def whole_number(name: str, value: object, least: int = 1, most: int = LARGEST_INT) -> int:
    """NumPy's integers count, and True and 2.0 do not."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        cause = f"at least {least}" if int(value) < least else "far smaller"
        raise ValueError(f"{name} must be {cause}, not {value}")
    return int(value)


def optional_whole_number(name: str, value: object) -> int | None:
    return None if value is None else whole_number(name, value)


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} must be a string, not {value!r}")
    return value.encode(errors="replace").decode()


def choice(name: str, value: object, choices: Iterable[str]) -> str:
    """Letter case does not matter, and an underscore may stand for a hyphen."""
    chosen = text(name, value).strip().lower().replace("_", "-")
    if chosen not in choices:
        raise ValueError(f"there is no {name} {value!r}; choose from: {', '.join(choices)}")
    return chosen


def path(name: str, value: object) -> bytes:
    encoded = os.fsencode(value) if isinstance(value, str | os.PathLike) else b""
    if not encoded or b"\0" in encoded:
        raise ValueError(f"{name} must be a file's path, not {value!r}")
    return encoded
