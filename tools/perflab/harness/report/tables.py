"""The tables of a write-up."""

import math
import re
from collections import Counter

from perflab.harness.record.records import Record
from perflab.harness.report import phrases
from perflab.harness.report.findings import Findings, Found
from perflab.harness.report.markdown import code, escape, folded, table
from perflab.harness.variant.model import Study
from perflab.harness.verdict.rows import Row, mean_ratio, millions_a_second, rows_of

# A table with more is summed up, and stands whole in a fold.
MOST_ROWS, MOST_COLUMNS = 15, 8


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


def rung_speed(record: Record) -> str:
    rows = rows_of(record)
    text = mean_speed(rows) if mean_ratio(rows) else tally(rows)
    return f"{text[0].upper()}{text[1:]}." if text else ""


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
    rows = rows_of(record) or [
        Row(case.name, "", "", None, case.series[0], None, case.absence(0)) for case in record.cases
    ]
    if len(rows) <= MOST_ROWS:
        return _changelog_of(rows, study)

    whole = folded(f"All {len(rows):,} cases", _changelog_of(rows, study))
    if len(record.programs) == 1:
        return whole

    changes = [(math.log(it.ratio.value), it) for it in rows if it.ratio and _is_clear(it)]
    ranked = [row for _, row in sorted(changes, key=lambda each: each[0])]
    extremes = ranked if len(ranked) <= 10 else ranked[:5] + ranked[-5:]
    lead = f"Of {len(rows):,} cases: {tally(rows)}."
    if not extremes:
        return f"{lead}\n\n{whole}"
    return f"{lead} The best and the worst:\n\n{_changelog_of(extremes, study)}\n\n{whole}"


def _changelog_of(rows: list[Row], study: Study) -> str:
    beside = (escape(phrases.rate_heading(study.rate)), "Peak memory", "Work", "Notes")
    headings = (escape(study.case_heading), "ns/iter (± spread)", "Change", "Verdict", *beside)
    lines = [
        (
            escape(row.case),
            phrases.time_with_spread(row.contender, row.contender_absence),
            phrases.reduction_with_interval(row) if row.baseline_name else "",
            phrases.verdict(row).split(":")[0] if row.baseline_name else "",
            phrases.rate(row.contender, study.rate),
            phrases.peak_change(row),
            escape(", ".join(phrases.work_changes(row))),
            escape(phrases.note_changes(row)),
        )
        for row in rows
    ]
    return table(headings, lines, "lrrlrr")


def unchecked(record: Record) -> str:
    remarks = [phrases.unchecked(rows_of(record)), *phrases.same_code(record.programs)]
    return escape(" ".join(filter(None, remarks)))


def unchecked_slots(findings: Findings) -> str:
    rows = [row for found, *_ in findings.ablation.values() for row in rows_of(found.record)]
    return escape(phrases.unchecked(rows))


def ablation(findings: Findings) -> str:
    records = {slot: found[0].record for slot, found in findings.ablation.items()}
    cases = list(dict.fromkeys(case.name for each in records.values() for case in each.cases))

    cells = {
        code(ablation_label(record)): {row.case: ratio_cell(row) for row in rows_of(record)}
        for record in records.values()
    }
    if len(cases) > max(MOST_COLUMNS, len(cells)):
        lines = [(escape(case), *(own.get(case, "") for own in cells.values())) for case in cases]
        return table(("Case", *cells), lines, "l" + "r" * len(cells))

    lines = [(slot, *(own.get(case, "") for case in cases)) for slot, own in cells.items()]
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


def large_comparisons(findings: Findings) -> list[Found]:
    """Each has a table of its own."""
    return [
        found
        for found, *_ in findings.comparisons.values()
        if len(found.record.programs) != 2 or len(found.record.cases) > MOST_COLUMNS
    ]


def pairs(findings: Findings) -> str:
    """The small comparisons, in one table."""
    first_set, large = next(iter(findings.sets())), large_comparisons(findings)
    small = [found for found, *_ in findings.comparisons.values() if found not in large]
    lines = [
        (
            escape(found.record.title + ("" if row.case == "process" else f", on {row.case}")),
            f"{phrases.short_time(row.baseline, row.baseline_absence)} → "
            f"{phrases.short_time(row.contender, row.contender_absence)}",
            phrases.ratio_with_interval(row),
            phrases.verdict(row).rpartition(": ")[2],
            phrases.peak_change(row),
            "equal" if row.is_checked else "unchecked",
            "" if found.result_set == first_set else escape(found.result_set),
            "" if found.record.method == findings.methods()[0] else found.record.method,
        )
        for found in small
        for row in rows_of(found.record)
    ]
    if not lines:
        return ""

    beside = ("Peak memory", "Answers", "Measured on", "Method")
    figures = table(("Work", "Times", "Time ratio", "Verdict", *beside), lines, "lrrrr")
    sides = [(escape(it.record.title), *(code(p.name) for p in it.record.programs)) for it in small]
    return f"{figures}\n\n" + folded("What is run", table(("Work", "Baseline", "Contender"), sides))


def across_sets(findings: Findings) -> str:
    """Each set's own speed-ups, side by side. No time is divided by another machine's."""
    sets = findings.sets_with_rungs()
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
    """Without its study. A command or a program's path stays whole."""
    found = re.fullmatch(r"[a-z0-9_-]+/(?:shipped,)?([\w-]+(?:[,=].*)?)", variant)
    return found[1] if found else variant


def ratio_cell(row: Row) -> str:
    if row.ratio is None:
        return phrases.verdict(row)

    text = phrases.ratio_with_interval(row)
    return f"**{text}**" if _is_clear(row) else text


def _is_clear(row: Row) -> bool:
    return row.verdict in ("faster", "slower")
