"""study.toml, experiment.toml, variants and scaffolding."""

from dataclasses import replace

import pytest

from perflab.common.errors import InputError
from perflab.harness.commands.bind import select
from perflab.harness.pipeline.jobs import ablation_job, rung_variants, survey_job
from perflab.harness.record.fingerprint import fingerprint
from perflab.harness.record.machine import instruction_sets
from perflab.harness.variant.binding import configuration_source
from perflab.harness.variant.project import Project
from perflab.harness.variant.variant import parse_variant
from tests.helpers import CORE_FILE, PERFLAB, REPOSITORY, RUNG_FILE, STUDY_FILE

CHECKOUT = Project(REPOSITORY)
MASTERMIND = CHECKOUT.study("mastermind")


def add_rung(project, tag, text):
    project.write(f"experiments/primes/{tag}/experiment.toml", f'title = "{tag}"\n{text}')


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (STUDY_FILE, "summary", "sumary", "sumary: unknown key"),
        (STUDY_FILE, 'title = "Primes"', "", "title: missing"),
        (STUDY_FILE, '"Primes"', "3", "title: must be text"),
        (STUDY_FILE, '"Primes"', '"Primes', "not valid TOML.*line 1"),
        (STUDY_FILE, "summary =", "time_cap = -1\nsummary =", "time_cap: must be a number"),
        (STUDY_FILE, "summary =", 'sources = ["lib"]\nsummary =', "sources: 'lib' is not in"),
        (STUDY_FILE, '"on"', '"yes"', r"slots\.stop_at_root\.shipped: .*off, on"),
        (STUDY_FILE, "slots.stop_at_root", "slots.flags", r"slots\.flags: a slot's name"),
        (RUNG_FILE, '"baseline"', '"base"', "builds_on: there is no tag 'base'"),
        (RUNG_FILE, '"baseline"', '"stop-at-root"', "builds_on: .*circle"),
        (RUNG_FILE, "stop_at_root =", "stop =", r"slots\.stop: .*stop_at_root"),
        (RUNG_FILE, '"on"', '"maybe"', r"slots\.stop_at_root: .*off, on"),
        (RUNG_FILE, "[slots]", 'requires = ["gpu"]\n[slots]', "requires: .*sse2, neon, boost"),
        (RUNG_FILE, "[slots]", "cases = [1]\n[slots]", "cases: must be a list"),
        (RUNG_FILE, "[slots]", 'flags = "\'"\n[slots]', "flags: .*open quote"),
        (
            RUNG_FILE,
            "[slots]",
            '[choices.stop_at_root.x]\ncode = "X"\nheader = "x.hpp"\n[slots]',
            r"choices\.stop_at_root\.x\.header: there is no file",
        ),
    ],
)
def test_errors_name_the_file_and_the_key(project, file, old, new, message):
    project.edit(file, old, new)
    with pytest.raises(InputError, match=f"^{file}: {message}"):
        project.study()


def test_files_read_the_same_as_windows_saves_them(project):
    expected = project.study()
    for file in (STUDY_FILE, RUNG_FILE):
        text = project.read(file).replace('"on"', '" ON "').replace("\n", "\r\n\r\n")
        (project.path / file).write_bytes(text.encode("utf-8-sig"))
    assert project.study() == expected


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_refused_by_name(project, encoding):
    text = project.read(STUDY_FILE).replace("Primes", "Primés")
    (project.path / STUDY_FILE).write_bytes(text.encode(encoding))
    assert "study.toml is not UTF-8" in project.refusal("list")


def test_a_new_or_newly_shipped_slot_changes_no_older_rung(project):
    before = fingerprint(parse_variant(project.study(), "stop-at-root"))
    project.append(STUDY_FILE, '[slots.wheel]\nshipped = "on"\n')

    study = project.study()
    assert study.settings_of("shipped")["wheel"] == "on"
    assert study.settings_of("stop-at-root") == {"stop_at_root": "on", "wheel": "off"}
    assert fingerprint(parse_variant(study, "stop-at-root")) == before


