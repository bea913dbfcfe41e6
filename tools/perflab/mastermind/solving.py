"""The exact search and the heuristics, from the start of a game or from its middle."""

import time
import warnings
from collections.abc import Callable

from perflab._native import mastermind as native
from perflab.common import checks
from perflab.mastermind.position import Position, as_position
from perflab.mastermind.rules import Rules, game_of
from perflab.mastermind.solution import Progress, Solution, searched_solution
from perflab.mastermind.strategy import Strategy

HEURISTICS = ("knuth", "most-parts", "expected-size", "entropy", "simple")
"""The names of the one-step heuristics."""

OPTIMAL = "optimal"

Listener = Callable[[Progress], object]


def solve(
    start: Rules | Position | None = None,
    strategy: str = OPTIMAL,
    *,
    objective: str = "total",
    max_depth: int | None = None,
    first: str | None = None,
    width: int | None = None,
    time_limit: float | str | None = None,
    memory: int | str | None = None,
    checkpoint: checks.FilePath | None = None,
    threads: int | None = None,
    on_progress: Listener | None = None,
) -> Solution:
    """Finds a strategy for every secret that is left.

    Args:
        start: A game or a position in one. The default is the classic game.
        strategy: "optimal" for the exact search, or one of HEURISTICS.
        objective: "total" for the best average, or "depth" for the best worst case.
        max_depth: No secret may take more guesses, counted from `start`.
        first: The guess to make next.
        width: Try only this many guesses at each node, which proves nothing.
        time_limit: Then return the best so far, with a lower bound. Seconds, or as in "20min".
        memory: A cap for the search. Bytes, or as in "512M".
        checkpoint: A file that keeps the search's state, and from which it resumes.
        threads: The default is all cores. No answer depends on it.
        on_progress: Called on this thread a few times a second. What it raises ends the search.

    A heuristic takes only `first`, `threads` and `on_progress`. The exact search takes games of
    up to 65,536 codes, and the heuristics up to 8^8.
    """
    position = as_position(start)
    strategy = checks.choice("strategy", strategy, (OPTIMAL, *HEURISTICS))
    listener = _listener(on_progress)

    request = _request(position, first, threads)
    request.minimises_depth = checks.choice("objective", objective, ("total", "depth")) == "depth"
    request.max_depth = checks.optional_whole_number("max_depth", max_depth)
    request.width = checks.optional_whole_number("width", width)
    request.time_limit = None if time_limit is None else native.seconds("time_limit", time_limit)
    request.memory = None if memory is None else native.size_in_bytes("memory", memory)
    request.checkpoint = None if checkpoint is None else checks.path("checkpoint", checkpoint)

    if strategy == OPTIMAL:
        return _search(position, request, listener)

    limits = (max_depth, width, time_limit, memory, checkpoint)
    if request.minimises_depth or any(limit is not None for limit in limits):
        raise ValueError(f"the {strategy} heuristic takes only first, threads and on_progress")
    return _play(position, strategy, request, listener)


def next_guess(
    start: Rules | Position | None = None, strategy: str = OPTIMAL, *, threads: int | None = None
) -> str:
    """The guess with which solve() starts. A heuristic gives it without playing every game."""
    position = as_position(start)
    strategy = checks.choice("strategy", strategy, (OPTIMAL, *HEURISTICS))
    if strategy == OPTIMAL:
        return solve(position, threads=threads).first_guess

    request = _request(position, None, threads)
    return native.choose_guess(game_of(position.rules), strategy, request, lambda _: None)


def instruction_set() -> str:
    """The vector instructions in use, such as "avx2". PERFLAB_SIMD caps them."""
    return native.instruction_set()


def _listener(on_progress: Listener | None) -> Listener:
    if on_progress is not None and not callable(on_progress):
        raise ValueError(f"on_progress must be a function, not {on_progress!r}")
    return on_progress or (lambda _: None)


def _request(position: Position, first: str | None, threads: int | None) -> native.Request:
    request = native.Request()
    request.history = position.history
    request.first = None if first is None else position.rules.code(first)
    if threads is not None:
        request.threads = checks.whole_number("threads", threads)
    return request


def _search(position: Position, request: native.Request, listener: Listener) -> Solution:
    def on_progress(share: float, best: int | None, lower_bound: int) -> None:
        listener(Progress(share, best, lower_bound))

    def on_warning(cause: str) -> None:
        warnings.warn(f"the checkpoint was not saved: {cause}", RuntimeWarning, stacklevel=4)

    started = time.perf_counter()
    finding = native.search(game_of(position.rules), request, on_progress, on_warning)

    # The figures come from playing the tree, and must agree with the search.
    found = finding["tree"] and Strategy(position, finding["tree"])
    if found and finding["value"] != (found.max_depth if request.minimises_depth else found.total):
        raise RuntimeError("the strategy does not bear out its search")

    return searched_solution(
        position,
        found,
        objective="depth" if request.minimises_depth else "total",
        lower_bound=finding["lower_bound"],
        is_settled=finding["proved"],
        stopped=finding["stopped"],
        seconds=time.perf_counter() - started,
        counters=finding["counters"],
    )


def _play(position: Position, name: str, request: native.Request, listener: Listener) -> Solution:
    def on_share(share: float) -> None:
        listener(Progress(share))

    started = time.perf_counter()
    tree, games, counters = native.play_every_game(game_of(position.rules), name, request, on_share)

    return Solution(
        position=position,
        found=Strategy(position, tree, games),
        method=name,
        objective="total",
        feasible=True,
        proved_optimal=False,
        lower_bound=None,
        stopped=False,
        seconds=time.perf_counter() - started,
        counters=counters,
    )
