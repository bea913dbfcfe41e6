"""Variants of other people's projects, and that a cached program is never the wrong one."""

import os
import shutil
from pathlib import Path

import pytest

from perflab.harness.build import cache
from perflab.harness.build.toolchain import Toolchain
from perflab.harness.record.fingerprint import fingerprint
from perflab.harness.report import phrases
from perflab.harness.variant.project import Project
from tests.sample_project import SWITCH_ON, output_of

each_build = pytest.mark.parametrize("sample", ["cmake", "meson", "make"], indirect=True)


def rewrite_as_older(path, text):
    """As a restored backup or an unpacked archive does."""
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


@each_build
def test_every_edit_reaches_the_program(sample, tmp_path, monkeypatch):
    outside = tmp_path / "outside/outside.h"
    outside.parent.mkdir()
    outside.write_text("#define OUTSIDE 0\n")
    monkeypatch.setenv("CXXFLAGS", f"-isystem {outside.parent}")
    sample.write(".gitignore", "local.h\n")
    assert sample.values() == [1]

    rewrite_as_older(sample.path / "settings.h", "#define SETTING 2\n")
    assert sample.values() == [2]

    # An ignored header appears, and is then edited.
    rewrite_as_older(sample.path / "local.h", "#define EXTRA 10\n")
    assert sample.values() == [12]
    rewrite_as_older(sample.path / "local.h", "#include <outside.h>\n#define EXTRA OUTSIDE\n")
    assert sample.values() == [2]

    rewrite_as_older(outside, "#define OUTSIDE 7\n")
    assert sample.values() == [9]

    # An option's default changes.
    sample.edit(sample.definition, *SWITCH_ON[sample.kind])
    assert sample.values() == [109]

    (sample.path / "local.h").unlink()
    assert sample.values() == [102]


@each_build
def test_macros_options_and_flags_add_up(sample, monkeypatch):
    monkeypatch.setenv("CXXFLAGS", "-DEXTRA=10")
    variants = ("flags=-O1", "define=EXTRA=20,option=BIG=true")
    programs, _ = sample.build(*variants, layouts=2)

    assert [output_of(each, layout=1) for each in programs] == ["11 first", "121 first"]
    assert [flag for flag in programs[0].facts.flags.split() if "-O" in flag] == ["-O1"]
    assert programs[0].facts.layouts == 2
    assert sample.git("status", "--porcelain", "--ignored") == "!! perflab.toml"


# One probe for a feature succeeds, and one fails. Neither leaves a file behind.
PROBES = {
    "cmake": """
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("int main() {}" HAS_MAIN)
check_cxx_source_compiles("no" HAS_NOTHING)
""",
    "meson": """
meson.get_compiler('cpp').links('int main() {}')
meson.get_compiler('cpp').links('no')
""",
    "make": """
HAS_MAIN := $(shell echo 'int main() {}' >has.cpp; $(CXX) has.cpp -o has; rm -f has has.cpp)
HAS_NOTHING := $(shell echo no >no.cpp; $(CXX) no.cpp -o no 2>&1; rm no.cpp)
""",
}


@each_build
def test_a_second_build_compiles_nothing(sample):
    def times_of_objects():
        [program], _ = sample.build()
        paths = program.executable.tree.home.rglob("part*.o")
        return [path.stat().st_ctime_ns for path in paths]

    sample.write(
        sample.definition, (sample.path / sample.definition).read_text() + PROBES[sample.kind]
    )
    first = times_of_objects()
    sample.write("README.md", "Notes")
    assert first
    assert times_of_objects() == first


def test_the_users_own_objects_are_never_used(sample):
    sample.run("make", "BIG=true")
    before = {path: path.stat().st_mtime_ns for path in sample.path.glob("*")}
    assert sample.values("shipped", "define=EXTRA=10") == [1, 11]
    assert {path: path.stat().st_mtime_ns for path in sample.path.glob("*")} == before


