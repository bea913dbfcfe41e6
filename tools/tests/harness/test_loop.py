"""The researcher's loop from end to end, with real builds in temporary repositories.

Their times are never judged. The exact work counters show which code was measured.
"""

import json

from tests.helpers import CORE_FILE, RUNG_FILE, STUDY_FILE, WRITE_UP, Workspace

QUICK = ("--filter", "/1000$", "--budget", "0.001")
DIVISIONS = 5287


def skip_even_divisors(project):
    project.edit(CORE_FILE, "++divisor)", "divisor += divisor == 2 ? 1 : 2)")


def divisions(row):
    return row["baseline_counters"]["divisions"], row["contender_counters"]["divisions"]


def test_a_new_study_builds_passes_and_benchmarks_as_it_is(folder):
    folder.perflab("new", "my-study")
    folder.run("meson", "setup", "build", "-Dwerror=true")
    folder.run("meson", "test", "-C", "build")

    folder.run("meson", "configure", "build", "-Dexperiment=my-study/baseline")
    output = folder.run("meson", "test", "-C", "build", "--benchmark").stdout
    assert "ns/iter (± spread)" in output

    [path] = folder.path.glob("results/local/*.json")
    record = json.loads(path.read_text())
    assert record["programs"][0]["name"] == "my-study/baseline"
    assert record["programs"][0]["compiler"].startswith(("gcc ", "clang "))
    assert "-O3" in record["programs"][0]["flags"]
    assert "primes/10000" in folder.perflab("show").stdout

    folder.edit("core/my-study/bind.hpp", "number = 2;", "number = 3;")
    output = folder.run("meson", "test", "-C", "build", "--benchmark", status=1).stdout
    assert "wrong answer" in output
    assert len(list(folder.path.glob("results/local/*.json"))) == 1

    refused = folder.run("meson", "setup", "--reconfigure", "build", "-Dslots=a=b", status=1)
    assert "choose from: stop_at_root" in refused.stdout


def test_an_experiment_with_its_own_code_reaches_the_write_up(project):
    project.append(STUDY_FILE, '[slots.step]\nchoices = { one = "1U" }\nnaive = "one"\n')
    project.edit(CORE_FILE, "++divisor)", "divisor += divisor == 2 ? 1 : Slots::step)")

    project.perflab("new", "primes/odd")
    project.write("experiments/primes/odd/step.hpp", "constexpr unsigned odd_step = 2;\n")
    project.append(
        "experiments/primes/odd/experiment.toml",
        'step = "two"\n[choices.step.two]\ncode = "odd_step"\nheader = "step.hpp"\n',
    )

    [row] = project.json("ladder", "primes/odd", *QUICK)["comparisons"]
    before, after = divisions(row)
    assert after < before == DIVISIONS
    assert len(set(row["ratio_by_layout"])) >= 6

    assert len(project.json("ladder", "primes", "--stale", *QUICK)["recorded"]) == 2
    assert project.json("ladder", "primes", "--stale", *QUICK)["recorded"] == []

    def marked():
        return project.json("report", "--check", status=1)["changed_since_measured"]

    # The compiler reads no such file, and a new name changes no machine code.
    project.write("core/primes/unused.hpp", "int unused();")
    assert not marked()
    project.append(CORE_FILE, "using Unused = int;\n")
    assert marked()
    assert project.json("ladder", "primes", "--stale", *QUICK)["recorded"] == []
    assert not marked()

    [row] = project.json("ablate", "primes", *QUICK)["comparisons"]
    assert row["contender"] == "primes/shipped,stop_at_root=off"

    project.perflab("report")
    assert f"divisions {before:,.0f} → {after:,.0f}" in project.read(WRITE_UP)
    assert "## Each optimisation turned off" in project.read(WRITE_UP)


def test_a_wrong_rung_is_not_recorded(project):
    project.edit(CORE_FILE, "* divisor > number", "* divisor >= number")
    answer = project.json("ladder", "primes", *QUICK, status=1)

    assert [path.rpartition("/")[2] for path in answer["recorded"]] == ["baseline.json"]
    assert answer["failures"][0]["variant"] == "primes/stop-at-root"


