"""The programs on emulated processors give the answers that they give here."""

import json
import os
import platform
import shlex
import shutil
from pathlib import Path

import pytest

from tests.helpers import BUILD, REPOSITORY

DUEL = shlex.quote(str(REPOSITORY / "docs/examples/duel.json"))
FIELD = "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"

# Between them they reach every kernel. Work counters repeat only on one thread.
COMMANDS = [
    "mastermind solve --tree --threads 1",
    "mastermind solve --pegs 5 --colors 3 --objective depth --tree --threads 1",
    "mastermind solve --pegs 5 --colors 5 --strategy knuth --tree --threads 1",
    "mastermind solve --strategy entropy --tree --threads 1",
    "mastermind solve --strategy most-parts --tree --threads 1",
    "mastermind next 11234:1,1 --pegs 5 --colors 8 --strategy expected-size",
    "poker count --cards 5",
    "poker equity QQ+,AKs random --board Th7h2s",
    "poker equity AhKh 99-22 random --samples 20K",
    f"tetris-pc percent --field {FIELD} --pattern *p4",
    f"tetris-pc path --field {FIELD} --pattern *p4 --minimal",
    "tetris-pc path --pattern TILJSZ --height 2",
    f"snake-bot perft {DUEL} --depth 5",
    f"snake-bot move {DUEL} --depth 5",
    f"snake-bot move {DUEL} --searcher mcts --nodes 5K",
    "snake-bot arena alpha-beta,depth=2 flood-fill --games 2 --ruleset royale --snakes 4",
]

# Neither x86-64 has AVX or BMI2. Nehalem also lacks the AES that Highway's SSE4 target needs.
PROCESSORS = [
    ("x86_64", "Nehalem", "scalar"),
    ("x86_64", "Westmere", "sse4"),
    ("aarch64", "cortex-a72", "neon"),
]


def programs_for(architecture):
    if architecture == "aarch64":
        if "PERFLAB_ARM_BUILD" not in os.environ:
            pytest.skip("`tools/run emulate arm` builds for Arm")
        return Path(os.environ["PERFLAB_ARM_BUILD"], "tools/cli")

    if platform.machine() != architecture or not shutil.which("qemu-x86_64"):
        pytest.skip("needs an x86-64 machine with qemu-user")
    return BUILD / "tools/cli"


def answer_of(folder, emulator, programs, command):
    program, *arguments = shlex.split(command)
    answer = json.loads(folder.run(*emulator, programs / program, *arguments, "--json").stdout)
    answer.pop("seconds", None)
    return answer


@pytest.mark.parametrize(("architecture", "processor", "instruction_set"), PROCESSORS)
def test_an_emulated_processor_gives_the_same_answers(
    folder, architecture, processor, instruction_set
):
    programs = programs_for(architecture)
    emulator = [f"qemu-{architecture}", "-cpu", processor]

    version = answer_of(folder, emulator, programs, "mastermind --version")
    assert version["instruction_set"] == instruction_set

    for command in COMMANDS:
        native = answer_of(folder, [], BUILD / "tools/cli", command)
        assert answer_of(folder, emulator, programs, command) == native, command