def test_the_fingerprint_follows_the_code_and_nothing_else(project):
    def current():
        return fingerprint(parse_variant(project.study(), "baseline"))

    before = current()
    project.append("experiments/primes/baseline/note.md", "More.")
    project.append("core/primes/tests/engines_test.cpp", "// More.")
    add_rung(project, "other", 'builds_on = "baseline"')
    assert current() == before

    project.append(CORE_FILE, "// More.\n")
    project.edit(CORE_FILE, "++result.divisions", "++ /* Twice? */\n  result.divisions")
    project.append("meson.build", "# More.\n")
    assert current() == before

    project.edit("meson.build", "buildtype=release", "buildtype=debug")
    assert current() != before


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a - -b", "a --b"),
        ("int a", "inta"),
        ('"a // b"', '"a // c"'),
        ('R"x(" // b)x"', 'R"x(" // c)x"'),
        ('u8R"(\n// b\n)"', 'u8R"(\n// c\n)"'),
        ("1'000; f('\"', \"// b\")", "1'000; f('\"', \"// c\")"),
        ("#define F(x) x", "#define F (x) x"),
        ("#define A\nb", "#define A b"),
        ("// a\nb", "// a \\\nb"),
    ],
)
def test_no_change_of_meaning_passes_for_a_comment_or_a_space(project, before, after):
    def fingerprint_with(text):
        project.write("core/primes/more.hpp", text)
        return fingerprint(parse_variant(project.study(), "baseline"))

    assert fingerprint_with(before) != fingerprint_with(after)


def test_later_rungs_inherit_compiler_and_flags_but_no_pin(project):
    add_rung(project, "a", 'builds_on = "baseline"\ncxx = "clang++"\nflags = "-O2"\nrev = "v1"')
    add_rung(project, "b", 'builds_on = "a"\nflags = ""')
    add_rung(project, "c", 'builds_on = "b"')
    study = project.study()

    def builds(tag):
        return [(each.cxx, each.flags, each.rev) for each in rung_variants(study, tag, {})]

    assert builds("a") == [(None, "", "v1~1"), ("clang++", "-O2", "v1")]
    assert builds("b") == [("clang++", "-O2", None), ("clang++", "", None)]
    assert builds("c") == [("clang++", "", None)] * 2


def test_overrides_keep_the_commas_of_their_flags():
    text = "Mastermind/Memo, score-cache=Table,flags=-fsanitize=address,undefined -O1,simd=SSE4"
    [variant] = CHECKOUT.variants([text])

    assert (variant.tag, variant.settings["score_cache"]) == ("memo", "table")
    assert (variant.flags, variant.simd) == ("-fsanitize=address,undefined -O1", "sse4")


def test_the_study_may_be_left_out_only_where_it_is_clear(project):
    project.create_study("other")
    add_rung(project, "own", 'builds_on = "baseline"')
    both = Project(project.path)

    assert both.variants(["shipped", "own"])[0].study.name == "primes"
    assert both.variants(["shipped", "other/baseline"])[0].study.name == "other"
    with pytest.raises(InputError, match="write STUDY/TAG"):
        both.variants(["shipped", "baseline"])


def test_a_name_that_several_studies_have_means_the_default_one(project):
    project.create_study("other")
    add_rung(project, "own", 'builds_on = "baseline"')
    project.edit("experiments/other/study.toml", "summary =", "default = true\nsummary =")
    both = Project(project.path)

    assert both.variants(["shipped", "baseline"])[0].study.name == "other"
    assert both.variants(["shipped", "own"])[0].study.name == "primes"
    assert CHECKOUT.variants(["shipped"])[0].study is MASTERMIND
    assert CHECKOUT.variants(["shipped,showdown=scalar"])[0].study.name == "poker"


@pytest.mark.parametrize(
    ("experiment", "slots", "message"),
    [
        ("mastermind/eager", "", "eager-abort"),
        ("", "scoring=fast", "simple-loops, lanes"),
        ("", "speed=high", "score_cache"),
        ("", "memo", "write name=choice"),
        ("", "memo=on,memo=off", "set twice"),
        ("", "codewords=copied", "makes no sense"),
        ("mastermind/baseline", "ranking=vector", "makes no sense"),
        ("mastermind/shipped,cxx=clang++", "", "perflab compare"),
    ],
)
def test_wrong_options_are_refused_with_the_right_names(experiment, slots, message):
    with pytest.raises(InputError, match=message):
        select(CHECKOUT, experiment, slots)