def test_a_library_that_is_made_only_if_missing_follows_its_sources(sample):
    sample.edit("Makefile", "libpart.a: part.o\n", "libpart.a:\n\t$(MAKE) part.o\n")
    sample.edit("Makefile", "$@ $^", "$@ part.o")
    sample.run("make")
    sample.write("settings.h", "#define SETTING 2\n")
    assert sample.values() == [2]
    sample.write("settings.h", "#define SETTING 3\n")
    assert sample.values() == [3]

    sample.edit("Makefile", "libpart.a:\n", "libpart.a: stamp\nstamp:\n\ttouch $@\n")
    sample.edit("Makefile", "rcs $@", "rcs libpart.a")
    assert sample.values() == [3]
    sample.write("settings.h", "#define SETTING 4\n")
    assert sample.values() == [4]


def test_the_users_own_header_replaces_a_default_that_the_build_has_made(sample):
    sample.write(".gitignore", "local.h\n")
    sample.append("Makefile", "part.o: local.h\nlocal.h:\n\techo '#define EXTRA 10' >$@\n")
    assert sample.values() == [11]
    sample.write("local.h", "#define EXTRA 20\n")
    assert sample.values() == [21]


def test_a_prebuilt_library_that_was_not_copied_is_named(sample):
    sample.run("sh", "-c", "mkdir deps && ar rcs deps/libextra.a")
    sample.edit("Makefile", "-lpart", "-lpart -Ldeps -lextra")
    assert "deps/libextra.a is untracked and was not copied" in sample.build()[1][0].detail

    sample.adopt('linked = ["deps"]\n')
    assert sample.values() == [1]


def test_an_ignored_generated_header_is_made_again_for_each_revision(sample):
    sample.write(".gitignore", "local.h\n")
    sample.write("extra.in", "#define EXTRA 10\n")
    sample.append("Makefile", "part.o: local.h\nlocal.h: extra.in\n\tcp $< $@\n")
    sample.commit("Generate")
    sample.write("extra.in", "#define EXTRA 20\n")
    sample.run("make")
    assert sample.values("HEAD", "shipped") == [11, 21]


def test_a_variable_that_the_makefile_names_counts(sample, monkeypatch):
    sample.edit("Makefile", "-O2", "-O2 $(TUNING)")
    assert sample.values() == [1]
    monkeypatch.setenv("TUNING", "-DEXTRA=10")
    assert sample.values() == [11]


def test_a_library_outside_is_linked_again(sample, tmp_path):
    def make_library(value):
        (tmp_path / "extra.cpp").write_text(f"int extra() {{ return {value}; }}")
        sample.run("sh", "-c", "cd .. && c++ -c extra.cpp && ar rcs libextra.a extra.o")
        os.utime(tmp_path / "libextra.a", (1e9, 1e9))

    sample.write("local.h", "int extra();\n#define EXTRA extra()\n")
    sample.edit("Makefile", "-lpart", f"-lpart -L{tmp_path} -lextra")
    make_library(10)
    assert sample.values() == [11]
    make_library(20)
    assert sample.values() == [21]


@pytest.mark.parametrize("sample", ["meson"], indirect=True)
def test_each_layout_loads_its_variants_own_shared_library(sample):
    sample.edit("meson.build", "static_library", "shared_library")
    programs, _ = sample.build("shipped", "define=EXTRA=10", layouts=2)

    assert [output_of(each, layout=1) for each in programs] == ["1 first", "11 first"]
    assert programs[0].facts.code != programs[1].facts.code
    assert "/1/libpart.so" in sample.run("ldd", programs[0].executable.path(1)).stdout


def test_a_mistyped_macro_is_noticed(sample):
    programs, _ = sample.build("shipped", "define=EXTAR=1", "define=EXTRA=1")
    assert phrases.same_code([each.facts for each in programs]) == [
        "sample/shipped,define=EXTAR=1 has the same machine code as sample/shipped. "
        "Is the name of the macro or the option mistyped?"
    ]


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_lto_and_pgo_reach_a_library(sample, compiler):
    tools = Toolchain(cxx=(compiler,))
    if compiler == "clang++" and not all(map(tools.companion, ("ld.lld", "llvm-profdata"))):
        pytest.skip("clang lacks its linker or its tool for profiles")

    [program], failures = sample.build(f"cxx={compiler},lto=on,pgo=on", layouts=2)
    assert not failures
    assert output_of(program, layout=1) == "1 first"
    assert "-fprofile-use" in program.facts.flags
    assert "_Z5valuev" not in sample.run("nm", program.executable.path(1)).stdout


