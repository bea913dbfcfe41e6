"""The comparisons that a study's files call for: its rungs, its surveys and its ablation."""

from dataclasses import dataclass

from perflab.errors import InputError
from perflab.measure.builds import require_measurable
from perflab.measure.fingerprint import fingerprint
from perflab.program.cases import matching
from perflab.record.records import Kind, Record
from perflab.studies.model import SHIPPED, Study, Survey
from perflab.studies.settings import Settings
from perflab.studies.variant import Variant, make_variant, parse_variant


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
        """Whether the record measured the code and the cases that the job would."""
        recorded = [program.fingerprint for program in record.programs]
        lacking = {*self.cases, *record.left_out} - {case.name for case in record.cases}
        return not matching([*lacking], pattern or "") and recorded == [
            fingerprint(variant) for variant in self.variants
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
