"""`perflab doctor`: the tools, the sources of noise, and what this machine can resolve."""

import os
import shutil
from argparse import Namespace
from collections.abc import Iterator

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.common.outcome import Outcome
from perflab.harness.pipeline.comparison import Plan, compare
from perflab.harness.process import instructions
from perflab.harness.profile.perf import check_perf
from perflab.harness.program.command import CASE, CommandRules, Commands
from perflab.harness.record.machine import cpu_field, read_system_file, this_machine
from perflab.harness.report import phrases, terminal
from perflab.harness.verdict.rows import rows_of

TOOLS = {
    "c++": "every build",
    "clang++": "cxx=clang++",
    "cmake": "CMake projects",
    "meson": "Meson projects",
    "ninja": "Meson projects",
    "nm": "code layouts",
    "ccache": "quick rebuilds",
    "git": "revisions, patches, try, tag and guard",
    "addr2line": "flame and annotate",
    "objdump": "annotate",
    "strace": "resuming a stopped comparison",
}

# About as long as a quick benchmark process, and on every machine.
WORK = "awk 'BEGIN { for (i = 0; i < 200000; i++) s += i }'"
TIME_CAP = 60
CPU = "/sys/devices/system/cpu"


def run(options: Namespace) -> Outcome:
    tools = dict(_tools())
    noise = list(_sources_of_noise())

    progress.note(f"Comparing a program with itself for {options.budget:g} s...")
    resolution = _resolution(options.budget)

    def show() -> None:
        terminal.say(f"{phrases.machine(this_machine())}, {this_machine().best_instruction_set}\n")
        terminal.print_table(("Tool", "State"), [(k, v or "found") for k, v in tools.items()])
        terminal.say("\nSources of noise:" if noise else "\nNo source of noise was found.")
        for source in noise:
            terminal.say(f"- {source}")
        terminal.say(
            f"\nIn {options.budget:g} s on one case, this machine resolves a change of about "
            f"{resolution:.1%}. Four times the budget halves that.",
            "bold",
        )

    answer = {
        "machine": vars(this_machine()),
        "tools": {
            name: {"found": not problem, "problem": problem} for name, problem in tools.items()
        },
        "noise": noise,
        "resolution_percent": 100 * resolution,
    }
    return Outcome(answer, show)


def _tools() -> Iterator[tuple[str, str]]:
    """Each tool with its problem, if it has one."""
    for name, use in TOOLS.items():
        yield name, "" if shutil.which(name) else f"missing; install it for {use}"

    try:
        check_perf()
    except InputError as error:
        yield "perf", str(error)
    else:
        yield "perf", ""

    lack = "missing, as on most virtual machines; comparisons go without"
    yield "instruction counts", "" if instructions.can_count() else lack


def _sources_of_noise() -> Iterator[str]:
    if "hypervisor" in cpu_field("flags").split():
        yield "This is a virtual machine, so its speed depends on its neighbours."
    if (load := os.getloadavg()[0]) > 0.5:
        yield f"The load over the last minute is {load:.1f}; stop other work."

    governor = read_system_file(f"{CPU}/cpu0/cpufreq/scaling_governor")
    if governor not in ("", "performance"):
        yield f"The CPU governor is {governor}; run `cpupower frequency-set -g performance`."

    boosts = read_system_file(f"{CPU}/cpufreq/boost") == "1"
    if boosts or read_system_file(f"{CPU}/intel_pstate/no_turbo") == "0":
        yield "Turbo boost is on, so the clock speed follows the temperature."
    if read_system_file(f"{CPU}/smt/active") == "1":
        yield "Simultaneous multithreading is on, so other work can share the measured core."
    if read_system_file("/sys/class/power_supply/BAT0/status") == "Discharging":
        yield "The machine runs on its battery; plug it in."


def _resolution(budget: float) -> float:
    """The width of the interval: a change of that size is found about 49 times in 50."""
    program = Commands.one(WORK, CommandRules(TIME_CAP))
    comparison = compare([program, program], Plan([CASE], TIME_CAP, budget))
    if comparison.failures:
        raise InputError(f"cannot time awk: {comparison.failures[0].detail}; install it")

    [row] = rows_of(comparison)
    assert row.ratio
    return row.ratio.high / row.ratio.low - 1
