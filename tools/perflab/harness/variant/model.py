"""What perflab.toml, study.toml and experiment.toml describe."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from perflab.common.errors import unknown
from perflab.harness.variant.recipe import Recipe
from perflab.harness.variant.settings import Settings

SHIPPED = "shipped"


@dataclass(frozen=True)
class Choice:
    code: str
    """A C++ type or constant, or the value of a macro or an option."""

    owner: str | None = None
    """The experiment that brings this choice, if the core lacks it."""

    header: Path | None = None
    sources: tuple[Path, ...] = ()
    requires: tuple[str, ...] = ()


@dataclass(frozen=True)
class Slot:
    name: str
    about: str
    kind: Literal["value", "type", "define", "option"]
    naive: str
    shipped: str
    choices: dict[str, Choice]
    subject: str = ""
    """The macro or the build option that it sets."""

    @property
    def is_bound(self) -> bool:
        """Whether it is a member of the configuration type that a binding generates."""
        return self.kind in ("value", "type")

    @property
    def member(self) -> str:
        """Its name in that type."""
        return self.name.title().replace("_", "") if self.kind == "type" else self.name


@dataclass(frozen=True)
class Binding:
    """Where `Engine` and `template <class Slots> Engine bind()` are declared."""

    namespace: str
    header: str
    shares_code: bool = False
    """Whether the tests' engines read their value slots at run time."""


@dataclass(frozen=True)
class Conflict:
    """A combination of choices that makes no sense."""

    when: Mapping[str, tuple[str, ...]]
    reason: str

    def applies_to(self, settings: Settings) -> bool:
        return all(settings[slot] in choices for slot, choices in self.when.items())


@dataclass(frozen=True)
class Experiment:
    tag: str
    folder: Path
    title: str
    builds_on: str | None
    slots: Settings = field(default_factory=dict)
    cases: tuple[str, ...] = ()
    side: bool = False
    requires: tuple[str, ...] = ()
    build: Settings = field(default_factory=dict)
    rev: str | None = None
    """The revision that the rung is pinned to."""

    rev_before: str | None = None
    """The revision at which the rung below is built for the comparison."""

    code_before: tuple[str, ...] = ()
    code_after: tuple[str, ...] = ()
    """The definitions that the write-up shows, each as NAME or FILE:NAME."""

    @property
    def changes(self) -> dict[str, str]:
        return {**self.slots, **self.build, **({"rev": self.rev} if self.rev else {})}


@dataclass(frozen=True)
class Rung:
    """What an experiment amounts to, with all that it inherits from the rungs below."""

    settings: Settings
    height: int = 0
    is_side: bool = False
    build: Settings = field(default_factory=dict)
    lasting_requirements: frozenset[str] = frozenset()
    """Those that later rungs inherit. What a rung needs for its own choices goes with those."""

    def after(self, experiment: Experiment, brings_choices: bool) -> "Rung":
        requires = () if brings_choices else experiment.requires
        return Rung(
            settings={**self.settings, **experiment.slots},
            height=self.height + 1,
            is_side=self.is_side or experiment.side,
            build={**self.build, **experiment.build},
            lasting_requirements=self.lasting_requirements.union(requires),
        )


@dataclass(frozen=True)
class Survey:
    """Several variants over growing cases, drawn as one chart."""

    name: str
    title: str
    about: str
    variants: tuple[str, ...]
    cases: tuple[str, ...]
    per: str | None
    """A work counter to divide the time by."""


@dataclass(frozen=True)
class Study:
    name: str
    root: Path
    """The root of the project that holds the study."""

    title: str
    summary: str
    cases: tuple[str, ...]
    case_heading: str
    time_cap: float
    sources: tuple[str, ...]
    """The paths that fingerprints cover. Without any, they cover the whole project."""

    recipe: Recipe
    binding: Binding | None
    slots: dict[str, Slot]
    conflicts: tuple[Conflict, ...]
    surveys: tuple[Survey, ...]
    experiments: dict[str, Experiment]
    """In ladder order: each rung, then its side rungs, then the next rung."""

    is_default: bool = False
    """Whether a name that several studies have means this one."""

    rate: str | None = None
    """A work counter that tables also show in millions a second."""

    filter: str | None = None
    """Picks the cases where none are named."""

    named_variants: Mapping[str, str] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.root / "experiments" / self.name

    def experiment(self, tag: str) -> Experiment:
        if tag not in self.experiments:
            raise unknown(f"{self.name} tag", tag, [*self.experiments, SHIPPED])
        return self.experiments[tag]

    def lineage(self, tag: str) -> list[Experiment]:
        """The experiments from the foot of the ladder up to this one."""
        downwards = [self.experiment(tag)]
        while below := downwards[-1].builds_on:
            downwards.append(self.experiments[below])
        return downwards[::-1]

    def rung(self, tag: str) -> Rung:
        """`shipped` counts as a rung that inherits nothing."""
        if tag == SHIPPED:
            return Rung({name: slot.shipped for name, slot in self.slots.items()})
        return self._rungs[self.experiment(tag).tag]

    @functools.cached_property
    def _rungs(self) -> dict[str, Rung]:
        """Tags resolve from all-naive, so a new slot never speeds up an old rung."""
        ground = Rung({name: slot.naive for name, slot in self.slots.items()})
        owners = {choice.owner for slot in self.slots.values() for choice in slot.choices.values()}

        rungs: dict[str, Rung] = {}
        for tag, experiment in self.experiments.items():
            below = rungs[experiment.builds_on] if experiment.builds_on else ground
            rungs[tag] = below.after(experiment, brings_choices=tag in owners)
        return rungs

    def is_side_rung(self, tag: str) -> bool:
        return self.rung(tag).is_side

    def top_rung(self) -> str | None:
        main_line = [tag for tag in self.experiments if not self.is_side_rung(tag)]
        return max(reversed(main_line), key=lambda tag: self.rung(tag).height, default=None)

    def settings_of(self, tag: str) -> dict[str, str]:
        return dict(self.rung(tag).settings)

    def choice(self, slot: str, name: str) -> Choice:
        if slot not in self.slots:
            raise unknown(f"{self.name} slot", slot, self.slots)
        if name not in self.slots[slot].choices:
            raise unknown(f"{slot} choice", name, self.slots[slot].choices)
        return self.slots[slot].choices[name]

    def conflict_in(self, settings: Settings) -> Conflict | None:
        return next((each for each in self.conflicts if each.applies_to(settings)), None)

    def shipped_with(self, slot: str, choice: str) -> dict[str, str]:
        """The shipped settings with one choice changed, and whatever conflicts with it naive."""
        settings = self.settings_of(SHIPPED) | {slot: choice}
        for conflict in self.conflicts:
            if conflict.applies_to(settings):
                others = [name for name in conflict.when if name != slot]
                settings |= {name: self.slots[name].naive for name in others}
        return settings
