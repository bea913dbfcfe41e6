"""Each native program ends cleanly on a closed pipe, a full disk and an unwritable folder."""

import os
import resource
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from tests.helpers import BUILD, REPOSITORY

DUEL = shlex.quote(str(REPOSITORY / "docs/examples/duel.json"))
PROBLEM = "--field XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX --pattern *p4"

PRINTING = [
    "mastermind --help",
    "mastermind solve --tree",
    "mastermind next 1123:1,1 --json",
    "mastermind play",
    "poker --version",
    "poker equity AhAs KdKc",
    f"tetris-pc path {PROBLEM} --format csv",
    "tetris-pc expand *!",
    f"snake-bot move {DUEL} --depth 2",
    f"snake-bot step {DUEL} --moves a=up,b=left --json",
]

# The last word is the file.
WRITING = [
    "mastermind solve --out kept/strategy.json",
    "mastermind solve --strategy knuth --out kept/strategy.html",
    f"tetris-pc path {PROBLEM} --out kept/found.solutions",
    f"tetris-pc path {PROBLEM} --out kept/found.csv",
]
CHECKPOINTING = [
    "mastermind solve --checkpoint kept/search",
    f"tetris-pc path {PROBLEM} --checkpoint kept/search",
    f"tetris-pc percent {PROBLEM} --checkpoint kept/search",
]

# Root may write anywhere, unless it gives up that right.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def run(folder, command, stdout=subprocess.DEVNULL, prefix=(), **options):
    program, *arguments = shlex.split(command)
    return subprocess.run(
        [*prefix, BUILD / "tools/cli" / program, *arguments],
        cwd=folder.path,
        input="1122\n",
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
        **options,
    )


def assert_refused(done, cause):
    assert done.returncode == 2, done.stderr
    [line] = done.stderr.splitlines()
    assert cause in line


def leave_64_bytes():
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture
def kept(folder):
    (folder.path / "kept").mkdir()
    return folder.path / "kept"


@pytest.mark.parametrize("command", PRINTING)
def test_a_closed_pipe_ends_it_in_silence(folder, closed_pipe, command):
    done = run(folder, command, closed_pipe)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, "")


@pytest.mark.parametrize("command", PRINTING)
def test_a_closed_pipe_is_named_where_its_signal_is_ignored(folder, closed_pipe, command):
    assert_refused(run(folder, command, closed_pipe, restore_signals=False), "standard output")


@pytest.mark.parametrize("command", PRINTING)
def test_a_full_standard_output_is_named(folder, command):
    with Path("/dev/full").open("w") as full:
        assert_refused(run(folder, command, full), "standard output")


@pytest.mark.parametrize("command", WRITING)
def test_a_full_disk_leaves_the_old_file(folder, kept, command):
    name = command.split()[-1]
    folder.write(name, "old")

    assert_refused(run(folder, command, preexec_fn=leave_64_bytes), name)
    assert [file.read_text() for file in kept.iterdir()] == ["old"]


@pytest.mark.parametrize("command", CHECKPOINTING)
def test_a_full_disk_costs_the_checkpoint_but_not_the_answer(folder, kept, command):
    done = run(folder, command, subprocess.PIPE, preexec_fn=leave_64_bytes)

    assert done.returncode == 0, done.stderr
    assert done.stdout
    assert "cannot write 'kept/search'" in done.stderr
    assert not list(kept.iterdir())


@pytest.mark.parametrize("command", WRITING + CHECKPOINTING)
def test_an_unwritable_folder_is_named(folder, kept, command):
    kept.chmod(0o555)
    assert_refused(run(folder, command, prefix=AS_A_USER), "Permission denied")
