"""A project's commits, as bisection measures them."""

import dataclasses
import math
from dataclasses import dataclass

from perflab.common import progress
from perflab.common.errors import InputError, PerflabError
from perflab.harness.research.bench import Bench, in_words
from perflab.harness.tree import git
from perflab.harness.variant.variant import Variant
from perflab.harness.verdict.figures import Comparison
from perflab.harness.verdict.rows import Row, rows_of
from perflab.harness.verdict.statistics import Ratio
from perflab.harness.verdict.stopping import Limits

TIME, MEMORY = "time", "memory"

# A gate that nothing fails. Under it, memory and varying counters get their intervals.
ANY_PERCENT = 1e6


@dataclass
class GitHistory:
    variant: Variant
    bench: Bench
    figure: str = TIME
    """TIME, MEMORY, or the name of a work counter."""

    def __post_init__(self) -> None:
        if self.figure != TIME:
            limits = (
                Limits(memory=ANY_PERCENT) if self.figure == MEMORY else Limits(work=ANY_PERCENT)
            )
            self.bench = dataclasses.replace(self.bench, limits=limits, is_timed=False)

    def at(self, commit: str) -> Variant:
        return self.variant.with_overrides({"rev": commit[:12]})

    def describe(self, commit: str) -> str:
        return self._git("log", "-1", "--format=%h %s", commit)

    def line(self, good: str, bad: str) -> list[str]:
        commits = self._git("rev-list", "--first-parent", "--reverse", bad, f"^{good}").split()
        return [git.find_commit(self.variant.study.root, f"{commits[0]}^") or good, *commits]

    def branches_of(self, commit: str) -> list[tuple[str, str]]:
        first, *tips = self._git("log", "-1", "--format=%P", commit).split() or [""]
        forks = (git.ask(self.variant.study.root, "merge-base", first, tip) for tip in tips)
        return [(fork, tip) for fork, tip in zip(forks, tips, strict=True) if fork and fork != tip]

    def pick_case(self, good: str, bad: str) -> str:
        """The one that shows a change most clearly, and a loss before a gain."""
        comparison = self.bench.compare([self.at(good), self.at(bad)])
        if comparison.failures:
            raise PerflabError(f"both ends must work: {comparison.failures[0]}")

        ratios = self._ratios(comparison)
        if not ratios:
            raise InputError(f"no case has {self.figure} at both ends; check --by and --filter")

        def clearness(case: str) -> tuple[bool, float]:
            ratio = ratios[case]
            return ratio.verdict == "slower", abs(math.log(ratio.value)) / (ratio.half_width + 1e-3)

        case = max(ratios, key=clearness)
        self.bench = dataclasses.replace(self.bench, cases=(case,))
        return case

    def measure(self, before: str, after: str, effort: int) -> Ratio | None:
        try:
            comparison = self.bench.compare([self.at(before), self.at(after)], effort)
        except InputError as error:
            progress.note(f"Skipped {self.describe(after)}: {error}")
            return None

        ratio = next(iter(self._ratios(comparison).values()), None)
        if ratio is None or comparison.failures:
            cause = comparison.failures[0].detail if comparison.failures else "it lacks the case"
            progress.note(f"Skipped {self.describe(after)}: {cause}")
            return None

        progress.note(f"{in_words(ratio)} against {before[:7]}: {self.describe(after)}")
        return ratio

    def _ratios(self, comparison: Comparison) -> dict[str, Ratio]:
        return {row.case: ratio for row in rows_of(comparison) if (ratio := self._ratio_in(row))}

    def _ratio_in(self, row: Row) -> Ratio | None:
        if not (row.baseline and row.contender):
            return None
        if self.figure in (TIME, MEMORY):
            return row.ratio if self.figure == TIME else row.contender.peak_ratio
        if self.figure in row.contender.varying:
            return row.contender.varying[self.figure]

        before, after = (each.work.get(self.figure) for each in (row.baseline, row.contender))
        if before is None or after is None or min(before, after) < 0:
            return None

        # A count of 0 has no ratio, so it stands as half of the least that can be counted.
        value = (after or 0.5) / (before or 0.5)
        return Ratio(value, value, value)

    def _git(self, *arguments: str) -> str:
        return git.git(self.variant.study.root, *arguments)
