"""Reads and validates a study.toml, with the experiments beside it."""

import dataclasses
import re
from pathlib import Path

from perflab.errors import unknown
from perflab.studies import load_experiments
from perflab.studies.model import SHIPPED, Choice, Conflict, Slot, Study, Survey
from perflab.studies.toml_table import Table
from perflab.studies.variant import VARIANT_KEYS, check_settings, parse_variant

SWITCH = {"off": Choice("false"), "on": Choice("true")}


def load_study(root: Path, name: str) -> Study:
    table = Table.read(root / "experiments" / name / "study.toml", root)
    table.allow(
        "title", "summary", "cases", "case_heading", "time_cap", "sources", "binding", "slots",
        "conflicts", "surveys", "default", "rate",
    )  # fmt: skip
    binding = table.table("binding")
    binding.allow("namespace", "header")
    slots = table.table("slots")

    study = Study(
        name=name,
        root=root,
        title=table.text("title"),
        summary=table.text("summary", ""),
        cases=table.texts("cases"),
        case_heading=table.text("case_heading", "Test"),
        time_cap=table.seconds("time_cap", 10.0),
        sources=_read_sources(table, root, name),
        namespace=binding.text("namespace"),
        header=binding.text("header"),
        slots={slot: _read_slot(slots, slot) for slot in slots.names()},
        conflicts=(),
        surveys=(),
        experiments={},
        is_default=table.switch("default"),
        rate=table.optional_text("rate"),
    )

    # Conflicts may name the choices that experiments bring, and experiments must avoid conflicts.
    experiment_tables = load_experiments.read_tables(study)
    load_experiments.add_choices(study, experiment_tables)
    conflicts = tuple(_read_conflict(study, each) for each in table.tables("conflicts"))
    study = dataclasses.replace(study, conflicts=conflicts)
    study = load_experiments.add_experiments(study, experiment_tables)

    with table.blaming("slots"):
        check_settings(study, study.settings_of(SHIPPED))
    return dataclasses.replace(study, surveys=_read_surveys(study, table.table("surveys")))


def _read_sources(table: Table, root: Path, name: str) -> tuple[str, ...]:
    for path in table.texts("sources"):
        if not (root / path).exists():
            raise table.error("sources", f"{path!r} is not in the project")

    usual = (f"core/{name}", "core/common", f"bench/{name}", "bench/common")
    return table.texts("sources", usual)


def _read_slot(slots: Table, name: str) -> Slot:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in VARIANT_KEYS:
        taken = ", ".join(VARIANT_KEYS)
        raise slots.error(name, f"a slot's name must be a C++ name, and none of {taken}")

    table = slots.table(name)
    table.allow("about", "kind", "choices", "naive", "shipped")
    codes = table.table("choices")
    choices = {choice: Choice(codes.text(choice)) for choice in codes.names()}

    kind = table.choice("kind", "value")
    if kind not in ("value", "type"):
        raise table.error("kind", 'must be "value" or "type"')

    naive = table.choice("naive", None if choices else "off")
    slot = Slot(
        name=name,
        about=table.text("about", ""),
        kind="type" if kind == "type" else "value",
        naive=naive,
        shipped=table.choice("shipped", naive),
        choices=choices or dict(SWITCH),
    )

    # Only the core's own choices qualify, since the core must build without the experiments.
    for key, choice in (("naive", slot.naive), ("shipped", slot.shipped)):
        if choice not in slot.choices:
            raise table.error(key, str(unknown("choice in the core named", choice, slot.choices)))
    return slot


def _read_conflict(study: Study, table: Table) -> Conflict:
    table.allow("when", "reason")
    when = table.table("when")
    choices = {
        slot: tuple(name.strip().lower() for name in when.texts(slot)) for slot in when.names()
    }
    if len(choices) < 2:
        raise table.error("when", "must name at least two slots")

    for slot, names in choices.items():
        with when.blaming(slot):
            for name in names:
                study.choice(slot, name)
    return Conflict(choices, table.text("reason"))


def _read_surveys(study: Study, tables: Table) -> tuple[Survey, ...]:
    surveys = []
    for name in tables.names():
        table = tables.table(name)
        table.allow("title", "about", "variants", "cases", "per")
        survey = Survey(
            name=name,
            title=table.text("title"),
            about=table.text("about", ""),
            variants=table.texts("variants"),
            cases=table.texts("cases", study.cases),
            per=table.optional_text("per"),
        )

        if len(survey.variants) < 2:
            raise table.error("variants", "must list at least two variants")
        with table.blaming("variants"):
            for text in survey.variants:
                parse_variant(study, text)
        surveys.append(survey)
    return tuple(surveys)
