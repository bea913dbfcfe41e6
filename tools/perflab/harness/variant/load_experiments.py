"""Reads and validates a study's experiment.toml files."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from perflab.common.errors import InputError, unknown
from perflab.harness.variant.model import SHIPPED, Choice, Experiment, Study
from perflab.harness.variant.requirements import CONDITIONS
from perflab.harness.variant.settings import BUILD_KEYS, read_build_settings
from perflab.harness.variant.toml_table import NAME, NAME_RULE, Table
from perflab.harness.variant.variant import check_settings


def _check_file_names(study: Study) -> None:
    """In another letter case, an experiment's own files would be passed over in silence."""
    for path in study.folder.glob("*/*"):
        proper = path.with_name(path.name.lower())
        if proper.name in ("experiment.toml", "note.md") and not proper.exists():
            raise InputError(f"{path.relative_to(study.root)}: rename it to {proper.name}")


def read_tables(study: Study) -> dict[str, Table]:
    _check_file_names(study)

    tables = {}
    for path in sorted(study.folder.glob("*/experiment.toml")):
        tag = path.parent.name
        if not NAME.fullmatch(tag) or tag == SHIPPED:
            folder = path.parent.relative_to(study.root)
            raise InputError(f"{folder}: not a valid tag; {NAME_RULE}, and not {SHIPPED!r}")

        tables[tag] = Table.read(path, study.root)
        tables[tag].allow(
            "title", "builds_on", "side", "cases", "slots", "choices", "requires", *BUILD_KEYS,
            "rev", "rev_before", "code_before", "code_after",
        )  # fmt: skip
    return tables


def add_choices(study: Study, tables: dict[str, Table]) -> None:
    """Adds to the study's slots the choices that its experiments bring."""
    for tag, table in tables.items():
        slots = table.table("choices")
        for slot in slots.names():
            if slot not in study.slots:
                raise slots.error(slot, str(unknown("slot", slot, study.slots)))

            choices = slots.table(slot)
            for name in choices.names():
                if name in study.slots[slot].choices:
                    raise choices.error(name, "this choice exists already; give it another name")

                choice = _read_choice(choices.table(name), study.folder / tag)
                requires = _read_requirements(table)
                study.slots[slot].choices[name] = dataclasses.replace(choice, requires=requires)


def add_experiments(study: Study, tables: dict[str, Table]) -> Study:
    experiments = {tag: _read_experiment(study, tag, tables) for tag in tables}
    ordered = {each.tag: each for each in _in_ladder_order(experiments.values())}
    if unreached := experiments.keys() - ordered.keys():
        raise tables[min(unreached)].error("builds_on", "following it leads in a circle")

    study = dataclasses.replace(study, experiments=ordered)
    for tag in ordered:
        with tables[tag].blaming("slots"):
            check_settings(study, study.settings_of(tag))
    return study


def _read_choice(table: Table, folder: Path) -> Choice:
    table.allow("code", "header", "sources")

    def file_of(key: str, name: str) -> Path:
        if not (folder / name).is_file():
            raise table.error(key, f"there is no file {name!r} in the experiment's folder")
        return folder / name

    header = table.optional_text("header")
    return Choice(
        code=table.text("code"),
        owner=folder.name,
        header=file_of("header", header) if header else None,
        sources=tuple(file_of("sources", name) for name in table.texts("sources")),
    )


def _read_requirements(table: Table) -> tuple[str, ...]:
    names = tuple(name.lower() for name in table.texts("requires"))
    for name in names:
        if name not in CONDITIONS:
            raise table.error("requires", str(unknown("requirement", name, CONDITIONS)))
    return names


def _read_experiment(study: Study, tag: str, tables: dict[str, Table]) -> Experiment:
    table = tables[tag]

    builds_on = table.choice("builds_on") if "builds_on" in table else None
    if builds_on is not None and builds_on not in tables:
        raise table.error("builds_on", str(unknown("tag", builds_on, tables)))
    if "rev_before" in table and "rev" not in table:
        raise table.error("rev_before", "it has a meaning only beside rev")

    slots = table.table("slots")
    settings = {slot: slots.choice(slot) for slot in slots.names()}
    for slot, choice in settings.items():
        with slots.blaming(slot):
            study.choice(slot, choice)

    return Experiment(
        tag=tag,
        folder=study.folder / tag,
        title=table.text("title"),
        builds_on=builds_on,
        slots=settings,
        cases=table.texts("cases"),
        side=table.switch("side"),
        requires=_read_requirements(table),
        build=read_build_settings(table, study.folder / tag, study.root),
        rev=table.optional_text("rev"),
        rev_before=table.optional_text("rev_before"),
        code_before=table.texts("code_before"),
        code_after=table.texts("code_after"),
    )


def _in_ladder_order(experiments: Iterable[Experiment]) -> Iterator[Experiment]:
    """Depth first from the foot, with side rungs first. A circle is never reached."""
    above: dict[str | None, list[Experiment]] = defaultdict(list)
    for experiment in sorted(experiments, key=lambda each: not each.side):
        above[experiment.builds_on].append(experiment)

    waiting = above[None][::-1]
    while waiting:
        experiment = waiting.pop()
        yield experiment
        waiting += reversed(above[experiment.tag])
