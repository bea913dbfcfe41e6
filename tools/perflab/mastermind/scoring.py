"""Replies for one pair of codes, and for NumPy arrays of them."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perflab._native import mastermind as native
from perflab.common import checks
from perflab.mastermind.rules import STANDARD_ALPHABET, Reply, Rules

MOST_PEGS = 8
MOST_COLORS = len(STANDARD_ALPHABET)

Colors = NDArray[np.uint8]


class Replies(NamedTuple):
    """The black and the white pegs of many replies, in two arrays of one shape."""

    black: NDArray[np.uint8]
    white: NDArray[np.uint8]


def score(secret: str, guess: str) -> Reply:
    """The reply to a guess, for codes in any letters and digits. Rules.score also checks them."""
    secret, guess = (_bare(checks.text("a code", code)) for code in (secret, guess))
    if not 1 <= len(secret) <= MOST_PEGS:
        raise ValueError(f"a code has 1 to {MOST_PEGS} pegs, and {secret!r} has {len(secret)}")

    # Colours that only the guess has are all alike, so the secret's and one more are enough.
    own = sorted(set(secret))
    renamed = {symbol: STANDARD_ALPHABET[place] for place, symbol in enumerate(own)}
    other = STANDARD_ALPHABET[len(own)]

    if len(guess) != len(secret):
        raise ValueError(f"the secret has {len(secret)} pegs, and the guess has {len(guess)}")
    codes = ["".join(renamed.get(symbol, other) for symbol in code) for code in (secret, guess)]
    return Rules(len(secret), MOST_COLORS).score(*codes)


def score_pairs(secrets: ArrayLike, guesses: ArrayLike) -> Replies:
    """Scores each secret against its own guess.

    The last axis of each array holds the pegs, as colours from 1 to 15 or from 0 to 14. The other
    axes broadcast, so one guess may stand against many secrets.
    """
    secret_colors, guess_colors = _as_colors(secrets, guesses)
    *shape, pegs = np.broadcast_shapes(secret_colors.shape, guess_colors.shape)

    replies = _room_for(tuple(shape))
    if secret_colors.size == pegs:
        native.score_table(pegs, secret_colors, guess_colors, *replies)
    elif guess_colors.size == pegs:
        native.score_table(pegs, guess_colors, secret_colors, *replies)
    else:
        both = map(np.ascontiguousarray, np.broadcast_arrays(secret_colors, guess_colors))
        secret_colors, guess_colors = both
        native.score_pairs(pegs, secret_colors, guess_colors, *replies)
    return replies


def score_table(secrets: ArrayLike, guesses: ArrayLike) -> Replies:
    """Scores every secret against every guess, with vector instructions.

    The arrays are as for score_pairs. For m secrets and n guesses the shape is (m, n).
    """
    secret_colors, guess_colors = _as_colors(secrets, guesses)

    replies = _room_for(secret_colors.shape[:-1] + guess_colors.shape[:-1])
    native.score_table(secret_colors.shape[-1], secret_colors, guess_colors, *replies)
    return replies


def _bare(code: str) -> str:
    bare = re.sub(r"[\s,]", "", code).upper()
    if not re.fullmatch("[0-9A-Z]*", bare):
        raise ValueError(f"the code {code!r} has other symbols than letters and digits")
    return bare


def _room_for(shape: tuple[int, ...]) -> Replies:
    return Replies(np.empty(shape, np.uint8), np.empty(shape, np.uint8))


def _as_colors(secrets: ArrayLike, guesses: ArrayLike) -> tuple[Colors, Colors]:
    """Both as contiguous bytes, with colours from 1."""
    arrays = np.asarray(secrets), np.asarray(guesses)
    if any(array.ndim == 0 or array.dtype.kind not in "iu" for array in arrays):
        raise ValueError("codes must be rows of whole numbers; Rules.to_array converts strings")

    pegs, guess_pegs = (array.shape[-1] for array in arrays)
    if pegs != guess_pegs or not 1 <= pegs <= MOST_PEGS:
        raise ValueError(
            f"secrets and guesses need the same number of pegs, from 1 to {MOST_PEGS}, "
            f"not {pegs} and {guess_pegs}"
        )

    lowest = min(int(array.min(initial=1)) for array in arrays)
    highest = max(int(array.max(initial=1)) for array in arrays)
    if lowest < 0 or highest - lowest >= MOST_COLORS:
        raise ValueError(f"colours must lie from 1 to {MOST_COLORS} or 0 to {MOST_COLORS - 1}")

    first, second = (array.astype(np.uint8, order="C") + np.uint8(1 - lowest) for array in arrays)
    return first, second
