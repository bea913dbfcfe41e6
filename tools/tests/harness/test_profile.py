"""Flamegraphs and annotation. The tests that sample are skipped where perf may not."""

import subprocess
import xml.etree.ElementTree as ET
from collections import Counter

import pytest

from perflab.common.errors import InputError
from perflab.harness.profile import perf, stacks
from perflab.harness.profile.names import readable
from perflab.harness.report import flamegraph
from tests.helpers import CORE_FILE, WRITE_UP

QUICK = ("--filter", "10000", "--seconds", "0.4")


@pytest.fixture
def profiler():
    try:
        perf.check_perf()
    except InputError as error:
        pytest.skip(str(error))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("int perflab::game::N_AVX2::scan<4>(perflab::game::Rows const&, int)", "scan"),
        (
            "perflab::game::Search<perflab::game::(anonymous namespace)::Slots>::run(int) const",
            "Search::run",
        ),
        (
            "std::vector<int, std::allocator<int> >::operator[](unsigned long)",
            "std::vector::operator[]",
        ),
        ("bool perflab::game::operator< <int>(A<int>, A<int>)", "operator<"),
        ("perflab::game::f(int)::{lambda(auto:1)#2}::operator()<int>(int) const", "f::lambda"),
        ("perflab::game::score(Code, Code) [clone .constprop.0]", "score"),
        ("operator new(unsigned long)", "operator new"),
        ("decltype (({parm#1}.size)()>(0)) ns::top<A<((1)>(2))> >(int)", "ns::top"),
        ("[libc.so.6]", "[libc.so.6]"),
    ],
)
def test_names_are_readable(name, expected):
    assert readable(name, "perflab::game") == expected


def test_perfs_stacks_are_read_outermost_first():
    text = "\n\t 1a2b f<(int)1>::g (/my (own)/bench)\n\t 20 main (/my (own)/bench)\n\n"
    assert perf.parse_stacks(text) == [
        [
            perf.RawFrame(0x20, "main", "/my (own)/bench"),
            perf.RawFrame(0x1A2B, "f<(int)1>::g", "/my (own)/bench"),
        ]
    ]


def test_a_newer_perf_gives_the_offset_beside_a_virtual_address():
    text = "\n\t 55d0c0a01a2b f (/my (own)/bench+0x1a2b)\n\t 7f00 [unknown] ([unknown])\n\n"
    assert perf.parse_stacks(text) == [
        [
            perf.RawFrame(0x7F00, "[unknown]", "[unknown]"),
            perf.RawFrame(0x1A2B, "f", "/my (own)/bench"),
        ]
    ]


def test_a_difference_is_scaled_to_the_times():
    before = Counter({("a",): 900, ("a", "b"): 100})
    after = Counter({("a",): 50, ("a", "c"): 50})
    assert stacks.fold_difference(before, after, lambda _: 0.5) == "a 180 50\na;b 20 0\na;c 0 50\n"


def test_missing_tools_are_named_with_the_fix(project, monkeypatch):
    monkeypatch.setenv("PATH", str(project.path))
    with pytest.raises(InputError, match="install linux-perf"):
        perf.check_perf()

    project.write("perf", "#!/bin/sh\nexit 255\n")
    (project.path / "perf").chmod(0o755)
    with pytest.raises(InputError, match=r"sysctl kernel\.perf_event_paranoid"):
        perf.check_perf()


@pytest.mark.parametrize(
    ("stack", "expected"),
    [
        ("run f::lambda operator() std::__invoke_impl work", "run work"),
        ("run sort operator()", "run sort operator()"),
        ("run Hash::operator() mix", "run Hash::operator() mix"),
        ("run walk walk walk step", "run walk step"),
        ("run search try search try search try score", "run search try score"),
        ("run for_each rank for_each score", "run for_each rank for_each score"),
    ],
)
def test_a_flamegraph_drops_go_betweens_and_recursion(stack, expected):
    assert flamegraph.simplified(stack.split()) == expected.split()


def test_a_title_stays_text():
    picture = ET.fromstring(flamegraph.draw("a;b<c> 1\n", "<b> & $(x)").encode())
    assert "<b> & $(x)" in "".join(picture.itertext())


@pytest.mark.usefixtures("profiler")
def test_time_in_the_c_library_has_its_callers(folder):
    churn = "__attribute__((noinline)) void churn() { void* volatile it = malloc(40); free(it); }"
    loop = "int main() { for (int n = 0; n < 20000000; ++n) churn(); }"
    folder.write("a.c", f"#include <stdlib.h>\n{churn}\n{loop}\n")
    folder.run("cc", "-O2", "-g", "a.c")
    if subprocess.run([*perf.FIXED_ADDRESSES, "true"], check=False).returncode:
        pytest.skip("addresses cannot be fixed here")

    answer = folder.json("flame", "--command", "./a.out", "--seconds", "0.2")
    assert "main;churn;malloc " in folder.read(answer["folded"])


@pytest.mark.usefixtures("profiler")
def test_looking_inside_a_study_outside_the_checkout(project):
    project.edit(CORE_FILE, "bool is_prime", "[[gnu::always_inline]] inline bool is_prime")

    answer = project.json("flame", "baseline", *QUICK, "--record", "--keep-perf-data")
    folded = project.read(answer["folded"])
    assert "count_primes;is_prime " in folded
    assert "benchmark" not in folded
    assert "main" not in folded
    assert list(project.path.glob(".perflab/profiles/*.perf.data"))

    project.perflab("flame", "baseline", *QUICK, "--out", "x.folded")
    assert stacks.is_folded(project.read("x.folded"))
    assert "<svg" in project.read("x.svg")
    project.write("x.svg", "<svg>My drawing</svg>")
    assert "also replace x.svg" in project.refusal("flame", "baseline", "--out", "x.folded")

    project.perflab("flame", "shipped", "--against", "baseline", *QUICK, "--record")
    project.perflab("report")
    assert project.read(WRITE_UP).count("](primes/flame-") == 2
    assert project.read("site/primes.html").count("<object") == 2

    project.perflab("ladder", "--budget", "0.4", "--filter", "10000")
    project.perflab("report")
    assert "**Where the time goes**" in project.read(WRITE_UP)
    assert "| `is_prime` |" in project.read(WRITE_UP)

    listing = project.json("annotate", "baseline", "is_prime", *QUICK)
    assert listing["function"] == "count_primes"

    # Which line a sample lands on depends on the processor, but a division's own line does not.
    source = [line.strip() for line in project.read(CORE_FILE).splitlines()]
    division = source.index("if (number % divisor == 0) {") + 1
    places = {each["place"] for each in listing["instructions"] if "div" in each["text"]}
    assert places == {f"bind.hpp:{division}"}
    assert listing["lines"][0]["text"] in filter(None, source)

    assert project.json("annotate", "baseline", "--against", "baseline", *QUICK)["diff"] == []
    difference = project.json("annotate", "shipped", "--against", "baseline", *QUICK)["diff"]
    assert any(line.startswith("+") and "mul" in line for line in difference)
