"""Whether programs may take turns on one core, and how long a turn must be."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean, stdev

from perflab.harness.samples.agreement import has_cpu_clock
from perflab.harness.samples.group import Group, Round
from perflab.harness.samples.pace import Pace

# Each turn empties the caches of the others, so a program may need longer turns, or none.
TURN_SECONDS = (0.001, 0.004, 0.016)

# Turns may add this share to a time. A program that watches the wall clock loses half of its time.
MOST_PENALTY = math.log(1.1)
LEAST_PENALTY = math.log(0.7)
LEAST_TRIES = 3
MOST_TRIES = 5
STANDARD_ERRORS = 3


def may_take_turns(group: Group, paces: Mapping[int, Pace]) -> bool:
    """Only where CPU time is the wall time, and where no program gets in another's way."""
    if len(paces) < 2 or sum(pace.sizing.peak_bytes for pace in paces.values()) > _free_bytes() / 2:
        return False

    # The first run of a program may wait for the disk, and a stall may look like a wait.
    return all(
        has_cpu_clock(pace.sizing)
        and not (pace.sizing.has_threads or pace.sizing.writes_files)
        and not (pace.sizing.waits and group.probes[place].waits)
        for place, pace in paces.items()
    )


class TurnTrial:
    """Finds the shortest turn in which each program keeps the time that it has alone."""

    def __init__(self, is_allowed: bool) -> None:
        self._lengths = list(TURN_SECONDS) if is_allowed else []
        self._penalties: dict[int, list[float]] = defaultdict(list)
        self.is_open = is_allowed
        self.has_begun = False

    @property
    def turn_seconds(self) -> float | None:
        return self._lengths[0] if self._lengths else None

    def fails(self, alone: Round, in_turns: Round) -> bool:
        """Takes one more pair of rounds. After a failure, it tries the next length."""
        self.has_begun = True
        for place, run in in_turns.items():
            penalty = math.log(run.iteration_seconds / alone[place].iteration_seconds)
            self._penalties[place].append(penalty)

        suspects = [each for each in self._penalties.values() if _excess(each) > 0]
        if any(run.has_threads for run in alone.values()):
            self._lengths = []
        elif any(map(_is_proved, suspects)):
            self._lengths.pop(0)
        else:
            self.is_open = any(len(each) < MOST_TRIES for each in suspects)
            return False

        self._penalties.clear()
        self.is_open = bool(self._lengths)
        return True


def _excess(penalties: list[float]) -> float:
    return max(fmean(penalties) - MOST_PENALTY, LEAST_PENALTY - fmean(penalties))


def _is_proved(penalties: list[float]) -> bool:
    """Whether noise cannot explain them. Alone, a time swings with the machine's speed."""
    if len(penalties) < LEAST_TRIES:
        return False
    return abs(fmean(penalties)) > STANDARD_ERRORS * stdev(penalties) / math.sqrt(len(penalties))


def _free_bytes() -> int:
    found = re.search(r"MemAvailable: +(\d+) kB", Path("/proc/meminfo").read_text())
    return 1024 * int(found[1]) if found else 0
