"""`perflab list`: studies, slots, choices and tags."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from perflab.common.outcome import Outcome
from perflab.harness.report import terminal
from perflab.harness.variant.model import Slot, Study
from perflab.harness.variant.project import Project
from perflab.harness.variant.settings import spelled
from perflab.harness.variant.variant import make_variant


def run(options: Namespace) -> Outcome:
    project = Project.here()
    studies = [project.study(options.study)] if options.study else list(project.studies.values())

    def show() -> None:
        for study in studies:
            _show_study(study)

    return Outcome({"studies": [_describe_study(study) for study in studies]}, show)


def _describe_study(study: Study) -> dict[str, Any]:
    slots = [
        {
            "name": slot.name,
            "about": slot.about,
            "choices": list(slot.choices),
            "naive": slot.naive,
            "shipped": slot.shipped,
        }
        for slot in study.slots.values()
    ]
    tags = [
        {
            "tag": tag,
            "title": experiment.title,
            "builds_on": experiment.builds_on,
            "side": study.is_side_rung(tag),
            "changes": experiment.changes,
            "settings": study.settings_of(tag),
            "lacks": make_variant(study, tag, {}).unmet_requirements(),
        }
        for tag, experiment in study.experiments.items()
    ]
    named = dict(study.named_variants)
    return {
        "name": study.name,
        "title": study.title,
        "slots": slots,
        "tags": tags,
        "variants": named,
    }


def _show_study(study: Study) -> None:
    terminal.say(f"{study.name}: {study.title}\n", "bold")

    slots = [
        (slot.name, f"{slot.about or slot.subject}\n  {_choices(slot)}")
        for slot in study.slots.values()
    ]
    _show_table(("Slot", "What it decides, and its choices (naive first, * shipped)"), slots)
    _show_table(("Variant", "Stands for"), list(study.named_variants.items()))

    tags = []
    for tag, experiment in study.experiments.items():
        changes = ", ".join(spelled(experiment.changes))
        lacks = make_variant(study, tag, {}).unmet_requirements()
        title = experiment.title + (f" (skipped: needs {', '.join(lacks)})" if lacks else "")
        tags.append((f"  {tag}" if study.is_side_rung(tag) else tag, changes, title))
    _show_table(("Tag (side rungs indented)", "Changes", "Idea"), tags)
    if not tags:
        terminal.say("It has no experiment yet; `perflab new` and `perflab tag` make one.\n")


def _show_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        terminal.print_table(headings, rows)
        terminal.say()


def _choices(slot: Slot) -> str:
    names = sorted(slot.choices, key=lambda name: (name != slot.naive, name == slot.shipped))
    return ", ".join(name + ("*" if name == slot.shipped else "") for name in names)
