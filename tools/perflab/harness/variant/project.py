"""A project: a folder with perflab.toml, or with studies under experiments/, or with both."""

import dataclasses
import functools
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError, unknown
from perflab.common.files import write_file
from perflab.harness.tree import git
from perflab.harness.variant import load_study, recipe
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.recipe import Recipe
from perflab.harness.variant.settings import Settings, slots_in, with_patches_from
from perflab.harness.variant.toml_table import NAME, NAME_RULE, Table, slug
from perflab.harness.variant.variant import Variant, is_named_in, make_variant, split_variant

FILE_NAME = "perflab.toml"


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Project | None":
        for root in (folder, *folder.parents):
            has_studies = (root / "meson.build").is_file() and _study_files(root)
            if has_studies or (root / FILE_NAME).is_file():
                return cls(root)
        return None

    @classmethod
    def here(cls) -> "Project":
        project = cls.around(Path.cwd())
        if project is None:
            raise InputError(
                f"this command needs a project; run `perflab init` to write its {FILE_NAME}, "
                "or go to a checkout that has one or has experiments/"
            )
        return project

    @functools.cached_property
    def studies(self) -> dict[str, Study]:
        studies = {self.own_study.name: self.own_study} if self.own_study else {}
        for path in _study_files(self.root):
            name, table = path.parent.name, Table.read(path, self.root)
            if name in studies:
                raise self._table.error("name", f"experiments/{name}/study.toml has it already")

            table.allow(*load_study.KEYS)
            build = recipe.read_build(table, path.parent, self.root, self._build)
            studies[name] = load_study.load_study(self.root, name, table, build)
        return studies

    @functools.cached_property
    def own_study(self) -> Study | None:
        """The one that perflab.toml describes, unless that only says how the others are built."""
        table = self._table
        if _study_files(self.root) and "target" not in table and "program" not in table:
            table.allow(*recipe.INHERITED_KEYS)
            return None
        return own_study_in(self.root, table)

    @functools.cached_property
    def _table(self) -> Table:
        path = self.root / FILE_NAME
        return Table.read(path, self.root) if path.exists() else Table({}, Path(FILE_NAME))

    @functools.cached_property
    def _build(self) -> Recipe:
        return recipe.read_build(self._table, self.root, self.root, Recipe())

    @property
    def cache(self) -> Path:
        """The folder for profiles, which hides itself from git."""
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
            if not first:
                raise InputError(f"name a study; choose from: {', '.join(self.studies)}")
        return self.study(first), name

    def variants(self, texts: list[str]) -> list[Variant]:
        """Reads variants of one study, whose name may be left out where it is clear."""
        parsed = [self._split(text) for text in texts]

        named = {study for study, _, _ in parsed if study}
        if len(named) > 1:
            raise InputError(f"variants must be of one study, not of {' and '.join(sorted(named))}")

        study = self.study(named.pop()) if named else self._study_with(parsed)
        return [make_variant(study, label, overrides) for _, label, overrides in parsed]

    def _split(self, text: str) -> tuple[str, str, Settings]:
        """The study, if it is named, then the label and the overrides."""
        whole, overrides = split_variant(text)
        overrides = with_patches_from(Path.cwd(), self.root, overrides)

        first, _, label = whole.partition("/")
        study = self.studies.get(first.lower())
        if study is None:
            if label and not git.find_commit(self.root, whole):
                raise unknown("git revision or study like", whole, self.studies)
            return "", whole, overrides

        # A branch may start with a study's name, or have that of the project.
        is_named = is_named_in(study, label) or (not label and study is not self.own_study)
        if not is_named and git.find_commit(self.root, whole):
            return "", whole, overrides
        return study.name, label or SHIPPED, overrides

    def _study_with(self, parsed: list[tuple[str, str, Settings]]) -> Study:
        slots = {key for _, _, overrides in parsed for key in slots_in(overrides)}

        # A misspelt name fits no study, and is then reported by the likeliest one.
        studies = list(self.studies.values())
        for _, label, _ in parsed:
            studies = [each for each in studies if is_named_in(each, label)] or studies
        studies = [each for each in studies if slots <= each.slots.keys()] or studies

        if study := _only_or_default(studies):
            return study
        raise InputError(f"write STUDY/TAG, with a study from: {', '.join(self.studies)}")


def own_study_in(root: Path, table: Table) -> Study:
    table.allow("name", *load_study.KEYS)
    if "build" not in table:
        raise table.error("build", 'missing; it must be "cmake", "meson" or a command in quotes')

    name = table.choice("name", usual_name(root))
    if not NAME.fullmatch(name) or name == SHIPPED:
        raise table.error("name", f"not a valid name; {NAME_RULE}, and not {SHIPPED!r}")

    study = load_study.load_study(root, name, table, recipe.read_build(table, root, root, Recipe()))
    return dataclasses.replace(study, is_default=table.switch("default", default=True))


def usual_name(root: Path) -> str:
    name = slug(root.name).strip("_")
    return name if NAME.fullmatch(name) and name != SHIPPED else "project"


def _study_files(root: Path) -> list[Path]:
    return sorted(root.glob("experiments/*/study.toml"))


def _names_in(study: Study) -> set[str]:
    return {*study.experiments, *study.slots, *(survey.name for survey in study.surveys)}


def _only_or_default(studies: list[Study]) -> Study | None:
    if len(studies) > 1:
        studies = [study for study in studies if study.is_default]
    return studies[0] if len(studies) == 1 else None
