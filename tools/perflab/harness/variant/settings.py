"""Settings: a choice for a slot, or a way to build, as in `memo=off,define=BLOCK=64`."""

import os
import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from perflab.common.errors import InputError, unknown
from perflab.harness.variant.toml_table import Table

Settings = Mapping[str, str]
"""One that may be repeated has its subject in its key, as in {"define BLOCK": "BLOCK=64"}. So the
union of two adds their macros, and the later value of each macro wins."""

REPEATABLE_KEYS = ("define", "option", "patch")
SWITCH_KEYS = ("lto", "pgo")

# The settings of a build that TOML files may hold, and then all that are not slots.
BUILD_KEYS = ("cxx", "flags", *REPEATABLE_KEYS, *SWITCH_KEYS)
VARIANT_KEYS = (*BUILD_KEYS, "simd", "rev")

INSTRUCTION_SETS = ("avx512", "avx2", "sse4", "neon", "scalar")
FORMS = {
    "define": (r"[A-Za-z_]\w*(=.*)?", "NAME or NAME=VALUE"),
    "option": (r"\w[\w.:+-]*=.*", "NAME=VALUE"),
    "patch": (r".+", "FILE"),
}


def kind_of(key: str) -> str:
    return key.partition(" ")[0]


def slots_in(settings: Settings) -> dict[str, str]:
    return {key: value for key, value in settings.items() if kind_of(key) not in VARIANT_KEYS}


def without_slots(settings: Settings) -> dict[str, str]:
    return {key: value for key, value in settings.items() if kind_of(key) in VARIANT_KEYS}


def values_of(settings: Settings, kind: str) -> list[str]:
    return [value for key, value in settings.items() if kind_of(key) == kind]


def spelled(settings: Settings) -> list[str]:
    """Each as it is written in a variant."""
    return [f"{kind_of(key)}={value}" for key, value in settings.items()]


def setting(key: str, value: str) -> dict[str, str]:
    """Checks one setting, but not against a study's slots."""
    if key in REPEATABLE_KEYS:
        pattern, form = FORMS[key]
        if not re.fullmatch(pattern, value):
            raise InputError(f"{key}={value} is not of the form {key}={form}")
        return {f"{key} {value if key == 'patch' else value.partition('=')[0]}": value}

    if key in ("cxx", "flags"):
        check_quotes(value)
    if key in ("cxx", "flags", "rev"):
        return {key: value}

    name = {"true": "on", "false": "off"}.get(value.lower(), value.lower())
    if key in SWITCH_KEYS and name not in ("on", "off"):
        raise unknown(f"{key} choice", value, ("on", "off"))
    if key == "simd" and name and name not in INSTRUCTION_SETS:
        raise unknown("instruction set", name, INSTRUCTION_SETS)
    return {key: name}


def split_overrides(text: str) -> dict[str, str]:
    """Reads `name=value,name=value`. A comma that no name follows belongs to the value."""
    overrides: dict[str, str] = {}
    for item in re.split(r",(?=\s*[A-Za-z][\w-]*\s*=)", text):
        if not item.strip(", "):
            continue

        name, equals, given = (part.strip() for part in item.strip(", ").partition("="))
        name = name.lower().replace("-", "_")
        if not equals or " " in name or (not given and name not in VARIANT_KEYS):
            raise InputError(f"{item.strip()!r} is not a setting; write name=choice")

        [(key, value)] = setting(name, given).items()
        if overrides.setdefault(key, value) != value:
            raise InputError(f"{key} is set twice, to {overrides[key]!r} and {value!r}; drop one")
    return overrides


def with_patches_from(folder: Path, root: Path, settings: Settings) -> dict[str, str]:
    """Patches are named from the project's root, and people name them from where they are."""
    moved: dict[str, str] = {}
    for key, value in settings.items():
        if kind_of(key) != "patch":
            moved[key] = value
        elif (path := folder / os.path.expanduser(value)).is_file():  # noqa: PTH111
            moved |= setting("patch", os.path.relpath(path, root))
        else:
            raise InputError(f"there is no patch file {value!r}")
    return moved


def read_build_settings(table: Table, folder: Path, root: Path) -> dict[str, str]:
    """Those of a TOML file that lies in `folder`."""
    settings: dict[str, str] = {}
    for key in filter(table.__contains__, BUILD_KEYS):
        values = table.texts(key) if key in REPEATABLE_KEYS else None
        if values is None:
            values = (table.choice(key) if key in SWITCH_KEYS else table.text(key),)

        with table.blaming(key):
            for value in values:
                settings |= with_patches_from(folder, root, setting(key, value.strip()))
    return settings


def check_quotes(text: str) -> None:
    try:
        shlex.split(text)
    except ValueError as error:
        raise InputError(f"{text} has an open quote; close it") from error
