"""When a row has been measured enough.

Each look at the data is one more chance of a false alarm. So the looks are fixed in advance, and
share the rate of false alarms between them: a hundredth of it for each early one, and four fifths
for the look when the time is up. Whichever look ends a row, its interval then holds.
"""

import math
from dataclasses import dataclass
from typing import Literal

from perflab.harness.verdict.statistics import FALSE_ALARM_RATE, Ratio

LOOKS = (6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536)
LEAST_ROUNDS = LOOKS[0]
MOST_ROUNDS = 2000

# A difference is known well enough once its interval is within a fifth of it, and within 5%.
PRECISION_SHARE = 0.2
FINEST_PRECISION = 0.005
COARSEST_PRECISION = 0.05

GateState = Literal["pass", "fail", "unsure"]


@dataclass(frozen=True)
class Limits:
    """The percentages past which a gate fails. None leaves the gate out."""

    time: float | None = None
    work: float | None = None
    memory: float | None = None

    def __bool__(self) -> bool:
        return (self.time, self.work, self.memory) != (None, None, None)


def miss_rate(rows: int, *, is_final: bool) -> float:
    """The chance that one look at one of a table's rows may be wrong."""
    return FALSE_ALARM_RATE * (0.8 if is_final else 0.01) / max(1, rows)


def is_clear(ratio: Ratio) -> bool:
    """Whether more rounds would tell a reader nothing new."""
    if ratio.verdict in ("same", "unresolved"):
        return ratio.verdict == "same"

    wanted = PRECISION_SHARE * abs(math.log(ratio.value))
    return ratio.half_width <= min(COARSEST_PRECISION, max(FINEST_PRECISION, wanted))


def gate_state(
    ratio: Ratio | None, percent: float | None, long_ratio: float | None = None
) -> GateState:
    """The whole interval must lie on one side of the limit, and so must the long rounds' ratio."""
    if percent is None:
        return "pass"
    if ratio is None:
        return "unsure"

    ends = (ratio.low, ratio.high, long_ratio or ratio.value)
    if max(ends) <= 1 + percent / 100:
        return "pass"
    return "fail" if min(ends) > 1 + percent / 100 else "unsure"
