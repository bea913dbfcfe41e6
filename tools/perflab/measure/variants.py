"""From variants to the programs and cases of a comparison."""

from collections.abc import Sequence

from perflab.measure.builds import build, require_measurable
from perflab.program.protocol import Failure, Program, ProgramError
from perflab.studies.model import SHIPPED
from perflab.studies.variant import Variant


def build_all(variants: Sequence[Variant]) -> tuple[list[Program], list[Failure]]:
    """The programs that build, or none if the first does not. Bad input is refused before any."""
    for variant in variants:
        require_measurable(variant)

    programs: list[Program] = []
    failures: list[Failure] = []
    for variant in variants:
        try:
            programs.append(build(variant))
        except ProgramError as error:
            failures.append(error.failure)
            if not programs:
                break
    return programs, failures


def usual_cases(variants: Sequence[Variant]) -> tuple[str, ...]:
    """Those of the last variant whose tag names any, or else the study's."""
    study = variants[0].study
    tags = [variant.tag for variant in reversed(variants) if variant.tag != SHIPPED]
    return next(filter(None, (study.experiment(tag).cases for tag in tags)), study.cases)
