"""The tables of a write-up."""

from collections import Counter
from collections.abc import Callable

from perflab.harness.record.records import Record
from perflab.harness.report import phrases
from perflab.harness.report.findings import Findings, Found
from perflab.harness.report.markdown import code, escape, table
from perflab.harness.variant.model import Study
from perflab.harness.verdict.figures import Series
from perflab.harness.verdict.rows import Row, mean_ratio, millions_a_second, nanoseconds, rows_of


def tally(rows: list[Row]) -> str:
    """As "4 faster, 1 unresolved"."""
    verdicts = Counter(phrases.verdict(row).split(":")[0] for row in rows)
    return ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items()))


def mean_speed(rows: list[Row]) -> str:
    """A mean is a finding only if some case shows a difference, and says so if they disagree."""
    clear = {row.verdict for row in rows} & {"faster", "slower"}
    if mean_ratio(rows) and not clear:
        return "no clear change"
    return phrases.speed(mean_ratio(rows)) + (", mixed" if len(clear) == 2 else "")


def ladder(findings: Findings) -> str:
    study = findings.study
    lines = []
    for tag, experiment in study.experiments.items():
        name = f"[{escape(tag)}](#{tag})" + (" (side)" if study.is_side_rung(tag) else "")
        if tag not in findings.rungs:
            lines.append((name, escape(experiment.title), "not measured", ""))
            continue

        rows = rows_of(findings.rungs[tag][0].record)
        lines.append(
            (name, escape(experiment.title), mean_speed(rows) if rows else "", tally(rows))
        )
    return table(("Rung", "Idea", "Against the rung below", "Cases"), lines, "llr")


def changelog(record: Record, study: Study) -> str:
    times = ("ns/iter (± spread)", escape(phrases.rate_heading(study.rate)))
    beside = ("Peak memory", "Work", "Notes")
    headings = (escape(study.case_heading), *times, "Change", "Verdict", *beside)

    rows = rows_of(record) or [
        Row(case.name, "", "", None, case.series[0], None, case.absence(0)) for case in record.cases
    ]
    lines = [
        (
            escape(row.case),
            phrases.time_with_spread(row.contender, row.contender_absence),
            phrases.rate(row.contender, study.rate),
            phrases.reduction_with_interval(row),
            phrases.verdict(row).split(":")[0] if row.baseline_name else "",
            phrases.peak_change(row),
            escape(", ".join(phrases.work_changes(row))),
            escape(phrases.note_changes(row)),
        )
        for row in rows
    ]
    return table(headings, lines, "lrrrlr")


def unchecked(record: Record) -> str:
    remarks = [phrases.unchecked(rows_of(record)), *phrases.same_code(record.programs)]
    return escape(" ".join(filter(None, remarks)))


def unchecked_slots(findings: Findings) -> str:
    rows = [row for found, *_ in findings.ablation.values() for row in rows_of(found.record)]
    return escape(phrases.unchecked(rows))


def ablation(findings: Findings) -> str:
    records = {slot: found[0].record for slot, found in findings.ablation.items()}
    cases = list(dict.fromkeys(case.name for each in records.values() for case in each.cases))

    lines = []
    for record in records.values():
        cells = {row.case: _ratio_cell(row) for row in rows_of(record)}
        lines.append((code(ablation_label(record)), *(cells.get(case, "") for case in cases)))
    return table(("Turned off", *map(escape, cases)), lines, "l" + "r" * len(cases))


def ablation_label(record: Record) -> str:
    """The slot that is turned off, and any that had to be naive on both sides."""
    before, after = (record.programs[place].name.split(",")[1:] for place in (0, -1))
    changed = ", ".join(setting for setting in after if setting not in before)
    return changed + (f" (given {', '.join(before)})" if before else "")


def has_rates(record: Record, study: Study) -> bool:
    """Whether every case that was timed counts the study's rate."""
    timed = [series for case in record.cases for series in case.series if series]
    return all(millions_a_second(series, study.rate) for series in timed)


