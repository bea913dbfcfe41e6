"""Trials with a known truth, on the kinds of work that mislead a harness."""

import functools
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from scipy.stats import binom

from perflab import progress
from perflab.comparison import Plan, compare
from perflab.errors import PerflabError
from perflab.process.run import Launch, run
from perflab.program.google_benchmark import BenchmarkProgram
from perflab.program.protocol import Facts
from perflab.verdict.rows import rows_of
from perflab.verdict.statistics import FALSE_ALARM_RATE, Ratio

# The cases of bench/calibration/workload.cpp, each with the change that its ratio is of.
CHANGES = {
    "cache": "A table that fits the cache",
    "thread": "More work, on a thread",
    "waits": "Less work, and a wait",
    "rare-cost": "Less work, and a rare flush",
    "first-use": "A table built on first use",
    "paused": "More work, between long pauses",
}
EVERY_KIND = ("steady", *CHANGES)

# The amounts of work that the program takes.
PLAIN, USUAL, ONE_PERCENT_MORE = 0, 100, 101

MOST_ERROR = 0.1
PLAIN_RUNS = 3
PLAIN_SECONDS = 1.0
TIME_CAP = 60

# Spins until its parent has gone, so that it cannot outlive a killed run.
SPINNER = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100000))"


@dataclass(frozen=True)
class Scene:
    title: str
    kinds: tuple[str, ...]
    """The trials go through them in turn."""

    trials: int
    seconds: float
    work: tuple[int, int] = (USUAL, USUAL)
    busy: bool = False


@dataclass(frozen=True)
class Tally:
    scene: Scene
    ratios: list[Ratio]
    truth: float
    """Known, or from long plain runs."""

    result: str
    promise: str
    keeps_promise: bool


def scenes(trials: int, seconds: float) -> list[Scene]:
    few, planted = max(1, trials // 4), (USUAL, ONE_PERCENT_MORE)
    return [
        Scene("False alarms", EVERY_KIND, trials, seconds),
        Scene("False alarms, every core busy", EVERY_KIND, trials, seconds, busy=True),
        Scene("1% more work found", ("steady",), few, seconds, planted),
        Scene("1% more work found, in the cache", ("cache",), few, seconds, planted),
        *(
            Scene(title, (kind,), max(1, trials // 8), seconds, (PLAIN, USUAL))
            for kind, title in CHANGES.items()
        ),
    ]


def run_scene(layouts: Sequence[Path], scene: Scene) -> Tally:
    """`layouts` are the links of the workload."""
    ratios = []
    with _busy_cores(len(os.sched_getaffinity(0)) if scene.busy else 0):
        for trial in range(scene.trials):
            ratios.append(_trial(layouts, scene.kinds[trial % len(scene.kinds)], scene))

    before, after = scene.work
    if before == PLAIN:
        return tally_errors(scene, ratios, _plain_ratio(layouts, scene))
    return tally_alarms(scene, ratios) if before == after else tally_finds(scene, ratios)


def tally_alarms(scene: Scene, ratios: list[Ratio]) -> Tally:
    # More alarms than this would happen by chance less than one time in forty.
    most = int(binom.ppf(0.975, len(ratios), FALSE_ALARM_RATE))
    alarms = sum(ratio.verdict in ("faster", "slower") for ratio in ratios)
    return Tally(scene, ratios, 1, str(alarms), f"at most {most}", alarms <= most)


def tally_finds(scene: Scene, ratios: list[Ratio]) -> Tally:
    least = len(ratios) - len(ratios) // 10
    finds = sum(ratio.verdict == "slower" for ratio in ratios)
    truth = scene.work[1] / scene.work[0]
    return Tally(scene, ratios, truth, str(finds), f"at least {least}", finds >= least)


def tally_errors(scene: Scene, ratios: list[Ratio], truth: float) -> Tally:
    values = sorted(ratio.value for ratio in ratios)
    result = f"{median(values):#.3g} ({values[0]:#.3g} to {values[-1]:#.3g})"
    is_close = all(abs(value / truth - 1) <= MOST_ERROR for value in values)
    return Tally(scene, ratios, truth, result, f"{truth:#.3g} ± {MOST_ERROR:.0%}", is_close)


def _trial(layouts: Sequence[Path], kind: str, scene: Scene) -> Ratio:
    """Exactly what `compare` does with two variants."""
    programs = [_program(tuple(layouts), kind, work) for work in scene.work]
    comparison = compare(programs, Plan([kind], TIME_CAP, scene.seconds))
    ratios = [row.ratio for row in rows_of(comparison) if row.ratio]
    if not ratios:
        raise PerflabError(f"the workload {kind} has no time: {comparison.failures}")
    return ratios[0]


@functools.cache
def _program(layouts: tuple[Path, ...], kind: str, work: int) -> BenchmarkProgram:
    commands = [[str(path), kind, str(work)] for path in layouts]
    return BenchmarkProgram(Facts(f"{kind} {work}", len(layouts)), commands)


def _plain_ratio(layouts: Sequence[Path], scene: Scene) -> float:
    progress.status(f"Plain runs of {scene.kinds[0]}")
    runs = [
        [_plain_time(layouts[number % len(layouts)], scene.kinds[0], work) for work in scene.work]
        for number in range(PLAIN_RUNS)
    ]
    return fmean(after for _, after in runs) / fmean(before for before, _ in runs)


def _plain_time(program: Path, kind: str, work: int) -> float:
    """The wall time that Google Benchmark gives after a warm-up, with none of perflab's code."""
    flags = [
        "--benchmark_min_warmup_time=0.001",
        f"--benchmark_min_time={PLAIN_SECONDS}",
        "--benchmark_format=json",
    ]
    with run(Launch([str(program), kind, str(work), *flags])) as finished:
        return float(json.loads(finished.output.read_text())["benchmarks"][0]["real_time"])


@contextmanager
def _busy_cores(count: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", SPINNER]))
            stack.callback(spinner.kill)
        yield
