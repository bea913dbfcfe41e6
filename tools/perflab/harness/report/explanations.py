"""An explanation, for people and as JSON."""

from typing import Any

from perflab.harness.report import phrases, terminal
from perflab.harness.research import events
from perflab.harness.research.attribution import Part
from perflab.harness.research.bench import as_json as ratio_as_json
from perflab.harness.research.bench import in_words
from perflab.harness.research.explanation import Explanation

MOST_ROWS = 12
MOST_LINES = 60
DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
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

    for text in explanation.findings:
        terminal.say(text)
    counts = [
        f"{name} {before:,.4g} → {after:,.4g}"
        for name, (before, after) in _events(explanation).items()
        if abs(after - before) > 0.02 * max(before, after) and max(before, after) >= 0.01
    ]
    if counts := counts + [each for each in phrases.work_changes(row) if each != "same"]:
        terminal.say(f"In each iteration: {', '.join(counts)}.")

    terminal.say()
    _show_parts(explanation.parts)
    if warning := phrases.unchecked([row]):
        terminal.say(f"\n{warning} Add --check.", "yellow")

    terminal.say()
    for line in explanation.listing[:MOST_LINES]:
        terminal.say(line, DIFF_COLOURS.get(line[0], ""))
    if (more := len(explanation.listing) - MOST_LINES) > 0:
        terminal.say(f"... and {more} more lines, which --json has.")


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


def _show_parts(parts: list[Part]) -> None:
    def total(name: str, some: list[Part]) -> Part:
        return Part(name, sum(it.before for it in some), sum(it.after for it in some), 0)

    shown, rest = parts[:MOST_ROWS], parts[MOST_ROWS:]
    shown += [total(f"{len(rest)} others", rest)] * bool(rest)
    cells = [
        (
            _time(part.before),
            _time(part.after),
            ("+" if part.delta > 0 else "−" * (part.delta < 0)) + _time(abs(part.delta)),
            f"± {_time(part.margin)}" if part.margin else "",
            part.name,
        )
        for part in (*shown, total("In all", parts))
    ]
    terminal.print_table(("Before", "After", "Change", "(95%)", "Own time of"), cells, "rrrr")


def _time(nanoseconds: float) -> str:
    return phrases.duration(nanoseconds) if nanoseconds else "0"
