"""Recorded results as lists of flat dictionaries, such as pandas.DataFrame takes.

    >>> frame = pandas.DataFrame(recorded.timings("results"))

Each function takes a folder, which is searched at every depth, or one file. A missing path, a
damaged file and one of a newer version raise ValueError.
"""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median
from typing import Any, get_args

from perflab.common import checks
from perflab.common.errors import as_value_errors
from perflab.harness.pipeline.answer_runs import AnswerRecord
from perflab.harness.program.protocol import Facts
from perflab.harness.record import results
from perflab.harness.record.records import Kind, Record
from perflab.harness.verdict.figures import Case
from perflab.harness.verdict.rows import every_row, nanoseconds

Row = dict[str, Any]


def timings(path: checks.FilePath = "results") -> list[Row]:
    """A row for each program on each case: its time, its memory, its work, and its ratio.

    The ratio is to the baseline of the same comparison, whose own row has none. A case that is
    out of a program's reach has no figures.
    """
    rows = []
    for origin, record in _comparisons(path):
        # The comparisons come in the order of the contenders, and then of the cases.
        comparisons = [None] * len(record.cases) + every_row(record)

        for (place, program, case), compared in zip(_runs(record), comparisons, strict=True):
            series, ratio = case.series[place], compared and compared.ratio
            figures = {
                "answer": series and series.answer,
                "ns": nanoseconds(series),
                "median_ns": median(series.nanoseconds) if series and series.nanoseconds else None,
                "first_use_ns": series and series.first_use,
                "peak_bytes": series and series.peak_bytes,
                "label": series and series.label,
                "rounds": len(series.nanoseconds) if series else 0,
                "ratio": ratio and ratio.value,
                "low": ratio and ratio.low,
                "high": ratio and ratio.high,
                "verdict": compared and compared.verdict,
                "answers": compared and ("equal" if compared.is_checked else "unchecked"),
            }
            counters = {"counters": series.counters, "rates": series.all_rates} if series else {}
            rows.append(origin | _names(record, program, case) | figures | _flat(counters))
    return rows


def samples(path: checks.FilePath = "results") -> list[Row]:
    """A row for each time that was taken. The times of one round were taken side by side."""
    return [
        origin
        | _names(record, program, case)
        | {"round": number, "layout": number % program.layouts, "nanoseconds": time}
        for origin, record in _comparisons(path)
        for place, program, case in _runs(record)
        if (series := case.series[place])
        for number, time in enumerate(series.nanoseconds)
    ]


def answers(path: checks.FilePath = "results") -> list[Row]:
    """A row for each one of a table of answers, with its command and all that this printed."""
    rows = []
    for file in _files(path, ("table",)):
        with as_value_errors():
            record = results.decode(file, AnswerRecord)

        run = {"command": record.run.command, "process_seconds": record.run.seconds}
        rows.append(_flat(record.run.output) | _origin(file, record) | run)
    return rows


def _files(path: checks.FilePath, kinds: tuple[str, ...]) -> list[Path]:
    """Results lie in SET/STUDY/KIND/NAME.json."""
    top = Path(os.fsdecode(checks.path("path", path)))
    if not top.exists():
        raise ValueError(f"there is no {top}; give a folder of results, such as a checkout's")
    if top.is_file():
        return [top.absolute()]
    return sorted(file for file in top.resolve().rglob("*.json") if file.parent.name in kinds)


def _comparisons(path: checks.FilePath) -> Iterator[tuple[Row, Record]]:
    for file in _files(path, get_args(Kind)):
        with as_value_errors():
            record = results.load(file)
        yield _origin(file, record) | {"title": record.title, "method": record.method}, record


def _origin(file: Path, record: Record | AnswerRecord) -> Row:
    is_in_place = file.parent.name == record.kind
    return {
        "set": file.parent.parent.parent.name if is_in_place else None,
        "study": file.parent.parent.name if is_in_place else None,
        "kind": record.kind,
        "name": record.name,
        "date": record.date,
        "commit": record.commit,
        "cpu": record.machine.cpu,
        "cores": record.machine.cores,
    }


def _runs(record: Record) -> list[tuple[int, Facts, Case]]:
    programs = enumerate(record.programs)
    return [(place, program, case) for place, program in programs for case in record.cases]


def _names(record: Record, program: Facts, case: Case) -> Row:
    return {
        "case": case.name,
        "program": program.name,
        "baseline": record.programs[0].name,
        "compiler": program.compiler,
        "flags": program.flags,
        "instruction_set": program.instruction_set,
    }


def _flat(nested: Mapping[str, Any]) -> Row:
    """Inner keys and places in lists follow a dot, as in "counters.nodes" and "players.0.wins"."""
    row: Row = {}
    for key, value in nested.items():
        if isinstance(value, list):
            value = {str(place): each for place, each in enumerate(value)}
        if isinstance(value, Mapping):
            row |= {f"{key}.{inner}": each for inner, each in _flat(value).items()}
        else:
            row[key] = value
    return row
