"""Patterns, and what hold does to their queues."""

from collections.abc import Sequence
from typing import overload

from perflab._native import tetris as native
from perflab.common import checks
from perflab.tetris.options import Pattern, pattern_text

PIECES = "TILJSZO"


class Queues(Sequence[str]):
    """Distinct queues in the order TILJSZO. They are not listed until asked for."""

    def __init__(self, graph: native.QueueGraph) -> None:
        self._graph = graph
        self._numbers = range(graph.count())

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> list[str]: ...

    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self._graph.queue_at(number) for number in self._numbers[index]]
        return self._graph.queue_at(self._numbers[index])

    def __contains__(self, queue: object) -> bool:
        if not isinstance(queue, str) or len(queue) != self._graph.length() or queue.strip(PIECES):
            return False
        return self._graph.includes(native.QueueGraph(queue))

    def __repr__(self) -> str:
        return f"<Queues: {len(self):,}, from {self[0]} to {self[-1]}>"


def expand(pattern: Pattern) -> Queues:
    """The queues of a pattern such as "T,[SZO]p2"."""
    return Queues(native.QueueGraph(pattern_text(pattern)))


def hold(pattern: Pattern, pieces: int | None = None) -> Queues:
    """The orders in which hold lets the queues play this many pieces. The default is all."""
    graph = native.QueueGraph(pattern_text(pattern))
    return Queues(graph.hold(checks.optional_whole_number("pieces", pieces) or graph.length()))


def unhold(pattern: Pattern, *, save: bool = False) -> Queues:
    """The queues that hold can turn into these orders. With `save`, they have one piece more."""
    return Queues(native.QueueGraph(pattern_text(pattern)).unhold(checks.flag("save", save)))
