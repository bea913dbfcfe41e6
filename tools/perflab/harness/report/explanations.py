"""An explanation, for people and as JSON."""

from collections.abc import Iterator
from typing import Any

from perflab.harness.record.records import Breakdown, Part
from perflab.harness.report import phrases, terminal
from perflab.harness.report.markdown import code, escape, table
from perflab.harness.research import events
from perflab.harness.research.bench import as_json as ratio_as_json
from perflab.harness.research.bench import in_words
from perflab.harness.research.explanation import SHARE_THAT_MATTERS, Explanation

MOST_ROWS = 12
ROWS_IN_A_WRITE_UP = 6
MOST_LINES = 60
DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
FIGURES = ("Before", "After", "Change", "95% within")
COUNTED = (*events.PERF_EVENTS.values(), events.ALLOCATIONS)


def as_json(explanation: Explanation) -> dict[str, Any]:
    row = explanation.row
    return {
        **row.as_json(),
        **ratio_as_json(explanation.ratio),
        "delta_ns": sum(part.delta for part in explanation.parts),
        "functions": list(map(_part_as_json, explanation.parts)),
        "findings": explanation.findings,
        "events": {
            name: {"baseline": before, "contender": after}
            for name, (before, after) in _events(explanation).items()
        },
        "diff": explanation.listing,
    }


def show(explanation: Explanation) -> None:
    row = explanation.row
    times = f"{phrases.short_time(row.baseline)} → {phrases.short_time(row.contender)}"
    terminal.say(f"From {row.baseline_name} to {row.contender_name}, on {row.case}:", "bold")
    terminal.say(f"{times}, a ratio of {in_words(explanation.ratio)}: {phrases.verdict(row)}\n")

    for text in _sentences(explanation):
        terminal.say(text)
    if work := [each for each in phrases.work_changes(row) if each != "same"]:
        terminal.say(f"Its work counters: {', '.join(work)}.")

    terminal.say()
    cells = [(*_figures(part), part.name) for part in _with_total(explanation.parts, MOST_ROWS)]
    terminal.print_table((*FIGURES, "Own time of"), cells, "rrrr")
    if warning := phrases.unchecked([row]):
        terminal.say(f"\n{warning} Add --check.", "yellow")

    terminal.say()
    for line in explanation.listing[:MOST_LINES]:
        terminal.say(line, DIFF_COLOURS.get(line[0], ""))
    if (more := len(explanation.listing) - MOST_LINES) > 0:
        terminal.say(f"... and {more} more lines, which --json has.")


def breakdown_of(explanation: Explanation) -> Breakdown:
    parts = _largest(explanation.parts, ROWS_IN_A_WRITE_UP)
    return Breakdown(explanation.row.case, parts, _sentences(explanation))


def as_markdown(breakdown: Breakdown) -> str:
    lines = [
        (code(part.name) if part.margin else escape(part.name), *_figures(part))
        for part in _with_total(breakdown.parts, len(breakdown.parts))
    ]
    return "\n\n".join(
        [
            f"**Where the time goes** in one iteration of {code(breakdown.case)}. "
            "A function's own time leaves out what it calls.",
            table(("Own time of", *FIGURES), lines, "lrrrr"),
            "\n".join(f"- {escape(text)}" for text in breakdown.findings),
        ]
    )


def _largest_changes(parts: list[Part]) -> Iterator[str]:
    """The largest gain and the largest loss, if they are clear."""
    clear = [part for part in parts if part.is_clear]
    for sign, verb in ((-1, "saves"), (1, "loses")):
        part = next((each for each in clear if sign * each.delta > 0), None)
        if part and abs(part.delta) >= SHARE_THAT_MATTERS * abs(clear[0].delta):
            state = "" if part.before else ", which is new"
            state = state if part.after else ", which is gone"
            yield f"It {verb} most in {part.name}{state}: {_time(abs(part.delta))}."


def _sentences(explanation: Explanation) -> list[str]:
    counts = [
        f"{name} {phrases.significant(before)} → {phrases.significant(after)}"
        for name, (before, after) in _events(explanation).items()
        if abs(after - before) > 0.02 * max(before, after) and max(before, after) >= 0.01
    ]
    return [*_largest_changes(explanation.parts), *explanation.findings] + [
        f"In each iteration: {', '.join(counts)}."
    ] * bool(counts)


def _events(explanation: Explanation) -> dict[str, tuple[float, float]]:
    before, after = explanation.counts
    return {
        name: (before[name], after[name]) for name in COUNTED if name in before and name in after
    }


def _part_as_json(part: Part) -> dict[str, Any]:
    return {
        "name": part.name,
        "delta_ns": part.delta,
        "low": part.delta - part.margin,
        "high": part.delta + part.margin,
        "baseline_ns": part.before,
        "contender_ns": part.after,
    }


def _largest(parts: list[Part], count: int) -> list[Part]:
    rest = parts[count:]
    return parts[:count] + ([_sum_of(f"{len(rest)} others", rest)] if len(rest) > 1 else rest)


def _with_total(parts: list[Part], count: int) -> list[Part]:
    return [*_largest(parts, count), _sum_of("In all", parts)]


def _sum_of(name: str, parts: list[Part]) -> Part:
    return Part(name, sum(it.before for it in parts), sum(it.after for it in parts), 0)


def _figures(part: Part) -> tuple[str, ...]:
    sign = "+" if part.delta > 0 else "−" * (part.delta < 0)
    margin = f"± {_time(part.margin)}" if part.margin else ""
    return _time(part.before), _time(part.after), sign + _time(abs(part.delta)), margin


def _time(nanoseconds: float) -> str:
    return phrases.duration(nanoseconds) if nanoseconds else "0"
