"""What passes between the client and the workers. The journal stores the same values."""

from msgspec import Struct, field

from perflab._native import mastermind as native

IMPOSSIBLE = native.IMPOSSIBLE
"""The total of secrets that the guesses left cannot finish."""

Reply = tuple[int, int]


class Goal(Struct, frozen=True, omit_defaults=True):
    """The question that a proof answers."""

    pegs: int
    repeats: bool
    consistent: bool
    alphabet: str
    max_depth: int | None
    first: str | None
    leading_zero: bool = True

    def game(self) -> native.Game:
        return native.Game(
            self.pegs, None, self.repeats, self.consistent, self.leading_zero, self.alphabet
        )


class Subtree(Struct, frozen=True):
    """A strategy for a part. Its total counts from the second guess on."""

    total: int
    json: str


class PartBounds(Struct, frozen=True):
    """A first look at the secrets that give one reply to an opening."""

    reply: Reply
    secrets: int
    lower_bound: int = field(name="floor")
    """No second guess has a lower total."""

    guesses: list[str]
    """The second guesses that may beat `best`, the most promising first."""

    best: Subtree | None


class OpeningBounds(Struct, frozen=True, tag="survey"):
    opening: str
    parts: list[PartBounds]


class Ruling(Struct, frozen=True, tag="ruling"):
    """No total of these second guesses is below the bound. `best`, if given, has just that."""

    opening: str
    reply: Reply
    guesses: list[str]
    lower_bound: int = field(name="floor")
    best: Subtree | None


Finding = OpeningBounds | Ruling


class Inquiry(Struct, frozen=True):
    """Asks whether any of these second guesses has a total below `limit`."""

    opening: str
    reply: Reply
    guesses: list[str]
    limit: int
