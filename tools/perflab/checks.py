"""Checks of what users pass to a study's Python module. Each raises ValueError."""

import math
import numbers
import os
import re
from collections.abc import Iterable, Mapping

FilePath = str | os.PathLike[str]

LARGEST_INT = 2**31 - 1
LARGEST_WORD = 2**64 - 1
MORE_THAN_ANY_MEMORY = 2**60

SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
BYTES = {"": 1, "b": 1} | {
    prefix + ending: 1024**power
    for power, prefix in enumerate("kmgt", 1)
    for ending in ("", "b", "ib")
}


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


def seconds(name: str, value: object) -> float:
    amount = _quantity(value, SECONDS)
    if amount is None:
        raise ValueError(f"{name} takes a time such as 90, 20min or 2h, not {value!r}")
    return amount


def size_in_bytes(name: str, value: object) -> int:
    amount = _quantity(value, BYTES)
    if amount is None:
        raise ValueError(f"{name} takes a size such as 512M or 4G, not {value!r}")
    return int(min(amount, MORE_THAN_ANY_MEMORY))


def _quantity(value: object, units: Mapping[str, int]) -> float | None:
    """Numbers are read as their text, so that one rule serves both."""
    found = re.fullmatch(
        r"((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?) *([a-z]*)", str(value).strip().lower()
    )
    if not found or found[2] not in units:
        return None

    amount = float(found[1]) * units[found[2]]
    return amount if math.isfinite(amount) else None
