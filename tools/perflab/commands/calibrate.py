"""`perflab calibrate`: how often `compare` is wrong here, and how often the block method is."""

import shutil
from argparse import Namespace
from pathlib import Path

import msgspec

from perflab import terminal
from perflab.errors import ExitCode, InputError
from perflab.files import require_writable, write_file
from perflab.measure import calibration
from perflab.measure.machine import this_machine
from perflab.outcome import Outcome

WORKLOAD = "perflab-workload"


def run(options: Namespace) -> Outcome:
    workload = shutil.which(WORKLOAD)
    if workload is None:
        raise InputError(
            f"this command needs a checkout, which builds {WORKLOAD}; "
            "run it there as `tools/run perflab calibrate`"
        )

    if options.out:
        require_writable(options.out)

    scenes = calibration.scenes(options.trials, options.budget)
    tallies = calibration.run_scenes(Path(workload), scenes)

    answer = msgspec.to_builtins(
        {
            "format": "perflab-calibration",
            "version": 1,
            "machine": this_machine(),
            "scenes": tallies,
        }
    )
    if options.out:
        write_file(options.out, msgspec.json.format(msgspec.json.encode(answer)) + b"\n")

    def show() -> None:
        rows = [
            (
                tally.scene.title,
                f"{tally.scene.trials} of {tally.scene.seconds:g} s",
                str(tally.paired),
                str(tally.block),
                "yes" if tally.keeps_promise else "NO",
            )
            for tally in tallies
        ]
        terminal.print_table(
            ("Count of", "Trials", "compare", "Block method", "As promised"), rows, "lrrr"
        )

    kept = all(tally.keeps_promise for tally in tallies)
    return Outcome(answer, show, ExitCode.DONE if kept else ExitCode.CHECK_FAILED)
