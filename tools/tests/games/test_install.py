"""`meson install`, and C++ programs outside the checkout that build against it."""

import shlex

import pytest

from tests.helpers import BUILD, REPOSITORY, Workspace


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    path = tmp_path_factory.mktemp("staged")
    Workspace(path).run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", path)
    return path


@pytest.mark.parametrize(
    ("name", "command", "printed"),
    [
        ("mastermind", "solve", "5,625"),
        ("poker", "count", "133,784,560"),
        ("snake-bot", "--help", "serve"),
        ("tetris-pc", "--help", "percent"),
    ],
)
def test_the_installed_programs_run(folder, staged, name, command, printed):
    [program] = staged.rglob(f"bin/{name}")
    assert printed in folder.run(program, *command.split()).stdout


@pytest.mark.parametrize(
    ("study", "example", "printed"),
    [
        ("mastermind", "solve", "Open with 1123 for a total of 5625.\n"),
        ("poker", "equity", "full house, sevens over kings\n18653621 wins in 23544180 showdowns\n"),
        ("snake", "play_snake", "a wins\n"),
        ("tetris", "perfect_clear", "514 of 840 queues, by 18 solutions\n"),
    ],
)
def test_an_outside_program_builds_against_the_library(folder, staged, study, example, printed):
    [description] = staged.rglob(f"perflab-{study}.pc")
    [include] = staged.rglob("include/perflab")

    def flags(kind):
        asked = ("pkg-config", f"--define-variable=prefix={include.parents[1]}", kind, description)
        return shlex.split(folder.run(*asked).stdout)

    # Every installed header is there too, so none may need one that is not installed.
    headers = sorted([*include.glob("common/**/*.hpp"), *include.glob(f"{study}/**/*.hpp")])
    lines = (f'#include "{header.relative_to(include)}"\n' for header in headers)
    folder.write("headers.cpp", "".join(lines))

    sources = ("headers.cpp", REPOSITORY / f"docs/examples/{example}.cpp")
    folder.run("c++", "-std=c++20", *flags("--cflags"), *sources, *flags("--libs"), "-o", "example")

    assert folder.run("./example", LD_LIBRARY_PATH=str(description.parents[1])).stdout == printed
