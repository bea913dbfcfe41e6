"""One function of a profile: its instructions, each with its samples and its source line."""

import linecache
import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.profile.binary import Binary, Location, Symbol
from perflab.harness.profile.sampling import Profile


@dataclass(frozen=True)
class SourceLine:
    place: str
    text: str


@dataclass(frozen=True)
class Instruction:
    address: int
    text: str
    share: float
    """Of all the profile's samples."""

    source: SourceLine


@dataclass(frozen=True)
class Listing:
    variant: str
    function: str
    instructions: list[Instruction]

    @property
    def share(self) -> float:
        return sum(instruction.share for instruction in self.instructions)

    def hot_lines(self) -> list[tuple[SourceLine, float]]:
        shares: dict[SourceLine, float] = {}
        for each in self.instructions:
            shares[each.source] = shares.get(each.source, 0) + each.share
        return sorted((item for item in shares.items() if item[1]), key=lambda item: -item[1])

    def without_addresses(self) -> list[str]:
        """The code as it can be compared, since any edit moves every later address."""
        moving_parts = r"\b[0-9a-f]+ (?=<)|(?<=[\s,*])-?0x[0-9a-f]+(?=\(%rip\))|\+0x[0-9a-f]+(?=>$)"
        texts = [each.text for each in self.instructions if "nop" not in each.text]
        return [re.sub(moving_parts, "", text) for text in texts]


def list_function(profile: Profile, pattern: str | None) -> Listing:
    binary, symbol = _find_function(profile, pattern)
    texts = binary.instructions(symbol)
    locations = binary.locations(texts)
    total = profile.stacks.total()

    instructions = [
        Instruction(
            address,
            _shorten(profile, text),
            profile.addresses[binary][address] / total,
            _source_line(profile, locations[address]),
        )
        for address, text in texts.items()
    ]
    return Listing(profile.name, profile.short(symbol.name), instructions)


def _find_function(profile: Profile, pattern: str | None) -> tuple[Binary, Symbol]:
    """The hottest that matches. A function that was inlined is found through its host."""
    symbols = {binary: binary.symbols() for binary in profile.addresses}

    heat: Counter[tuple[Binary, Symbol]] = Counter()
    for binary, addresses in profile.addresses.items():
        inlined = binary.locations(addresses)
        for address, samples in addresses.items():
            if symbol := next((each for each in symbols[binary] if each.holds(address)), None):
                names = [symbol.name, *(each.function for each in inlined[address])]
                if any((pattern or "") in profile.short(name) for name in names):
                    heat[binary, symbol] += samples
    if heat:
        return heat.most_common(1)[0][0]

    for binary, own in symbols.items():
        for symbol in own:
            if pattern and pattern in profile.short(symbol.name):
                return binary, symbol

    hottest = dict.fromkeys(stack[-1] for stack, _ in profile.stacks.most_common(8))
    raise InputError(
        f"{profile.name} has no function like {pattern!r}; try one of: {', '.join(hottest)}"
    )


def _source_line(profile: Profile, locations: list[Location]) -> SourceLine:
    """The innermost line of the project's own, so that an intrinsic counts for its caller."""
    own = [each for each in locations if profile.is_own(each)]
    location = (own or locations)[-1]
    text = linecache.getline(os.path.normpath(location.file), location.line).strip()
    return SourceLine(f"{Path(location.file).name}:{location.line}", text)


def _shorten(profile: Profile, instruction: str) -> str:
    """Drops objdump's comment, and makes the name of a jump's target readable."""
    text = re.sub(r" (# [0-9a-f]+ <|// ).*", "", instruction)
    target = re.fullmatch(r"(.*? )<(.*?)(\+0x[0-9a-f]+)?>", text)
    return f"{target[1]}<{profile.short(target[2])}{target[3] or ''}>" if target else text
