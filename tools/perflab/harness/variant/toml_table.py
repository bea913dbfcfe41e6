"""Typed reading of a TOML file, with errors that name the file and the key."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from perflab.common.errors import InputError
from perflab.common.files import read_text

# Names become folder names, parts of variants and Meson option values.
NAME = re.compile(r"[a-z0-9][a-z0-9_-]*")
NAME_RULE = "use lower-case letters, digits, - and _"


Seconds = Annotated[float, msgspec.Meta(gt=0, le=1e6)]
Status = Annotated[int, msgspec.Meta(ge=0, le=255)]
Value = TypeVar("Value")


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")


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
        return self._get(key, str, "text in quotes", default)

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
        return self._get(key, bool, "true or false", default)

    def seconds(self, key: str, default: float) -> float:
        return self._get(key, Seconds, "a number of seconds, above 0 and up to a million", default)

    def texts(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        return self._one_or_more(key, str, "texts in quotes", default)

    def is_list(self, key: str) -> bool:
        return isinstance(self._values.get(key), list)

    def words(self, key: str) -> tuple[str, ...]:
        return tuple(
            map(str, self._one_or_more(key, str | int, "whole numbers or texts in quotes"))
        )

    def statuses(self, key: str) -> tuple[int, ...]:
        return self._one_or_more(key, Status, "whole numbers from 0 to 255")

    def table(self, key: str) -> "Table":
        return Table(self._get(key, dict, "a table", {}), self._file, f"{self._prefix}{key}.")

    def tables(self, key: str) -> list["Table"]:
        items: list[Any] = self._get(key, list[dict[str, Any]], f"a list of [[{key}]] tables", [])
        return [Table(item, self._file, f"{key}[{n}].") for n, item in enumerate(items, 1)]

    def _one_or_more(
        self, key: str, kind: Any, wanted: str, default: tuple[Value, ...] = ()
    ) -> tuple[Value, ...]:
        found = self._get(key, kind | tuple[kind, ...], f"a list of {wanted}", default)
        return found if isinstance(found, tuple) else (found,)

    def _get(self, key: str, kind: Any, wanted: str, default: Value | None) -> Value:
        if key not in self and default is None:
            raise self.error(key, f"missing; it must be {wanted}")
        try:
            value: Value = msgspec.convert(self._values.get(key, default), kind)
        except msgspec.ValidationError as error:
            raise self.error(key, f"must be {wanted}") from error
        return value
