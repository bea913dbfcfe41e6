"""What is known so far, and what is still worth asking. Nothing here knows of Dask.

An opening splits the secrets into parts, and its total is the number of secrets plus the totals of
the parts. A part's total is the least over its second guesses. So the proof is done when each
opening's parts have lower bounds that add up to the best total found.
"""

import bisect
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass

from perflab.mastermind.cluster.messages import (
    IMPOSSIBLE,
    Finding,
    Goal,
    Inquiry,
    OpeningBounds,
    PartBounds,
    Reply,
    Ruling,
)

# Slack saves the most work in large parts, so it is shared out by this power of their sizes.
SLACK_POWER = 1.5


class Part:
    """The secrets that give one reply to an opening."""

    def __init__(self, survey: PartBounds) -> None:
        self.secrets = survey.secrets
        self.best = survey.best
        self.guess_count = len(survey.guesses)
        self.bound_by_guess = dict.fromkeys(survey.guesses, survey.lower_bound)
        self.lower_bound = self._least_bound()

    @property
    def upper_bound(self) -> int:
        return self.best.total if self.best else IMPOSSIBLE

    def take(self, ruling: Ruling) -> None:
        """Rulings may come in any order, and more than once."""
        if ruling.best and ruling.best.total < self.upper_bound:
            self.best = ruling.best

        for guess in ruling.guesses:
            self.bound_by_guess[guess] = max(self.bound_by_guess[guess], ruling.lower_bound)
        self.lower_bound = self._least_bound()

    def guesses_below(self, target: int) -> list[str]:
        if self.lower_bound >= target:
            return []
        return [guess for guess, lower_bound in self.bound_by_guess.items() if lower_bound < target]

    def _least_bound(self) -> int:
        return min(self.upper_bound, min(self.bound_by_guess.values(), default=IMPOSSIBLE))


@dataclass
class Opening:
    guess: str
    parts: dict[Reply, Part]

    @property
    def secrets(self) -> int:
        """An opening is a possible secret, and that one is in no part."""
        return 1 + sum(part.secrets for part in self.parts.values())

    @property
    def lower_bound(self) -> int:
        return min(IMPOSSIBLE, self.secrets + sum(part.lower_bound for part in self.parts.values()))

    @property
    def upper_bound(self) -> int:
        return min(IMPOSSIBLE, self.secrets + sum(part.upper_bound for part in self.parts.values()))

    def targets(self, total_to_beat: int) -> dict[Reply, int]:
        """Lower bounds for the parts that together would rule the opening out.

        The last steps up to a part's true total are by far the most expensive. So what the
        opening's upper bound has to spare over `total_to_beat` is taken off the parts' as slack.
        """
        if total_to_beat >= IMPOSSIBLE:
            return {
                reply: part.lower_bound if part.best else IMPOSSIBLE
                for reply, part in self.parts.items()
            }

        missing = total_to_beat - self.lower_bound
        upper_bounds = {
            reply: min(part.upper_bound, part.lower_bound + missing)
            for reply, part in self.parts.items()
        }
        largest = max(part.secrets for part in self.parts.values())

        def targets_with(slack: int) -> dict[Reply, int]:
            return {
                reply: max(
                    part.lower_bound,
                    upper_bounds[reply]
                    - math.floor(slack * (part.secrets / largest) ** SLACK_POWER),
                )
                for reply, part in self.parts.items()
            }

        def is_too_much(slack: int) -> bool:
            return self.secrets + sum(targets_with(slack).values()) < total_to_beat

        too_much = bisect.bisect_left(range(IMPOSSIBLE), True, key=is_too_much)
        return targets_with(too_much - 1)

    def tree(self) -> dict[str, object]:
        """The root of the JSON format, from the best tree of each part."""
        branches = {
            f"{black},{white}": json.loads(part.best.json)["root"]
            for (black, white), part in self.parts.items()
            if part.best
        }
        return {"guess": self.guess, "next": branches}


class Proof:
    def __init__(self, goal: Goal) -> None:
        game = goal.game()
        self.goal = goal
        self.unsurveyed = [goal.first] if goal.first else game.openings()
        self.openings: dict[str, Opening] = {}
        self._secrets = game.code_count()
        self._targets: dict[str, tuple[int, dict[Reply, int]]] = {}

    def take(self, finding: Finding) -> None:
        """Raises KeyError for a finding that is about nothing in this proof."""
        if isinstance(finding, Ruling):
            self.openings[finding.opening].parts[finding.reply].take(finding)
        elif finding.opening not in self.openings:
            self._take_survey(finding)
        self._targets.pop(finding.opening, None)

    @property
    def upper_bound(self) -> int:
        """The best total so far."""
        return min((opening.upper_bound for opening in self.openings.values()), default=IMPOSSIBLE)

    @property
    def lower_bound(self) -> int:
        """No strategy has a lower total. Before a survey: all secrets but one need two guesses."""
        bounds = [opening.lower_bound for opening in self.openings.values()]
        return min(bounds + [2 * self._secrets - 1] * len(self.unsurveyed))

    @property
    def is_finished(self) -> bool:
        return not self.unsurveyed and self.lower_bound >= self.upper_bound

    @property
    def best(self) -> Opening | None:
        complete = [each for each in self.openings.values() if each.upper_bound < IMPOSSIBLE]
        return min(complete, key=lambda each: (each.upper_bound, each.guess), default=None)

    def inquiries(self) -> Iterator[Inquiry]:
        """All that is open. The best opening and its largest part come first."""
        for opening in sorted(self.openings.values(), key=lambda each: each.upper_bound):
            targets = self._targets_of(opening)
            for reply in sorted(targets, key=lambda reply: -opening.parts[reply].secrets):
                if guesses := opening.parts[reply].guesses_below(targets[reply]):
                    yield Inquiry(opening.guess, reply, guesses, targets[reply])

    def can_use(self, inquiry: Inquiry) -> bool:
        """Whether the answer could still change anything."""
        opening = self.openings[inquiry.opening]
        target = self._targets_of(opening).get(inquiry.reply, 0)
        bounds = opening.parts[inquiry.reply].bound_by_guess
        return any(bounds[guess] < target for guess in inquiry.guesses)

    def share_done(self) -> float:
        """Of the second guesses, each weighed by the size of its part. It is only an estimate."""
        if self.unsurveyed:
            return 0.0

        def weight(part: Part, guesses: int) -> float:
            return guesses * part.secrets**2

        parts = [part for opening in self.openings.values() for part in opening.parts.values()]
        whole = sum(weight(part, part.guess_count) for part in parts)
        left = sum(
            weight(self.openings[inquiry.opening].parts[inquiry.reply], len(inquiry.guesses))
            for inquiry in self.inquiries()
        )
        return 1 - left / whole if whole else 1.0

    def _take_survey(self, survey: OpeningBounds) -> None:
        if survey.opening not in self.unsurveyed:
            raise KeyError(survey.opening)

        self.unsurveyed.remove(survey.opening)
        parts = {part.reply: Part(part) for part in survey.parts}
        self.openings[survey.opening] = Opening(survey.opening, parts)

    def _targets_of(self, opening: Opening) -> dict[Reply, int]:
        """Empty for an opening that is ruled out. They are kept until something changes."""
        upper_bound = self.upper_bound
        known = self._targets.get(opening.guess)
        if known is None or known[0] != upper_bound:
            known = (
                upper_bound,
                opening.targets(upper_bound) if opening.lower_bound < upper_bound else {},
            )
            self._targets[opening.guess] = known
        return known[1]
