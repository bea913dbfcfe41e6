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
from typing import TYPE_CHECKING

from perflab import checks, progress
from perflab.errors import InputError, PerflabError
from perflab.files import cache_folder
from perflab.outcome import Outcome

if TYPE_CHECKING:
    from perflab.mastermind import Progress, Rules, Solution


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
    if importlib.util.find_spec("perflab._native.mastermind") is None:
        raise InputError("the compiled module is missing; run this as `tools/run perflab solve`")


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
    from perflab._native import mastermind as native
    from perflab.mastermind import Rules
    from perflab.mastermind.cluster.outcome import outcome_of

    rules = Rules(
        options.pegs,
        options.colors,
        repeats=not options.no_repeats,
        consistent=options.consistent,
        alphabet=options.alphabet,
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


def _solve(rules: "Rules", journal: Path, options: Namespace) -> "Solution":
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


def _usual_journal(rules: "Rules", options: Namespace) -> Path:
    from perflab.mastermind.cluster.solving import goal_of

    goal = goal_of(rules, options.max_depth, options.first)
    parts = goal.pegs, goal.repeats, goal.consistent, goal.alphabet, goal.max_depth, goal.first
    digest = hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
    return cache_folder() / f"mastermind-{rules.colors}x{rules.pegs}-{digest}.journal"


def _show_progress(now: "Progress") -> None:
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
