"""The rules of a game, and its codes, replies and turns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perflab._native import mastermind as native
from perflab.common import checks

STANDARD_ALPHABET = "123456789ABCDEF"


class Reply(NamedTuple):
    """Black pegs are the positions that match. White pegs are the further colours that match."""

    black: int
    white: int

    def __str__(self) -> str:
        return f"{self.black},{self.white}"


ReplyLike = tuple[int, int] | str


class Turn(NamedTuple):
    """A guess that was made, and its reply."""

    guess: str
    reply: Reply

    def __str__(self) -> str:
        return f"{self.guess}:{self.reply}"


TurnLike = tuple[str, ReplyLike] | str


@dataclass(frozen=True, init=False)
class Rules:
    """A game. The default is the classic one, with 4 pegs and 6 colours.

    Args:
        pegs: From 1 to 8.
        colors: From 2 to 15. An alphabet sets it too.
        repeats: Whether secrets and guesses may use a colour more than once.
        consistent: Whether only secrets that are still possible may be guessed.
        alphabet: A letter or digit for each colour. The default is 1 to 9, then A to F.
        leading_zero: Whether secrets and guesses may start with the alphabet's first colour.
    """

    pegs: int
    colors: int
    repeats: bool
    consistent: bool
    alphabet: str
    leading_zero: bool = True

    def __init__(
        self,
        pegs: int = 4,
        colors: int | None = None,
        *,
        repeats: bool = True,
        consistent: bool = False,
        alphabet: str | None = None,
        leading_zero: bool = True,
    ) -> None:
        game = native.Game(
            checks.whole_number("pegs", pegs),
            checks.optional_whole_number("colors", colors),
            checks.flag("repeats", repeats),
            checks.flag("consistent", consistent),
            checks.flag("leading_zero", leading_zero),
            None if alphabet is None else checks.text("alphabet", alphabet),
        )
        vars(self).update(
            pegs=game.pegs,
            colors=len(game.alphabet),
            repeats=game.repeats,
            consistent=game.consistent,
            alphabet=game.alphabet,
            leading_zero=game.leading_zero,
        )

    def __str__(self) -> str:
        return game_of(self).describe()

    @property
    def code_count(self) -> int:
        """The number of secrets, which is also that of the guesses."""
        return game_of(self).code_count()

    def codes(self) -> list[str]:
        """Every code, in ascending order. The limit is 8^8 codes."""
        return self.from_array(self.code_array())

    def code_array(self) -> NDArray[np.uint8]:
        """Every code as a row of colours, which count from 1."""
        return peg_rows(self, game_of(self).secrets_as_pegs([])).copy()

    def openings(self) -> list[str]:
        """One first guess of each pattern, such as 1111, 1112, 1122, 1123 and 1234."""
        return game_of(self).openings()

    def code(self, text: str) -> str:
        """The code in its usual spelling. Letter case, spaces and commas do not matter."""
        return game_of(self).read_code(checks.text("a code", text))

    def reply(self, reply: ReplyLike) -> Reply:
        """Reads a pair (black, white), or text such as "1,2", "1A2B" or "bww"."""
        if not isinstance(reply, str):
            if not _is_pair(reply):
                raise ValueError(f"a reply must be (black, white), not {reply!r}")
            reply = str(Reply(*(checks.whole_number("a count of pegs", each, 0) for each in reply)))
        return Reply(*game_of(self).read_reply(checks.text("a reply", reply)))

    def turn(self, turn: TurnLike) -> Turn:
        """Reads a pair (guess, reply), or text such as "1122:1,0"."""
        words = turn.replace("=", ":").split(":") if isinstance(turn, str) else turn
        if not _is_pair(words):
            raise ValueError(f"a turn must be (guess, reply) or as in '1122:1,0', not {turn!r}")

        guess, reply = words
        return Turn(self.code(guess), self.reply(reply))

    def score(self, secret: str, guess: str) -> Reply:
        """The reply that the codemaker gives."""
        return Reply(*game_of(self).score(self.code(secret), self.code(guess)))

    def to_array(self, codes: Iterable[str]) -> NDArray[np.uint8]:
        """The codes as rows of colours, which count from 1."""
        if isinstance(codes, str) or not isinstance(codes, Iterable):
            raise ValueError(f"codes must be a list of strings, not {codes!r}")

        symbols = "".join(map(self.code, codes)).encode()
        colors = bytes.maketrans(self.alphabet.encode(), bytes(range(1, self.colors + 1)))
        return peg_rows(self, symbols.translate(colors)).copy()

    def from_array(self, rows: ArrayLike) -> list[str]:
        """The codes of rows of colours, which count from 1."""
        colors = np.asarray(rows)
        if colors.ndim != 2 or colors.shape[1] != self.pegs or colors.dtype.kind not in "iu":
            raise ValueError(f"codes must be rows of {self.pegs} whole numbers")
        if colors.size and not 1 <= colors.min() <= colors.max() <= self.colors:
            raise ValueError(f"colours must lie from 1 to {self.colors}")

        symbols = np.frombuffer(b" " + self.alphabet.encode(), np.uint8)[colors].tobytes().decode()
        return [symbols[start : start + self.pegs] for start in range(0, len(symbols), self.pegs)]


def game_of(rules: Rules) -> native.Game:
    return native.Game(
        rules.pegs,
        rules.colors,
        rules.repeats,
        rules.consistent,
        rules.leading_zero,
        rules.alphabet,
    )


def rules_of(game: native.Game) -> Rules:
    return Rules(
        game.pegs,
        repeats=game.repeats,
        consistent=game.consistent,
        alphabet=game.alphabet,
        leading_zero=game.leading_zero,
    )


def peg_rows(rules: Rules, pegs: bytes) -> NDArray[np.uint8]:
    """A view that cannot be written to."""
    return np.frombuffer(pegs, np.uint8).reshape(-1, rules.pegs)


def _is_pair(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 1 and value.size == 2
    return isinstance(value, tuple | list) and len(value) == 2