def test_pgo_fails_without_a_profile(sample):
    sample.adopt('train = "true"\n')
    assert "left no profile" in sample.build("pgo=on")[1][0].detail

    sample.write("perflab.toml", 'build = "rm -f *.gcda; make"\nprogram = "bench"\n')
    sample.edit("Makefile", "main.cpp", "main.o")
    assert "no profile was used" in sample.build("pgo=on")[1][0].detail


def test_a_build_that_goes_round_the_wrapper_takes_no_setting(sample):
    sample.edit("Makefile", "= g++", f"= {shutil.which('g++')}")
    assert sample.values() == [1]
    rewrite_as_older(sample.path / "settings.h", "#define SETTING 2\n")
    assert sample.values() == [2]
    assert "cannot reach the compiler" in sample.build("define=EXTRA=1")[1][0].detail


def test_one_object_that_goes_round_the_wrapper_is_named(sample):
    sample.append("Makefile", f"part.o:\n\t{shutil.which('g++')} -c part.cpp\n")
    assert "compiler of libpart.a" in sample.build("define=EXTRA=1")[1][0].detail


def test_a_build_may_not_put_objects_where_variants_would_share_them(sample, tmp_path):
    (tmp_path / "objects").mkdir()
    sample.edit(
        "Makefile", "rcs $@ $^", f"rcs $@ $^\n\t-$(CXX) -c main.cpp -o {tmp_path}/objects/a.o"
    )
    assert "writes outside its own tree" in sample.build()[1][0].detail
    assert not list((tmp_path / "objects").iterdir())


def test_a_stripped_copy_still_gets_its_layouts(sample):
    sample.edit("Makefile", "-o $@\n", "-o $@.full\n\tstrip $@.full -o $@\n")
    [program], _ = sample.build(layouts=2)
    assert program.facts.layouts == 2


def test_an_error_names_the_file_as_the_checkout_does(sample):
    sample.append("part.cpp", "not C++\n")
    [failure] = sample.build()[1]
    assert failure.detail.startswith("it does not build: part.cpp:15:1: error")
    assert Path(failure.detail.partition("log is in ")[2][:-1]).exists()


def test_revisions_follow_each_other_in_few_folders():
    first = cache.claim([("kind", "a"), ("kind", cache.WORKING_TREE)])
    later = cache.claim([("kind", "b"), ("kind", "c"), ("other", "a")])

    assert later["kind", "b"] == first["kind", "a"]
    assert len({*first.values(), *later.values()}) == 4
    many = cache.claim([(f"kind{number}", "a") for number in range(cache.MOST_WORKSPACES + 1)])
    assert set(first["kind", "a"].parent.iterdir()) == set(many.values())


def test_a_call_of_another_library_function_is_other_machine_code(sample):
    sample.write("local.h", "#include <unistd.h>\n#define EXTRA CALL()\n")
    programs, _ = sample.build("define=CALL=getuid", "define=CALL=getgid")
    assert programs[0].facts.code != programs[1].facts.code


@pytest.mark.parametrize(
    ("rule", "is_marked"),
    [
        ("", False),
        ("MORE_SOURCES = $(wildcard more/*.cpp)\n", True),
        ("part.o: all.cpp\n\t$(CXX) -c $< -o $@\nall.cpp:\n\tcat part.cpp unread.cpp >$@\n", True),
    ],
)
def test_a_source_that_the_compiler_has_not_read_counts_where_the_build_may(
    sample, rule, is_marked
):
    sample.write("unread.cpp", "int one();\n")
    sample.append("Makefile", rule)
    [program], _ = sample.build()

    sample.write("unread.cpp", "int another();\n")
    [variant] = Project(sample.path).variants(["shipped"])
    assert (fingerprint(variant, program.facts.sources) != program.facts.fingerprint) == is_marked
