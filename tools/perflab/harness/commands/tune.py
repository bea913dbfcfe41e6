"""`perflab tune`: the best of many settings, confirmed on fresh rounds."""

import dataclasses
from argparse import Namespace
from typing import Any

from perflab.common.files import require_writable, write_file
from perflab.common.outcome import Outcome
from perflab.harness.record.journal import resumable
from perflab.harness.report import phrases, search_charts, terminal
from perflab.harness.research import space as spaces
from perflab.harness.research.bench import Bench, as_json, in_words
from perflab.harness.research.space import Dimension, Point, Space
from perflab.harness.research.track import VariantTrack
from perflab.harness.research.tuning import Tuning, alone, tune
from perflab.harness.variant import scaffold
from perflab.harness.variant.project import Project
from perflab.harness.variant.toml_table import slug
from perflab.harness.variant.variant import Variant, is_named_in


def run(options: Namespace) -> Outcome:
    project = Project.here()
    [start] = project.variants([options.variant])
    space = Space(start, _dimensions(start, options))
    chart = options.chart or project.cache / "tune.svg"
    require_writable(chart)

    bench = Bench.read(options)
    with resumable("tune", start.name, space.dimensions, bench) as journal:
        track = VariantTrack(space, dataclasses.replace(bench, journal=journal))
        tuning = tune(track, options.candidates)

    answer = _as_json(track, tuning)
    if len(space.dimensions) == 1 and tuning.ratios:
        write_file(chart, search_charts.sweep(space, tuning.ratios))
        answer["chart"] = str(chart)
    if options.write and tuning.winner:
        answer["experiments"] = _write_experiments(space, tuning, tuning.winner)

    def show() -> None:
        _show_candidates(track, tuning)
        _show_conclusion(track, tuning)
        if "chart" in answer:
            terminal.say(f"The sweep: {chart}")
        for tag in answer.get("experiments", ()):
            terminal.say(f"Made the experiment {start.study.name}/{tag}")

    return Outcome(answer, show)


def _dimensions(start: Variant, options: Namespace) -> list[Dimension]:
    """Without any, all of the study's slots."""
    dimensions = [
        *(spaces.of_values("define", text) for text in options.define),
        *(spaces.of_values("option", text) for text in options.option),
        *(spaces.of_slot(start, name) for name in options.slot),
        *map(spaces.of_compilers, options.cxx),
        *(
            spaces.of_flags(text, "flags" if number == 1 else f"flags {number}")
            for number, text in enumerate(options.flags_from, 1)
        ),
        *(spaces.of_setting(key, ["on"]) for key in ("lto", "pgo") if getattr(options, key)),
    ]
    return dimensions or [spaces.of_slot(start, name) for name in start.study.slots]


def _as_json(track: VariantTrack, tuning: Tuning) -> dict[str, Any]:
    space = track.space
    shipped = {each.name: each.shipped for each in space.dimensions if each.shipped}
    candidates = [
        {
            "choices": space.changes(point),
            **as_json(tuning.ratios.get(point)),
            "disqualified": track.disqualified.get(point),
            "same_code": point in track.same_code,
            "comparisons": [row.as_json() for row in track.rows.get(point, ())],
        }
        for point in _in_order(tuning)
    ]
    figures = as_json(tuning.confirmation) if tuning.winner else {"ratio": 1, "low": 1, "high": 1}
    return {
        "best": shipped | space.changes(tuning.winner or space.origin),
        **figures,
        "beats_shipped": tuning.winner is not None,
        "variant": space.variant(tuning.winner or space.origin).name,
        "only_together": [space.dimensions[each].name for each in tuning.only_together],
        "space": space.size,
        "candidates": candidates,
    }


def _in_order(tuning: Tuning) -> list[Point]:
    ratios = tuning.ratios
    return sorted(tuning.tried, key=lambda it: ratios[it].value if it in ratios else float("inf"))


