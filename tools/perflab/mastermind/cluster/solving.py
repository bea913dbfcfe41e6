"""One run of a proof: from the journal, through the cluster, to a verified strategy."""

import contextlib
import json
import math
import os
import time
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

import distributed

from perflab import __version__
from perflab._native import mastermind as native
from perflab.common import checks
from perflab.mastermind.cluster import tasks
from perflab.mastermind.cluster.conductor import Conductor
from perflab.mastermind.cluster.connection import local_cluster
from perflab.mastermind.cluster.journal import open_journal
from perflab.mastermind.cluster.messages import IMPOSSIBLE, Goal
from perflab.mastermind.cluster.proof import Proof
from perflab.mastermind.position import Position
from perflab.mastermind.rules import Rules, game_of
from perflab.mastermind.solution import Progress, Solution, searched_solution
from perflab.mastermind.strategy import Strategy

Cluster = distributed.Client | AbstractContextManager[distributed.Client]

SECONDS_BETWEEN_REPORTS = 0.25


def solve(
    rules: Rules | None = None,
    cluster: Cluster | None = None,
    *,
    max_depth: int | None = None,
    first: str | None = None,
    journal: checks.FilePath | None = None,
    time_limit: float | str | None = None,
    worker_threads: int = 1,
    memory: int | str | None = None,
    should_stop: Callable[[], bool] = lambda: False,
    on_progress: Callable[[Progress], object] | None = None,
) -> Solution:
    """Proves the smallest total of a game on a Dask cluster.

    Args:
        rules: The default is the classic game.
        cluster: A Dask client, which stays open. Or what local_cluster() or connect() gives, which
            is entered only if there is work to do. The default is local_cluster().
        max_depth: No secret may take more guesses.
        first: The opening.
        journal: A file that keeps every finished task, and from which the search resumes.
        time_limit: Then return the best so far, with a lower bound. Seconds, or as in "20min".
        worker_threads: The threads that each running task searches with.
        memory: A cap for each of the workers' searches. Bytes, or as in "4G".
        should_stop: Asked a few times a second. True has the effect of the time limit.
        on_progress: Called a few times a second.

    Raises ValueError for bad input, and ClusterError if the cluster fails.
    """
    started = time.monotonic()
    end = started + (math.inf if time_limit is None else native.seconds("time_limit", time_limit))

    position = Position(rules)
    job = tasks.Job(
        name=uuid.uuid4().hex[:12],
        goal=goal_of(position.rules, max_depth, first),
        threads=checks.whole_number("worker_threads", worker_threads),
        memory=None if memory is None else native.size_in_bytes("memory", memory),
        version=__version__,
    )
    proof = Proof(job.goal)
    counters = {"resumed_findings": 0, "tasks": 0, "dropped_tasks": 0, "most_workers": 0}

    def goes_on() -> bool:
        return not (proof.is_finished or should_stop() or time.monotonic() >= end)

    with contextlib.ExitStack() as stack:
        kept = None
        if journal is not None:
            path = Path(os.fsdecode(checks.path("journal", journal)))
            kept = stack.enter_context(open_journal(path, job.goal, proof.take))
            counters["resumed_findings"] = kept.resumed_findings

        if goes_on():
            conductor = Conductor(_enter(cluster, stack), job, proof, kept)
            stack.callback(conductor.close)
            _conduct(conductor, proof, goes_on, on_progress)
            counters |= conductor.counters

    return _solution(position, proof, time.monotonic() - started, counters)


def goal_of(rules: Rules, max_depth: int | None, first: str | None) -> Goal:
    """Raises ValueError for a game that is too large, before any worker is asked."""
    game_of(rules).check_exact()
    return Goal(
        pegs=rules.pegs,
        repeats=rules.repeats,
        consistent=rules.consistent,
        alphabet=rules.alphabet,
        max_depth=checks.optional_whole_number("max_depth", max_depth),
        first=None if first is None else rules.code(first),
        leading_zero=rules.leading_zero,
    )


def joined_strategy(proof: Proof) -> Strategy | None:
    """The best opening with the best tree of each part, after playing every secret through it."""
    opening, goal = proof.best, proof.goal
    if opening is None:
        return None

    rules = {
        "pegs": goal.pegs,
        "colors": len(goal.alphabet),
        "repeats": goal.repeats,
        "consistent": goal.consistent,
        "leading_zero": goal.leading_zero,
        "alphabet": goal.alphabet,
    }
    document = {"format": "mastermind-strategy", "version": 1, "rules": rules}
    strategy = Strategy.from_json(json.dumps(document | {"root": opening.tree()}))

    if strategy.total != opening.upper_bound or strategy.max_depth > (goal.max_depth or math.inf):
        raise ValueError("the joined strategy does not bear out its parts; start a new journal")
    return strategy


def _enter(cluster: Cluster | None, stack: contextlib.ExitStack) -> distributed.Client:
    if isinstance(cluster, distributed.Client):
        return cluster
    if cluster is not None and not isinstance(cluster, AbstractContextManager):
        raise ValueError(f"cluster must be a Dask client, not {cluster!r}; see connect()")

    entered = stack.enter_context(cluster or local_cluster())
    if not isinstance(entered, distributed.Client):
        raise ValueError(f"cluster must be a Dask client, not {entered!r}")
    return entered


def _conduct(
    conductor: Conductor,
    proof: Proof,
    goes_on: Callable[[], bool],
    on_progress: Callable[[Progress], object] | None,
) -> None:
    reported_at = 0.0
    while goes_on():
        conductor.step()

        if on_progress and time.monotonic() - reported_at >= SECONDS_BETWEEN_REPORTS:
            best = proof.upper_bound if proof.upper_bound < IMPOSSIBLE else None
            on_progress(Progress(proof.share_done(), best, proof.lower_bound))
            reported_at = time.monotonic()


def _solution(
    position: Position, proof: Proof, seconds: float, counters: dict[str, int]
) -> Solution:
    return searched_solution(
        position,
        joined_strategy(proof),
        objective="total",
        lower_bound=proof.lower_bound,
        is_settled=proof.is_finished,
        stopped=not proof.is_finished,
        seconds=seconds,
        counters=counters,
    )
