"""Picks the cases of a comparison."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.harness.program.protocol import Program

Item = TypeVar("Item")

WHY_NO_CASE = {
    "catch2": "do its arguments pick a test with a BENCHMARK?",
    "nanobench": "do its arguments let it print a table?",
}


def choose_cases(
    programs: Sequence[Program], pattern: str | None, usual: Sequence[str] = ()
) -> list[str]:
    """Those of the first program that match the pattern, or else the usual ones, or else all.

    A case that another program lacks is among them, so that a gate can tell that it has gone.
    """
    own, *others = [list(program.cases()) for program in programs]
    known = list(dict.fromkeys(case for each in (own, *others) for case in each))
    if not any(shared_cases(programs, known)):
        raise InputError(_why_nothing_is_shared(programs, bool(own) and all(others)))

    if pattern is None and (missing := [case for case in usual if case not in known]):
        raise InputError(f"there is no case {missing[0]!r}; the cases are {', '.join(own)}")

    wanted = matching(known, pattern) if pattern is not None else usual or known
    if new := [case for case in wanted if case not in own]:
        progress.note(f"Left out, since {programs[0].facts.name} lacks them: {', '.join(new)}")

    chosen = [case for case in wanted if case in own]
    if not chosen:
        raise InputError(f"no case matches {pattern!r}; the cases are {', '.join(own)}")
    return chosen


def numbered(named: Iterable[tuple[str, Item]]) -> dict[str, Item]:
    """Cases of one name become NAME, NAME #2 and so on."""
    counts: Counter[str] = Counter()
    found = {}
    for name, item in named:
        counts[name] += 1
        found[name if counts[name] == 1 else f"{name} #{counts[name]}"] = item
    return found


def shared_cases(programs: Sequence[Program], cases: Sequence[str]) -> list[str]:
    """Those that every program has."""
    lists = [program.cases() for program in programs]
    return [case for case in cases if all(case in each for each in lists)]


def _why_nothing_is_shared(programs: Sequence[Program], all_have_cases: bool) -> str:
    if all_have_cases:
        return "the programs have no case in common; pair cases of different names with --case"

    empty = next(program for program in programs if not program.cases())
    question = WHY_NO_CASE.get(empty.kind, "is it a Google Benchmark program?")
    return f"{empty.facts.name} lists no case; {question}"


def matching(cases: Sequence[str], pattern: str) -> list[str]:
    """Sizes hold a ^, which people type as it stands, so one inside a pattern is plain text."""
    try:
        expression = re.compile(re.sub(r"(?<=\w)\^", r"\\^", pattern))
    except (re.error, OverflowError, RecursionError) as error:
        if not any(pattern in case for case in cases):
            raise InputError(f"--filter {pattern!r} is no regular expression: {error}") from error
        expression = re.compile(re.escape(pattern))
    return [case for case in cases if expression.search(case) or pattern in case]
