"""The Markdown summary of a comparison, for a pull request."""

from perflab.harness.report import phrases
from perflab.harness.report.markdown import code, escape, table
from perflab.harness.verdict.figures import Comparison
from perflab.harness.verdict.rows import Row, by_contender, rows_of

TIMES = ("Baseline", "Contender", "Time ratio (95%)", "Verdict")
BESIDE_THE_TIMES = ("Peak memory", "Work", "Notes")
TITLES = {"pass": "passed", "inconclusive": "inconclusive"}


def markdown_summary(comparison: Comparison, is_timed: bool) -> str:
    failures = [
        f"- **{each.kind.replace('_', ' ')}**: {escape(str(each))}" for each in comparison.failures
    ]
    parts = [f"### perflab: {TITLES.get(comparison.outcome, 'failed')}", "\n".join(failures)]

    if len(comparison.programs) == 1:
        parts += [f"{code(comparison.programs[0].name)}:", _lone_times(comparison)]
    for rows in by_contender(rows_of(comparison)):
        cells = [_cells(row, is_timed) for row in rows]
        parts.append(f"{code(rows[0].contender_name)} against {code(rows[0].baseline_name)}:")
        parts.append(table(("Case", *TIMES, *BESIDE_THE_TIMES), cells, "lrrrlr"))
        parts.append(escape(phrases.unchecked(rows)))
    parts += map(escape, phrases.same_code(comparison.programs))
    return "\n\n".join(filter(None, parts)) + "\n"


def _cells(row: Row, is_timed: bool) -> list[str]:
    times = ["", "", "", ""]
    if is_timed:
        times = [
            phrases.short_time(row.baseline, row.baseline_absence),
            phrases.short_time(row.contender, row.contender_absence),
            phrases.ratio_with_interval(row),
            phrases.verdict(row),
        ]

    work, notes = ", ".join(phrases.work_changes(row)), phrases.note_changes(row)
    return [escape(row.case), *times, phrases.peak_change(row), escape(work), escape(notes)]


def _lone_times(comparison: Comparison) -> str:
    lines = [
        (
            escape(case.name),
            phrases.short_time(series, case.absence(0)),
            phrases.peak(series),
            escape(", ".join(phrases.counts(series))),
            escape(phrases.notes_alone(series, case.absence(0))),
        )
        for case in comparison.cases
        for series in case.series[:1]
    ]
    return table(("Case", "Time", *BESIDE_THE_TIMES), lines, "lrr")
