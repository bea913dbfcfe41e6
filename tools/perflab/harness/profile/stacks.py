"""Folded stacks: a line for each stack, with its frames and its count of samples."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError
from perflab.common.files import read_text
from perflab.harness.program.protocol import Facts

FOLDED_LINE = re.compile(r".+? \d+( \d+)?")

Stacks = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class ProfileRecord:
    """Describes the .folded file of the same name."""

    format: str
    version: int
    title: str
    programs: list[Facts]
    """One, or the baseline and then the variant that is drawn."""


def fold(stacks: Stacks) -> str:
    return "".join(f"{';'.join(stack)} {count}\n" for stack, count in sorted(stacks.items()))


def fold_difference(before: Stacks, after: Stacks, ratio_at: Callable[[str], float]) -> str:
    """Both sides are scaled to their times, so the colours show where time was gained or lost.

    `ratio_at` gives the time after over that before, for the outermost frame of a stack.
    """
    scale = after.total() / before.total()
    return "".join(
        f"{';'.join(stack)} {round(before[stack] * scale / ratio_at(stack[0]))} {after[stack]}\n"
        for stack in sorted(before | after)
    )


def is_folded(text: str) -> bool:
    return text.endswith("\n") and all(FOLDED_LINE.fullmatch(line) for line in text.splitlines())


def read_folded(path: Path) -> str:
    """The stacks as `fold` writes them, without any blank lines and spaces that an editor left."""
    lines = (line.strip() for line in read_text(path).splitlines())
    folded = "".join(f"{line}\n" for line in lines if line)
    if not is_folded(folded):
        raise InputError(f"{path} is damaged; restore it or run `perflab flame` again")
    return folded
