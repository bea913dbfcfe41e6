"""Typed reading of a TOML file, with errors that name the file and the key.

Meson runs this under any Python, so it needs only the standard library.
"""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from perflab.common.errors import InputError
from perflab.common.files import read_text

# Names become folder names, parts of variants and Meson option values.
NAME = re.compile(r"[a-z0-9][a-z0-9_-]*")
NAME_RULE = "use lower-case letters, digits, - and _"


Check = Callable[[Any], bool]
Value = TypeVar("Value")


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")


def _is(*kinds: type) -> Check:
    return lambda value: type(value) in kinds


class Table:
    def __init__(self, values: dict[str, Any], file: Path, prefix: str = "") -> None:
        self._values = values
        self._file = file
        self._prefix = prefix

    @classmethod
    def read(cls, path: Path, root: Path) -> "Table":
        shown = path.relative_to(root)
        try:
            return cls(tomllib.loads(read_text(path)), shown)
        except ValueError as error:
            raise InputError(f"{shown}: not valid TOML: {error}") from error
        except RecursionError as error:
            raise InputError(f"{shown}: lists or tables nest too deeply; flatten them") from error

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, key: str, problem: str) -> InputError:
        return InputError(f"{self._file}: {self._prefix}{key}: {problem}")

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """Puts the file and the key before any InputError."""
        try:
            yield
        except InputError as error:
            raise self.error(key, str(error)) from error

    def allow(self, *keys: str) -> None:
        """Refuses any other key, since a misspelt one would be ignored in silence."""
        for key in self._values:
            if key not in keys:
                raise self.error(key, f"unknown key; the keys here are {', '.join(keys)}")

    def names(self) -> list[str]:
        for key in self._values:
            if not NAME.fullmatch(key):
                raise self.error(key, f"not a valid name; {NAME_RULE}")
        return list(self._values)

    def text(self, key: str, default: str | None = None) -> str:
        return self._get(key, _is(str), "text in quotes", default)

    def all_texts(self) -> dict[str, str]:
        """For a table whose keys are free text too."""
        return {key: self.text(key) for key in self._values}

    def optional_text(self, key: str) -> str | None:
        return self.text(key) if key in self else None

    def choice(self, key: str, default: str | None = None) -> str:
        """A choice's name. It may also be written as true, false or a number."""
        value = self._values.get(key)
        if isinstance(value, bool):
            return "on" if value else "off"
        if isinstance(value, int):
            return str(value)
        return self.text(key, default).strip().lower()

    def switch(self, key: str, *, default: bool = False) -> bool:
        return self._get(key, _is(bool), "true or false", default)

    def seconds(self, key: str, default: float) -> float:
        wanted = "a number of seconds, above 0 and up to a million"
        return float(
            self._get(key, lambda it: _is(int, float)(it) and 0 < it <= 1e6, wanted, default)
        )

    def texts(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        return self._one_or_more(key, _is(str), "texts in quotes", default)

    def is_list(self, key: str) -> bool:
        return isinstance(self._values.get(key), list)

    def words(self, key: str) -> tuple[str, ...]:
        return tuple(
            map(str, self._one_or_more(key, _is(str, int), "whole numbers or texts in quotes"))
        )

    def statuses(self, key: str) -> tuple[int, ...]:
        return self._one_or_more(
            key, lambda it: _is(int)(it) and 0 <= it <= 255, "whole numbers from 0 to 255"
        )

    def table(self, key: str) -> "Table":
        return Table(self._get(key, _is(dict), "a table", {}), self._file, f"{self._prefix}{key}.")

    def tables(self, key: str) -> list["Table"]:
        items: tuple[Any, ...] = self._one_or_more(key, _is(dict), f"[[{key}]] tables")
        return [Table(item, self._file, f"{key}[{n}].") for n, item in enumerate(items, 1)]

    def _one_or_more(
        self, key: str, check: Check, wanted: str, default: tuple[Value, ...] = ()
    ) -> tuple[Value, ...]:
        if key not in self:
            return default

        found = self._values[key] if self.is_list(key) else [self._values[key]]
        if not all(map(check, found)):
            raise self.error(key, f"must be a list of {wanted}")
        return tuple(found)

    def _get(self, key: str, check: Check, wanted: str, default: Value | None) -> Value:
        if key not in self and default is None:
            raise self.error(key, f"missing; it must be {wanted}")

        value: Value = self._values[key] if key in self else cast("Value", default)
        if not check(value):
            raise self.error(key, f"must be {wanted}")
        return value
