"""The harness replaces only what it made, and loses nothing that it measured."""

import dataclasses
import os

import pytest

from perflab.common.errors import InputError
from perflab.common.files import write_file
from perflab.harness.pipeline.comparison import Plan, compare
from perflab.harness.process.lock import HELD, machine_to_ourselves
from perflab.harness.program.executable import Executable
from perflab.harness.program.google_benchmark import GoogleBenchmark
from perflab.harness.program.protocol import Facts
from perflab.harness.record import machine, results
from perflab.harness.variant.variant import parse_variant
from tests.harness.test_report import RUNG_RESULT, generated_files
from tests.helpers import CORE_FILE, PERFLAB, QUICK, WRITE_UP, exes, fake_benchmark_words
from tests.made_up_results import store


def test_report_deletes_only_its_own_pictures(project):
    store(project, {"a": (4000, 1000)})
    project.perflab("report")
    for name in ("mine.svg", "survey-mine.svg"):
        project.write(f"docs/write-ups/primes/{name}", "<svg/>")

    (project.path / RUNG_RESULT).unlink()
    project.perflab("report")
    assert {path.name for path in project.path.rglob("*.svg")} == {"mine.svg", "survey-mine.svg"}


@pytest.mark.parametrize(
    "name", [WRITE_UP, "site/index.html", "site/primes.html", "docs/write-ups/primes/ladder.svg"]
)
def test_report_writes_nothing_if_a_users_file_is_in_the_way(project, name):
    store(project, {"a": (4000, 1000)})
    project.write(name, "Mine")

    assert f"{name} is not one that perflab wrote" in project.refusal("report")
    assert generated_files(project) == {project.path / name: b"Mine"}


def test_report_replaces_its_files_that_lack_the_mark(project):
    store(project, {"a": (4000, 1000)})
    project.perflab("report")
    made = generated_files(project)

    for path, content in made.items():
        if path.suffix == ".html":
            path.write_text("<style>\n  nav { padding: 0.7rem 1.5rem; background: #1c2430; }")
        elif path.suffix == ".svg":
            first, _, rest = content.split(b"\n", 2)
            path.write_bytes(first + b"\n" + rest)
    project.perflab("report")
    assert generated_files(project) == made


def test_a_filter_never_shrinks_a_record(project):
    def ladder(*options):
        return project.json("ladder", "primes/baseline", "--machine", "m", *QUICK, *options)

    def recorded_cases():
        return {case.name for case in results.load(path).cases}

    path = project.path / "results/m/primes/rung/baseline.json"
    ladder("--filter", "/1000$")
    assert ladder("--stale")["recorded"]
    every_case = recorded_cases()
    assert len(every_case) > 1

    assert ladder("--filter", "/1000$")["recorded"]
    assert recorded_cases() == every_case
    assert not ladder("--stale")["recorded"]

    whole = path.read_bytes()
    project.edit(CORE_FILE, "++result.divisions", "result.divisions += 2")
    assert not ladder("--filter", "/1000$")["recorded"]
    assert path.read_bytes() == whole


def test_flags_of_the_environment_make_their_own_set(project, monkeypatch):
    def name_under(variable, flags):
        with monkeypatch.context() as patch:
            patch.setenv(variable, flags)
            return machine.result_set_name(parse_variant(project.study(), "shipped"))

    settings = [("CXXFLAGS", ""), ("CXXFLAGS", "-DA=1"), ("CXXFLAGS", "-DA=-1"), ("LDFLAGS", "-s")]
    assert len({name_under(*each) for each in settings}) == len(settings)


@pytest.mark.parametrize(
    ("cpu", "start"),
    [
        ("AMD EPYC (family 26, model 2)", "amd-epyc-26-2-"),
        ("Intel(R) Xeon(R) Processor @ 2.60GHz (family 6, model 106)", "intel-xeon-6-106-"),
        ("AMD Ryzen 9 7950X 16-Core Processor (family 25, model 97)", "amd-ryzen-9-7950x-"),
        ("aarch64", "aarch64-"),
    ],
)
def test_each_generation_of_a_processor_has_its_own_set(project, monkeypatch, cpu, start):
    elsewhere = dataclasses.replace(machine.this_machine(), cpu=cpu, best_instruction_set="neon")
    monkeypatch.setattr(machine, "this_machine", lambda: elsewhere)
    monkeypatch.delenv("PERFLAB_SIMD", raising=False)
    name = machine.result_set_name(parse_variant(project.study(), "shipped"))
    assert name.startswith(f"{start}neon-")


def test_an_instruction_set_counts_only_if_highway_uses_it(monkeypatch):
    monkeypatch.setattr(machine, "cpu_field", lambda _: " ".join(machine.AVX512 - {"aes"}))
    assert machine.instruction_sets() == ["scalar"]

    path, *arguments = [*fake_benchmark_words(), "--simd=scalar"]
    program = GoogleBenchmark(Facts("v"), Executable([path], arguments))
    capped = GoogleBenchmark(Facts("v"), Executable([path], arguments, {"PERFLAB_SIMD": "avx2"}))
    with pytest.raises(InputError, match="runs scalar code here, and not avx2"):
        compare([program, capped], Plan(["sort/6^4"], 60, is_timed=False))


@pytest.mark.parametrize("mode", [0o600, 0o666, 0o750])
def test_a_replaced_file_keeps_its_mode(tmp_path, mode):
    write_file(tmp_path / "a", "old")
    (tmp_path / "a").chmod(mode)
    write_file(tmp_path / "a", "new")
    assert (tmp_path / "a").stat().st_mode & 0o777 == mode


def test_a_read_only_file_stays(tmp_path, monkeypatch):
    write_file(tmp_path / "a", "old")
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="Permission denied"):
        write_file(tmp_path / "a", "new")
    assert (tmp_path / "a").read_text() == "old"


def test_a_summary_follows_those_of_earlier_steps(folder):
    folder.write("summary.md", "An earlier step")
    folder.perflab("compare", *exes("", ""), "--counters-only", "--summary", "summary.md")
    assert folder.read("summary.md").startswith("An earlier step\n\n### perflab: passed")


def test_another_users_run_shuts_nobody_out(folder, tmp_path):
    with machine_to_ourselves():
        other_user = ("env", "-u", HELD, f"XDG_CACHE_HOME={tmp_path}", "timeout", "120")
        done = folder.run(*other_user, *PERFLAB, "compare", *exes("", ""), "--counters-only")
    assert "Waiting" not in done.stderr
