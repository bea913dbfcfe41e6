"""Many variants in one table, with a ranking."""

from collections.abc import Callable

from perflab.harness.record.records import Record
from perflab.harness.report import phrases, tables
from perflab.harness.report.markdown import code, escape, folded, table
from perflab.harness.variant.model import Study
from perflab.harness.verdict.figures import Case, Series
from perflab.harness.verdict.rows import Row, nanoseconds, ranking, rows_of

Cell = Callable[[Case, int], str]


def of_survey(record: Record, study: Study, per: str | None) -> str:
    def cell(case: Case, place: int) -> str:
        series = case.series[place]
        if series and has_rates:
            return phrases.rate(series, study.rate)
        if series and per:
            return _time_for_each(series, per)
        return phrases.short_time(series, case.absence(place))

    has_rates = tables.has_rates(record, study)
    unit = f"Nanoseconds for each of the {per}" if per else "The time of one iteration"
    return _matrix(record, cell, phrases.rate_heading(study.rate) if has_rates else unit)


def of_comparison(record: Record) -> str:
    rows: dict[tuple[str, int], Row] = {(row.case, row.place): row for row in rows_of(record)}

    def cell(case: Case, place: int) -> str:
        if row := rows.get((case.name, place)):
            return tables.ratio_cell(row)
        return phrases.short_time(case.series[place], case.absence(place))

    unit = "The baseline's time, and each other variant's ratio to it, bold where that is clear"
    return _matrix(record, cell, unit)


def _time_for_each(series: Series, counter: str) -> str:
    time, count = nanoseconds(series), series.counters.get(counter)
    return phrases.significant(time / count) if time and count else ""


def _matrix(record: Record, cell: Cell, unit: str) -> str:
    """Variants are the rows, fastest first. Too many cases for that go into a fold, as its rows."""
    places = {program.name: place for place, program in enumerate(record.programs)}
    labels = {name: code(tables.short_name(name)) for name in places}
    cases = record.cases if len(record.cases) <= tables.MOST_COLUMNS else []

    ranked = ranking(record)
    lines = [
        (
            f"{rank}. {labels[name]}".replace(".", r"\.", 1),
            phrases.speed(ratio) if ratio and places[name] else "",
            *(cell(case, places[name]) for case in cases),
        )
        for rank, (name, ratio) in enumerate(ranked, 1)
    ]
    against = f"Against {labels[record.programs[0].name]}"
    headings = ("Ranking", against, *(escape(case.name) for case in cases))
    main = table(headings, lines, "l" + "r" * len(headings))

    legend = f"{escape(unit)}. The ranking is by the mean over the cases that all variants finish."
    if cases:
        return f"{legend}\n\n{main}"

    every = [
        (escape(it.name), *(cell(it, places[name]) for name, _ in ranked)) for it in record.cases
    ]
    whole = table(("Case", *(labels[name] for name, _ in ranked)), every, "l" + "r" * len(ranked))
    return f"{legend}\n\n{main}\n\n{folded(f'All {len(every):,} cases', whole)}"
