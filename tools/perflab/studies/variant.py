"""A variant: a tag or `shipped`, with overrides, as in `shipped,memo=off,cxx=clang++`."""

import os
import re
import shlex
from dataclasses import dataclass

from perflab.errors import InputError, unknown
from perflab.studies import requirements
from perflab.studies.model import SHIPPED, Choice, Settings, Study

# The overrides that are not slots.
VARIANT_KEYS = ("cxx", "flags", "simd", "rev")
INSTRUCTION_SETS = ("avx512", "avx2", "sse4", "neon", "scalar")


@dataclass(frozen=True)
class Variant:
    study: Study
    tag: str
    overrides: Settings
    """What was written after the tag."""

    settings: Settings
    """The choice for every slot."""

    cxx: str | None
    flags: str
    simd: str | None
    rev: str | None

    @property
    def name(self) -> str:
        overrides = "".join(f",{key}={value}" for key, value in self.overrides.items())
        return f"{self.study.name}/{self.tag}{overrides}"

    @property
    def compiler(self) -> tuple[str, ...]:
        command = self.cxx or os.environ.get("CXX") or "c++"
        check_quotes(command)
        return tuple(shlex.split(command))

    def in_working_tree(self) -> "Variant":
        """Without the revision that it may be pinned to."""
        if self.rev is None:
            return self
        return make_variant(self.study, self.tag, {**self.overrides, "rev": ""})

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


def split_overrides(text: str) -> dict[str, str]:
    """Reads `name=value,name=value`. A comma that no name follows belongs to the value."""
    overrides: dict[str, str] = {}
    for item in re.split(r",(?=\s*[A-Za-z][\w-]*\s*=)", text):
        if not item.strip(", "):
            continue

        key, equals, value = (part.strip() for part in item.strip(", ").partition("="))
        key = key.lower().replace("-", "_")
        if not equals or (not value and key not in VARIANT_KEYS):
            raise InputError(f"{item.strip()!r} is not a setting; write name=choice")
        if overrides.setdefault(key, value) != value:
            raise InputError(f"{key} is set twice, to {overrides[key]!r} and {value!r}; drop one")
    return overrides


def parse_variant(study: Study, text: str) -> Variant:
    """Reads `TAG,name=value,...`, where the study is known."""
    tag, _, overrides = text.partition(",")
    return make_variant(study, tag.strip().lower(), split_overrides(overrides))


def make_variant(study: Study, tag: str, overrides: Settings) -> Variant:
    rung = study.rung(tag)
    slots = {
        key: _choice_name(value) for key, value in overrides.items() if key not in VARIANT_KEYS
    }
    settings = study.settings_of(tag) | slots
    check_settings(study, settings)

    simd = overrides.get("simd", "").lower() or None
    if simd and simd not in INSTRUCTION_SETS:
        raise unknown("instruction set", simd, INSTRUCTION_SETS)

    # Later rungs inherit the compiler and the flags, but not a pinned revision.
    pinned = None if tag == SHIPPED else study.experiment(tag).rev

    variant = Variant(
        study=study,
        tag=tag,
        overrides={**overrides, **slots},
        settings=settings,
        cxx=overrides.get("cxx", rung.cxx) or None,
        flags=overrides.get("flags", rung.flags),
        simd=simd,
        rev=overrides.get("rev", pinned) or None,
    )
    for text in (variant.cxx or "", variant.flags):
        check_quotes(text)
    return variant


def check_settings(study: Study, settings: Settings) -> None:
    for slot, choice in settings.items():
        study.choice(slot, choice)

    if conflict := study.conflict_in(settings):
        choices = " with ".join(f"{slot}={settings[slot]}" for slot in conflict.when)
        raise InputError(f"{choices} makes no sense: {conflict.reason}; change one of them")


def _choice_name(text: str) -> str:
    name = text.lower()
    return {"true": "on", "false": "off"}.get(name, name)


def check_quotes(text: str) -> None:
    try:
        shlex.split(text)
    except ValueError as error:
        raise InputError(f"{text} has an open quote; close it") from error
