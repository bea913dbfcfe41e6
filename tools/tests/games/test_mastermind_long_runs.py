"""Searches that are stopped, killed, resumed or short of memory, as users meet them."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.helpers import MASTERMIND

# A proof of a few seconds, and one that no test waits for.
LONG = ("solve", "--pegs", "5")
LONG_TOTAL = 36721
ENDLESS = ("solve", "--pegs", "4", "--colors", "13")


def start(folder, *arguments, **options):
    command = [MASTERMIND, *arguments, "--json"]
    return subprocess.Popen(command, cwd=folder.path, stdout=subprocess.PIPE, text=True, **options)


def wait_for_save(process, path, before=None):
    """Returns once the file is there and is not the one from `before`, or the process has ended."""
    while process.poll() is None and (not path.exists() or path.stat().st_mtime_ns == before):
        time.sleep(0.002)


def check_stopped(folder, answer):
    assert answer["stopped"]
    assert not answer["proved_optimal"]
    assert answer["secrets"] < answer["lower_bound"] < answer["total"]
    assert folder.mastermind("verify", "best.json")["total"] == answer["total"]


def test_the_time_limit_leaves_a_strategy_and_a_bound(folder):
    limited = (*ENDLESS, "--time-limit", "0.3s", "--out", "best.json")
    check_stopped(folder, folder.mastermind(*limited, status=3))

    text = folder.run(MASTERMIND, *limited, status=3).stdout
    assert "Stopped by the time limit" in text
    assert "Proved" not in text


def test_a_time_limit_that_is_not_reached_changes_nothing(folder):
    assert folder.mastermind("solve", "--time-limit", "1 H")["proved_optimal"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_a_strategy_and_a_bound(folder, number):
    with start(folder, *ENDLESS, "--checkpoint", "state", "--out", "best.json") as process:
        wait_for_save(process, folder.path / "state")
        process.send_signal(number)
        process.send_signal(number)
        answer = json.loads(process.communicate()[0])

    assert process.returncode == 3
    check_stopped(folder, answer)


def test_a_stop_before_any_strategy_fits_claims_nothing(folder):
    answer = folder.mastermind("solve", "--max-depth", "4", "--time-limit", "0", status=3)
    assert answer["feasible"] is None


def test_every_opening_gets_a_strategy_after_a_stop(folder):
    answer = folder.mastermind("solve", "--first", "best", "--time-limit", "0", status=3)
    assert not answer["proved_optimal"]
    assert answer["lower_bound"] < 5625 < answer["total"] < 5700
    assert [row["proved_optimal"] for row in answer["openings"]] == [False] * 5


def test_a_width_proves_only_where_the_bounds_meet(folder):
    narrow = folder.mastermind("solve", "--width", "2")
    assert narrow["lower_bound"] < 5625 < narrow["total"]
    assert not narrow["proved_optimal"]
    assert folder.mastermind("solve", "--pegs", "2", "--colors", "3", "--width", "2")[
        "proved_optimal"
    ]


def test_a_search_that_is_killed_again_and_again_resumes_to_the_same_tree(folder):
    afresh = folder.mastermind(*LONG, "--threads", "1", "--out", "afresh.json")
    state = folder.path / "state"

    # Each run saves as it starts, and is killed around its second save.
    for delay in (0, 0.001, 0.003, 0.05):
        with start(folder, *LONG, "--checkpoint", "state") as process:
            for _ in range(2):
                wait_for_save(process, state, state.exists() and state.stat().st_mtime_ns)
            time.sleep(delay)
            process.kill()

    # Further threads would add nodes of their own.
    again = ("--threads", "1", "--checkpoint", "state", "--out", "resumed.json")
    resumed = folder.mastermind(*LONG, *again)
    assert (resumed["total"], resumed["resumed"]) == (LONG_TOTAL, True)
    assert resumed["counters"]["nodes"] < afresh["counters"]["nodes"]
    assert folder.read("resumed.json") == folder.read("afresh.json")
    assert {path.name for path in folder.path.iterdir()} == {"afresh.json", "resumed.json", "state"}


def run_with_file_limit(folder, size, *arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    with start(folder, *arguments, preexec_fn=limit, stderr=subprocess.PIPE) as process:
        output, errors = process.communicate()
    return process.returncode, json.loads(output), errors


def test_a_full_disk_costs_neither_the_answer_nor_the_last_checkpoint(folder):
    game = ("solve", "--colors", "8", "--checkpoint", "state")
    folder.mastermind(*game, "--time-limit", "0", status=3)
    saved = (folder.path / "state").read_bytes()

    status, answer, errors = run_with_file_limit(folder, len(saved) // 2, *game)
    assert (status, answer["total"]) == (0, 20471)
    assert errors.count("cannot write 'state'") == 1
    assert (folder.path / "state").read_bytes() == saved
    assert [path.name for path in folder.path.iterdir()] == ["state"]


def test_a_stopped_run_says_if_its_last_save_has_failed(folder):
    stopped = ("solve", "--checkpoint", "state", "--time-limit", "0")
    status, answer, _ = run_with_file_limit(folder, 100, *stopped)
    assert (status, answer["checkpoint_saved"]) == (3, False)
    assert folder.mastermind(*stopped, status=3)["checkpoint_saved"]


def test_a_wrong_checkpoint_is_refused_and_kept(folder):
    folder.mastermind("solve", "--checkpoint", "state", "--out", "classic.json")
    before = {path: path.read_bytes() for path in folder.path.iterdir()}

    other_game = folder.mastermind("solve", "--colors", "5", "--checkpoint", "state", status=2)
    assert "6^4" in other_game["error"]
    folder.mastermind("solve", "--checkpoint", "classic.json", status=2)
    folder.mastermind("solve", "--checkpoint", "state", "--out", "./state", status=2)
    assert {path: path.read_bytes() for path in folder.path.iterdir()} == before


def peak_mebibytes(folder, *arguments):
    """Linux's own mark, read while the process waits for its long output to be taken."""
    with start(folder, *arguments, "--tree") as process:
        first = os.read(process.stdout.fileno(), 1).decode()
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s*(\d+) kB", status)[1])
        return peak / 1024, json.loads(first + process.stdout.read())


