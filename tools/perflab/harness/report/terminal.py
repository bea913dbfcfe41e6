"""Tables for people. Users' text is never read as Rich's markup."""

import itertools
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from perflab.harness.program.protocol import Facts, Failure
from perflab.harness.record.records import Record
from perflab.harness.report import phrases
from perflab.harness.variant.model import Study
from perflab.harness.verdict import figures
from perflab.harness.verdict.figures import Comparison
from perflab.harness.verdict.rows import Row, by_contender, ranking, rows_of

COLOURS = {"faster": "green", "slower": "red", "out_of_reach": "dim", "skipped": "dim"}
BESIDE_THE_TIME = ("Peak memory", "Work", "Notes")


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
    say(phrases.METHODS[record.method])

    times = ("ns/iter (± spread)", phrases.rate_heading(study.rate))
    for _, cases in itertools.groupby(record.cases, lambda case: case.name.split("/")[0]):
        rows = [
            (
                case.name,
                phrases.time_with_spread(series, case.absence(0)),
                phrases.rate(series, study.rate),
                *_beside_the_time(case),
            )
            for case in cases
            for series in case.series[:1]
        ]
        say()
        print_table((study.case_heading, *times, *BESIDE_THE_TIME), rows, "lrrr")
    say()


def show_lone_program(comparison: Comparison) -> None:
    rows = [
        (
            case.name,
            phrases.short_time(series, case.absence(0)),
            f"± {phrases.duration(series.spread)}" if series and series.spread else "",
            *_beside_the_time(case),
        )
        for case in comparison.cases
        for series in case.series[:1]
    ]
    say(f"{comparison.programs[0].name}\n", "bold")
    print_table(("Case", "Time", "Spread", *BESIDE_THE_TIME), rows, "lrrr")
    say()


def show_comparison(table: figures.Table) -> None:
    for rows in by_contender(rows_of(table)):
        _show_contender(rows)

    places = [
        (str(place), name, phrases.speed(ratio))
        for place, (name, ratio) in enumerate(ranking(table), 1)
    ]
    if len(places) > 2:
        print_table(("Rank", "Variant", "Mean of the cases that all reach"), places, "r")
        say()
    show_same_code(table.programs)


def show_work(comparison: Comparison) -> None:
    """For a comparison in which nothing was timed."""
    rows = rows_of(comparison)
    cells = [
        (
            row.contender_name,
            row.case,
            phrases.peak_change(row),
            ", ".join(phrases.work_changes(row)),
        )
        for row in rows
    ]
    if cells:
        print_table(("Contender", "Case", "Peak memory", "Work"), cells, "llr")
        _show_unchecked(rows)
    show_same_code(comparison.programs)


def show_failures(failures: Iterable[Failure]) -> None:
    for failure in failures:
        say(f"FAILED, {failure.kind.replace('_', ' ')}: {failure}", "bold red")


def _beside_the_time(case: figures.Case) -> tuple[str, str, str]:
    series = case.series[0]
    work = ", ".join(phrases.counts(series))
    return phrases.peak(series), work, phrases.notes_alone(series, case.absence(0))


def _show_contender(rows: list[Row]) -> None:
    say(f"Baseline:  {rows[0].baseline_name}")
    say(f"Contender: {rows[0].contender_name}", "bold")
    say()

    headings = ("Case", "Baseline", "Contender", "Time ratio (95%)", "Verdict", "Peak memory")
    cells = [
        (
            row.case,
            phrases.short_time(row.baseline, row.baseline_absence),
            phrases.short_time(row.contender, row.contender_absence),
            phrases.ratio_with_interval(row),
            Text(phrases.verdict(row), COLOURS.get(row.verdict, "")),
            phrases.peak_change(row),
        )
        for row in rows
    ]
    print_table(headings, cells, "lrrrlr")

    more = [
        (row.case, ", ".join(phrases.work_changes(row)), phrases.note_changes(row)) for row in rows
    ]
    if more := [each for each in more if any(each[1:])]:
        say()
        print_table(("Case", "Work", "Notes"), more)
    _show_unchecked(rows)
    say()


def show_same_code(programs: Sequence[Facts]) -> None:
    for remark in phrases.same_code(programs):
        say(remark, "bold yellow")


def _show_unchecked(rows: list[Row]) -> None:
    if warning := phrases.unchecked(rows):
        say(f"\n{warning} Add --check, or for commands --same-output.", "yellow")
