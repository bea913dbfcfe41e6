"""The command among closed pipes, full disks and folders that cannot be written."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

from perflab.common.errors import InputError
from perflab.common.files import require_writable
from perflab.harness.variant import scaffold
from tests.helpers import PERFLAB, RUNG_FILE

FULL = "perflab: cannot write to standard output: No space left on device\n"

needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")


@pytest.fixture(params=["", "1"], ids=["buffered", "unbuffered"])
def buffering(request, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", request.param)


def in_shell(workspace, arguments, status, before=""):
    return workspace.run("sh", "-c", f"{before}{shlex.join(PERFLAB)} {arguments}", status=status)


@pytest.mark.parametrize("arguments", ["new primes/idea", "--version --json", "--help"])
@pytest.mark.usefixtures("buffering")
def test_a_closed_pipe_stops_the_command_in_silence(project, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        command = [*PERFLAB, *arguments.split()]
        done = subprocess.run(command, cwd=project.path, stdout=pipe, stderr=subprocess.PIPE)

    assert (done.returncode, done.stderr) == (3, b"")


@needs_full_device
@pytest.mark.parametrize("arguments", ["new primes/idea", "--version --json", "--help"])
@pytest.mark.usefixtures("buffering")
def test_output_that_does_not_fit_gets_one_line(project, arguments):
    assert in_shell(project, f"{arguments} >/dev/full", 2).stderr == FULL


@needs_full_device
@pytest.mark.usefixtures("buffering")
def test_a_refusal_survives_the_loss_of_either_stream(folder):
    assert in_shell(folder, "--json >/dev/full", 2).stderr.count("\n") == 1
    assert "name a command" in in_shell(folder, "--json 2>/dev/full", 2).stdout


def test_closed_streams_are_no_error(project):
    in_shell(project, "new primes/idea >&- 2>&-", 0)
    assert "idea" in project.study().experiments


def test_a_character_that_the_terminal_lacks_is_escaped(project):
    project.edit(RUNG_FILE, "the square root", "√n")
    assert r"\u221an" in project.perflab("list", PYTHONIOENCODING="ascii").stdout


def test_a_study_that_does_not_fit_leaves_nothing(folder):
    done = in_shell(folder, "new primes", 2, before="ulimit -f 2; ")

    assert done.stderr.endswith("File too large\n")
    assert list(folder.path.iterdir()) == []


def test_a_failed_experiment_removes_only_its_own_files(project):
    project.write("experiments/primes/idea/mine", "A file where a folder must go.")
    before = set(project.path.rglob("*"))

    files = {"experiments/primes/idea/note.md": "", "experiments/primes/idea/mine/inner": ""}
    with pytest.raises(InputError, match="cannot write"):
        scaffold.create(project.path, files)
    assert set(project.path.rglob("*")) == before


def test_a_hopeless_summary_is_refused_before_anything_runs(folder):
    folder.write("file", "")
    commands = ("--command", "touch ran") * 2

    assert "cannot write" in folder.refusal("compare", *commands, "--summary", "file/summary.md")
    assert not (folder.path / "ran").exists()


def test_a_destination_needs_a_folder_that_may_be_written(tmp_path, monkeypatch):
    require_writable(tmp_path / "new/summary.md")
    with pytest.raises(InputError, match="it is a folder"):
        require_writable(tmp_path)

    monkeypatch.setattr(os, "access", lambda *_: False)
    require_writable(Path(os.devnull))
    with pytest.raises(InputError, match="not a folder that you may write in"):
        require_writable(tmp_path / "new/summary.md")


def test_a_refusal_is_one_line_whatever_it_quotes(project):
    project.append(RUNG_FILE, '"two\\nlines" = "on"\n')
    assert project.perflab("list", status=2).stderr.count("\n") == 1