def _show_candidates(track: VariantTrack, tuning: Tuning) -> None:
    cells = []
    for point in _in_order(tuning):
        if point in track.disqualified:
            cells.append((track.name_of(point), "", "", "", "", track.disqualified[point]))
            continue

        name, ratio, rows = track.name_of(point), tuning.ratios.get(point), track.rows[point]
        overall = in_words(ratio) if ratio else "the same machine code"
        for row in rows:
            notes = [*phrases.work_changes(row), phrases.note_changes(row)]
            time, remarks = phrases.short_time(row.contender), ", ".join(filter(None, notes))
            if row.ratio and len(rows) > 1:
                time += f" ({row.ratio.value - 1:+.0%})".replace("-", "−")
            cells.append((name, overall, row.case, time, phrases.peak_change(row), remarks))
            name = overall = ""

    headings = ("Candidate", "Time ratio (95%)", "Case", "Time", "Peak memory", "Work and notes")
    terminal.print_table(headings, cells, "lrlrr")
    if warning := phrases.unchecked([row for rows in track.rows.values() for row in rows]):
        terminal.say(f"\n{warning} Add --check.", "yellow")
    terminal.say()


def _show_conclusion(track: VariantTrack, tuning: Tuning) -> None:
    space, start = track.space, track.space.start.name
    if len(tuning.tried) < space.size:
        terminal.say(
            f"Tried {len(tuning.tried)} of {space.size:,} settings; --candidates tries more."
        )

    if not (tuning.favourite and tuning.confirmation):
        terminal.say(f"Nothing beats {start}.", "bold")
        return

    found = f"{track.name_of(tuning.favourite)} has {in_words(tuning.confirmation)} on fresh rounds"
    if not tuning.winner:
        terminal.say(f"Nothing clearly beats {start}: {found}.", "bold")
        return

    terminal.say(f"The winner {found}.", "bold green")
    terminal.say(f"As a variant: {space.variant(tuning.winner).name}")
    if names := [space.dimensions[each].name for each in tuning.only_together]:
        terminal.say(f"These pay only beside the other changes: {', '.join(names)}")


def _write_experiments(space: Space, tuning: Tuning, winner: Point) -> list[str]:
    """One change each, the largest gain first, from the top of the ladder."""

    def gain(dimension: int) -> float:
        ratio = tuning.ratios.get(alone(winner, dimension))
        return ratio.value if ratio else 1.0

    order = sorted((n for n, place in enumerate(winner) if place is not None), key=gain)
    steps = _way_to_start(space.start)
    reached = list(space.origin)
    for dimension in order:
        reached[dimension] = winner[dimension]
        [(name, choice)] = space.changes(alone(winner, dimension)).items()
        so_far = space.settings(tuple(reached))
        steps[f"{name}={choice}"] = {
            key: so_far[key] for key in space.settings(alone(winner, dimension))
        }

    return [_add_rung(space.start, title, settings) for title, settings in steps.items()]


def _way_to_start(start: Variant) -> dict[str, dict[str, str]]:
    """The top of the ladder may have other settings than those that were tuned from."""
    study, top = start.study, start.study.top_rung()
    slots = study.settings_of(top) if top else {name: it.naive for name, it in study.slots.items()}
    lacking = {name: choice for name, choice in start.settings.items() if slots[name] != choice}
    lacking |= {key: text for key, text in start.build.items() if key not in ("rev", "simd")}
    return {"Before tuning": lacking} if lacking else {}


def _add_rung(start: Variant, title: str, settings: dict[str, str]) -> str:
    study = Project(start.study.root).study(start.study.name)
    stem = slug(title).strip("_")[:60] or "tuned"
    tags = (stem if number == 1 else f"{stem}-{number}" for number in range(1, 10_000))
    tag = next(each for each in tags if not is_named_in(study, each))

    scaffold.create(study.root, scaffold.experiment_files(study, tag, title, None, settings))
    return tag
