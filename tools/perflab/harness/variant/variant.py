"""A variant: `shipped`, a tag, a name or a revision, with overrides: `shipped,cxx=clang++`."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError, unknown
from perflab.harness.tree import git
from perflab.harness.variant import requirements
from perflab.harness.variant.model import SHIPPED, Choice, Study
from perflab.harness.variant.settings import (
    Settings,
    check_quotes,
    slots_in,
    spelled,
    split_overrides,
    values_of,
    without_slots,
)


@dataclass(frozen=True)
class Variant:
    study: Study
    label: str
    overrides: Settings
    """These two are as it was written."""

    tag: str
    """The rung that the label stands for."""

    settings: Settings
    """The choice for every slot."""

    build: Settings
    """Its other settings, on top of those of the study's recipe."""

    @property
    def name(self) -> str:
        return ",".join([f"{self.study.name}/{self.label}", *spelled(self.overrides)])

    @property
    def cxx(self) -> str | None:
        return self._whole_build.get("cxx") or None

    @property
    def compiler(self) -> tuple[str, ...]:
        command = self.cxx or os.environ.get("CXX") or "c++"
        check_quotes(command)
        return tuple(shlex.split(command))

    @property
    def flags(self) -> str:
        """Its own, which follow the recipe's."""
        return self.build.get("flags", "")

    @property
    def simd(self) -> str | None:
        return self.build.get("simd") or None

    @property
    def rev(self) -> str | None:
        return self.build.get("rev") or None

    @property
    def lto(self) -> str | None:
        """None leaves it to the project."""
        return self._whole_build.get("lto")

    @property
    def uses_pgo(self) -> bool:
        return self._whole_build.get("pgo") == "on"

    @property
    def patches(self) -> list[Path]:
        return [self.study.root / name for name in values_of(self._whole_build, "patch")]

    @property
    def macros(self) -> dict[str, str | None]:
        """A switch that is off leaves its macro undefined, which suits both #if and #ifdef."""
        return {name: value or None for name, value in self._of_slots("define").items()} | {
            name: value if equals else "1"
            for text in values_of(self._whole_build, "define")
            for name, equals, value in [text.partition("=")]
        }

    @property
    def options(self) -> dict[str, str]:
        def split(settings: Settings) -> dict[str, str]:
            return dict(text.partition("=")[::2] for text in values_of(settings, "option"))

        return split(self.study.recipe.settings) | self._of_slots("option") | split(self.build)

    @property
    def bound_settings(self) -> dict[str, str]:
        slots = self.study.slots
        return {name: choice for name, choice in self.settings.items() if slots[name].is_bound}

    @property
    def _whole_build(self) -> Settings:
        """A slot overrides the recipe's value of its macro."""
        taken = {f"{slot.kind} {slot.subject}" for slot in self.study.slots.values()}
        recipe = self.study.recipe.settings
        return {**{key: value for key, value in recipe.items() if key not in taken}, **self.build}

    def _of_slots(self, kind: str) -> dict[str, str]:
        slots = [slot for slot in self.study.slots.values() if slot.kind == kind]
        return {slot.subject: slot.choices[self.settings[slot.name]].code for slot in slots}

    def with_overrides(self, overrides: Settings) -> "Variant":
        return make_variant(self.study, self.label, {**self.overrides, **overrides})

    def in_working_tree(self) -> "Variant":
        """Without the revision that it may be pinned to."""
        return self.with_overrides({"rev": ""}) if self.rev else self

    def choices(self) -> list[Choice]:
        return [self.study.choice(slot, choice) for slot, choice in self.settings.items()]

    def unmet_requirements(self, compiler: tuple[str, ...] | None = None) -> list[str]:
        """What a lower rung needs for its own choices lapses once they are replaced."""
        needs = list(self.study.rung(self.tag).lasting_requirements)
        if self.tag != SHIPPED:
            needs += self.study.experiment(self.tag).requires
        needs += [name for choice in self.choices() for name in choice.requires]
        return requirements.unmet(needs, compiler or self.compiler)

    def require_buildable(self, compiler: tuple[str, ...] | None = None) -> None:
        """Also checks that the compiler runs."""
        requirements.met_by(compiler or self.compiler)
        if missing := self.unmet_requirements(compiler):
            raise InputError(
                f"{self.name} requires {' and '.join(missing)}, which this compiler's target lacks"
            )


def parse_variant(study: Study, text: str) -> Variant:
    """Reads `LABEL,name=value,...`, where the study is known."""
    label, overrides = split_variant(text)
    return make_variant(study, label, overrides)


def split_variant(text: str) -> tuple[str, dict[str, str]]:
    """Overrides alone are those of `shipped`."""
    label, _, overrides = text.partition(",")
    if "=" in label:
        return SHIPPED, split_overrides(text)
    return label.strip().strip("/"), split_overrides(overrides)


def is_named_in(study: Study, label: str) -> bool:
    return label.lower() in (SHIPPED, *study.experiments, *study.named_variants)


def make_variant(study: Study, label: str, overrides: Settings) -> Variant:
    label = label.lower() if is_named_in(study, label) else label
    tag, implied = _meaning_of(study, label)
    given = {**implied, **overrides}

    settings = study.settings_of(tag) | slots_in(given)
    check_settings(study, settings)

    # Later rungs inherit all else, but not a pinned revision.
    pinned = None if tag == SHIPPED else study.experiment(tag).rev
    build = {**study.rung(tag).build, **({"rev": pinned} if pinned else {}), **without_slots(given)}
    return Variant(study, label, dict(overrides), tag, settings, build)


def _meaning_of(study: Study, label: str) -> tuple[str, Settings]:
    """The tag and the overrides that a label stands for."""
    if label == SHIPPED or label in study.experiments:
        return label, {}

    if label in study.named_variants:
        base, overrides = split_variant(study.named_variants[label])
        if base.lower() in (SHIPPED, *study.experiments):
            return base.lower(), overrides
        return SHIPPED, {"rev": base, **overrides}

    if git.find_commit(study.root, label):
        return SHIPPED, {"rev": label}

    known = [*study.experiments, *study.named_variants, SHIPPED]
    hint = "; this clone is shallow, so git fetch --unshallow" if git.is_shallow(study.root) else ""
    raise InputError(f"{unknown(f'{study.name} tag or git revision', label, known)}{hint}")


def check_settings(study: Study, settings: Settings) -> None:
    for slot, choice in settings.items():
        study.choice(slot, choice)

    if conflict := study.conflict_in(settings):
        choices = " with ".join(f"{slot}={settings[slot]}" for slot in conflict.when)
        raise InputError(f"{choices} makes no sense: {conflict.reason}; change one of them")
