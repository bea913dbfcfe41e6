"""perflab.toml, `perflab init`, and the commands in a project of the user's own."""

import subprocess
import sys
import tomllib

import pytest

from perflab.common.errors import InputError
from perflab.harness.record.fingerprint import fingerprint
from perflab.harness.variant.project import Project
from tests.helpers import QUICK, REPOSITORY

SLOT = '[slots.extra]\ndefine = "EXTRA"\nchoices = [0, 10]\nnaive = 0\nshipped = 10\n'


def variant(sample, text):
    return Project(sample.path).variants([text])[0]


@pytest.mark.parametrize("sample", ["cmake", "meson"], indirect=True)
def test_init_finds_the_benchmark_and_writes_one_file(sample):
    (sample.path / "perflab.toml").unlink()
    sample.write("speed.cpp", "// BENCHMARK(x)\nint main() {}\n")
    if sample.kind == "cmake":
        target = "option(WITH_BENCHMARKS OFF)\nif(WITH_BENCHMARKS)\n"
        target += "add_executable(speed speed.cpp)\nendif()\n"
        sample.edit("CMakeLists.txt", "(bench", "(tool")
    else:
        target = "if get_option('with_benchmarks')\nexecutable('speed', 'speed.cpp')\nendif\n"
        sample.append(
            "meson_options.txt", "option('with_benchmarks', type: 'boolean', value: false)\n"
        )
        sample.edit("meson.build", "'bench'", "'tool'")
    sample.append(sample.definition, target)
    sample.commit("Add a benchmark")

    assert "from: tool, speed" in sample.refusal("init", "--target", "sped").replace(
        "speed, tool", "tool, speed"
    )
    sample.perflab("init")
    assert sample.git("status", "--porcelain", "--ignored") == "!! perflab.toml"

    keys = tomllib.loads(sample.read("perflab.toml"))
    assert (keys["name"], keys["build"], keys["target"]) == ("my-work", sample.kind, "speed")
    assert keys["option"][0].lower().startswith("with_benchmarks=")
    assert "exists already" in sample.refusal("init")


def test_a_weeks_work_in_a_makefile_project(sample):
    (sample.path / "perflab.toml").unlink()
    sample.write(".git/info/exclude", "")
    assert "--build 'make bench'" in sample.refusal("init")
    sample.perflab("init", "--build", "make", "--program", "./bench --name 'a \"b\"'")
    assert Project(sample.path).own_study.recipe.arguments == ("--name", 'a "b"')
    sample.append("perflab.toml", 'check = "./bench | grep first"\n')

    sample.append("main.cpp", "int unused() { return 1; }\n")
    sample.git("commit", "--quiet", "--all", "--message", "Add a function")
    sample.perflab("tag", "function")

    sample.append("part.cpp", "int other() { return 2; }\n")
    sample.write("idea.diff", sample.git("diff") + "\n")
    sample.git("checkout", "part.cpp")
    sample.perflab("new", "idea", "--set", "patch=idea.diff", "--set", "define=UNUSED")
    (sample.path / "idea.diff").unlink()

    answer = sample.json("ladder", *QUICK)
    assert [(row["baseline"], row["contender"]) for row in answer["comparisons"]] == [
        (f"my-work/baseline,rev={sample.git('rev-parse', 'HEAD~1')[:12]}", "my-work/function"),
        ("my-work/function,rev=", "my-work/idea"),
    ]
    assert sample.json("report")["changed_since_measured"] == []
    assert "`define=UNUSED`" in sample.read("docs/write-ups/my-work.md")

    sample.write("data.txt", "second\n")
    answer = sample.json("try", *QUICK, status=1)
    assert (answer["outcome"], answer["failures"][0]["variant"]) == (
        "wrong_answer",
        "my-work/shipped",
    )
    assert sample.json("report")["changed_since_measured"] == ["my-work/baseline", "my-work/idea"]


def test_commands_are_cases_and_a_slot_can_be_ablated(sample):
    commands = """[commands]
words = '"$PERFLAB_PROGRAM" | wc -w'
whole = '"$PERFLAB_PROGRAM" </dev/null'
"""
    sample.adopt(f"same_output = true\n{commands}{SLOT}")
    [row] = sample.json("ablate", "--filter", "words", *QUICK)["comparisons"]
    assert (row["contender"], row["answers"]) == ("sample/shipped,extra=0", "equal")

    answer = sample.json("compare", "shipped", "extra=0", *QUICK, status=1)
    assert [failure["benchmark"] for failure in answer["failures"]] == ["whole"]


