"""Trials with a known truth, on the kinds of work that mislead a harness."""

import dataclasses
import functools
import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from scipy.stats import binom

from perflab.common import progress
from perflab.common.errors import PerflabError
from perflab.harness.pipeline.comparison import Plan, compare
from perflab.harness.process.run import Launch, run
from perflab.harness.program.executable import Executable
from perflab.harness.program.google_benchmark import GoogleBenchmark
from perflab.harness.program.protocol import Facts
from perflab.harness.verdict.rows import rows_of
from perflab.harness.verdict.statistics import FALSE_ALARM_RATE, Ratio, paired_ratio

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
TIME_CAP = 60

# Plain runs are noisy, so many follow each trial. A paused case takes ten times what it reports.
PLAIN_PAIRS_FOR_EACH_TRIAL = 8
PLAIN_SECONDS = dict.fromkeys(CHANGES, 0.5) | {"paused": 0.05}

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

    @property
    def needs_plain_runs(self) -> bool:
        return self.work[0] == PLAIN

    @property
    def expected_seconds(self) -> float:
        plain = self.needs_plain_runs * 2 * PLAIN_PAIRS_FOR_EACH_TRIAL
        return self.trials * ((2 if self.busy else 1.25) * self.seconds + plain)


@dataclass(frozen=True)
class Tally:
    scene: Scene
    ratios: list[Ratio]
    truth: Ratio
    """Known, or from plain runs."""

    result: str
    promise: str
    keeps_promise: bool
    seconds: float = 0.0
    """What the median trial really took."""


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
    ratios, seconds = [], []
    plain: list[tuple[float, float]] = []
    with _busy_cores(len(os.sched_getaffinity(0)) if scene.busy else 0):
        for trial in range(scene.trials):
            progress.status(f"Trial {trial + 1} of {scene.trials}")
            kind, started = scene.kinds[trial % len(scene.kinds)], time.monotonic()
            ratios.append(_trial(layouts, kind, scene))
            seconds.append(time.monotonic() - started)
            if scene.needs_plain_runs:
                plain += _plain_pairs(layouts, scene, len(plain))

    if plain:
        tally = tally_errors(scene, ratios, paired_ratio(plain, FALSE_ALARM_RATE))
    else:
        tally = (tally_alarms if scene.work[0] == scene.work[1] else tally_finds)(scene, ratios)
    return dataclasses.replace(tally, seconds=round(median(seconds), 1))


def tally_alarms(scene: Scene, ratios: list[Ratio]) -> Tally:
    # More alarms than this would happen by chance less than one time in forty.
    most = int(binom.ppf(0.975, len(ratios), FALSE_ALARM_RATE))
    alarms = sum(ratio.verdict in ("faster", "slower") for ratio in ratios)
    return Tally(scene, ratios, Ratio(1, 1, 1), str(alarms), f"at most {most}", alarms <= most)


def tally_finds(scene: Scene, ratios: list[Ratio]) -> Tally:
    least = len(ratios) - len(ratios) // 10
    finds = sum(ratio.verdict == "slower" for ratio in ratios)
    planted = scene.work[1] / scene.work[0]
    truth = Ratio(planted, planted, planted)
    return Tally(scene, ratios, truth, str(finds), f"at least {least}", finds >= least)


def tally_errors(scene: Scene, ratios: list[Ratio], truth: Ratio) -> Tally:
    values = sorted(ratio.value for ratio in ratios)
    result = f"{median(values):#.3g} ({values[0]:#.3g} to {values[-1]:#.3g})"
    is_close = abs(median(values) / truth.value - 1) <= MOST_ERROR
    return Tally(scene, ratios, truth, result, f"{truth.value:#.3g} ± {MOST_ERROR:.0%}", is_close)


def _trial(layouts: Sequence[Path], kind: str, scene: Scene) -> Ratio:
    """Exactly what `compare` does with two variants."""
    programs = [_program(tuple(layouts), kind, work) for work in scene.work]
    with redirect_stderr(io.StringIO()):
        comparison = compare(programs, Plan([kind], TIME_CAP, scene.seconds))

    ratios = [row.ratio for row in rows_of(comparison) if row.ratio]
    if not ratios:
        raise PerflabError(f"the workload {kind} has no time: {comparison.failures}")
    return ratios[0]


@functools.cache
def _program(layouts: tuple[Path, ...], kind: str, work: int) -> GoogleBenchmark:
    executable = Executable([str(path) for path in layouts], [kind, str(work)])
    return GoogleBenchmark(Facts(f"{kind} {work}", len(layouts)), executable)


def _plain_pairs(layouts: Sequence[Path], scene: Scene, first: int) -> list[tuple[float, float]]:
    pairs = []
    for number in range(first, first + PLAIN_PAIRS_FOR_EACH_TRIAL):
        program, order = layouts[number % len(layouts)], scene.work[:: -1 if number % 2 else 1]
        times = {work: _plain_time(program, scene.kinds[0], work) for work in order}
        pairs.append((times[scene.work[0]], times[scene.work[1]]))
    return pairs


def _plain_time(program: Path, kind: str, work: int) -> float:
    """The wall time that Google Benchmark gives after a warm-up, with none of perflab's code."""
    flags = [
        "--benchmark_min_warmup_time=0.001",
        f"--benchmark_min_time={PLAIN_SECONDS[kind]}",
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
