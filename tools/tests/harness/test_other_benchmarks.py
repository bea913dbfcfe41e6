"""Programs of Catch2 and of nanobench."""

import pytest

from perflab.harness.pipeline.programs import benchmark_program
from perflab.harness.program.nanobench import read_tables
from perflab.harness.program.narrowed import Narrowed
from perflab.harness.program.protocol import ONCE, Absence, Layout
from perflab.harness.samples.runs import Order, run_orders
from tests.helpers import BUILD, QUICK

CATCH = BUILD / "tools/catch-benchmark"
TEST = '-odd, [name] "too"'

TABLES = """\
Warning, results might be unstable:

| relative |               ns/op |                op/s |    err% |     total | benchmark
|---------:|--------------------:|--------------------:|--------:|----------:|:----------
|   100.0% |        9,201,821.40 |              108.67 |    1.6% |      1.11 | `sort`
|   580.7% |                0.31 |    3,200,000,000.00 |   23.8% |      0.03 | :wavy_dash: `a|b ``c``` (Unstable with ~10.9 iters. Increase `minEpochIterations` to e.g. 109)
|        - |                   - |                   - |       - |         - | :boom: `gone` (iterations overflow. Maybe your code got optimized away?)
The program's own line
|   100.0% |                2.00 |      500,000,000.00 |    1.6% |      1.11 | `sort`

| complexityN |             ms/byte |              byte/s |    err% |    ins/byte |     total | maps | sets
|------------:|--------------------:|--------------------:|--------:|------------:|----------:|:-----------
|       1,000 |              250.00 |                4.00 |    0.1% |    9,999.00 |      0.40 | `find`
"""  # noqa: E501


def once(program, group):
    [run] = run_orders([Order(program, ONCE)], group, Layout(), 600)
    return run.results


def test_catch2_is_recognised_and_its_hidden_benchmarks_are_found():
    program = benchmark_program(str(CATCH))
    names = [f"{TEST}/nap", f"{TEST}/twice/nap", f"{TEST}/twice/nap #2"]
    assert dict(program.cases()) == dict.fromkeys(names, TEST)

    # A sleep never ends early, whatever the load.
    results = once(program, TEST)
    assert results[names[0]].timing.wall >= 4.9e6
    assert results[names[2]].timing.wall >= 0.9e6
    assert list(Narrowed(program, f"{TEST}/twice").cases()) == ["*/nap", "*/nap #2"]


def test_a_failed_assertion_is_a_wrong_answer():
    results = once(benchmark_program(f"{CATCH} [wrong]"), "wrong")
    assert results == {"wrong/nap": Absence("wrong_answer", "its test failed: 3 == 4")}


def test_nanobench_tables_give_nanoseconds_for_each_unit():
    readings = read_tables(TABLES)
    assert "optimized away" in readings.pop("gone").detail
    assert {name: each.timing.wall for name, each in readings.items()} == pytest.approx(
        {"sort": 9201821.4, "a|b `c`": 0.3125, "sort #2": 2, "maps | sets/find/1000": 250e6}
    )


def test_two_cases_of_a_nanobench_program_are_compared(folder):
    rows = [line for line in TABLES.splitlines() if ":boom:" not in line]
    folder.write(
        "bench", "#!/bin/sh\n# NANOBENCH_ENDLESS\ncat <<'END'\n" + "\n".join(rows) + "\nEND\n"
    )
    (folder.path / "bench").chmod(0o755)

    cases = ("--case", "sort #2", "--case", "a|b `c`")
    [row] = folder.json("compare", "--exe", "./bench", *cases, *QUICK)["comparisons"]
    assert (row["ratio"], row["verdict"]) == (pytest.approx(0.3125 / 2), "faster")