def rates(record: Record, study: Study) -> str:
    def cell(series: Series | None) -> str:
        return phrases.rate(series, study.rate) or phrases.OUT_OF_REACH

    return _variants_by_cases(record, phrases.rate_heading(study.rate), cell)


def times_for_each(record: Record, counter: str) -> str:
    def cell(series: Series | None) -> str:
        time = nanoseconds(series)
        count = series.counters.get(counter) if series else None
        if not time or not count:
            return "" if time else phrases.OUT_OF_REACH
        return f"{time / count:,.0f}" if time >= 100 * count else f"{time / count:#.3g}"

    return _variants_by_cases(record, f"Nanoseconds for each of the {counter}", cell)


def survey(record: Record, study: Study, per: str | None) -> str:
    if has_rates(record, study):
        return rates(record, study)
    if per:
        return times_for_each(record, per)

    names = [code(short_name(program.name)) for program in record.programs]
    lines = [
        (
            escape(case.name),
            *(
                phrases.short_time(series, case.absence(place))
                for place, series in enumerate(case.series)
            ),
        )
        for case in record.cases
    ]
    return table((escape(study.case_heading), *names), lines, "l" + "r" * len(names))


def comparisons(findings: Findings) -> str:
    first_set = next(iter(findings.sets()))
    lines = [
        (
            escape(found.record.title),
            code(row.baseline_name),
            code(row.contender_name) + ("" if row.case == "process" else f" on {escape(row.case)}"),
            f"{phrases.short_time(row.baseline, row.baseline_absence)} → "
            f"{phrases.short_time(row.contender, row.contender_absence)}",
            phrases.ratio_with_interval(row),
            phrases.verdict(row).rpartition(": ")[2],
            phrases.peak_change(row),
            "equal" if row.is_checked else "unchecked",
            "" if found.result_set == first_set else escape(found.result_set),
            "" if found.record.method == findings.methods()[0] else found.record.method,
        )
        for found, *_ in findings.comparisons.values()
        for row in rows_of(found.record)
    ]
    times = ("Times", "Time ratio", "Verdict")
    headings = (
        "Work",
        "Baseline",
        "Contender",
        *times,
        "Peak memory",
        "Answers",
        "Measured on",
        "Method",
    )
    return table(headings, lines, "lllrrrr")


def across_sets(findings: Findings) -> str:
    """Each set's own speed-ups, side by side. No time is divided by another machine's."""
    sets = list(findings.sets())
    lines = []
    for tag, founds in findings.rungs.items():
        rows = {found.result_set: rows_of(found.record) for found in founds}
        if any(rows.values()):
            speeds = [mean_speed(rows[name]) if rows.get(name) else "" for name in sets]
            flipped = ", ".join(f"**{escape(case)}**" for case in flips(founds))
            lines.append((f"**{escape(tag)}**" if flipped else escape(tag), *speeds, flipped))
    return table(("Rung", *map(escape, sets), "Verdict flips on"), lines, "l" + "r" * len(sets))


def flips(founds: list[Found]) -> list[str]:
    """The cases that are faster in one set and slower in another."""
    verdicts: dict[str, set[str]] = {}
    for found in founds:
        for row in rows_of(found.record):
            verdicts.setdefault(row.case, set()).add(row.verdict)
    return [case for case, seen in verdicts.items() if {"faster", "slower"} <= seen]


def short_name(variant: str) -> str:
    return variant.partition("/")[2].removeprefix("shipped,")


def _variants_by_cases(record: Record, corner: str, cell: Callable[[Series | None], str]) -> str:
    lines = [
        (code(short_name(program.name)), *(cell(case.series[place]) for case in record.cases))
        for place, program in enumerate(record.programs)
    ]
    headings = (corner, *(case.name for case in record.cases))
    return table([escape(each) for each in headings], lines, "l" + "r" * len(record.cases))


def _ratio_cell(row: Row) -> str:
    if row.ratio is None:
        return phrases.verdict(row)

    text = phrases.ratio_with_interval(row)
    return f"**{text}**" if row.verdict in ("faster", "slower") else text
