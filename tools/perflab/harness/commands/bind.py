"""Meson's helper: resolves the build options, and lists the sources to compile."""

from argparse import Namespace
from pathlib import Path

from perflab.common.errors import InputError, unknown
from perflab.common.outcome import Outcome
from perflab.harness.variant import binding
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.project import Project
from perflab.harness.variant.settings import split_overrides
from perflab.harness.variant.variant import Variant, make_variant


def run(options: Namespace) -> Outcome:
    project = Project(options.project)
    compiler = tuple(options.compiler)

    listing: dict[str, list[str]] = {
        "study": [study.name for study in _bound_studies(project)],
        "input": [str(path) for path in _inputs(project)],
    }
    for variant in select(project, options.experiment, options.slots):
        variant.require_buildable(compiler)
        for role, paths in _sources(variant, compiler, options.out).items():
            names = [path.name if path.parent == options.out else str(path) for path in paths]
            listing[f"{variant.study.name}/{role}"] = names

    lines = [f"{key}\t{item}" for key, items in listing.items() for item in items]
    return Outcome(listing, lambda: print("\n".join(lines)))


def select(project: Project, experiment: str, slots: str) -> list[Variant]:
    """The variant that the options choose for each study. A slot is set wherever it exists."""
    chosen = {study.name: make_variant(study, SHIPPED, {}) for study in _bound_studies(project)}
    if experiment.strip():
        [variant] = project.variants([experiment])
        _refuse_what_meson_decides(variant)
        chosen[variant.study.name] = variant

    overrides = split_overrides(slots)
    every_slot = [slot for each in chosen.values() for slot in each.bound_settings]
    for slot in overrides:
        if slot not in every_slot:
            raise unknown("slot", slot, every_slot)

    def with_overrides(variant: Variant) -> Variant:
        own = {slot: choice for slot, choice in overrides.items() if slot in variant.study.slots}
        return variant.with_overrides(own)

    return [with_overrides(variant) for variant in chosen.values()]


def _refuse_what_meson_decides(variant: Variant) -> None:
    shipped = make_variant(variant.study, SHIPPED, {})
    is_built_alike = (variant.macros, variant.options) == (shipped.macros, shipped.options)
    if any(variant.build.values()) or not is_built_alike or not variant.study.binding:
        raise InputError(
            f"{variant.name} sets more than a binding's slots, which an option cannot change; "
            "measure it with `perflab compare` or `perflab ladder`"
        )


def _bound_studies(project: Project) -> list[Study]:
    return [study for study in project.studies.values() if study.binding]


def _inputs(project: Project) -> list[Path]:
    tables = sorted((project.root / "experiments").glob("*/**/*.toml"))
    return [*tables, Path(binding.__file__)]


def _sources(selected: Variant, compiler: tuple[str, ...], folder: Path) -> dict[str, list[Path]]:
    shipped = make_variant(selected.study, SHIPPED, {})
    return {
        "shipped": binding.engine_sources(shipped, "shipped_engine", folder),
        "selected": binding.engine_sources(selected, "selected_engine", folder),
        "every": binding.every_engine_sources(selected.study, compiler, folder),
        "layouts": binding.empty_sources(selected.study, folder),
    }
