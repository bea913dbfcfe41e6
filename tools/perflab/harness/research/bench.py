"""Many comparisons of one study's variants, as a search needs them."""

import dataclasses
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from perflab.harness.build.layouts import FEW_LAYOUTS, LAYOUTS
from perflab.harness.pipeline.builds import build_all
from perflab.harness.pipeline.comparison import USUAL_SECONDS, Plan, compare
from perflab.harness.pipeline.programs import named_cases, usual_cases
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.process.run import require_bash_syntax
from perflab.harness.program.cases import choose_cases
from perflab.harness.program.protocol import Program, ProgramError
from perflab.harness.record.journal import Journal
from perflab.harness.variant.variant import Variant
from perflab.harness.verdict.figures import Comparison
from perflab.harness.verdict.statistics import Ratio
from perflab.harness.verdict.stopping import Limits


@dataclass(frozen=True)
class Bench:
    filter: str | None = None
    budget: float | None = None
    """The seconds for each program on each case, at the least effort."""

    time_cap: float | None = None
    check: str | None = None
    limits: Limits = dataclasses.field(default_factory=Limits)
    is_timed: bool = True
    cases: tuple[str, ...] = ()
    """They take the place of the filter."""

    journal: Journal | None = None

    @classmethod
    def read(cls, options: Namespace) -> "Bench":
        if options.check is not None:
            require_bash_syntax(options.check)
        return cls(options.filter, options.budget, options.time_cap, options.check)

    def compare(self, variants: Sequence[Variant], effort: int = 0) -> Comparison:
        """Each step of effort doubles the time. From the second on, there are more layouts."""
        return self._compare(variants, effort, slice(0, LAYOUTS if effort >= 2 else FEW_LAYOUTS))

    def confirm(self, variants: Sequence[Variant]) -> Comparison:
        """On layouts of its own, since a search also selects for luck with those."""
        return self._compare(variants, 2, slice(LAYOUTS, 2 * LAYOUTS))

    def _compare(self, variants: Sequence[Variant], effort: int, layouts: slice) -> Comparison:
        study = variants[0].study
        with machine_to_ourselves():
            programs, failures = build_all(variants, layouts.stop, first_layout=layouts.start)
            if len(programs) < 2:
                return Comparison(failures=failures)

            try:
                plan = Plan(
                    self._cases(variants, programs),
                    self.time_cap or study.time_cap,
                    limits=self.limits,
                    check=self.check or study.recipe.check,
                    is_timed=self.is_timed,
                    usual_seconds=(self.budget or USUAL_SECONDS) * 2**effort,
                    has_sequel=True,
                )
            except ProgramError as error:
                return Comparison(failures=[*failures, error.failure])
            comparison = compare(programs, plan, self.journal)
        return dataclasses.replace(comparison, failures=failures + comparison.failures)

    def _cases(self, variants: Sequence[Variant], programs: Sequence[Program]) -> Sequence[str]:
        if self.cases:
            return [case for case in self.cases if case in programs[0].cases()]
        is_chosen = self.filter is not None
        usual = () if is_chosen else usual_cases(variants[0].study, named_cases(variants), programs)
        return choose_cases(programs, self.filter, usual)


def mean_of(ratios: Sequence[Ratio]) -> Ratio:
    """The geometric mean of several cases. Their errors may go together, so they add up."""
    return Ratio(
        geometric_mean(each.value for each in ratios),
        geometric_mean(each.low for each in ratios),
        geometric_mean(each.high for each in ratios),
    )


def as_json(ratio: Ratio | None) -> dict[str, float | None]:
    figures = (ratio.value, ratio.low, ratio.high) if ratio else (None, None, None)
    return dict(zip(("ratio", "low", "high"), figures, strict=True))


def in_words(ratio: Ratio) -> str:
    return f"{ratio.value:.3f} ({ratio.low:.3f} to {ratio.high:.3f})"