@pytest.mark.parametrize("cap", [15, 20, 30])
def test_a_cap_on_memory_holds_and_keeps_the_tree(folder, cap):
    with_table = ("solve", "--colors", "8", "--without", "multisets")
    free, expected = peak_mebibytes(folder, *with_table)
    capped, answer = peak_mebibytes(folder, *with_table, "--memory", f"{cap}M")

    assert capped < cap < free
    assert (answer["total"], answer["strategy"]) == (20471, expected["strategy"])


def test_a_terminal_shows_both_bounds_and_the_share(folder):
    terminal, its_other_end = pty.openpty()
    with start(folder, *ENDLESS, stderr=its_other_end) as process:
        shown = ""
        while not re.search(r"best total [\d,]+, lower bound [\d,]+, about [\d.]+% done", shown):
            shown += os.read(terminal, 1000).decode()
        process.terminate()
        assert json.loads(process.communicate()[0])["stopped"]

    os.close(terminal)
    os.close(its_other_end)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--width", "0"], "at least 1"),
        (["--memory", "1M"], "MiB of memory"),
        (["--memory", "lots"], "--memory takes a size"),
        (["--memory", "-5M"], "--memory"),
        (["--time-limit", "nan"], "--time-limit takes a time"),
        (["--time-limit", "5 weeks"], "--time-limit takes a time"),
        (["--checkpoint", ""], "name of a file"),
        (["--checkpoint", "missing/state"], "cannot write"),
        (["--checkpoint", "."], "not a plain file"),
        (["--checkpoint", "state", "--first", "best"], "one search"),
        (["--strategy", "knuth", "--width", "3"], "--width is for the exact search"),
        (["--without", "luck"], "canonical-keys"),
    ],
)
def test_a_wrong_limit_is_named(folder, arguments, cause):
    assert cause in folder.mastermind("solve", *arguments, status=2)["error"]
