"""What long work says on standard error: notes that stay, and a status line on a terminal."""

import functools
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from perflab.common.streams import write_if_possible

Item = TypeVar("Item")

ERASE_LINE = "\r\x1b[K"


def status(text: str) -> None:
    """Replaces the status line. An empty text clears it."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns
        write_if_possible(sys.stderr, ERASE_LINE + " ".join(text.split())[: width - 1])


def note(text: str) -> None:
    status("")
    write_if_possible(sys.stderr, f"{text}\n")


@functools.cache
def note_once(text: str) -> None:
    note(text)


def duration(seconds: float) -> str:
    return f"{max(1, round(seconds))} s" if seconds < 90 else f"{round(seconds / 60)} min"


def steps(
    items: Sequence[Item], name: Callable[[Item], str], weights: Mapping[Item, float] | None = None
) -> Iterator[Item]:
    """Announces each item, with an estimate from those before it. A weight is its relative size."""
    weights = weights or dict.fromkeys(items, 1)
    seconds = done = 0.0
    for place, item in enumerate(items):
        estimate = ""
        if done:
            left = seconds / done * sum(weights[each] for each in items[place:])
            estimate = f" (about {duration(left)} left)"
        note(f"[{place + 1}/{len(items)}] {name(item)}{estimate}")

        # Steps that were skipped or resumed take no time, and say nothing of the rest.
        started = time.monotonic()
        yield item
        if (taken := time.monotonic() - started) > 0.5:
            seconds += taken
            done += weights[item]