def test_try_compares_the_working_tree_and_leaves_it_alone(repository):
    skip_even_divisors(repository)
    state = repository.git("status", "--porcelain"), repository.git("worktree", "list")

    [row] = repository.json("try", *QUICK)["comparisons"]
    assert (row["baseline"], row["contender"]) == ("primes/shipped,rev=HEAD", "primes/shipped")
    assert divisions(row)[1] < divisions(row)[0] == DIVISIONS
    assert (repository.git("status", "--porcelain"), repository.git("worktree", "list")) == state

    repository.append(CORE_FILE, "not C++")
    answer = repository.json("try", *QUICK, status=1)
    assert answer["outcome"] == "build"
    assert "bind.hpp" in answer["failures"][0]["detail"]


def test_a_tagged_edit_keeps_its_changelog_table(repository, tmp_path):
    skip_even_divisors(repository)
    assert "uncommitted" in repository.refusal("tag", "primes/odd")

    repository.commit("Skip even divisors")
    repository.perflab("tag", "primes/odd")
    assert repository.git("cat-file", "-t", "perflab/primes/odd") == "tag"
    repository.commit("Add the rung")

    # The rung stays with its commit, whatever becomes of the core.
    repository.append(CORE_FILE, "not C++")
    [row] = repository.json("ladder", "primes/odd", *QUICK)["comparisons"]
    assert divisions(row)[1] < divisions(row)[0] == DIVISIONS
    assert repository.json("report")["changed_since_measured"] == []
    assert "**Skip even divisors.**" in repository.read(WRITE_UP)

    repository.git("clone", "--quiet", "--no-tags", ".", tmp_path / "clone")
    clone = Workspace(tmp_path / "clone")
    assert "lacks the revision 'perflab/primes/odd'" in clone.refusal("ladder", "primes/odd")

    answer = clone.json("ladder", "primes", *QUICK)
    assert len(answer["recorded"]) == 2
    assert "perflab/primes/odd" in answer["skipped"]["odd"]


def test_flags_reach_the_compiler_and_make_their_own_set(project):
    project.edit(RUNG_FILE, "[slots]", 'flags = "-DSTEP=1"\n[slots]')
    project.edit(CORE_FILE, "++result.divisions", "result.divisions += STEP")

    answer = project.json("ladder", "primes/stop-at-root", "--with", "flags=-DSTEP=0", *QUICK)
    assert answer["machine"].endswith("-dstep-0")
    assert divisions(answer["comparisons"][0]) == (0, DIVISIONS)


def test_the_guard_works_from_a_shallow_clone(repository, tmp_path):
    repository.git("checkout", "--quiet", "-b", "idea")
    repository.edit(CORE_FILE, "* divisor > number", "* divisor > 4 * number")
    repository.commit("Search too far")

    # Main moves on, so only the merge base does the original amount of work.
    repository.git("checkout", "--quiet", "main")
    skip_even_divisors(repository)
    repository.commit("Skip even divisors")

    source = repository.path.as_uri()
    repository.git("clone", "--quiet", "--depth=1", "--branch=idea", source, tmp_path / "ci")
    clone = Workspace(tmp_path / "ci")
    guard = ("guard", "--base", "origin/main", "--summary", tmp_path / "summary.md", *QUICK)

    answer = clone.json(*guard, "--counters-only", status=1)
    assert answer["outcome"] == "regression"
    assert divisions(answer["work"][0])[0] == DIVISIONS
    assert "**regression**" in (tmp_path / "summary.md").read_text()

    assert clone.json(*guard, "--fail-if-slower", "10000")["outcome"] == "pass"
    assert "perflab: passed" in (tmp_path / "summary.md").read_text()

    clone.edit(CORE_FILE, "return false;", "return true;")
    assert clone.json(*guard, status=1)["outcome"] == "wrong_answer"

    clone.edit(CORE_FILE, "++result.divisions;", "__builtin_trap();")
    assert clone.json(*guard, status=1)["outcome"] == "crash"
