"""What `perflab solve` prints. Its JSON has the keys of `mastermind solve`."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from perflab.common.errors import ExitCode
from perflab.common.outcome import Outcome
from perflab.mastermind.solution import Solution


def outcome_of(solution: Solution, options: Namespace, journal: Path | None) -> Outcome:
    lines = [f"Mastermind with {solution.position.rules}.", _verdict(solution, options)]
    if solution.found:
        lines += ["", *_figures(solution)]
    lines += ["", *_notes(solution, options, journal)]

    exit_code = ExitCode.DONE if solution.found else ExitCode.CHECK_FAILED
    return Outcome(
        _as_json(solution, journal),
        lambda: print("\n".join(lines).rstrip()),
        ExitCode.STOPPED if solution.stopped else exit_code,
    )


def _as_json(solution: Solution, journal: Path | None) -> dict[str, Any]:
    answer = solution.as_record()
    for key in ("history", *asdict(solution.position.rules)):
        del answer[key]

    return answer | {
        "depth_histogram": solution.found and solution.found.depth_histogram,
        "resumed": solution.counters["resumed_findings"] > 0,
        "journal": journal and str(journal),
        "counters": solution.counters,
    }


def _verdict(solution: Solution, options: Namespace) -> str:
    none = "no strategy"
    if options.max_depth:
        none += f" of at most {_count(options.max_depth, 'guess', 'guesses')} a game"
    if options.first:
        none += f" that opens with {solution.position.rules.code(options.first)}"

    if solution.stopped:
        found = "This is the best strategy found" if solution.found else "No strategy was found yet"
        return (
            f"Stopped after {solution.seconds:.2f} s. {found}.\n"
            f"So far it is proved that {none} has a total below {solution.lower_bound:,}."
        )
    if solution.found:
        return f"Proved in {solution.seconds:.2f} s: {none} has a smaller average."
    return f"There is {none}. Raise --max-depth."


def _figures(solution: Solution) -> list[str]:
    strategy = solution.strategy
    return [
        f"  First guess  {strategy.guess}",
        f"  Average      {strategy.average:.4f} guesses "
        f"({strategy.total:,} for {strategy.secrets:,} secrets)",
        f"  Worst case   {_count(strategy.max_depth, 'guess', 'guesses')}",
    ]


def _notes(solution: Solution, options: Namespace, journal: Path | None) -> list[str]:
    counters = solution.counters

    notes = []
    if counters["tasks"]:
        workers = _count(counters["most_workers"], "worker", "workers")
        notes.append(f"{workers} took {_count(counters['tasks'], 'task', 'tasks')}.")
    if counters["resumed_findings"]:
        notes.append("The search resumed from its journal. The time is this run's alone.")
    if solution.stopped:
        notes.append(f"The same command goes on from {journal}.")
    if options.out and solution.found:
        notes.append(f"The strategy is in {options.out}.")
    return notes


def _count(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"
