"""The work itself: a prover's answers about an opening, or about some second guesses."""

import time

from perflab._native import mastermind as native
from perflab.mastermind.cluster.messages import (
    IMPOSSIBLE,
    Goal,
    Inquiry,
    OpeningBounds,
    PartBounds,
    Reply,
    Ruling,
    Subtree,
)
from perflab.mastermind.position import Position
from perflab.mastermind.rules import rules_of

# A part up to this size is solved sooner than a task for it makes its round trip.
SMALL_PART = 100

# Of the narrow search that gives each larger part its first tree.
WIDTH = 1


def survey(prover: native.Prover, goal: Goal, opening: str) -> OpeningBounds:
    sizes = Position(rules_of(goal.game())).partition(opening)
    parts = [
        _survey_part(prover, goal, opening, (black, white), secrets)
        for (black, white), secrets in sizes.items()
        if black != goal.pegs
    ]
    return OpeningBounds(opening, parts)


def rule(prover: native.Prover, goal: Goal, inquiry: Inquiry, seconds: float) -> list[Ruling]:
    """Works through the guesses in order, and leaves the rest once the time is up.

    Each call of the prover ranks the part afresh, so quick guesses go in ever larger batches.
    """
    history = [(inquiry.opening, inquiry.reply)]
    waiting, limit, batch_size = inquiry.guesses, inquiry.limit, 1
    started = time.monotonic()

    rulings: list[Ruling] = []
    while waiting and (not rulings or time.monotonic() - started < seconds):
        batch, waiting = waiting[:batch_size], waiting[batch_size:]
        batch_started = time.monotonic()
        total, tree = prover.best_among(history, _guesses_left(goal), batch, limit)

        best = tree and Subtree(total, tree.to_json())
        rulings.append(Ruling(inquiry.opening, inquiry.reply, batch, total, best))
        limit = min(limit, total)
        if time.monotonic() - batch_started < seconds / 4:
            batch_size *= 4
    return rulings


def _guesses_left(goal: Goal) -> int | None:
    return None if goal.max_depth is None else goal.max_depth - 1


def _survey_part(
    prover: native.Prover, goal: Goal, opening: str, reply: Reply, secrets: int
) -> PartBounds:
    situation = [(opening, reply)], _guesses_left(goal)
    guesses = prover.guesses(*situation)

    if secrets <= SMALL_PART:
        total, tree = prover.best_among(*situation, guesses, IMPOSSIBLE)
        return PartBounds(reply, secrets, total, [], tree and Subtree(total, tree.to_json()))

    lower_bound, _ = prover.best_among(*situation, guesses, 0)
    found = prover.narrowly(*situation, WIDTH)
    return PartBounds(
        reply, secrets, lower_bound, guesses, found and Subtree(found[0], found[1].to_json())
    )
