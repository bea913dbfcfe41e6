"""The errors that end a command with one line, and the exit codes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    STOPPED = 3


class PerflabError(Exception):
    """The message names the cause and, where there is one, the fix."""

    exit_code = ExitCode.CHECK_FAILED


class InputError(PerflabError):
    exit_code = ExitCode.BAD_INPUT


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a wrong name, listing the right ones."""
    names = ", ".join(known)
    fix = f"choose from: {names}" if names else "there is none yet"
    return InputError(f"there is no {kind} {name!r}; {fix}")


@contextmanager
def as_value_errors() -> Iterator[None]:
    """For the functions that users call from Python, where bad input is a ValueError."""
    try:
        yield
    except InputError as error:
        raise ValueError(str(error)) from error
