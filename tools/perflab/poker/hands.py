"""The rank of one hand, and the numbers of all hands."""

from dataclasses import dataclass, field

from perflab._native import poker as native
from perflab.common import checks
from perflab.poker.cards import Cards, to_mask

FIRST_RANKS = dict(native.categories())

CATEGORIES = tuple(FIRST_RANKS)
"""From "high_card" up to "straight_flush"."""

BEST_RANK = 7462


@dataclass(frozen=True, order=True)
class Hand:
    """Hands compare by their rank alone, so equal ones split a pot."""

    rank: int
    """From 1, for 7-5-4-3-2, to 7,462, for a royal flush."""

    category: str = field(compare=False)
    best_five: tuple[str, ...] = field(compare=False)
    description: str = field(compare=False)


@dataclass(frozen=True)
class Census:
    hands: int
    distinct: int
    """The ranks that occur."""

    categories: dict[str, int]
    hands_of_rank: tuple[int, ...] = field(repr=False)
    """Indexed by the rank."""


def rank(cards: Cards) -> Hand:
    """The best hand among 5 to 7 cards. For many hands, rank_cards is far faster."""
    value, category, five, description = native.best_five(to_mask(cards))
    return Hand(value, category, tuple(five), description)


def count(cards: int = 7) -> Census:
    """Counts all hands of 5, 6 or 7 cards, by category and by rank."""
    of_rank = native.census(checks.whole_number("cards", cards))

    starts = list(FIRST_RANKS.values())
    spans = zip(CATEGORIES, starts, [*starts[1:], len(of_rank)], strict=True)
    categories = {name: sum(of_rank[start:end]) for name, start, end in spans}
    return Census(sum(of_rank), len(of_rank) - of_rank.count(0), categories, tuple(of_rank))
