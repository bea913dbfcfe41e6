"""The real library, through a program with every oddity that it allows."""

import pytest

from tests.helpers import BUILD, QUICK

ODD = BUILD / "tools/odd-benchmark"
MS = 1e6


def compare(folder, pattern, **options):
    programs = ("--exe", f"'{ODD}' 1", "--exe", f"'{ODD}' 2")
    return folder.json("compare", *programs, *QUICK, "--filter", pattern, **options)


def test_every_case_that_states_its_time_gets_it(folder):
    answer = compare(folder, "manual_time|error", status=1)
    times = {row["benchmark"].replace("/manual_time", ""): row for row in answer["comparisons"]}

    assert {name: row["baseline_ns"] / MS for name, row in times.items()} == {
        "twin": 1,
        "twin #2": 3,
        "fixed/iterations:3": 1,
        "summed/repeats:3": 1,
        "hidden": 1,
        "threads/threads:2": 1,
        "a<b>[1]+(c|d)": 1,
        "slow/8": 4,
        "quick/8": 1,
        "counters": 1,
        "first-use": 1,
    }
    assert {row["ratio"] for row in times.values()} == {2}
    assert {(each["benchmark"], each["detail"]) for each in answer["failures"]} == {
        ("error", "no data")
    }

    assert times["first-use"]["baseline_first_use_ns"] == pytest.approx(500 * MS)
    assert times["counters"]["contender_counters"] == {"share": 0.5}
    assert times["counters"]["contender_rates"] == {"bytes_per_second": 512_000}
    assert times["counters"]["contender_label"] == "ratio <b>2.5"


def test_a_wait_on_another_thread_counts(folder):
    [row] = compare(folder, "on-a-thread")["comparisons"]
    assert row["baseline_ns"] >= MS


def test_rates_are_no_work_and_agree_with_the_time(folder):
    [row] = compare(folder, "rates")["comparisons"]
    seconds = row["contender_ns"] / 1e9

    assert row["contender_counters"] == {"nodes": 7}
    assert row["contender_rates"] == pytest.approx(
        {"flops": 1000 / seconds, "each": seconds / 10}, rel=1e-4
    )


def test_two_cases_of_one_program_are_compared(folder):
    cases = ("--case", "slow", "--case", "quick")
    [row] = folder.json("compare", "--exe", f"'{ODD}' 1", *cases, *QUICK)["comparisons"]
    assert (row["benchmark"], row["ratio"]) == ("*/8/manual_time", 0.25)


def test_throughput_first_use_and_labels_are_shown(folder):
    arguments = ("--exe", f"'{ODD}' 1", *QUICK, "--filter", "counters|first-use")
    output = folder.perflab("compare", *arguments).stdout

    assert "bytes 1,000 KiB/s, label ratio <b>2.5" in output
    assert "first use +500 ms" in output
