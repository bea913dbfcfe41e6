"""Draws folded stacks as one SVG, which zooms, searches and fits any width."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from perflab.harness.report.templates import template

SIGN = "<!-- Flame graph stack visualization."

ROW_HEIGHT, HEADER_HEIGHT = 20, 112
LEAST_SHARE = 0.0005

# These only pass a call on. They are shown where they take time themselves.
GO_BETWEEN = re.compile(
    r"(.*::)?(lambda|_*invoke(_impl|_r)?|_M_invoke)|(std::function::)?operator\(\)( in .*)?"
)


@dataclass
class Frame:
    name: str
    samples: int = 0
    own_change: int = 0
    """In a differential graph: its own samples, less those of the baseline."""

    callees: dict[str, "Frame"] = field(default_factory=dict)


@dataclass(frozen=True)
class Box:
    frame: Frame
    start: int
    depth: int


def draw(folded: str, title: str) -> str:
    root, is_differential = _tree_of(folded)
    boxes = list(_boxes(root))
    largest = max(abs(box.frame.own_change) for box in boxes) or 1

    def colour(frame: Frame) -> str:
        if not is_differential:
            return f"hsl({8 + zlib.crc32(frame.name.encode()) % 44},90%,70%)"
        hue, strength = 215 * (frame.own_change < 0), (abs(frame.own_change) / largest) ** 0.5
        return f"hsl({hue},{90 * strength:.0f}%,{88 - 22 * strength:.0f}%)"

    return template("flamegraph.svg.jinja").render(
        title=title,
        boxes=boxes,
        total=root.samples or 1,
        colour=colour,
        is_differential=is_differential,
        row_height=ROW_HEIGHT,
        height=HEADER_HEIGHT + ROW_HEIGHT * (1 + max(box.depth for box in boxes)),
    )


def simplified(stack: list[str]) -> list[str]:
    """Without go-betweens, and with all the turns of a recursion laid on its first."""
    kept: list[str] = []
    for name in [*(it for it in stack[:-1] if not GO_BETWEEN.fullmatch(it)), *stack[-1:]]:
        again = (n for n in range(1, len(kept)) if kept[n - 1 : n + 1] == [kept[-1], name])
        if first := next(again, 0):
            del kept[first + 1 :]
        elif kept[-1:] != [name]:
            kept.append(name)
    return kept


def _tree_of(folded: str) -> tuple[Frame, bool]:
    """And whether each stack has two counts: the baseline's, and then its own."""
    lines = folded.splitlines()
    is_differential = all(re.search(r". \d+ \d+$", line) for line in lines)

    root = Frame("all")
    for line in lines:
        stack, *counts = line.rsplit(" ", 1 + is_differential)
        path = [root]
        for name in simplified(stack.split(";")):
            path.append(path[-1].callees.setdefault(name, Frame(name)))
        for frame in path:
            frame.samples += int(counts[-1])
        path[-1].own_change += int(counts[-1]) - int(counts[0])
    return root, is_differential


def _boxes(root: Frame) -> Iterator[Box]:
    waiting = [Box(root, 0, 0)]
    while waiting:
        box = waiting.pop()
        yield box

        start = box.start
        for _, callee in sorted(box.frame.callees.items()):
            if callee.samples > LEAST_SHARE * root.samples:
                waiting.append(Box(callee, start, box.depth + 1))
            start += callee.samples
