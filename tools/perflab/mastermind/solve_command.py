"""`perflab solve`: Mastermind's exact search on a Dask cluster."""

import hashlib
import importlib.util
import logging
import multiprocessing.forkserver
import signal
import sys
import threading
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from perflab._native import mastermind as native
from perflab.common import checks, progress
from perflab.common.errors import InputError, PerflabError
from perflab.common.files import cache_folder
from perflab.common.outcome import Outcome
from perflab.common.parsing import Parser, StrictParser, Subcommands, count
from perflab.mastermind import Progress, Rules, Solution


def make_parser() -> Parser:
    parser = StrictParser(prog="perflab", allow_abbrev=False)
    solve = Subcommands(parser).add(
        "solve",
        "prove Mastermind's smallest total on a Dask cluster",
        "--pegs 5 --colors 6 --out best.json",
        "--colors 11 --scheduler tls://head-node:8786 --journal 11x4.journal",
    )
    game = solve.add_argument_group("the game")
    game.add_argument("--pegs", type=int, default=4, metavar="N", help="from 1 to 8 (default 4)")
    game.add_argument("--colors", type=int, metavar="M", help="from 2 to 15 (default 6)")
    game.add_argument("--alphabet", metavar="SYMBOLS", help="a letter or digit for each colour")
    game.add_argument("--no-repeats", action="store_true", help="no code repeats a colour")
    game.add_argument(
        "--no-leading-zero", action="store_true", help="no code starts with the first colour"
    )
    game.add_argument("--consistent", action="store_true", help="guess only possible secrets")
    game.add_argument("--max-depth", type=count, metavar="D", help="the most guesses for a game")
    game.add_argument("--first", metavar="CODE", help="open with this guess")

    cluster = solve.add_argument_group("the cluster")
    cluster.add_argument("--scheduler", metavar="ADDRESS", help="use this one, not a local one")
    cluster.add_argument(
        "--workers",
        "--threads",
        type=count,
        metavar="N",
        help="local processes (default: one for each core)",
    )
    cluster.add_argument(
        "--worker-threads", type=count, default=1, metavar="N", help="for each task (default 1)"
    )
    cluster.add_argument("--memory", metavar="SIZE", help="a cap for each worker's search, as 4G")

    solve.add_argument("--time-limit", metavar="T", help="seconds, or as in 20min and 2h")
    solve.add_argument(
        "--journal", type=Path, metavar="FILE", help="keep finished tasks here, and resume from it"
    )
    solve.add_argument("--out", metavar="FILE", help="save the strategy, in the ending's format")
    return parser


def run(options: Namespace) -> Outcome:
    _check_installed()
    if options.scheduler is not None and options.workers:
        raise InputError("--workers is for a local cluster; drop it or --scheduler")

    if options.scheduler is None:
        _prepare_workers()

    try:
        return _run(options)
    except ValueError as error:
        raise InputError(str(error)) from error
    finally:
        progress.status("")


def _check_installed() -> None:
    if not all(map(importlib.util.find_spec, ("distributed", "cryptography"))):
        raise InputError(
            "this command needs Dask and cryptography; in a checkout, run: pip install '.[cluster]'"
        )


def _prepare_workers() -> None:
    """Local workers fork from a server, which imports Dask while this process does the same."""
    multiprocessing.set_forkserver_preload(["distributed", "perflab.mastermind.cluster.tasks"])

    # The server inherits this, so that an early Ctrl-C reaches the client alone.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        multiprocessing.forkserver.ensure_running()
    finally:
        signal.signal(signal.SIGINT, handler)


def _run(options: Namespace) -> Outcome:
    from perflab.mastermind.cluster.outcome import outcome_of

    rules = Rules(
        options.pegs,
        options.colors,
        repeats=not options.no_repeats,
        consistent=options.consistent,
        alphabet=options.alphabet,
        leading_zero=not options.no_leading_zero,
    )
    if options.out:
        native.check_destination(checks.path("--out", options.out))

    journal = options.journal or _usual_journal(rules, options)
    if options.out and Path(options.out).resolve() == journal.resolve():
        raise InputError("--out would overwrite the journal; give them different names")

    solution = _solve(rules, journal, options)
    if options.out and solution.found:
        solution.strategy.save(options.out)

    is_kept = bool(options.journal) or solution.stopped
    if not is_kept:
        journal.unlink(missing_ok=True)
    return outcome_of(solution, options, journal if is_kept else None)


def _solve(rules: Rules, journal: Path, options: Namespace) -> Solution:
    from perflab.mastermind import cluster

    # What goes wrong is said in one line, so Dask's own tracebacks would only repeat it.
    logging.disable()

    if options.scheduler is None:
        workers = cluster.local_cluster(options.workers)
    else:
        workers = cluster.connect(options.scheduler)

    try:
        with _stop_signals() as stop, _warnings_as_notes():
            return cluster.solve(
                rules,
                workers,
                max_depth=options.max_depth,
                first=options.first,
                journal=journal,
                time_limit=options.time_limit,
                worker_threads=options.worker_threads,
                memory=options.memory,
                should_stop=stop.is_set,
                on_progress=_show_progress if sys.stderr.isatty() else None,
            )
    except cluster.ClusterError as error:
        raise PerflabError(f"{error}. The same command then resumes") from error


def _usual_journal(rules: Rules, options: Namespace) -> Path:
    import msgspec

    from perflab.mastermind.cluster.solving import goal_of

    goal = goal_of(rules, options.max_depth, options.first)
    parts = tuple(msgspec.to_builtins(goal).values())
    digest = hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
    return cache_folder() / f"mastermind-{rules.colors}x{rules.pegs}-{digest}.journal"


def _show_progress(now: Progress) -> None:
    best = f"best total {now.best:,}" if now.best else "no strategy yet"
    progress.status(f"{best}, lower bound {now.lower_bound:,}, about {now.share_done:.1%} done")


@contextmanager
def _stop_signals() -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM asks for an orderly stop, and a second Ctrl-C does not wait."""
    stop = threading.Event()

    def on_signal(number: int, _: object) -> None:
        if stop.is_set() and number == signal.SIGINT:
            raise KeyboardInterrupt
        stop.set()

    before = {
        number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: progress.note(f"perflab: {message}")
        yield
