"""`perflab compare` on other people's programs, in a folder that is no project."""

import itertools
import os
import signal
import subprocess
import time

import pytest

from perflab.program.google_benchmark import BenchmarkProgram
from perflab.program.protocol import Facts, Reading
from perflab.tests.helpers import PERFLAB, fake_benchmark

QUICK = ("--budget", "0.001")


def exes(*argument_lists):
    return [word for each in argument_lists for word in ("--exe", fake_benchmark(*each.split()))]


def test_ratios_clocks_and_ranking(folder):
    answer = folder.json("compare", *exes("--us=100", "--us=200", "--us=50 --swaps=3"), *QUICK)

    rows = answer["comparisons"]
    assert [row["ratio"] for row in rows] == pytest.approx([2, 2, 0.5, 0.5])
    assert [row["verdict"] for row in rows] == ["slower", "slower", "faster", "faster"]
    assert [row["baseline_ns"] for row in rows[:2]] == [100_000, 300_000]
    assert rows[2]["contender_counters"] == {"swaps": 3}
    assert [name.split("--us=")[1][:3] for name in answer["ranking"]] == ["50 ", "100", "200"]
    assert answer["outcome"] == "pass"


def test_both_sides_get_the_same_repetitions(folder):
    programs = exes("--us=10000 --log=quick", "--us=25000 --log=slow")
    folder.perflab("compare", *programs, *QUICK, "--filter", "6^4")
    assert folder.read("quick") == folder.read("slow") == "sort/6^4 1\n" + "sort/6^4 3\n" * 6


def test_people_get_plain_words_and_their_own_text(folder):
    programs = exes("--us=100", "--us=25 --swaps=3 --name=[red]<b>")
    output = folder.perflab("compare", *programs, *QUICK, "--summary", "summary.md").stdout

    assert "faster: 4.00× as fast" in output
    assert "swaps 7 → 3" in output
    assert "[red]<b>" in output
    assert "| sort/6^4 | 100 µs | 25.0 µs |" in folder.read("summary.md")


@pytest.mark.parametrize(
    ("fault", "outcome", "words"),
    [
        ("--answer=41", "wrong_answer", "answers 41"),
        ("--error=unsorted", "wrong_answer", "unsorted"),
        ("--crash=1", "crash", "Segmentation fault"),
    ],
)
def test_a_faulty_program_is_named_and_never_timed(folder, fault, outcome, words):
    programs = exes("--us=100", f"{fault} --log=runs", "--us=50")
    answer = folder.json("compare", *programs, *QUICK, status=1)

    [failure] = answer["failures"]
    assert answer["outcome"] == outcome
    assert fault in failure["variant"]
    assert words in failure["detail"]
    assert len(folder.read("runs").splitlines()) == 1
    assert [row["verdict"] for row in answer["comparisons"]] == ["faster", "faster"]


def test_a_program_that_dies_at_its_start_is_a_crash(folder):
    assert folder.json("compare", *exes(""), "--exe", "false", status=1)["outcome"] == "crash"


def test_a_summary_is_written_through_a_link(folder):
    folder.write("kept.md", "old")
    (folder.path / "link.md").symlink_to("kept.md")
    folder.perflab("compare", *exes("", ""), "--counters-only", "--summary", "link.md")
    assert "passed" in folder.read("kept.md")


def test_the_gate_fails_only_past_its_limit(folder):
    arguments = ("compare", *exes("--us=100", "--us=110"), *QUICK, "--fail-if-slower")
    assert folder.json(*arguments, "15")["outcome"] == "pass"
    assert folder.json(*arguments, "5", status=1)["outcome"] == "regression"


def test_the_counter_gate_times_nothing(folder):
    arguments = ("compare", *exes("--swaps=100", "--swaps=101 --log=runs"), "--counters-only")

    answer = folder.json(*arguments, status=1)
    assert "swaps rose from 100 to 101" in answer["failures"][0]["detail"]
    assert len(folder.read("runs").splitlines()) == 2
    assert folder.json(*arguments, "--fail-if-more-work", "2")["outcome"] == "pass"


