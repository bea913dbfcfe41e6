"""Poker: ranks of single hands and of NumPy arrays, and equity in Texas hold'em.

    >>> from perflab import poker
    >>> poker.rank("As Ks Qs Js Ts").rank
    7462
    >>> round(poker.equity("AhAs", "KdKc").players[0].equity, 4)
    0.8126

Bad input raises ValueError. Long calls release the GIL, and Ctrl-C ends `equity` with
KeyboardInterrupt.
"""

from perflab.poker.batches import (
    category_indices,
    instruction_set,
    rank_cards,
    rank_masks,
    to_masks,
)
from perflab.poker.cards import DECK, card_indices, from_mask, to_mask
from perflab.poker.hands import CATEGORIES, Census, Hand, count, rank
from perflab.poker.showdowns import Equity, LongJobWarning, PlayerEquity, equity, parse_range

__all__ = [
    "CATEGORIES",
    "DECK",
    "Census",
    "Equity",
    "Hand",
    "LongJobWarning",
    "PlayerEquity",
    "card_indices",
    "category_indices",
    "count",
    "equity",
    "from_mask",
    "instruction_set",
    "parse_range",
    "rank",
    "rank_cards",
    "rank_masks",
    "to_mask",
    "to_masks",
]
