"""What a solver reports while it works, and when it ends."""

from dataclasses import asdict, dataclass, field
from typing import Any

from perflab.mastermind.position import Position
from perflab.mastermind.strategy import Strategy


@dataclass(frozen=True)
class Progress:
    """How far a solver has come. A heuristic knows only its share."""

    share_done: float
    """An estimate from 0 to 1."""

    best: int | None = None
    """The objective's value for the best complete strategy so far."""

    lower_bound: int | None = None


@dataclass(frozen=True)
class Solution:
    """A strategy, and what is proved of it."""

    position: Position
    found: Strategy | None
    """None if no strategy fits `max_depth`, or if none was found in time."""

    method: str
    """A heuristic's name, "optimal", "narrow-search" or "stopped-search"."""

    objective: str
    feasible: bool | None
    """Whether a strategy fits `max_depth`; None if that is still open."""

    proved_optimal: bool
    lower_bound: int | None
    """No strategy has a lower value of the objective. None for a heuristic, and if none fits."""

    stopped: bool
    """Whether the search was cut short."""

    seconds: float = field(compare=False)
    counters: dict[str, int] = field(compare=False, repr=False)
    """The work done."""

    @property
    def strategy(self) -> Strategy:
        """The strategy that was found. Raises ValueError if there is none."""
        if self.found is not None:
            return self.found
        if self.feasible is None:
            raise ValueError("the search ended without a strategy; allow more time or width")
        raise ValueError("no strategy finds every secret within max_depth; raise it")

    @property
    def total(self) -> int:
        """The strategy's guesses, summed over the secrets."""
        return self.strategy.total

    @property
    def average(self) -> float:
        """The strategy's guesses for one secret, on average."""
        return self.strategy.average

    @property
    def max_depth(self) -> int:
        """The strategy's guesses for the hardest secret."""
        return self.strategy.max_depth

    @property
    def first_guess(self) -> str:
        """The strategy's next guess."""
        return self.strategy.guess

    def as_record(self) -> dict[str, Any]:
        """The rules and the figures as one flat row, such as pandas takes."""
        found = self.found
        return asdict(self.position.rules) | {
            "history": " ".join(map(str, self.position.history)),
            "secrets": found and found.secrets,
            "total": found and found.total,
            "average": found and found.average,
            "max_depth": found and found.max_depth,
            "first_guess": found and found.guess,
            "method": self.method,
            "objective": self.objective,
            "feasible": self.feasible,
            "proved_optimal": self.proved_optimal,
            "lower_bound": self.lower_bound,
            "stopped": self.stopped,
            "seconds": self.seconds,
        }


def searched_solution(
    position: Position,
    found: Strategy | None,
    *,
    objective: str,
    lower_bound: int,
    is_settled: bool,
    stopped: bool,
    seconds: float,
    counters: dict[str, int],
) -> Solution:
    """A search is settled if its bounds meet, or if it has ruled out every strategy."""
    without_proof = "stopped-search" if stopped else "narrow-search"
    is_infeasible = is_settled and found is None
    is_undecided = not is_settled and found is None

    return Solution(
        position=position,
        found=found,
        method="optimal" if is_settled else without_proof,
        objective=objective,
        feasible=None if is_undecided else not is_infeasible,
        proved_optimal=is_settled and found is not None,
        lower_bound=None if is_infeasible else lower_bound,
        stopped=stopped,
        seconds=seconds,
        counters=counters,
    )
