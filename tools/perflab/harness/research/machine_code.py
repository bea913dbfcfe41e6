"""A compiled function as a profile has seen it, and what has changed in it, in plain words."""

import difflib
import functools
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from perflab.harness.profile.binary import Binary, Location, Symbol
from perflab.harness.profile.sampling import Profile

# These take x86-64 in AT&T's syntax, and AArch64.
CALL = re.compile(r"(?:call|jmp|bl?)\w* +[0-9a-f]+ <(.+?)(?:@plt)?>$")
VECTOR = re.compile(
    r"^(?:v?p(?!ush|op|ref|xor|ext|dep|ause)\w+|\w+p[sd]|vmovdq\w+) .*%([xyz])mm|v\d+\.\d"
)
VECTOR_BITS = {"x": 128, "y": 256, "z": 512, None: 128}
LOAD = re.compile(r"^(?!lea|nop|call|jmp)\w+ .*\((?!%r[si]p\))[^)]*\)(,|$)|^ld\w+ .*\[x")
OPERANDS_THAT_MOVE = re.compile(
    r"\b[0-9a-f]+ <.*\+0x[0-9a-f]+>|-?0x[0-9a-f]+(?=\(%r[is]p)|\b[0-9a-f]+ (?=<)"
)
REGISTER = re.compile(r"%(?![xyz]mm)\w+|(?<=mm)\d+|(?<=\b[wxvqds])\d+\b")

# Of a function's time: what makes it vector code, and what makes one load its bottleneck.
VECTOR_SHARE = 0.2
STALL_SHARE = 0.5


@dataclass(frozen=True)
class Function:
    """One symbol, with all that is inlined into it."""

    profile: Profile
    binary: Binary
    symbol: Symbol
    nanoseconds_per_sample: float

    @functools.cached_property
    def name(self) -> str:
        return self.profile.short(self.symbol.name)

    @functools.cached_property
    def instructions(self) -> dict[int, str]:
        found = self.binary.instructions(self.symbol)
        return {address: re.sub(r" (#|//) .*", "", text) for address, text in found.items()}

    @functools.cached_property
    def samples(self) -> Counter[int]:
        every = self.profile.addresses[self.binary]
        return Counter({it: count for it, count in every.items() if self.symbol.holds(it)})

    @property
    def nanoseconds(self) -> float:
        return self.samples.total() * self.nanoseconds_per_sample

    @functools.cached_property
    def locations(self) -> dict[int, list[Location]]:
        return self.binary.locations(self.instructions)

    @functools.cached_property
    def calls(self) -> set[str]:
        found = (CALL.search(text) for text in self.instructions.values())
        names = {self.profile.short(it[1]) for it in found if it and "+0x" not in it[1]}
        return names - {self.name}

    @functools.cached_property
    def inlined(self) -> set[str]:
        frames = {it.function for stack in self.locations.values() for it in stack[1:]}
        return {last_name(self.profile.short(name)) for name in frames}

    @functools.cached_property
    def vector_bits(self) -> int:
        """The width of the vector code that it spends its time in, or 0."""
        widths: Counter[int] = Counter()
        for address, count in self.samples.items():
            if found := next(filter(None, map(VECTOR.search, self._at_or_before(address))), None):
                widths[VECTOR_BITS[found[1]]] += count
        is_vector = widths.total() >= VECTOR_SHARE * self.samples.total() > 0
        return widths.most_common(1)[0][0] if is_vector else 0

    @property
    def hottest_line(self) -> Location | None:
        for address, _ in self.samples.most_common(1):
            own = list(filter(self.profile.is_own, self.locations.get(address, ())))
            return own[-1] if own else None
        return None

    @property
    def stall_nanoseconds(self) -> float:
        """The time on its hottest instruction, if that is most of it and waits for memory."""
        for address, count in self.samples.most_common(1):
            is_load = any(map(LOAD.search, self._at_or_before(address)))
            if is_load and count >= STALL_SHARE * self.samples.total():
                return count * self.nanoseconds_per_sample
        return 0

    @functools.cached_property
    def outline(self) -> list[str]:
        """Its instructions without registers and addresses, which any edit changes."""
        texts = (self._shortened(text) for text in self.instructions.values() if "nop" not in text)
        return [REGISTER.sub("_", OPERANDS_THAT_MOVE.sub("", text)).strip() for text in texts]

    def _shortened(self, text: str) -> str:
        found = CALL.search(text)
        is_call = found and "+0x" not in found[1]
        return f"{text.split()[0]} {self.profile.short(found[1])}" if found and is_call else text

    def _at_or_before(self, address: int) -> list[str]:
        """A sample mostly lands on the instruction after the one that took the time."""
        before = max((each for each in self.instructions if each < address), default=None)
        return [text for each in (address, before) if (text := self.instructions.get(each or -1))]