def test_options_apply_on_top_of_the_tag():
    selected = select(CHECKOUT, "mastermind/eager-abort", "scoring=counting-auto")
    [variant] = [each for each in selected if each.study is MASTERMIND]
    source = configuration_source(MASTERMIND, variant.settings, "selected_engine")

    assert '#include "mastermind/counting-auto/scorer.hpp"' in source
    assert "auto scoring = score_auto_vectorised;" in source
    assert "auto early_out = true;" in source
    assert "using ScoreCache = NoScoreCache;" in source


def test_the_ladder_climbs_to_the_shipped_solver_one_idea_a_rung():
    rungs = MASTERMIND.lineage("stop-merging")
    first_five = "baseline shared-codewords isomorphic-guesses eager-abort last-two-secrets"

    assert [rung.tag for rung in rungs[:5]] == first_five.split()
    assert all(len(rung.slots) == 1 for rung in rungs[1:])
    assert {slot for rung in rungs for slot in rung.slots} >= {"scoring", "memo", "alignment"}


def test_an_ablation_changes_one_slot_even_where_another_conflicts():
    reference, without = ablation_job(MASTERMIND, "codewords", {}).variants

    assert reference.settings["score_cache"] == "none"
    assert without.settings == {**reference.settings, "codewords": "copied"}


def test_a_new_experiment_touches_one_folder(project):
    title = 'A "quoted" \\ title'
    answer = project.json("new", "primes/idea", "--title", title, "--set", "stop_at_root=off")

    assert {file.rpartition("/")[0] for file in answer["files"]} == {"experiments/primes/idea"}
    tag = project.json("list")["studies"][0]["tags"][-1]
    assert (tag["title"], tag["builds_on"]) == (title, "stop-at-root")
    assert tag["settings"] == {"stop_at_root": "off"}


def test_a_requirement_lapses_with_the_choice_that_had_it(monkeypatch):
    monkeypatch.setattr(
        "perflab.harness.variant.requirements.met_by", lambda _compiler: frozenset()
    )
    snake = CHECKOUT.study("snake")

    tags = ("containers", "by-reference", "int128", "word-pair", "history")
    lacks = [parse_variant(snake, tag).unmet_requirements() for tag in tags]
    assert lacks == [["boost"], ["boost"], [], [], []]


def test_a_missing_compiler_leaves_out_only_what_needs_it(project):
    add_rung(project, "other-compiler", 'builds_on = "baseline"\nside = true\ncxx = "absent++"')
    assert "needs absent++" in " ".join(project.perflab("list").stdout.split())

    study = Project(project.path).study("primes")
    survey = replace(
        CHECKOUT.study("snake").surveys[0], variants=("baseline", "other-compiler", "shipped")
    )
    assert [each.tag for each in survey_job(study, survey, {}).variants] == ["baseline", "shipped"]


def test_what_this_machine_lacks_is_named(project):
    lacking = "avx2" if "neon" in instruction_sets() else "neon"
    assert f"has no {lacking}" in project.refusal("compare", "shipped", f"shipped,simd={lacking}")
    assert "compiler 'absent++'" in project.refusal("compare", "shipped", "shipped,cxx=absent++")
    assert "git repository" in project.refusal("try")


def test_new_overwrites_nothing(project, folder):
    assert "exists already" in project.refusal("new", "primes")
    assert "exists already" in project.refusal("new", "primes/baseline")
    assert "cannot name" in project.refusal("new", "primes/../../away")
    assert "no primes slot" in project.refusal("new", "primes/idea", "--set", "speed=high")

    (folder.path / "meson.build").unlink()
    assert "not empty" in folder.refusal("new", "second")


def test_meson_can_bind_under_a_python_without_packages(project):
    bind = ("bind", "--out", "generated", "--", "c++")
    project.run(PERFLAB[0], "-S", *PERFLAB[1:], *bind)
    assert "bind<Slots>" in project.read("generated/primes-selected_engine.cpp")
