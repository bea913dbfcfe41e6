"""Each linker that is installed must give the functions of a program other orders."""

import re
import subprocess

import pytest

from perflab.harness.build.layouts import COMPILER_FLAG, Link, link_layouts

FUNCTIONS = range(12)
SOURCE = "".join(f'extern "C" int part{n}(int x) {{ return x + {n}; }}\n' for n in FUNCTIONS)
SOURCE += f"int main() {{ return {' + '.join(f'part{n}(0)' for n in FUNCTIONS)}; }}\n"


@pytest.mark.parametrize("linker", ["bfd", "gold", "lld", "mold"])
def test_the_functions_move_and_the_program_still_works(folder, linker):
    folder.write("main.cpp", SOURCE)
    if subprocess.call(["c++", f"-fuse-ld={linker}", "main.cpp"], cwd=folder.path):
        pytest.skip(f"the compiler cannot link with {linker}")

    folder.run("c++", COMPILER_FLAG, "-c", "main.cpp")
    link = Link(["c++"], [f"-fuse-ld={linker}", "main.o"], folder.path, folder.path / "a.out")
    paths = [folder.path / f"program-{seed}" for seed in range(4)]
    assert link_layouts(link, paths)

    orders = set()
    for path in paths:
        folder.run(path, status=sum(FUNCTIONS))
        orders.add(tuple(re.findall(r"part\d+", folder.run("nm", "-n", path).stdout)))
    assert len(orders) == 4