def test_experiments_that_stack_add_their_macros(sample):
    sample.adopt('define = ["ALWAYS", "A=0"]\nflags = "-O1"\n[variants]\nwide = "b,define=C"\n')
    sample.write("experiments/sample/a/experiment.toml", 'title = "A"\ndefine = ["A=1", "B=1"]\n')
    sample.write("experiments/sample/b/experiment.toml", 'title = "B"\nbuilds_on = "a"\n')
    sample.append("experiments/sample/b/experiment.toml", 'define = "B=2"\nlto = true\n')

    wide = variant(sample, "Wide,define=D=")
    assert wide.macros == {"ALWAYS": "1", "A": "1", "B": "2", "C": "1", "D": ""}
    assert (wide.name, wide.lto) == ("sample/wide,define=D=", "on")


def test_a_slot_sets_a_macro_or_an_option(sample):
    sample.adopt(f'{SLOT}[slots.big]\noption = "BIG"\n[slots.more]\ndefine = "MORE"\n')
    assert sample.values("shipped", "extra=0,big=on,more=on") == [11, 2]
    assert variant(sample, "big=on").options == {"BIG": "true"}


def test_a_renamed_target_is_found_in_each_revision(tmp_path, sample):
    sample.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a CXX)\n")
    sample.append("CMakeLists.txt", "add_executable(old main.cpp part.cpp)\n")
    sample.write("perflab.toml", 'build = "cmake"\ntarget = ["new", "old"]\n')
    assert sample.values() == [1]

    sample.write("perflab.toml", 'build = "cmake"\ntarget = "new"\n')
    assert "no target 'new'; choose from: old" in sample.build()[1][0].detail


def test_the_fingerprint_follows_the_project_and_not_its_litter(sample):
    before = fingerprint(variant(sample, "shipped"))
    sample.run("make")
    sample.write("notes.md", "More")
    assert fingerprint(variant(sample, "shipped")) == before

    sample.write(".git/info/exclude", "local.h\n")
    sample.write("local.h", "#define EXTRA 1\n")
    assert fingerprint(variant(sample, "shipped")) != before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "build: missing"),
        ('build = "cmake"', "target: missing"),
        ('build = "make"', "program: missing"),
        ('build = "make"\ntarget = "a"', "target: it does not go with build"),
        ('build = "make"\nprogram = "/bin/a"', "program: it must start from the project's root"),
        ('build = "cmake"\ntarget = "a"\ndefines = ["A"]', "defines: unknown key"),
        ('build = "cmake"\ntarget = "a"\ndefine = ["-DA"]', "define: .*NAME or NAME=VALUE"),
        ('build = "cmake"\ntarget = "a"\noption = ["A"]', "option: .*NAME=VALUE"),
        ('build = "cmake"\ntarget = "a"\nlto = "thin"', "lto: .*on, off"),
        ('build = "cmake"\ntarget = "a"\npatch = "gone.diff"', "patch: there is no patch file"),
        ('build = "cmake"\ntarget = "a"\nkind = "gtest"', "kind: .*catch2"),
        ('build = "cmake"\ntarget = "a"\narguments = "< in"', r"arguments: .*\[commands\]"),
        ('build = "cmake"\ntarget = "a"\nlinked = ["gone"]', "linked: 'gone' is no file"),
        ('build = "cmake"\ntarget = "a"\n[slots.a]', r"slots\.a\.define: missing"),
        ('build = "cmake"\ntarget = "a"\n[variants]\nx = "a=b"', r"variants\.x: there is no"),
    ],
)
def test_errors_name_the_key(folder, text, message):
    folder.write("perflab.toml", text)
    with pytest.raises(InputError, match=f"^perflab.toml: {message}"):
        Project(folder.path).study("my-work")


def test_the_harness_alone_needs_the_same_packages_and_imports_no_game():
    whole, alone = (
        tomllib.loads((REPOSITORY / folder / "pyproject.toml").read_text())["project"]
        for folder in (".", "tools")
    )
    assert alone["dependencies"] == whole["dependencies"]

    commands = {path.stem for path in REPOSITORY.glob("tools/perflab/harness/commands/*.py")}
    imports = "; ".join(f"import perflab.harness.commands.{name}" for name in commands)
    script = f"import sys; {imports}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    games = ("mastermind", "poker", "snake", "tetris", "_native")
    assert not {f"perflab.{name}" for name in games} & set(modules)


def test_an_experiment_that_git_would_ignore_is_named(sample):
    sample.write(".gitignore", "sample\n")
    made = sample.perflab("new", "idea", "--set", "define=EXTRA=1")
    assert "git ignores experiments/sample/" in made.stderr
