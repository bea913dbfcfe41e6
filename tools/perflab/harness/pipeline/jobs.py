"""The comparisons that a study's files call for: its rungs, its surveys and its ablation."""

from dataclasses import dataclass, replace

from perflab.common.errors import InputError
from perflab.harness.pipeline.builds import require_measurable
from perflab.harness.program.cases import matching
from perflab.harness.program.protocol import Facts
from perflab.harness.record.fingerprint import fingerprint, is_run_alike
from perflab.harness.record.records import Kind, Record
from perflab.harness.variant.model import SHIPPED, Study, Survey
from perflab.harness.variant.settings import Settings
from perflab.harness.variant.variant import Variant, make_variant, parse_variant


@dataclass(frozen=True, eq=False)
class Job:
    kind: Kind
    name: str
    title: str
    variants: list[Variant]
    """The baseline first. There are none if this machine cannot build them."""

    cases: tuple[str, ...]
    obstacle: str = ""

    def is_current_in(self, record: Record, pattern: str | None) -> bool:
        """Whether the record measured the sources and the cases that the job would."""
        return self._is_covered_by(record, pattern) and all(
            program.fingerprint == fingerprint(variant, program.sources)
            for program, variant in zip(record.programs, self.variants, strict=True)
        )

    def renewed(self, record: Record, built: list[Facts], pattern: str | None) -> Record | None:
        """With today's fingerprints, if edits have changed no machine code and no data."""
        if not self._is_covered_by(record, pattern):
            return None

        programs = []
        for old, new in zip(record.programs, built, strict=True):
            if old.code != new.code or not is_run_alike(old.fingerprint, new.fingerprint):
                return None
            programs.append(replace(old, fingerprint=new.fingerprint, sources=new.sources))
        return replace(record, programs=programs)

    def _is_covered_by(self, record: Record, pattern: str | None) -> bool:
        lacking = {*self.cases, *record.left_out} - {case.name for case in record.cases}
        names = [program.name for program in record.programs]
        return not matching([*lacking], pattern or "") and names == [
            variant.name for variant in self.variants
        ]


def rung_variants(study: Study, tag: str, toolchain: Settings) -> list[Variant]:
    """The rung below, then the rung. They differ in this rung's idea alone."""
    experiment = study.experiment(tag)

    # A rung that is about a compiler or flags keeps its own, in every set of results.
    imposed = {key: value for key, value in toolchain.items() if key not in experiment.changes}
    contender = make_variant(study, tag, imposed)
    if experiment.builds_on is None:
        return [contender]

    below = make_variant(study, experiment.builds_on, toolchain)
    if experiment.rev is None:
        return [below.in_working_tree(), contender]

    # Today's tree has the pinned edit already, so the rung below must come from before it.
    before = experiment.rev_before or below.rev or f"{experiment.rev}~1"
    return [make_variant(study, below.tag, {**toolchain, "rev": before}), contender]


def _obstacle_to(variant: Variant) -> str:
    """Why this machine cannot measure the variant, or nothing if it can."""
    try:
        require_measurable(variant)
    except InputError as error:
        return str(error)
    return ""


def rung_job(study: Study, tag: str, toolchain: Settings) -> Job:
    experiment = study.experiment(tag)
    variants = rung_variants(study, tag, toolchain)
    cases = experiment.cases or study.cases

    for variant in reversed(variants):
        if obstacle := _obstacle_to(variant):
            return Job("rung", tag, experiment.title, [], cases, obstacle)
    return Job("rung", tag, experiment.title, variants, cases)


def survey_job(study: Study, survey: Survey, toolchain: Settings) -> Job:
    listed = [parse_variant(study, text) for text in survey.variants]
    variants = [make_variant(study, each.label, {**toolchain, **each.overrides}) for each in listed]

    buildable = [variant for variant in variants if not _obstacle_to(variant)]
    obstacle = "fewer than two of its variants build here"
    if len(buildable) < 2:
        buildable = []
    return Job("survey", survey.name, survey.title, buildable, survey.cases, obstacle)


def ablation_job(study: Study, slot_name: str, toolchain: Settings) -> Job:
    """The shipped variant with one slot naive. What conflicts with that is naive on both sides."""
    slot = study.slots[slot_name]
    shipped = study.settings_of(SHIPPED)
    changes = study.shipped_with(slot.name, slot.naive)
    forced = {
        name: choice
        for name, choice in changes.items()
        if choice != shipped[name] and name != slot.name
    }

    without = make_variant(study, SHIPPED, {**forced, slot.name: slot.naive, **toolchain})
    reference = make_variant(study, SHIPPED, {**forced, **toolchain})
    return Job("ablation", slot.name, slot.about, [reference, without], study.cases)
