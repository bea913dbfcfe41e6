"""The arguments that the searches share."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypedDict

from perflab._native import tetris as native
from perflab.common import checks

Field = str | os.PathLike[str] | Iterable[str]
"""A fumen, a link that holds one, a file, or rows from the top: a list, or joined by slashes."""

Pattern = str | Iterable[str]
"""One such as "I,*p4", or several, whose queues are united."""


class Effort(TypedDict, total=False):
    threads: int | None
    time_limit: float | str | None
    checkpoint: checks.FilePath | None
    on_progress: Callable[[float], object] | None


class Options(Effort, total=False):
    hold: bool
    drop: str | int
    kicks: checks.FilePath


class FieldOptions(Options, total=False):
    height: int | None
    page: int


def field_text(field: Field) -> str | bytes:
    if isinstance(field, os.PathLike):
        if not Path(field).exists():
            raise ValueError(f"there is no file {os.fspath(field)!r}")
        return checks.path("field", field)
    return _lines("field", field)


def pattern_text(pattern: Pattern) -> str:
    return _lines("pattern", pattern)


def request_of(field: Field, pattern: Pattern | None, options: Mapping[str, Any]) -> native.Request:
    request = native.Request()
    request.field = field_text(field)
    request.pattern = None if pattern is None else pattern_text(pattern)
    request.height = checks.optional_whole_number("height", options.get("height"))
    request.page = checks.whole_number("page", options.get("page", 1))
    if "hold" in options:
        request.hold = checks.flag("hold", options["hold"])
    if "drop" in options:
        request.drop = checks.text("drop", str(options["drop"]))
    if "kicks" in options:
        request.kicks = checks.path("kicks", options["kicks"])
    return request


def control_of(options: Mapping[str, Any], known: type) -> native.Control:
    """`known` is the typed dictionary that the options must fit."""
    names = known.__annotations__
    for name in options:
        if name not in names:
            raise TypeError(f"there is no option {name!r}; choose from {', '.join(names)}")

    on_progress = options.get("on_progress")
    if on_progress is not None and not callable(on_progress):
        raise ValueError(f"on_progress must be a function, not {on_progress!r}")

    control = native.Control()
    control.on_progress = on_progress or (lambda _share: None)
    control.on_warning = lambda cause: warnings.warn(os.fsdecode(cause), stacklevel=3)
    if options.get("threads") is not None:
        control.threads = checks.whole_number("threads", options["threads"])
    if options.get("time_limit") is not None:
        control.time_limit = native.seconds("time_limit", options["time_limit"])
    if options.get("checkpoint") is not None:
        control.checkpoint = checks.path("checkpoint", options["checkpoint"])
    return control


def _lines(name: str, value: object) -> str:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return checks.text(name, value)
    return "\n".join(checks.text(f"each line of the {name}", line) for line in value)
