"""`perflab compare --exe`, in a folder that is no project."""

import os

import pytest

from perflab.harness.program.cases import matching
from tests.helpers import QUICK, exes


def test_ratios_and_ranking(folder):
    answer = folder.json("compare", *exes("--us=100", "--us=200", "--us=50 --swaps=3"), *QUICK)

    rows = answer["comparisons"]
    assert [row["ratio"] for row in rows] == pytest.approx([2, 2, 0.5, 0.5])
    assert [row["verdict"] for row in rows] == ["slower", "slower", "faster", "faster"]
    assert [row["contender_ns"] for row in rows] == [200_000, 200_000, 50_000, 50_000]
    assert {row["answers"] for row in rows} == {"equal"}
    assert rows[2]["contender_counters"] == {"swaps": 3}
    assert [name.split("--us=")[1][:3] for name in answer["ranking"]] == ["50 ", "100", "200"]
    assert answer["outcome"] == "pass"


def test_versions_of_the_library_agree_on_threads(folder):
    programs = exes("--threads=4 --old=1", "--threads=4")
    [row] = folder.json("compare", *programs, *QUICK, "--filter", "big")["comparisons"]
    assert row["baseline_ns"] == row["contender_ns"] == 100_000


def test_one_program_alone_is_timed(folder):
    answer = folder.json("compare", *exes("--us=25"), *QUICK)
    assert [each["ns"] for each in answer["times"]] == [25_000, 25_000]
    assert answer["comparisons"] == []


def test_people_get_plain_words_and_their_own_text(folder):
    programs = exes("--us=100", "--us=25 --swaps=3 --name=[red]<b>")
    output = folder.perflab("compare", *programs, *QUICK, "--summary", "summary.md").stdout

    assert "faster: 4.00× as fast" in output
    assert "swaps 7 → 3" in output
    assert "[red]<b>" in output
    assert " MiB" in output
    assert "| sort/6^4 | 100 µs | 25.0 µs |" in folder.read("summary.md")
    assert "No answer was checked" not in output + folder.read("summary.md")


def test_answers_that_nobody_checked_are_called_so(folder):
    arguments = ("compare", *exes("--answer=", "--answer="), *QUICK, "--filter", "big")
    assert "No answer was checked" in folder.perflab(*arguments, "--summary", "summary.md").stdout
    assert "No answer was checked" in folder.read("summary.md")

    [row] = folder.json(*arguments, "--check", 'test -x "$PERFLAB_PROGRAM"')["comparisons"]
    assert row["answers"] == "equal"


@pytest.mark.parametrize(
    ("fault", "outcome", "words"),
    [
        ("--answer=41", "wrong_answer", "answers 41"),
        ("--answer=", "wrong_answer", "answers nothing"),
        ("--error=unsorted", "wrong_answer", "unsorted"),
        ("--crash=sort", "crash", "Segmentation fault"),
    ],
)
def test_a_faulty_program_is_named_and_never_timed(folder, fault, outcome, words):
    programs = exes("--us=100", f"{fault} --log=runs", "--us=50")
    answer = folder.json("compare", *programs, *QUICK, "--filter", "big", status=1)

    [failure] = answer["failures"]
    assert answer["outcome"] == outcome
    assert fault in failure["variant"]
    assert words in failure["detail"]
    assert len(folder.read("runs").splitlines()) == 1
    assert [row["verdict"] for row in answer["comparisons"]] == ["faster"]


def test_one_bad_case_leaves_the_others(folder):
    answer = folder.json("compare", *exes("", "--us=50 --crash=6^4"), *QUICK, status=1)
    assert [each["benchmark"] for each in answer["failures"]] == ["sort/6^4"]
    assert [row["ratio"] for row in answer["comparisons"]] == [0.5]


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
    arguments = ("compare", *exes("--swaps=100", "--swaps=101"), "--counters-only")

    answer = folder.json(*arguments, status=1)
    assert "swaps rose from 100 to 101" in answer["failures"][0]["detail"]
    assert answer["comparisons"] == []
    assert folder.json(*arguments, "--fail-if-more-work", "2")["outcome"] == "pass"


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("", "--lack=big", "the case is gone"),
        ("", "--skip=big", "now skipped: no AVX"),
        ("", "--counter=moves", "the counter swaps is gone"),
        ("--skip=sort", "--skip=sort", "nothing to check"),
        ("--counter=size", "--counter=size", "nothing to check"),
    ],
)
def test_a_gate_that_has_lost_sight_of_something_does_not_pass(folder, before, after, words):
    arguments = ("compare", *exes(before, after), "--counters-only", "--summary", "summary.md")
    answer = folder.json(*arguments, status=1)

    assert answer["outcome"] == "inconclusive"
    assert words in answer["failures"][0]["detail"]
    assert "perflab: inconclusive" in folder.read("summary.md")


def test_a_case_past_the_cap_is_out_of_reach_and_the_run_goes_on(folder):
    arguments = ("compare", *exes("--us=100", "--hang=6^4"), *QUICK, "--time-cap", "2")

    late, timed = folder.json(*arguments)["comparisons"]
    assert (late["verdict"], late["ratio"], late["low"]) == ("out_of_reach", None, None)
    assert timed["verdict"] == "same"

    assert folder.json(*arguments, "--fail-if-slower", "5", status=1)["outcome"] == "regression"
    assert folder.json(*arguments, "--counters-only", status=1)["outcome"] == "regression"
    assert folder.json(*arguments, "--filter", "6^4", status=1)["outcome"] == "no_case"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["compare", "shipped"], "two or more"),
        (["compare", "--command", "true", "--command", "echo 'a"], "bash cannot read"),
        (["compare", "--command", "true", "--fail-if-slower", "5"], "needs a baseline"),
        (["compare", "--exe", "nowhere", "--exe", "nowhere"], "no program 'nowhere'"),
        (["compare", "--exe", "true", "--exe", "true"], "lists no case"),
        (["compare", *exes("--lack=big", "--lack=6^4")], "no case in common"),
        (["compare", *exes("", ""), "--same-output"], "is for --command"),
        (["compare", *exes(""), "--case", "sort", "--case", "heap"], "no case 'heap'"),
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


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("6^4", ["total/6^4", "depth/6^4"]),
        (r"^total/6\^4$", ["total/6^4"]),
        ("total/(6^4|7^4)", ["total/6^4", "total/7^4"]),
        ("depth/6.4", ["depth/6^4"]),
    ],
)
def test_filters_take_sizes_as_people_type_them(pattern, expected):
    assert matching(["total/6^4", "total/7^4", "depth/6^4"], pattern) == expected


def test_instruction_counts_leave_out_the_start(folder, monkeypatch):
    folder.write(
        "perf",
        "#!/bin/sh\n"
        "for word; do case $word in *min_time=*x) n=${word#*=}; n=${n%x};; esac; done\n"
        'echo "$((5000000 + 700 * n)),,instructions:u,1,100.00,," >"$7"\n',
    )
    (folder.path / "perf").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder.path), prepend=os.pathsep)

    [times] = folder.json("compare", *exes(""), *QUICK, "--filter", "big")["times"]
    assert times["counters"] == {"swaps": 7, "instructions": 700}


def test_doctor_measures_the_machine(folder):
    answer = folder.json("doctor", "--budget", "0.3")

    assert answer["resolution_percent"] > 0
    assert answer["tools"]["meson"]["found"]
