"""What a write-up opens with: the whole gain, the ideas that paid most, and those that lost."""

import math
from dataclasses import dataclass
from statistics import geometric_mean

from perflab.harness.record.records import Record
from perflab.harness.report import phrases, tables
from perflab.harness.report.findings import Findings
from perflab.harness.report.markdown import code, escape, table
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.verdict.rows import Row, largest_gains, mean_ratio, rows_of
from perflab.harness.verdict.statistics import SAME_WITHIN

MOST_NAMES = 6


@dataclass(frozen=True)
class Ends:
    """The first and the last rung in one comparison."""

    ratios: dict[str, float]
    only_last: list[str]
    """The cases that the first rung does not finish."""


def whole_gain(findings: Findings) -> str:
    study, top = findings.study, findings.study.top_rung()
    tags = [each.tag for each in study.lineage(top)] if top else []
    rows = _rows_by_tag(findings)
    steps = [rows[tag] for tag in tags[1:] if mean_ratio(rows.get(tag, []))]
    if not (top and steps):
        return ""

    while tags[-1] not in rows:
        tags.pop()
    last = "the last" if tags[-1] == top else "the last that is measured"
    opening = f"From the first rung, {_link(tags[0])}, to {last}, {_link(tags[-1])}, the code"
    if ends := _side_by_side(findings, tags):
        unfinished = ""
        if ends.only_last:
            unfinished = f" The first rung does not finish {_names(ends.only_last)} in time."
        return f"{opening} {_gain(ends.ratios)} The two are timed side by side.{unfinished}"

    gaps = [tag for tag in tags[1:] if not mean_ratio(rows.get(tag, []))]
    lack = f" It leaves out the rungs without a ratio: {_names(gaps)}." if gaps else ""
    if spanning := _products(steps):
        how = " That multiplies the rungs' own ratios, case by case." * (len(steps) > 1)
        return f"{opening} {_gain(spanning)}{how}{lack}"

    chained = math.prod(mean_ratio(each) or 1 for each in steps)
    return (
        f"{opening} becomes about **{phrases.speed(chained)}**. No case is timed at every rung, so "
        f"this figure is chained: it multiplies the mean gains of {len(steps)} rungs, each on its "
        f"own cases. Where rungs speed up different work, no single case gains that much.{lack}"
    )


def winners(findings: Findings) -> str:
    rows = _rows_by_tag(findings)
    paying = {tag: rows[tag] for tag in largest_gains(rows) if not _breaks_even(rows[tag])}
    return _ideas(findings.study, paying, "Best case")


def losers(findings: Findings) -> str:
    lost = {
        tag: rows
        for tag, rows in _rows_by_tag(findings).items()
        if (mean_ratio(rows) or 1) > 1
        and any(row.verdict == "slower" for row in rows)
        and not _breaks_even(rows)
    }
    ranked = sorted(lost.items(), key=lambda each: -(mean_ratio(each[1]) or 1))
    return _ideas(findings.study, dict(ranked), "Worst case")


def without_effect(findings: Findings) -> str:
    tests = {
        "These show no clear change": _is_unclear,
        "These gain on some cases about what they lose on others": _breaks_even,
    }
    rows = _rows_by_tag(findings)
    return " ".join(
        f"{opening}: {links}."
        for opening, applies in tests.items()
        if (links := ", ".join(_link(tag) for tag in rows if applies(rows[tag])))
    )


def _is_unclear(rows: list[Row]) -> bool:
    return bool(rows) and all(row.verdict in ("same", "unresolved") for row in rows)


def _breaks_even(rows: list[Row]) -> bool:
    is_mixed = {"faster", "slower"} <= {row.verdict for row in rows}
    return is_mixed and abs((mean_ratio(rows) or 1) - 1) < SAME_WITHIN


def _rows_by_tag(findings: Findings) -> dict[str, list[Row]]:
    return {tag: rows_of(founds[0].record) for tag, founds in findings.rungs.items()}


def _ideas(study: Study, ideas: dict[str, list[Row]], extreme: str) -> str:
    lines = []
    for tag, rows in ideas.items():
        ratios = {row.case: row.ratio.value for row in rows if row.ratio}
        pick = min if (mean_ratio(rows) or 1) < 1 else max
        case = pick(ratios, key=ratios.__getitem__)
        most = f"{phrases.speed(ratios[case])} on {escape(case)}" if len(ratios) > 1 else ""
        lines.append(
            (_link(tag), escape(study.experiment(tag).title), tables.mean_speed(rows), most)
        )
    return table(("Rung", "Idea", "Against the rung below", extreme), lines, "llr") if lines else ""


def _side_by_side(findings: Findings, tags: list[str]) -> Ends | None:
    """A pinned rung's edit is in the working tree already, and so in the first rung too."""
    study = findings.study
    if any(study.experiment(tag).rev for tag in tags):
        return None

    records = [each[0].record for each in (findings.surveys | findings.comparisons).values()]
    for record in sorted(records, key=lambda each: len(each.programs)):
        for last in [tags[-1], *[SHIPPED] * _has_shipped(findings, record, tags[-1])]:
            if ends := _ends_in(record, f"{study.name}/{tags[0]}", f"{study.name}/{last}"):
                return ends
    return None


def _has_shipped(findings: Findings, record: Record, tag: str) -> bool:
    """Whether this rung was what shipped when the record was made."""
    of_rung = findings.rungs[tag][0].record.programs[-1].fingerprint
    shipped = f"{findings.study.name}/{SHIPPED}"
    return any((each.name, each.fingerprint) == (shipped, of_rung) for each in record.programs)


def _ends_in(record: Record, first: str, last: str) -> Ends | None:
    names = [program.name for program in record.programs]
    if not {first, last} <= set(names):
        return None

    ends = Ends({}, [])
    for case in record.cases:
        before, after = (case.series[names.index(name)] for name in (first, last))
        if before and before.time and after and after.time:
            ends.ratios[case.name] = after.time / before.time
        elif after and not before:
            ends.only_last.append(case.name)
    return ends if ends.ratios else None


def _products(steps: list[list[Row]]) -> dict[str, float]:
    """For the cases that every step has timed."""
    ratios = [{row.case: row.ratio.value for row in rows if row.ratio} for rows in steps]
    shared = [case for case in ratios[0] if all(case in each for each in ratios)]
    return {case: math.prod(each[case] for each in ratios) for case in shared}


def _gain(ratios: dict[str, float]) -> str:
    mean = f"becomes **{phrases.speed(geometric_mean(ratios.values()))}**"
    best, worst = (pick(ratios, key=ratios.__getitem__) for pick in (min, max))
    if len(ratios) == 1:
        return f"{mean} on {code(best)}."
    return (
        f"{mean}, as the geometric mean of {len(ratios):,} cases. They range from "
        f"{phrases.speed(ratios[worst])} on {code(worst)} to {phrases.speed(ratios[best])} on "
        f"{code(best)}."
    )


def _names(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMES:,} more" if len(names) > MOST_NAMES else ""
    return ", ".join(map(code, names[:MOST_NAMES])) + more


def _link(tag: str) -> str:
    return f"[{escape(tag)}](#{tag})"
