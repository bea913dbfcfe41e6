"""`perflab compare --command`. A time is only ever held against a sleep that it must include."""

import fcntl
import itertools
import signal

import pytest

from tests.helpers import QUICK, wait_until

# Leaves its session, as a daemon does, and holds a lock for as long as it lives.
DAEMON = "setsid flock alive bash -c 'trap \"\" HUP TERM; touch started; sleep 600' &"


def commands(*texts):
    return [word for text in texts for word in ("--command", text)]


def nanoseconds(folder, command, *options):
    [times] = folder.json("compare", *commands(command), *QUICK, *options)["times"]
    return times["ns"]


def is_unlocked(path):
    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def test_commands_alternate_in_the_callers_folder(folder):
    answer = folder.json("compare", *commands("printf A >>order", "printf B >>order"), *QUICK)

    [row] = answer["comparisons"]
    assert (row["rounds"], row["answers"]) == (6, "unchecked")
    assert folder.read("order") == "AB" + "ABBA" * 3


def test_the_syntax_is_bashs_and_the_output_is_a_real_file(folder):
    command = "[[ -f /dev/stdout ]] && diff <(echo {1..3}) <(echo 1 2 3) &>log && sleep 0.02"
    assert nanoseconds(folder, command) >= 2e7


@pytest.mark.parametrize("command", ["sleep 0.05 &", "setsid --fork sleep 0.05"])
def test_a_run_lasts_until_its_last_descendant_ends(folder, command):
    assert nanoseconds(folder, command) >= 5e7


def test_a_failing_command_is_not_timed(folder):
    arguments = ("compare", *commands("true", "echo oops >&2; exit 3"), *QUICK)
    answer = folder.json(*arguments, status=1)

    assert answer["comparisons"] == []
    assert answer["failures"][0]["detail"] == "exit status 3: oops"
    assert folder.json(*arguments, "--allow-exit", "3")["outcome"] == "pass"


def test_each_run_is_prepared(folder):
    folder.perflab("compare", *commands("rm a", "rm b"), *QUICK, "--prepare", "touch a b")

    own = ("--prepare", "touch c", "--prepare", "false")
    [failure] = folder.json("compare", *commands("rm c", "true"), *own, status=1)["failures"]
    assert (failure["variant"], failure["detail"]) == ("true", "--prepare failed: exit status 1")


def test_outputs_are_compared_on_request(folder):
    arguments = ("compare", *commands("seq 3", "printf '1\\n2\\n3\\n'", "seq 4"), *QUICK)
    answer = folder.json(*arguments, "--same-output", status=1)

    assert [(each["kind"], each["variant"]) for each in answer["failures"]] == [
        ("wrong_answer", "seq 4")
    ]
    assert [row["answers"] for row in answer["comparisons"]] == ["equal"]


def test_a_check_sees_each_commands_output(folder):
    check = ("--check", 'sort --check "$PERFLAB_OUTPUT"')
    answer = folder.json("compare", *commands("seq 3", "seq 3 -1 1"), *check, status=1)
    assert [each["variant"] for each in answer["failures"]] == ["seq 3 -1 1"]


def test_peak_memory_is_the_commands_own(folder):
    large = "dd if=/dev/zero bs=64M count=1 status=none | tail -c 1"
    arguments = ("compare", *commands("true", large), *QUICK, "--fail-if-more-memory", "50")
    answer = folder.json(*arguments, status=1)

    [row] = answer["comparisons"]
    assert row["baseline_peak_bytes"] < 2**23 < 2**26 < row["contender_peak_bytes"] < 2**27
    assert answer["outcome"] == "regression"


def test_no_child_outlives_the_time_cap(folder):
    answer = folder.json("compare", *commands(DAEMON), "--time-cap", "2", status=1)

    assert answer["outcome"] == "no_case"
    assert is_unlocked(folder.path / "alive")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_child_outlives_perflab(folder, name):
    with folder.start("compare", *commands(DAEMON)) as process:
        wait_until((folder.path / "started").exists)
        process.send_signal(signal.Signals[name])

    assert process.returncode == (-9 if name == "SIGKILL" else 3)
    wait_until(lambda: is_unlocked(folder.path / "alive"))


def test_two_runs_never_time_over_each_other(folder):
    def start(letter):
        command = f"printf {letter} >>order; sleep 0.05"
        return folder.start("compare", *commands(command, command + ";"), *QUICK)

    with start("A") as first, start("B") as second:
        pass
    assert (first.returncode, second.returncode) == (0, 0)
    assert len(list(itertools.groupby(folder.read("order")))) == 2
