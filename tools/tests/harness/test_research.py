"""`explain`, `tune` and `bisect` on a real project. Each planted change is a large factor."""

import shutil
from pathlib import Path

import pytest

from perflab.common.errors import InputError
from perflab.harness.pipeline.builds import build_all
from perflab.harness.process.run import why_it_fails
from perflab.harness.profile import perf
from perflab.harness.record.journal import Journal, resumable
from perflab.harness.research.bench import Bench
from perflab.harness.variant.project import Project
from tests.helpers import QUICK

RECIPE = """\
name = "planted"
build = 'c++ -O3 -std=c++20 planted.cpp $(pkg-config --cflags --libs benchmark) -o bench'
program = "bench"
"""


@pytest.fixture
def planted(folder):
    folder.write("planted.cpp", (Path(__file__).parents[1] / "planted.cpp").read_text())
    folder.write("perflab.toml", RECIPE)
    folder.git("init", "--quiet", "--initial-branch=main")
    folder.commit("Start")
    return folder


@pytest.mark.parametrize(
    ("macro", "finding"),
    [
        ("NO_INLINING", "hash_all now calls scramble, which was inlined."),
        ("EARLY_EXIT", "sum_all has lost its vector code"),
        ("LONG_NAMES", "count_names now calls operator new"),
        ("PASSES=40", "spin runs much the same instructions, so it does more work"),
        ("SCATTERED", "follow waits more on one load"),
    ],
)
def test_explain_names_the_planted_cause(planted, macro, finding):
    try:
        perf.check_perf()
    except InputError as error:
        pytest.skip(str(error))

    found = planted.json("explain", "shipped", f"define={macro}", "--seconds", "0.9", *QUICK)
    assert any(each.startswith(finding) for each in found["findings"]), found["findings"]

    parts = sum(each["delta_ns"] for each in found["functions"])
    assert parts == pytest.approx(found["baseline_ns"] * (found["ratio"] - 1))
    if macro == "EARLY_EXIT":
        assert "the compiler says" in found["findings"][0]
    if macro == "LONG_NAMES":
        assert found["events"]["allocations"]["contender"] == pytest.approx(200, rel=0.01)


def test_tune_drops_wrong_answers_and_writes_its_winner(planted):
    planted.append("perflab.toml", 'define = ["PASSES=400"]\n')
    choices = ("--define", "PASSES=1,400", "--define", "ANSWER=7")
    found = planted.json("tune", *choices, "--write", *QUICK)

    assert found["best"] == {"PASSES": "1"}
    assert found["low"] <= found["ratio"] <= found["high"] < 1
    for each in found["candidates"]:
        assert ("wrong answer" in (each["disqualified"] or "")) == ("ANSWER" in each["choices"])
        assert each["same_code"] == (each["choices"] == {"PASSES": "400"})

    assert found["experiments"] == ["passes-1"]
    assert '"PASSES=1"' in planted.read("experiments/planted/passes-1/experiment.toml")


def test_tune_keeps_its_heats_when_it_is_stopped_at_the_end(planted, monkeypatch, capsys):
    if not shutil.which("strace"):
        pytest.skip("it needs strace")

    found = Journal.find
    kept = []
    monkeypatch.setattr(Journal, "find", lambda *it: kept.append(found(*it)) or kept[-1])
    monkeypatch.chdir(planted.path)
    [start] = Project.here().variants(["shipped"])
    variants = [start, start.with_overrides({"define PASSES": "PASSES=9"})]

    def race():
        with resumable("tune") as journal:
            bench = Bench(budget=0.001, journal=journal)
            bench.compare(variants)
            build_all(variants)
            raise KeyboardInterrupt

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            race()
    assert [each is not None for each in kept] == [False, True]
    assert "Resuming" in capsys.readouterr().err


def test_a_program_that_starts_itself_again_keeps_its_layout(planted, monkeypatch):
    monkeypatch.chdir(planted.path)
    [program], _ = build_all(Project.here().variants(["shipped"]))
    built = program.executable.tree.root / "bench"
    built.unlink()
    built.symlink_to(shutil.which("false"))

    assert why_it_fails(program.launch_for("planted", 0.001), 60) is None


def test_bisect_follows_a_counter_into_a_merge_and_round_a_broken_commit(planted):
    def commit(message, text=""):
        planted.append("planted.cpp", text)
        planted.write(f"{message}.md", message)
        planted.commit(message)
        return planted.git("rev-parse", "HEAD")

    good = planted.git("rev-parse", "HEAD")
    planted.git("switch", "--quiet", "--create", "side")
    planted.edit("planted.cpp", "define PASSES 1", "define PASSES 2")
    culprit = commit("more")
    commit("later")

    planted.git("switch", "--quiet", "main")
    broken = commit("broken", "#error\n")
    planted.git("revert", "--no-edit", "HEAD")
    planted.git("merge", "--quiet", "--no-edit", "side")

    found = planted.json("bisect", f"{good}..HEAD", "--by", "passes")
    assert (found["culprit"], found["ratio"], found["skipped"]) == (culprit, 2, [broken])
    assert Path(found["chart"]).read_text().count("<svg") == 1

    assert "older commit first" in planted.refusal("bisect", f"HEAD..{good}")
    assert "no case has" in planted.refusal("bisect", f"{good}..HEAD", "--by", "nothing")
