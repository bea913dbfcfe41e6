"""Ranks of NumPy arrays of hands, with vector instructions."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perflab._native import poker as native
from perflab.poker.cards import DECK
from perflab.poker.hands import BEST_RANK, FIRST_RANKS


def rank_masks(masks: ArrayLike) -> NDArray[np.uint16]:
    """The rank of each 64-bit mask of 5 to 7 cards, in the same shape. This is the fastest way."""
    array = _whole_numbers("masks", masks)
    if array.dtype == np.int64:
        array = array.view(np.uint64)
    words = np.require(array, np.uint64, ["C_CONTIGUOUS", "ALIGNED"])

    ranks = np.empty(words.shape, np.uint16)
    if (sound := native.rank_masks(words, ranks)) < words.size:
        try:
            native.best_five(int(words.flat[sound]))
        except ValueError as error:
            raise ValueError(f"{_place('masks', sound, words.shape)}: {error}") from None
    return ranks


def rank_cards(cards: ArrayLike) -> NDArray[np.uint16]:
    """The rank of each hand. The last axis holds its 5 to 7 cards, as indices into DECK."""
    indices = _whole_numbers("cards", cards)
    if indices.ndim == 0 or not 5 <= indices.shape[-1] <= 7:
        raise ValueError(
            f"the last axis must hold 5, 6 or 7 cards, but the shape is {indices.shape}"
        )
    return rank_masks(to_masks(indices))


def to_masks(cards: ArrayLike) -> NDArray[np.uint64]:
    """The mask of each set of cards. The last axis holds them, as indices into DECK."""
    indices = _whole_numbers("cards", cards)
    if indices.ndim == 0:
        raise ValueError("cards must have an axis that holds each set's indices")
    _require_within("cards", indices, 0, len(DECK) - 1)

    rows = np.ascontiguousarray(indices, np.uint8)
    masks = np.empty(rows.shape[:-1], np.uint64)
    if (sound := native.fill_masks(rows, masks)) < masks.size:
        repeated = np.bincount(rows.reshape(masks.size, -1)[sound]).argmax()
        place = _place("cards", sound, masks.shape)
        raise ValueError(f"{place}: the card {DECK[repeated]} is given twice; change one")
    return masks


def category_indices(ranks: ArrayLike) -> NDArray[np.uint8]:
    """The category of each rank, as an index into CATEGORIES."""
    array = _whole_numbers("ranks", ranks)
    _require_within("ranks", array, 1, BEST_RANK)

    sizes = np.diff([*FIRST_RANKS.values(), BEST_RANK + 1])
    by_place = np.repeat(np.arange(len(sizes), dtype=np.uint8), sizes)
    return np.asarray(by_place[array - 1])


def instruction_set() -> str:
    """The vector instructions in use. PERFLAB_SIMD caps them."""
    return native.instruction_set()


def _whole_numbers(name: str, values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    if array.size == 0:
        return array.astype(np.int64)
    if array.dtype.kind not in "iu":
        hint = "; to_mask and card_indices convert text" if array.dtype.kind in "SU" else ""
        raise ValueError(f"{name} must be whole numbers, not {array.dtype}{hint}")
    return array


def _require_within(name: str, array: NDArray[Any], least: int, most: int) -> None:
    if array.size and (array.min() < least or array.max() > most):
        first = int(((array < least) | (array > most)).argmax())
        place = _place(name, first, array.shape)
        raise ValueError(f"{place} is {array.flat[first]}, and must be from {least} to {most}")


def _place(name: str, flat_index: int, shape: tuple[int, ...]) -> str:
    return name + (str(list(map(int, np.unravel_index(flat_index, shape)))) if shape else "")
