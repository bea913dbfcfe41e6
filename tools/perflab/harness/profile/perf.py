"""Samples a program with perf, and reads the stacks back."""

import dataclasses
import functools
import re
import resource
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError, PerflabError
from perflab.harness.process.run import Launch, run, why_it_fails
from perflab.harness.record.machine import read_system_file

# Virtual machines often lack hardware counters, so the clock triggers the samples. Stacks are
# unwound by DWARF, since frame pointers silently drop the caller of a leaf function. They leave out
# the kernel's frames, which only root may ask for.
RECORD = [
    "perf",
    "record",
    "--quiet",
    "--no-buildid-cache",
    "--no-bpf-event",
    "--event=cpu-clock:u",
    "--freq=997",
    "--call-graph=dwarf,32768",
    "--user-callchains",
]

# perf keeps a process's maps across exec, and cannot unwind a library that it has seen at a lower
# address before. So the program's libraries must lie below those of the shell that starts it. Fixed
# addresses also keep Google Benchmark from a second exec, and Linux maps libraries below the room
# that it leaves for the stack, which is at least 128 MiB.
FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")
STACK_KIB = 136 * 1024

FRAME = re.compile(r"\s*([0-9a-f]+) (.*?) \((/.*?|\[.*\]|inlined)(?:\+0x([0-9a-f]+))?\)")

# Where perf has the field dsoff, `ip` may be a virtual address. Before that, it is the offset.
FIELDS = ("ip,sym,dso,dsoff", "ip,sym,dso")


@dataclass(frozen=True)
class RawFrame:
    offset: int
    symbol: str
    file: str


def check_perf() -> None:
    if shutil.which("perf") is None:
        raise InputError(
            "perf is not on PATH; install linux-perf (Debian), linux-tools-generic (Ubuntu) or perf"
        )

    with tempfile.TemporaryDirectory() as folder:
        cause = why_it_fails(_sampled(Launch(["true"]), Path(folder, "perf.data")), 60)
    if cause:
        level = read_system_file("/proc/sys/kernel/perf_event_paranoid") or "unknown"
        raise InputError(
            f"perf may not sample here (kernel.perf_event_paranoid is {level}); run `sudo sysctl "
            "kernel.perf_event_paranoid=2`, or give a container --cap-add=PERFMON"
        )


def record(launch: Launch, data: Path, limit: float) -> None:
    """perf passes the program's status on, and that has been judged already."""
    data.unlink(missing_ok=True)
    with run(_sampled(launch, data), limit) as finished:
        has_data = data.exists() and data.stat().st_size > 0
        if finished.status is None or finished.status < 0 or not has_data:
            raise PerflabError(f"perf record failed with {finished.describe_failure()}")


def _sampled(launch: Launch, data: Path) -> Launch:
    if 0 <= resource.getrlimit(resource.RLIMIT_STACK)[0] < STACK_KIB * 1024:
        script = f"ulimit -S -s {STACK_KIB} 2>/dev/null\n{launch.script}"
        launch = dataclasses.replace(launch, script=script)
    return launch.under(*_fixed_addresses(), *RECORD, f"--output={data}", "--")


@functools.cache
def _fixed_addresses() -> tuple[str, ...]:
    """A container may forbid them."""
    return () if why_it_fails(Launch([*FIXED_ADDRESSES, "true"]), 60) else FIXED_ADDRESSES


def read_stacks(data: Path) -> list[list[RawFrame]]:
    # Inlined frames are added later, in one batch: perf's own look-up takes minutes.
    command = ["perf", "script", f"--input={data}", "--no-inline", "--max-stack=512"]
    for fields in FIELDS:
        done = subprocess.run(
            [*command, f"--fields={fields}"], capture_output=True, errors="replace", check=False
        )
        if done.returncode == 0:
            return parse_stacks(done.stdout)
    raise PerflabError(f"perf script failed: {done.stderr.strip()[-200:]}")


def parse_stacks(text: str) -> list[list[RawFrame]]:
    """Each sample's frames, outermost first."""
    stacks = []
    for sample in text.split("\n\n"):
        rows = filter(None, map(FRAME.fullmatch, sample.splitlines()))
        if frames := [RawFrame(int(row[4] or row[1], 16), row[2], row[3]) for row in rows]:
            stacks.append(frames[::-1])
    return stacks
