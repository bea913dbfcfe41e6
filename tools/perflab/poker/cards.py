"""Cards as text, as indices and as masks.

A face runs from 0, the deuce, to 12, the ace. The suits are 0 to 3: clubs, diamonds, hearts and
spades. A card's index is 4 * face + suit, and its bit in a mask is 16 * suit + face.
"""

from collections.abc import Iterable

from perflab._native import poker as native
from perflab.common import checks

Cards = str | Iterable[str]
"""Such as "AsKd", "ah, kh", "10♣ A♠" or ["As", "Kd"]."""

DECK = tuple(face + suit for face in "23456789TJQKA" for suit in "cdhs")
"""The cards' names, by their index."""

_BITS = tuple(map(native.parse_cards, DECK))
_ALL_BITS = sum(_BITS)


def to_mask(cards: Cards) -> int:
    """The 64-bit mask of some cards, of which none may stand twice."""
    is_list = isinstance(cards, Iterable) and not isinstance(cards, str | bytes)
    words = list(cards) if is_list else [cards]
    return native.parse_cards(" ".join(checks.text("a card", word) for word in words))


def from_mask(mask: int) -> str:
    """The cards of a mask, from the highest down."""
    bits = checks.whole_number("a mask", mask, least=0, most=checks.LARGEST_WORD)
    if bits & ~_ALL_BITS:
        raise ValueError(f"the mask {bits:#x} has bits that are no cards; use 16 * suit + face")
    return native.to_text(bits)


def card_indices(cards: Cards) -> list[int]:
    """The indices of some cards, from the highest down."""
    mask = to_mask(cards)
    return [index for index in reversed(range(len(DECK))) if mask & _BITS[index]]
