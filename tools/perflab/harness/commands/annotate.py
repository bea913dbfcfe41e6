"""`perflab annotate`: a function's hot lines and instructions, or its code in two variants."""

import difflib
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from perflab.common.outcome import Outcome
from perflab.harness.profile.listing import Instruction, Listing, list_function
from perflab.harness.profile.sampling import Request, profile_variants
from perflab.harness.report import terminal
from perflab.harness.variant.project import Project

# The instructions shown are the hottest that hold this much of the function, and their neighbours.
SHARE_SHOWN = 0.6
NEIGHBOURS = 2
HOT_LINES = 10
DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def run(options: Namespace) -> Outcome:
    variants = Project.here().variants(list(filter(None, (options.against, options.variant))))
    profiles = profile_variants(
        variants, Request(options.filter, options.seconds, options.time_cap)
    )

    listing = list_function(profiles[-1], options.function)
    if not options.against:
        return Outcome(_describe(listing), lambda: _show_listing(listing, options.all))

    baseline = list_function(profiles[0], options.function or listing.function)
    codes = (baseline.without_addresses(), listing.without_addresses())
    difference = list(difflib.unified_diff(*codes, baseline.variant, listing.variant, lineterm=""))

    def show() -> None:
        for each in (baseline, listing):
            _show_hot_lines(each)
        for line in difference or ["The generated code is the same."]:
            terminal.say(line, DIFF_COLOURS.get(line[0], ""))

    return Outcome(_describe(listing) | {"against": _describe(baseline), "diff": difference}, show)


def _describe(listing: Listing) -> dict[str, Any]:
    return {
        "variant": listing.variant,
        "function": listing.function,
        "share": listing.share,
        "lines": [{**vars(line), "share": share} for line, share in listing.hot_lines()],
        "instructions": [
            {
                "address": each.address,
                "text": each.text,
                "share": each.share,
                "place": each.source.place,
            }
            for each in listing.instructions
        ],
    }


def _show_hot_lines(listing: Listing) -> None:
    terminal.say(
        f"{listing.function} in {listing.variant}: "
        f"{len(listing.instructions)} instructions, {listing.share:.1%} of the time",
        "bold",
    )
    rows = [(f"{share:.1%}", line.place, line.text) for line, share in listing.hot_lines()]
    if rows:
        terminal.print_table(("Time", "Line", "Source"), rows[:HOT_LINES], "r")
    terminal.say()


def _show_listing(listing: Listing, whole: bool) -> None:
    _show_hot_lines(listing)
    shown = set(range(len(listing.instructions))) if whole or not listing.share else _hot(listing)
    rows = _rows(listing.instructions, shown)
    terminal.print_table(("Time", "Address", "Instruction", "Line", "Source"), rows, "rr")


def _hot(listing: Listing) -> set[int]:
    shown: set[int] = set()
    covered = 0.0
    for place, instruction in sorted(enumerate(listing.instructions), key=lambda p: -p[1].share):
        if covered >= SHARE_SHOWN * listing.share:
            break
        covered += instruction.share
        shown.update(range(place - NEIGHBOURS, place + NEIGHBOURS + 1))
    return shown


def _rows(instructions: list[Instruction], shown: set[int]) -> Iterator[tuple[str | Text, ...]]:
    """A source line is written once for each run of its instructions."""
    previous = None
    for place, each in enumerate(instructions):
        if place not in shown:
            if previous is not None:
                yield "", "", "...", "", ""
            previous = None
            continue

        share = Text(f"{each.share:.1%}" if each.share else "", "red" if each.share >= 0.01 else "")
        source = ("", "") if each.source == previous else (each.source.place, each.source.text)
        yield share, f"{each.address:x}", each.text, *source
        previous = each.source
