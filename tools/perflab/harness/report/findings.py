"""All that results/ holds about one study."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.pipeline.answer_runs import AnswerRecord
from perflab.harness.profile.stacks import ProfileRecord, read_folded
from perflab.harness.program.protocol import Facts
from perflab.harness.record import results
from perflab.harness.record.fingerprint import fingerprint
from perflab.harness.record.records import Kind, Machine, Method, Record
from perflab.harness.variant.answer_table import load_answer_table
from perflab.harness.variant.model import Study
from perflab.harness.variant.variant import parse_variant


@dataclass(frozen=True)
class Found:
    """A record, and the set of results that it comes from."""

    result_set: str
    record: Record


@dataclass(frozen=True)
class FoundProfile:
    name: str
    record: ProfileRecord
    folded: str


def _measurements_in(folder: Path) -> int:
    return sum(path.parent.name != "table" for path in folder.glob("*/*.json"))


class Findings:
    def __init__(self, study: Study) -> None:
        self.study = study
        self._fingerprints: dict[tuple[str, str], str | None] = {}

        # The fullest set leads, and the others fill its gaps.
        folders = sorted((study.root / "results").glob(f"*/{study.name}"))
        folders.sort(key=lambda folder: -_measurements_in(folder))
        self._folders = [each for each in folders if each.parent.name != results.LOCAL]

        self.rungs = self._load("rung", study.experiments)
        self.ablation = self._load("ablation", study.slots)
        self.surveys = self._load("survey", [survey.name for survey in study.surveys])
        self.comparisons = self._load("comparison", self._names("comparison"))
        self.profiles = [self._load_profile(name) for name in self._names("profile")]

        self.answer_table = load_answer_table(study)
        self.answers = {
            row.name: self._load_answer(paths)
            for row in (self.answer_table.rows if self.answer_table else ())
            if (paths := self._paths("table", row.name))
        }

    def sets(self) -> dict[str, list[Record]]:
        """The sets that are in use, each with one record of every machine that wrote to it."""
        sets: dict[str, dict[Machine, Record]] = {each.parent.name: {} for each in self._folders}
        for found in self._everything():
            sets[found.result_set].setdefault(found.record.machine, found.record)
        return {name: list(records.values()) for name, records in sets.items() if records}

    def sets_with_rungs(self) -> list[str]:
        used = {found.result_set for founds in self.rungs.values() for found in founds}
        return [name for name in self.sets() if name in used]

    def methods(self) -> list[Method]:
        """Those that measured the records, the most used first."""
        uses = Counter(found.record.method for found in self._everything())
        return [method for method, _ in uses.most_common()]

    def has_changed(self, programs: list[Facts]) -> bool:
        """Whether the code of any measured variant differs from today's."""
        return any(
            program.fingerprint != self._fingerprint_today(program.name, program.sources)
            for program in programs
            if program.fingerprint
        )

    def changed_in(self, group: dict[str, list[Found]]) -> list[str]:
        return [
            name
            for name, founds in group.items()
            if any(self.has_changed(found.record.programs) for found in founds)
        ]

    def _everything(self) -> list[Found]:
        groups = (self.rungs, self.ablation, self.surveys, self.comparisons)
        return [found for group in groups for each in group.values() for found in each]

    def _fingerprint_today(self, variant: str, sources: str) -> str | None:
        """None for a variant that is gone. Each reads the sources, so it is taken only once."""
        if (variant, sources) not in self._fingerprints:
            try:
                today = fingerprint(parse_variant(self.study, variant.partition("/")[2]), sources)
            except InputError:
                today = None
            self._fingerprints[variant, sources] = today
        return self._fingerprints[variant, sources]

    def _names(self, kind: str) -> list[str]:
        return sorted({path.stem for each in self._folders for path in each.glob(f"{kind}/*.json")})

    def _paths(self, kind: str, name: str) -> list[Path]:
        paths = [folder / kind / f"{name}.json" for folder in self._folders]
        return [path for path in paths if path.exists()]

    def _load(self, kind: Kind, names: Iterable[str]) -> dict[str, list[Found]]:
        """Only the names that exist today."""
        return {
            name: [Found(path.parents[2].name, results.load(path)) for path in paths]
            for name in names
            if (paths := self._paths(kind, name))
        }

    def _load_answer(self, paths: list[Path]) -> AnswerRecord:
        """An answer does not depend on the machine, so the newest stands."""
        return max((results.decode(path, AnswerRecord) for path in paths), key=lambda r: r.date)

    def _load_profile(self, name: str) -> FoundProfile:
        path = self._paths("profile", name)[0]
        folded = read_folded(path.with_suffix(".folded"))
        return FoundProfile(name, results.decode(path, ProfileRecord), folded)