def last_name(name: str) -> str:
    """Debug information may name an inlined function without its scopes."""
    return name.rpartition("::")[2]


def functions_in(profile: Profile, nanoseconds: float) -> dict[str, Function]:
    """Those on its stacks. Of several with one name, the hottest."""
    names = {name for stack in profile.stacks for name in stack}
    each_sample = nanoseconds / profile.stacks.total()
    functions = [
        Function(profile, binary, symbol, each_sample)
        for binary in list(profile.addresses)
        for symbol in binary.symbols()
        if profile.short(symbol.name) in names
    ]
    return {
        each.name: each
        for each in sorted(functions, key=lambda it: (it.nanoseconds, it.symbol.size))
    }


def place_of(location: Location | None) -> str:
    return f" at {Path(os.path.normpath(location.file)).name}:{location.line}" if location else ""


def changes_of_calls(before: Function, after: Function, hot: set[str]) -> Iterator[str]:
    """Only for callees that have time in them on either side."""
    for name in sorted(after.calls - before.calls):
        if last_name(name) in hot:
            was_inlined = last_name(name) in before.inlined
            yield f"now calls {name}" + (", which was inlined" if was_inlined else "")

    for name in sorted(before.calls - after.calls):
        if last_name(name) in hot:
            is_inlined = last_name(name) in after.inlined
            yield f"now has {name} inlined" if is_inlined else f"no longer calls {name}"


def change_of_vectors(before: Function, after: Function) -> str | None:
    """A function that has handed its work to another has no vector code to speak of."""
    old, new = before.vector_bits, after.vector_bits
    if old == new or min(before.nanoseconds, after.nanoseconds) < before.nanoseconds / 100:
        return None
    if old and new:
        return f"has vector code of {new} bits, which had {old}{place_of(after.hottest_line)}"
    verb, scalar = ("gained", before) if new else ("lost", after)
    return f"has {verb} its vector code of {old or new} bits{place_of(scalar.hottest_line)}"


def change_of_pace(before: Function, after: Function) -> str | None:
    """Where calls and vector code are as they were."""
    delta = after.nanoseconds - before.nanoseconds
    slower, faster = (after, before) if delta > 0 else (before, after)
    word = "more" if delta > 0 else "less"

    stall_share = faster.stall_nanoseconds / (faster.nanoseconds or 1)
    is_sharper = slower.stall_nanoseconds / (slower.nanoseconds or 1) > stall_share + 0.1
    if is_sharper and slower.stall_nanoseconds - faster.stall_nanoseconds > abs(delta) / 2:
        return f"waits {word} on one load{place_of(slower.hottest_line)}, as for cache misses"

    old, new = ([text.split()[0] for text in each.outline] for each in (before, after))
    if difflib.SequenceMatcher(None, old, new, autojunk=False).quick_ratio() > 0.9:
        return f"runs much the same instructions, so it does {word} work, or waits {word} for data"
    return f"has other code: {len(new)} instructions, from {len(old)}"
