"""Instruction counts, from `perf stat`. Most virtual machines have none."""

import functools
import shutil
import tempfile
from pathlib import Path

from perflab.harness.process.run import Launch, run


@functools.cache
def can_count() -> bool:
    return shutil.which("perf") is not None and count(Launch(["true"]), 10) is not None


def count(launch: Launch, limit: float) -> int | None:
    """The instructions that the whole process runs in user space."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "counts")
        perf = ["perf", "stat", "-x", ",", "-e", "instructions:u", "-o", str(output), "--"]
        with run(launch.under(*perf), limit) as finished:
            if finished.status != 0 or not output.exists():
                return None

        # A processor with two kinds of core gives a line for each.
        lines = [line for line in output.read_text().splitlines() if "instructions" in line]
        counts = [line.split(",")[0] for line in lines]
    return sum(int(each) for each in counts if each.isdigit()) or None
