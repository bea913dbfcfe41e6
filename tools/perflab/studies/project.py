"""A project: a Meson source tree with studies under experiments/."""

import functools
from dataclasses import dataclass
from pathlib import Path

from perflab.errors import InputError, unknown
from perflab.files import write_file
from perflab.studies.load_study import load_study
from perflab.studies.model import SHIPPED, Settings, Study
from perflab.studies.variant import VARIANT_KEYS, Variant, make_variant, split_overrides


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Project | None":
        for root in (folder, *folder.parents):
            if (root / "meson.build").is_file() and any(root.glob("experiments/*/study.toml")):
                return cls(root)
        return None

    @classmethod
    def here(cls) -> "Project":
        project = cls.around(Path.cwd())
        if project is None:
            raise InputError(
                "this command needs a project; run it in a checkout with experiments/, "
                "or start one in an empty folder with `perflab new STUDY`"
            )
        return project

    @functools.cached_property
    def studies(self) -> dict[str, Study]:
        names = sorted(path.parent.name for path in self.root.glob("experiments/*/study.toml"))
        return {name: load_study(self.root, name) for name in names}

    @property
    def cache(self) -> Path:
        """The folder for builds and journals, which hides itself from git."""
        folder = self.root / ".perflab"
        write_file(folder / ".gitignore", "*\n")
        return folder

    def study(self, name: str) -> Study:
        name = name.strip().strip("/").lower()
        if name not in self.studies:
            raise unknown("study", name, self.studies)
        return self.studies[name]

    def study_and_name(self, text: str) -> tuple[Study, str]:
        """Reads STUDY or STUDY/NAME, or NAME alone where the study is clear."""
        first, slash, name = text.strip().strip("/").lower().partition("/")
        if not slash and first not in self.studies:
            studies = list(self.studies.values())
            having = [study for study in studies if first in _names_in(study)]
            if study := _only_or_default(having or studies):
                return study, first
        return self.study(first), name

    def variants(self, texts: list[str]) -> list[Variant]:
        """Reads variants of one study, whose name may be left out where it is clear."""
        parsed = [self._split(text) for text in texts]

        named = {study for study, _, _ in parsed if study}
        if len(named) > 1:
            raise InputError(f"variants must be of one study, not of {' and '.join(sorted(named))}")

        study = self.study(named.pop()) if named else self._study_with(parsed)
        return [make_variant(study, tag, overrides) for _, tag, overrides in parsed]

    def _split(self, text: str) -> tuple[str, str, Settings]:
        name, _, overrides = text.partition(",")
        study, _, tag = name.strip().strip("/").lower().rpartition("/")
        if not study and tag in self.studies:
            study, tag = tag, SHIPPED
        return study, tag, split_overrides(overrides)

    def _study_with(self, parsed: list[tuple[str, str, Settings]]) -> Study:
        tags = {tag for _, tag, _ in parsed} - {SHIPPED}
        slots = {key for _, _, overrides in parsed for key in overrides} - set(VARIANT_KEYS)

        # A misspelt name fits no study, and is then reported by the likeliest one.
        studies = list(self.studies.values())
        studies = [each for each in studies if tags <= each.experiments.keys()] or studies
        studies = [each for each in studies if slots <= each.slots.keys()] or studies

        if study := _only_or_default(studies):
            return study
        raise InputError(f"write STUDY/TAG, with a study from: {', '.join(self.studies)}")


def _names_in(study: Study) -> set[str]:
    return {*study.experiments, *study.slots, *(survey.name for survey in study.surveys)}


def _only_or_default(studies: list[Study]) -> Study | None:
    if len(studies) > 1:
        studies = [study for study in studies if study.is_default]
    return studies[0] if len(studies) == 1 else None
