"""Tables for people. Users' text is never read as Rich's markup."""

import itertools
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from perflab import phrases
from perflab.measure.programs import Failure
from perflab.measure.records import Record
from perflab.measure.rows import Row, ranking, rows_of
from perflab.studies.model import Study

COLOURS = {"faster": "green", "slower": "red", "out_of_reach": "dim"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which here means that a check has failed.
        raise BrokenPipeError


def console() -> Console:
    # A pipe has no width, and a wrapped table is hard to search.
    width = None if sys.stdout.isatty() else 1000
    return _Console(markup=False, emoji=False, highlight=False, width=width)


def say(text: str = "", style: str = "") -> None:
    console().print(Text(text, style), soft_wrap=True)


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str | Text]], right: str = ""
) -> None:
    """A column is right-aligned if `right` has an "r" at its place. Empty columns are left out."""
    cells = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    used = [place for place in range(len(headings)) if any(row[place].plain for row in cells)]

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for place in used:
        is_right = right[place : place + 1] == "r"
        heading = Text(headings[place])
        table.add_column(heading, justify="right" if is_right else "left", overflow="fold")
    for row in cells:
        table.add_row(*(row[place] for place in used))
    console().print(table)


def show_times(record: Record, study: Study) -> None:
    """For a record of one program."""
    program = record.programs[0]
    say(f"{program.name}: {phrases.toolchain(program)}", "bold")
    say(phrases.machine(record.machine))

    for _, cases in itertools.groupby(record.cases, lambda case: case.name.split("/")[0]):
        say()
        rows = [
            (
                case.name,
                phrases.time_with_spread(series),
                phrases.rate(series, study.rate),
                ", ".join(phrases.counts(series)),
            )
            for case in cases
            for series in case.series[:1]
        ]
        rate = phrases.rate_heading(study.rate)
        print_table((study.case_heading, "ns/iter (± spread)", rate, "Work"), rows, "lrr")
    say()


def show_comparison(record: Record) -> None:
    rows = rows_of(record)
    for start in range(0, len(rows), len(record.cases)):
        _show_contender(rows[start : start + len(record.cases)])

    if len(record.programs) > 2:
        places = [
            (str(place), name, phrases.speed(ratio))
            for place, (name, ratio) in enumerate(ranking(record), 1)
        ]
        print_table(("Rank", "Variant", "Mean of the cases that all reach"), places, "r")
        say()


def show_failures(failures: Iterable[Failure]) -> None:
    for failure in failures:
        say(f"FAILED, {failure.kind.replace('_', ' ')}: {failure}", "bold red")


def _show_contender(rows: list[Row]) -> None:
    say(f"Baseline:  {rows[0].baseline_name}")
    say(f"Contender: {rows[0].contender_name}", "bold")
    say()

    headings = ("Case", "Baseline", "Contender", "Time ratio (95%)", "Layouts", "Verdict")
    cells = [
        (
            row.case,
            phrases.short_time(row.baseline),
            phrases.short_time(row.contender),
            phrases.ratio_with_interval(row),
            phrases.layout_spread(row),
            Text(phrases.verdict(row), COLOURS.get(row.verdict, "")),
        )
        for row in rows
    ]
    print_table(headings, cells, "lrrrr")

    work = [(row.case, ", ".join(phrases.work_changes(row))) for row in rows]
    if any(changes for _, changes in work):
        say()
        print_table(("Case", "Work"), work)
    say()
