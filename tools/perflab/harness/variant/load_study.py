"""Reads and validates perflab.toml or a study.toml, with the study's experiments."""

import dataclasses
import re
from pathlib import Path

from perflab.common.errors import InputError, unknown
from perflab.harness.variant import load_experiments, recipe
from perflab.harness.variant.model import SHIPPED, Binding, Choice, Conflict, Slot, Study, Survey
from perflab.harness.variant.recipe import Recipe
from perflab.harness.variant.settings import VARIANT_KEYS, setting, slots_in, with_patches_from
from perflab.harness.variant.toml_table import NAME, NAME_RULE, Table
from perflab.harness.variant.variant import (
    check_settings,
    is_named_in,
    parse_variant,
    split_variant,
)

KEYS = (
    *("title", "summary", "cases", "filter", "case_heading", "time_cap", "sources", "binding"),
    *("slots", "conflicts", "variants", "surveys", "default", "rate", *recipe.KEYS),
)

# The naive rungs of a bound study may never end. Other programs may run all their cases at once.
TIME_CAP_WITH_BINDING = 10.0
TIME_CAP = 120.0


def load_study(root: Path, name: str, table: Table, build: Recipe) -> Study:
    binding = _read_binding(table, build)
    slots = table.table("slots")

    study = Study(
        name=name,
        root=root,
        title=table.text("title", None if binding else name),
        summary=table.text("summary", ""),
        cases=table.texts("cases"),
        case_heading=table.text("case_heading", "Test"),
        time_cap=table.seconds("time_cap", TIME_CAP_WITH_BINDING if binding else TIME_CAP),
        sources=_read_sources(table, root, name),
        recipe=recipe.read_recipe(table, build, f"{name}-bench" if binding else ""),
        binding=binding,
        slots={slot: _read_slot(slots, slot, binding) for slot in slots.names()},
        conflicts=(),
        surveys=(),
        experiments={},
        is_default=table.switch("default"),
        rate=table.optional_text("rate"),
        filter=table.optional_text("filter"),
    )

    # Conflicts may name the choices that experiments bring, and experiments must avoid conflicts.
    experiment_tables = load_experiments.read_tables(study)
    load_experiments.add_choices(study, experiment_tables)
    conflicts = tuple(_read_conflict(study, each) for each in table.tables("conflicts"))
    study = dataclasses.replace(study, conflicts=conflicts)
    study = load_experiments.add_experiments(study, experiment_tables)

    with table.blaming("slots"):
        check_settings(study, study.settings_of(SHIPPED))
    study = _with_named_variants(study, table.table("variants"))
    return dataclasses.replace(study, surveys=_read_surveys(study, table.table("surveys")))


def _read_binding(table: Table, build: Recipe) -> Binding | None:
    if "binding" not in table:
        return None
    if build.build != "meson":
        raise table.error("binding", "only Meson generates one; make each slot a define or option")

    binding = table.table("binding")
    binding.allow("namespace", "header", "shares_code")
    return Binding(binding.text("namespace"), binding.text("header"), binding.switch("shares_code"))


def _read_sources(table: Table, root: Path, name: str) -> tuple[str, ...]:
    for path in table.texts("sources"):
        if not (root / path).exists():
            raise table.error("sources", f"{path!r} is not in the project")

    usual = (f"core/{name}", "core/common", f"bench/{name}", "bench/common")
    return table.texts("sources", usual if "binding" in table else ())


def _read_slot(slots: Table, name: str, binding: Binding | None) -> Slot:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in VARIANT_KEYS:
        taken = ", ".join(VARIANT_KEYS)
        raise slots.error(name, f"a slot's name must be a C++ name, and none of {taken}")

    table = slots.table(name)
    table.allow("about", "kind", "define", "option", "choices", "naive", "shipped")
    choices = _read_choices(table)
    naive = table.choice("naive", None if choices else "off")
    slot = Slot(name, table.text("about", ""), "value", naive, table.choice("shipped", naive), {})
    slot = _with_kind(slot, table, binding)

    off, on = ("", "1") if slot.kind == "define" else ("false", "true")
    slot.choices.update(choices or {"off": Choice(off), "on": Choice(on)})

    # Only the core's own choices qualify, since the core must build without the experiments.
    for key, choice in (("naive", slot.naive), ("shipped", slot.shipped)):
        if choice not in slot.choices:
            raise table.error(key, str(unknown("choice in the core named", choice, slot.choices)))
    return slot


def _read_choices(table: Table) -> dict[str, Choice]:
    """In a list, each value is its own name."""
    if not table.is_list("choices"):
        codes = table.table("choices")
        return {name: Choice(codes.text(name)) for name in codes.names()}

    choices = {code.lower(): Choice(code) for code in table.words("choices")}
    if odd := [name for name in choices if not NAME.fullmatch(name)]:
        raise table.error("choices", f'{odd[0]!r} needs a name; write {{ name = "value", ... }}')
    return choices


def _with_kind(slot: Slot, table: Table, binding: Binding | None) -> Slot:
    given = [key for key in ("kind", "define", "option") if key in table]
    if len(given) > 1:
        raise table.error(given[1], f"it does not go with {given[0]}; drop one")

    for kind in ("define", "option"):
        if kind in table:
            subject = table.text(kind).strip()
            with table.blaming(kind):
                if "=" in subject:
                    raise InputError("give only its name; the values go in choices")
                setting(kind, f"{subject}=")
            return dataclasses.replace(slot, kind=kind, subject=subject)

    if binding is None:
        raise table.error("define", "missing; name the slot's macro here, or its build's in option")
    if table.choice("kind", "value") not in ("value", "type"):
        raise table.error("kind", 'must be "value" or "type"')
    return dataclasses.replace(slot, kind="type") if table.choice("kind", "") == "type" else slot


def _with_named_variants(study: Study, table: Table) -> Study:
    """A revision is looked up only when its variant is used, since a clone may lack it."""
    texts = table.all_texts()
    for name, text in texts.items():
        with table.blaming(name):
            if not NAME.fullmatch(name.lower()) or is_named_in(study, name):
                raise InputError(f"not a valid name; {NAME_RULE}, and no tag's name")

            base, overrides = split_variant(text)
            if base.lower() in map(str.lower, texts) and base.lower() != name.lower():
                raise InputError(f"{base} is a named variant too; write its overrides out")
            with_patches_from(study.root, study.root, overrides)
            tag = base.lower() if is_named_in(study, base) else SHIPPED
            check_settings(study, study.settings_of(tag) | slots_in(overrides))

    named = {name.lower(): text for name, text in texts.items()}
    return dataclasses.replace(study, named_variants=named)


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
