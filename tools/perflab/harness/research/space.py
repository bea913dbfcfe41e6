"""The settings that `tune` may choose from."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError, unknown
from perflab.common.files import read_text
from perflab.harness.variant.settings import Settings, setting, slots_in
from perflab.harness.variant.variant import Variant

MOST_CHOICES = 10_000
RANGE = re.compile(r"(-?\d{1,18})\.\.(-?\d{1,18})(?::(x?)(\d{1,18}))?")

Point = tuple[int | None, ...]
"""The place of a choice in each dimension. None leaves it as it is shipped."""


@dataclass(frozen=True)
class Dimension:
    name: str
    choices: dict[str, Settings]
    shipped: str | None = None
    """Its choice in `shipped`, where that is known. It is not among the others."""


@dataclass(frozen=True)
class Space:
    start: Variant
    dimensions: Sequence[Dimension]

    def __post_init__(self) -> None:
        names = [each.name for each in self.dimensions]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{twice[0]} is given twice; list all its values at once")
        if not any(self.sizes):
            raise InputError("there is nothing to choose; give --define NAME=V,V or --slot NAME")

    @property
    def sizes(self) -> list[int]:
        return [len(each.choices) for each in self.dimensions]

    @property
    def origin(self) -> Point:
        return (None,) * len(self.dimensions)

    @property
    def size(self) -> int:
        return math.prod(size + 1 for size in self.sizes) - 1

    def changes(self, point: Point) -> dict[str, str]:
        return {each.name: choice for each, choice in self._chosen(point)}

    def settings(self, point: Point) -> dict[str, str]:
        """Flags add up."""
        settings: dict[str, str] = {}
        for dimension, choice in self._chosen(point):
            own = dict(dimension.choices[choice])
            if "flags" in own:
                own["flags"] = f"{settings.get('flags', self.start.flags)} {own['flags']}".strip()
            settings |= own
        return settings

    def is_allowed(self, point: Point) -> bool:
        settings = {**self.start.settings, **slots_in(self.settings(point))}
        return self.start.study.conflict_in(settings) is None

    def variant(self, point: Point) -> Variant:
        return self.start.with_overrides(self.settings(point))

    def _chosen(self, point: Point) -> Iterator[tuple[Dimension, str]]:
        for dimension, place in zip(self.dimensions, point, strict=True):
            if place is not None:
                yield dimension, list(dimension.choices)[place]


def of_values(kind: str, text: str) -> Dimension:
    """Reads NAME=V,V for a macro or a build option."""
    name, _, listed = (part.strip() for part in text.partition("="))
    values = [value for part in _split(listed) for value in _expand(part)]
    if not values or len(values) > MOST_CHOICES:
        raise InputError(f"--{kind} {text}: write NAME=V,V with 1 to {MOST_CHOICES:,} values")
    return Dimension(name, {value: setting(kind, f"{name}={value}") for value in values})


def of_slot(start: Variant, name: str) -> Dimension:
    name = name.strip().lower().replace("-", "_")
    if name not in start.study.slots:
        raise unknown("slot", name, start.study.slots)

    shipped = start.settings[name]
    others = (choice for choice in start.study.slots[name].choices if choice != shipped)
    return Dimension(name, {choice: {name: choice} for choice in others}, shipped)


def of_setting(key: str, values: Sequence[str], name: str = "") -> Dimension:
    return Dimension(name or key, {value: setting(key, value) for value in values})


def of_compilers(text: str) -> Dimension:
    return of_setting("cxx", _split(text))


def of_flags(text: str, name: str) -> Dimension:
    """A list with commas, or a file with one set of flags on each line."""
    if text.lstrip().startswith("-"):
        return of_setting("flags", _split(text), name)

    lines = (line.strip() for line in read_text(Path(text)).splitlines())
    return of_setting("flags", [it for it in lines if it and not it.startswith("#")], name)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _expand(text: str) -> list[str]:
    """1..8 takes every whole number, 0..100:10 every tenth, and 4..256:x2 doubles."""
    found = RANGE.fullmatch(text)
    if not found:
        if ".." in text:
            raise InputError(f"{text} is no range; write 1..8, 0..100:10 or 4..256:x2")
        return [text]

    first, last, step, multiplies = int(found[1]), int(found[2]), int(found[4] or 1), found[3]
    if first > last or step < 1 or (multiplies and (step < 2 or first < 1)):
        raise InputError(f"the range {text} never reaches its end")

    values = [first]
    while (value := values[-1] * step if multiplies else values[-1] + step) <= last:
        values.append(value)
        if len(values) > MOST_CHOICES:
            break
    return list(map(str, values))
