"""Paired ratios with intervals, and the verdicts that they allow. See docs/method.md."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Literal

Verdict = Literal["faster", "slower", "same", "unresolved", "out_of_reach", "skipped"]

# The chance that any interval of a table misses its true ratio.
FALSE_ALARM_RATE = 0.05
SAME_WITHIN = 0.01

# Keeps the ends of a hopeless interval finite.
WIDEST = math.log(1e9)


@dataclass(frozen=True)
class Ratio:
    """The contender's figure over the baseline's."""

    value: float
    low: float
    high: float
    by_layout: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if not all(
            0 < each < math.inf for each in (self.low, self.value, self.high, *self.by_layout)
        ):
            raise ValueError("a ratio is not a positive number")

    @property
    def verdict(self) -> Verdict:
        if self.low >= 1 - SAME_WITHIN and self.high <= 1 + SAME_WITHIN:
            return "same"
        if self.high < 1:
            return "faster"
        if self.low > 1:
            return "slower"
        return "unresolved"

    @property
    def half_width(self) -> float:
        """As a share of the value, near enough."""
        return math.log(self.high / self.low) / 2


def paired_ratio(pairs: Sequence[tuple[float, float]], miss_rate: float, layouts: int = 1) -> Ratio:
    """The ratio of the means of two or more rounds, with Student's interval.

    Round r runs the layout r modulo `layouts`. Rounds that share one are not independent, so they
    make one sample. With a single layout, every round is a sample.
    """
    by_layout = [_means(pairs[layout::layouts]) for layout in range(min(layouts, len(pairs)))]
    samples = by_layout if layouts > 1 else pairs

    # A sample in which both sides were slow alike leaves no residual.
    baseline, contender = _means(samples)
    residuals = [second / contender - first / baseline for first, second in samples]
    margin = min(WIDEST, _margin(residuals, miss_rate))

    value = contender / baseline
    return Ratio(
        value=_rounded(value),
        low=_rounded(value * math.exp(-margin)),
        high=_rounded(value * math.exp(margin)),
        by_layout=tuple(_rounded(second / first) for first, second in by_layout),
    )


def relative_margin(values: Sequence[float], miss_rate: float) -> float:
    """Half the width of the mean's interval, as a share of the mean."""
    return _margin(values, miss_rate) / fmean(values)


def _margin(values: Sequence[float], miss_rate: float) -> float:
    from scipy.special import stdtrit  # It takes as long to import as all the rest.

    quantile = float(stdtrit(len(values) - 1, 1 - miss_rate / 2))
    return quantile * stdev(values) / math.sqrt(len(values))


def _means(pairs: Sequence[tuple[float, float]]) -> tuple[float, float]:
    return fmean(first for first, _ in pairs), fmean(second for _, second in pairs)


def _rounded(value: float) -> float:
    return float(f"{value:.7g}")
