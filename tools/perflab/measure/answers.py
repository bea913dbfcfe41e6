"""Answers first: every program runs every case once, before any is timed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from perflab import progress
from perflab.errors import InputError
from perflab.measure.journal import Journal, key_of
from perflab.measure.lock import machine_to_ourselves
from perflab.measure.programs import Failure, Program, ProgramError, Reading


@dataclass
class Entrant:
    """A program whose answers have passed."""

    program: Program
    probes: dict[str, Reading | None] = field(default_factory=dict)
    """By case; None where it is out of reach."""


def choose_cases(
    programs: Sequence[Program], pattern: str | None, usual: Sequence[str] = ()
) -> list[str]:
    """The cases that match the pattern, or else the usual ones, or else all."""
    lists = [program.cases() for program in programs]
    common = set(lists[0]).intersection(*lists)
    shared = [case for case in lists[0] if case in common]
    if not shared:
        raise InputError("the programs have no case in common; are they Google Benchmark programs?")

    known = {case for each in lists for case in each}
    if pattern is None and (missing := [case for case in usual if case not in known]):
        raise InputError(f"there is no case {missing[0]!r}; the cases are {', '.join(shared)}")

    wanted = set(matching(sorted(known), pattern) if pattern is not None else usual or known)
    if lopsided := sorted(wanted - common):
        progress.note(f"Left out, since not every program has them: {', '.join(lopsided)}")

    order = usual if usual and pattern is None else shared
    chosen = [case for case in order if case in wanted and case in common]
    if not chosen:
        raise InputError(f"no case matches {pattern!r}; the cases are {', '.join(shared)}")
    return chosen


def matching(cases: Sequence[str], pattern: str) -> list[str]:
    """Sizes hold a ^, which people type as it stands, so one inside a pattern is plain text."""
    try:
        expression = re.compile(re.sub(r"(?<=\w)\^", r"\\^", pattern))
    except (re.error, OverflowError, RecursionError) as error:
        if not any(pattern in case for case in cases):
            raise InputError(f"--filter {pattern!r} is no regular expression: {error}") from error
        expression = re.compile(re.escape(pattern))
    return [case for case in cases if expression.search(case) or pattern in case]


def check_answers(
    programs: Sequence[Program], cases: Sequence[str], time_cap: float, journal: Journal
) -> tuple[list[Entrant], list[Failure]]:
    """A program that crashes, or differs from the first that answered, does not enter."""
    entrants: list[Entrant] = []
    failures: list[Failure] = []

    for program in programs:
        entrant = Entrant(program)
        try:
            for case in cases:
                entrant.probes[case] = _probe(program, case, time_cap, journal)
                _check_against(entrants, entrant, case)
        except ProgramError as error:
            failures.append(error.failure)
        else:
            entrants.append(entrant)
    return entrants, failures


def _probe(program: Program, case: str, time_cap: float, journal: Journal) -> Reading | None:
    key = key_of(program.identity, case, time_cap)
    if key not in journal.entries.probes:
        with machine_to_ourselves():
            progress.status(f"Checking {program.facts.name} on {case}")
            journal.entries.probes[key] = program.probe(case, time_cap)
        journal.save()
    return journal.entries.probes[key]


def _check_against(earlier: list[Entrant], entrant: Entrant, case: str) -> None:
    reading = entrant.probes[case]
    for other in earlier:
        expected = other.probes[case]
        if reading and expected and reading.answer != expected.answer:
            detail = (
                f"it answers {reading.answer or 'nothing'}, "
                f"but {other.program.facts.name} answers {expected.answer or 'nothing'}"
            )
            raise ProgramError(Failure("wrong_answer", entrant.program.facts.name, case, detail))
