"""A small project that has never heard of perflab, under each kind of build.

Its program prints what it was built from, so a test can see which program it has been given.
"""

import subprocess

from perflab.harness.pipeline.builds import build_all
from perflab.harness.variant.project import Project
from tests.helpers import Workspace

SOURCES = {
    "settings.h": "#define SETTING 1\n",
    "data.txt": "first\n",
    "part.cpp": """\
#include "settings.h"
#if __has_include("local.h")
#include "local.h"
#endif
#if __has_include("vendor/vendor.h")
#include "vendor/vendor.h"
#endif
#ifndef EXTRA
#define EXTRA 0
#endif
#ifndef MORE
#define MORE 0
#endif
int value() { return SETTING + EXTRA + MORE; }
""",
    "main.cpp": """\
#include <stdio.h>
int value();
int main() {
  char data[20] = "none";
  if (FILE* file = fopen("data.txt", "r")) {
    fscanf(file, "%19s", data);
  }
  printf("%d %s\\n", value(), data);
}
""",
}

# In each, the option BIG adds 100. The Makefile lists no header, as many do not.
DEFINITIONS = {
    "cmake": (
        "CMakeLists.txt",
        """\
cmake_minimum_required(VERSION 3.16)
project(sample CXX)
option(BIG "" OFF)
add_library(part part.cpp)
if(BIG)
  target_compile_definitions(part PRIVATE MORE=100)
endif()
add_executable(bench main.cpp)
target_link_libraries(bench part)
""",
    ),
    "meson": (
        "meson.build",
        """\
project('sample', 'cpp', default_options: ['BIG=false'])
part = static_library('part', 'part.cpp', cpp_args: get_option('BIG') ? ['-DMORE=100'] : [])
executable('bench', 'main.cpp', link_with: part)
""",
    ),
    "make": (
        "Makefile",
        """\
BIG = false
CXX = g++
CXXFLAGS += -O2 $(if $(filter true,$(BIG)),-DMORE=100)
bench: main.cpp libpart.a
\t$(CXX) $(CXXFLAGS) main.cpp -L. -lpart -o $@
libpart.a: part.o
\t$(AR) rcs $@ $^
""",
    ),
}
RECIPES = {
    "cmake": 'build = "cmake"\ntarget = "bench"\n',
    "meson": 'build = "meson"\ntarget = "bench"\n',
    "make": 'build = "make"\nprogram = "bench"\n',
}
SWITCH_ON = {"cmake": ("OFF", "ON"), "meson": ("=false", "=true"), "make": ("= false", "= true")}


class Sample(Workspace):
    def __init__(self, path, kind):
        super().__init__(path)
        self.kind = kind
        self.definition, text = DEFINITIONS[kind]
        for name, content in {**SOURCES, self.definition: text}.items():
            self.write(name, content)
        if kind == "meson":
            self.write("meson_options.txt", "option('BIG', type: 'boolean', value: false)\n")

    def adopt(self, more=""):
        self.write("perflab.toml", f'name = "sample"\n{RECIPES[self.kind]}{more}')

    def build(self, *texts, layouts=1):
        return build_all(Project(self.path).variants(list(texts or ["shipped"])), layouts)

    def outputs(self, *texts):
        programs, failures = self.build(*texts)
        assert not failures
        return [output_of(program) for program in programs]

    def values(self, *texts):
        return [int(output.split()[0]) for output in self.outputs(*texts)]


def output_of(program, layout=0):
    executable = program.executable
    command = [executable.path(layout)]
    return subprocess.check_output(command, cwd=executable.folder, text=True).strip()