def test_a_case_past_the_cap_is_out_of_reach_and_the_run_goes_on(folder):
    arguments = ("compare", *exes("--us=100", "--hang=6^4"), *QUICK, "--time-cap", "2")

    late, timed = folder.json(*arguments)["comparisons"]
    assert (late["verdict"], late["ratio"], late["low"]) == ("out_of_reach", None, None)
    assert timed["verdict"] == "same"

    assert folder.json(*arguments, "--fail-if-slower", "5", status=1)["outcome"] == "regression"
    assert folder.json(*arguments, "--counters-only", status=1)["outcome"] == "regression"
    assert folder.json(*arguments, "--filter", "6^4", status=1)["outcome"] == "no_case"


def test_commands_run_in_turns_in_the_callers_folder(folder):
    commands = ("--command", "printf A >>order", "--command", "printf B >>order")
    [row] = folder.json("compare", *commands, *QUICK)["comparisons"]

    assert row["rounds"] == 6
    assert folder.read("order") == "AB" + "ABBA" * 3


def test_a_failing_command_is_not_timed(folder):
    commands = ("--command", "true", "--command", "echo oops >&2; exit 3")
    answer = folder.json("compare", *commands, status=1)

    assert answer["comparisons"] == []
    assert answer["failures"][0]["detail"] == "exit status 3: oops"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["compare", "--command", "true"], "two or more"),
        (["compare", "--command", "true", "--command", "echo 'a"], "open quote"),
        (["compare", "--exe", "nowhere", "--exe", "nowhere"], "no program 'nowhere'"),
        (["compare", "--exe", "true", "--exe", "true"], "no case in common"),
        (["compare", *exes("", ""), "--filter", "absent"], "no case matches"),
        (["compare", *exes("", ""), "--filter", "[a"], "no regular expression"),
        (["compare", *exes("", ""), "--budget", "nan"], "not a number"),
        (["compare", "shipped", "baseline"], "needs a project"),
        ([], "name a command"),
    ],
)
def test_bad_input_gets_one_line(folder, arguments, words):
    [line] = folder.perflab(*arguments, status=2).stderr.splitlines()
    assert words in line


def start(folder, *arguments):
    command = [*PERFLAB, *arguments]
    return subprocess.Popen(
        command, cwd=folder.path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 3), (signal.SIGKILL, -9)])
def test_a_killed_run_keeps_its_finished_case(folder, stop, status):
    arguments = ("compare", *exes("--log=runs", "--us=50"), "--budget", "3")
    folder.write("runs", "")

    # The second case runs once to be checked, and again only after the first is finished.
    with start(folder, *arguments) as process:
        while folder.read("runs").count("big") < 2:
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(stop)
    assert process.returncode == status

    folder.write("runs", "")
    assert len(folder.json(*arguments)["comparisons"]) == 2
    assert "6^4" not in folder.read("runs")


def test_two_runs_never_time_over_each_other(folder):
    def run(letter):
        command = f"printf {letter} >>order; sleep 0.05"
        return start(folder, "compare", "--command", command, "--command", command + ";", *QUICK)

    with run("A") as first, run("B") as second:
        pass
    assert (first.returncode, second.returncode) == (0, 0)

    # Each checks its two commands, and then has the machine for all twelve turns.
    streaks = [len(list(group)) for _, group in itertools.groupby(folder.read("order"))]
    assert sum(streak >= 12 for streak in streaks) == 2


def test_instruction_counts_leave_out_the_start(folder, monkeypatch):
    folder.write(
        "perf",
        "#!/bin/sh\n"
        "for word; do case $word in *min_time=*x) n=${word#*=}; n=${n%x};; esac; done\n"
        'echo "$((5000000 + 700 * n)),,instructions:u,1,100.00,," >"$7"\n',
    )
    (folder.path / "perf").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder.path), prepend=os.pathsep)

    program = BenchmarkProgram(Facts("any"), [["any"]])
    assert program.instructions("case", Reading(1e6, None, {}, 0.1)) == 700


def test_doctor_measures_the_machine(folder):
    answer = folder.json("doctor", "--budget", "0.3", FLAMEGRAPH_DIR=str(folder.path))

    assert answer["resolution_percent"] > 0
    assert answer["tools"]["meson"]["found"]
    assert "FLAMEGRAPH_DIR" in answer["tools"]["flamegraph.pl"]["problem"]
