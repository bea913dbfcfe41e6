"""A tree of guesses that finds every secret: walking it, and keeping it in files and pickles."""

import json
import lzma
import os
import re
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from perflab._native import mastermind as native
from perflab.common import checks
from perflab.common.errors import as_value_errors
from perflab.common.files import write_file
from perflab.mastermind.position import Position
from perflab.mastermind.rules import Reply, ReplyLike, Rules, Turn, game_of, rules_of

MOST_BYTES = 2**31
BYTES_AT_ONCE = 2**20


class Strategy:
    """A guess for a position, and a strategy for each reply to it. It never changes.

    Get one from solve(), Strategy.load() or Strategy.from_json(). Its figures cover the secrets
    that its position leaves, and count the guesses from there, the winning one included.
    """

    def __init__(
        self, position: Position, tree: native.Tree, games_by_length: Sequence[int] | None = None
    ) -> None:
        self._position = position
        self._tree = tree
        self._known_games = games_by_length

    @property
    def position(self) -> Position:
        """Where the strategy starts."""
        return self._position

    @property
    def rules(self) -> Rules:
        """The game that it plays."""
        return self._position.rules

    @property
    def guess(self) -> str:
        """The guess to make now."""
        return self._tree.guess()

    @property
    def branches(self) -> dict[Reply, "Strategy"]:
        """What to do after each reply. The winning reply has no branch."""
        return {Reply(*reply): self._branch(reply, tree) for reply, tree in self._tree.branches()}

    def after(self, reply: ReplyLike) -> "Strategy":
        """What to do after this reply to the guess."""
        reply = self.rules.reply(reply)
        for known, tree in self._tree.branches():
            if known == reply:
                return self._branch(reply, tree)

        if reply.black == self.rules.pegs:
            raise ValueError(f"the reply {reply} wins the game, so no guess follows")
        raise ValueError(f"no possible secret gives {reply} to {self.guess}; check the replies")

    def walk(self) -> Iterator["Strategy"]:
        """This strategy and all that lie below it, each before its branches."""
        yield self
        for branch in self.branches.values():
            yield from branch.walk()

    def play(self, secret: str) -> list[Turn]:
        """The turns that find this secret."""
        secret = self.rules.code(secret)
        for turn in self.position.history:
            if self.rules.score(secret, turn.guess) != turn.reply:
                raise ValueError(f"the secret {secret} does not fit the turn {turn}")

        game, tree = self._tree.game, self._tree
        turns = []
        while True:
            turns.append(Turn(tree.guess(), Reply(*game.score(secret, tree.guess()))))
            if tree.guess() == secret:
                return turns
            tree = dict(tree.branches())[turns[-1].reply]

    @property
    def depth_histogram(self) -> dict[int, int]:
        """The number of games of each length."""
        if self._known_games is None:
            self._known_games = self._tree.replay(self.position.history)
        return dict(enumerate(self._known_games, 1))

    @property
    def secrets(self) -> int:
        """The number of secrets that it finds."""
        return sum(self.depth_histogram.values())

    @property
    def total(self) -> int:
        """The guesses made, summed over the secrets."""
        return sum(length * games for length, games in self.depth_histogram.items())

    @property
    def average(self) -> float:
        """The guesses for one secret, on average."""
        return self.total / self.secrets

    @property
    def max_depth(self) -> int:
        """The guesses for the hardest secret."""
        return len(self.depth_histogram)

    def to_json(self) -> str:
        """The strategy in the JSON format. One from mid-game has its turns under "history"."""
        text = self._tree.to_json()
        if not self.position.history:
            return text

        turns = json.dumps(list(map(str, self.position.history)))
        return text.replace('"root":', f'"history": {turns},\n "root":', 1)

    def save(self, path: checks.FilePath) -> None:
        """Writes the format that the ending names: .json, .knuth, .braces, .dot, .csv or .html.

        Only JSON can hold a strategy that starts in mid-game.
        """
        name = checks.path("path", path)
        if not self.position.history:
            self._tree.save(name)
        elif name.lower().endswith(b".json"):
            native.check_destination(name)
            with as_value_errors():
                write_file(Path(path), self.to_json())
        else:
            raise ValueError("only a .json file can hold a strategy that starts in mid-game")

    @staticmethod
    def from_json(text: str) -> "Strategy":
        """Reads what to_json() gives, and plays every secret to check it."""
        return _read(checks.text("text", text).removeprefix("\ufeff").encode(), None)

    @staticmethod
    def load(path: checks.FilePath, rules: Rules | None = None) -> "Strategy":
        """Reads JSON, Knuth's notation or braces, and plays every secret to check it.

        The file may be compressed with xz. `rules` replace its own, which the two notations
        leave to be worked out. Slips that do not change the strategy give warnings.
        """
        name = checks.path("path", path)
        game = None if rules is None else game_of(Position(rules).rules)

        text = _unpack(name) if name.lower().endswith(b".xz") else native.read_file(name)
        try:
            return _read(text, game)
        except ValueError as error:
            raise ValueError(f"{os.fsdecode(name)}: {error}") from None

    def __reduce__(self) -> tuple[Callable[[str], "Strategy"], tuple[str]]:
        return Strategy.from_json, (self.to_json(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Strategy) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.position, self.guess))

    def __repr__(self) -> str:
        turns = "".join(f" {turn}" for turn in self.position.history)
        return f"<Strategy for {self.rules}{turns and ' after' + turns}: guess {self.guess}>"

    def _branch(self, reply: ReplyLike, tree: native.Tree) -> "Strategy":
        return Strategy(self.position.after(self.guess, reply), tree)


def _unpack(name: bytes) -> bytes:
    """By way of a plain file, so that it is read just as one is."""
    try:
        with lzma.open(name) as packed, tempfile.NamedTemporaryFile() as plain:
            while block := packed.read(BYTES_AT_ONCE):
                plain.write(block)
                if plain.tell() > MOST_BYTES:
                    raise ValueError(
                        f"{os.fsdecode(name)} unpacks to more than the limit of {MOST_BYTES} bytes"
                    )

            plain.flush()
            return native.read_file(os.fsencode(plain.name))
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise ValueError(f"cannot unpack {os.fsdecode(name)}: {error}") from error


def _read(text: bytes, game: native.Game | None) -> Strategy:
    tree, slips = native.read_tree(text, game)
    for slip in slips:
        warnings.warn(slip, stacklevel=3)

    # The other formats may have the word in a comment.
    is_json = re.match(rb'\s*\{\s*"', text)
    has_history = is_json and re.search(b'"history"', text, re.IGNORECASE)
    document = json.loads(text) if has_history else {}
    history: list[str] = next(
        (turns for key, turns in document.items() if key.lower() == "history"), []
    )

    position = Position(rules_of(tree.game), history)
    games_by_length = tree.replay(position.history)
    if not games_by_length:
        raise ValueError("no secret gives all of the replies in the history; check them")
    return Strategy(position, tree, games_by_length)
