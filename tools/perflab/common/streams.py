"""Standard output and error, which may be closed, full, or unable to show a character."""

import io
import os
import sys
from pathlib import Path
from typing import TextIO


def prepare() -> None:
    """What goes to a closed stream is dropped, and a character that cannot be shown is escaped."""
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115

    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")


def write_if_possible(stream: TextIO, text: str) -> None:
    """For text whose loss must not end the command, or hide why it ends."""
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        abandon(stream)


def abandon(stream: TextIO) -> None:
    """Otherwise Python tries the unwritten text again as it exits, and reports the failure."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
