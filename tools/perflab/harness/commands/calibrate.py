"""`perflab calibrate`: how often, and by how much, `compare` is wrong on this machine."""

import shlex
import shutil
import tempfile
from argparse import Namespace
from pathlib import Path

import msgspec

from perflab.common import progress
from perflab.common.errors import ExitCode, InputError, unknown
from perflab.common.files import require_writable, write_file
from perflab.common.outcome import Outcome
from perflab.harness.build.layouts import LAYOUTS, Link, link_layouts
from perflab.harness.pipeline import calibration
from perflab.harness.pipeline.calibration import Scene, Tally
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.process.run import output_of
from perflab.harness.program.cases import matching
from perflab.harness.record.machine import this_machine
from perflab.harness.report import terminal

WORKLOAD = "perflab-workload"


def run(options: Namespace) -> Outcome:
    link = _workload()
    if options.out:
        require_writable(options.out)

    scenes = calibration.scenes(options.trials, options.budget)
    titles = [scene.title for scene in scenes]
    if not (wanted := matching(titles, options.filter or "")):
        raise unknown("scene", options.filter, titles)
    tallies = _run_scenes(link, [scene for scene in scenes if scene.title in wanted])

    answer = msgspec.to_builtins(
        {
            "format": "perflab-calibration",
            "version": 2,
            "machine": this_machine(),
            "scenes": [_as_json(tally) for tally in tallies],
        }
    )
    if options.out:
        write_file(options.out, msgspec.json.format(msgspec.json.encode(answer)) + b"\n")

    kept = all(tally.keeps_promise for tally in tallies)
    return Outcome(answer, lambda: _show(tallies), ExitCode.DONE if kept else ExitCode.CHECK_FAILED)


def _workload() -> Link:
    program = Path(shutil.which(WORKLOAD) or "")
    for folder in program.parents:
        if (folder / "build.ninja").exists():
            target = str(program.relative_to(folder))
            command = output_of(["ninja", "-C", str(folder), "-t", "commands", "-s", target])
            compiler, *words = shlex.split(command)
            return Link([compiler], words, folder, program)

    raise InputError(
        f"this command needs a checkout, which builds {WORKLOAD}; "
        "run it there as `tools/run perflab calibrate`"
    )


def _run_scenes(link: Link, scenes: list[Scene]) -> list[Tally]:
    weights = {scene: scene.expected_seconds for scene in scenes}
    progress.note(f"This takes about {progress.duration(sum(weights.values()))}.")

    with machine_to_ourselves(), tempfile.TemporaryDirectory(prefix="perflab-") as folder:
        layouts = [Path(folder, f"{WORKLOAD}-{seed}") for seed in range(LAYOUTS)]
        if not link_layouts(link, layouts):
            layouts = [link.output]
        steps = progress.steps(scenes, lambda scene: scene.title, weights)
        return [calibration.run_scene(layouts, scene) for scene in steps]


def _as_json(tally: Tally) -> dict[str, object]:
    truth = [tally.truth.value, tally.truth.low, tally.truth.high]
    return vars(tally) | {"ratios": [ratio.value for ratio in tally.ratios], "truth": truth}


def _show(tallies: list[Tally]) -> None:
    rows = [
        (
            tally.scene.title,
            f"{tally.scene.trials} of {tally.scene.seconds:g} s",
            f"{tally.seconds:.1f} s",
            tally.result,
            tally.promise,
            "yes" if tally.keeps_promise else "NO",
        )
        for tally in tallies
    ]
    headings = ("Scene", "Trials", "Each took", "Count or ratio", "Promise", "Kept")
    terminal.print_table(headings, rows, "lrrrr")
