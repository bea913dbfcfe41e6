"""The table of answers in a write-up."""

from perflab.harness.pipeline.answer_runs import AnswerRecord, Run
from perflab.harness.report import phrases
from perflab.harness.report.findings import Findings
from perflab.harness.report.markdown import code, escape, table
from perflab.harness.variant.answer_table import AnswerTable


def answers(findings: Findings, layout: AnswerTable) -> str:
    lines = [
        (
            escape(row.title),
            *(_value(record.run.output.get(key)) for key in layout.columns.values()),
            _standing(layout, record.run),
            _time(record.run),
            _confirmation(layout, record),
            code(record.run.command),
        )
        for row in layout.rows
        if (record := findings.answers.get(row.name))
    ]

    headings = (layout.row_heading, *layout.columns, "Standing", "Time", "Confirmed in", "Command")
    alignment = "l" + "r" * len(layout.columns) + "lrr"
    return table([escape(heading) for heading in headings], lines, alignment)


def machines(findings: Findings) -> str:
    names = {phrases.machine(record.machine) for record in findings.answers.values()}
    return escape(" and ".join(sorted(names)))


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.4f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return "" if value is None else escape(str(value))


def _standing(layout: AnswerTable, run: Run) -> str:
    if run.output.get(layout.proved):
        return "proved"
    bound = run.output.get(layout.bound)
    return "" if bound is None else f"bounded by {_value(bound)}"


def _time(run: Run) -> str:
    if run.seconds >= 120:
        return f"{run.seconds / 60:.1f} min"
    return f"{run.seconds:.2f} s" if run.seconds < 10 else f"{run.seconds:.0f} s"


def _confirmation(layout: AnswerTable, record: AnswerRecord) -> str:
    if record.confirmation is None:
        return "not run" if layout.confirm and record.run.output.get(layout.proved) else ""
    is_proved = record.confirmation.output.get(layout.proved)
    return _time(record.confirmation) if is_proved else "not finished"
