"""The compilers that a build finds on its PATH. Each is a short script that calls the wrapper."""

import functools
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from perflab.common.errors import InputError
from perflab.common.files import write_file
from perflab.harness.build import layouts, wrapper

Command = tuple[str, ...]

# Without PGO, while a profile is made, and with that profile.
Stage = Literal["plain", "generate", "use"]

COMPILER = re.compile(rf"({platform.machine()}-[\w-]+-)?(cc|c\+\+|gcc|g\+\+|clang(\+\+)?)(-\d+)?")
C_TWINS = {"clang++": "clang", "g++": "gcc", "c++": "cc", "icpx": "icx"}

# These would keep or compile a variant's objects by its command, which lacks the variant's flags.
LAUNCHERS = ("ccache", "sccache", "buildcache", "distcc", "icecc")

PROFILE = "profile"
MERGED_PROFILE = "merged.profdata"


@dataclass(frozen=True)
class Toolchain:
    cxx: Command = ()
    """It takes the place of every compiler that the build names."""

    flags: Command = ()
    macros: Mapping[str, str | None] = field(default_factory=dict)
    lto: str | None = None
    debug: bool = False

    @functools.cached_property
    def cxx_compiler(self) -> Command:
        return _resolved(self.cxx or _from_environment("CXX", "c++"))

    @functools.cached_property
    def c_compiler(self) -> Command:
        if not self.cxx:
            return _resolved(_from_environment("CC", "cc"))

        path, *arguments = self.cxx_compiler
        pattern = "|".join(map(re.escape, C_TWINS))
        twin = Path(path).with_name(re.sub(pattern, lambda it: C_TWINS[it[0]], Path(path).name))
        is_there = twin.exists() and str(twin) != path
        return (str(twin), *_for_c(arguments)) if is_there else _resolved(("cc",))

    @functools.cached_property
    def compilers(self) -> dict[str, Command]:
        """What each name stands for."""
        found = {name: _resolved((name,)) for name in _compilers_on_path()}
        if self.cxx:
            found = {it: self.cxx_compiler if "++" in it else self.c_compiler for it in found}
        chosen = (self.c_compiler, self.cxx_compiler)
        return found | {Path(each[0]).name: each for each in chosen if Path(each[0]).exists()}

    @property
    def identity(self) -> object:
        """It changes with all that shapes the code, an upgrade of a compiler included."""
        states = [(*each, wrapper.state_of(each[0])) for each in sorted(self.compilers.values())]
        return repr(self), compiler_version(self.cxx_compiler), states

    @property
    def is_clang(self) -> bool:
        return compiler_version(self.cxx_compiler).startswith("clang")

    def companion(self, tool: str) -> str | None:
        """A tool of the compiler's own version if there is one, such as llvm-profdata or gcc-ar."""
        major = compiler_version(self.cxx_compiler).rpartition(" ")[2].partition(".")[0]
        given = Path(self.cxx_compiler[0])
        beside = [
            path.with_name(name)
            for path in (given, given.resolve())
            for name in (re.sub(r"clang\+*|[gc]\+\+", tool, path.name), tool)
            if name != path.name
        ]
        names = [*map(str, beside), f"{tool}-{major}", tool]
        return next(filter(None, map(shutil.which, names)), None)

    def install(self, home: Path, stage: Stage, *, uses_ccache: bool) -> None:
        folder = home / "bin"
        for name, command in self.compilers.items():
            call = [sys.executable, "-I", "-S", wrapper.__file__, str(home / "wrapper.json")]
            _write_script(folder / name, [*call, self._family(name, command), json.dumps(command)])
        for name in filter(shutil.which, LAUNCHERS[1:]):
            _write_script(folder / name, [])
        for name, tool in self._archivers().items():
            _write_script(folder / name, ["env", f"PATH={os.environ['PATH']}", tool])

        # In its direct mode, ccache misses a header that has newly appeared.
        ccache = shutil.which("ccache") if uses_ccache and stage == "plain" else None
        settings = {
            "home": str(home),
            "launcher": [ccache] if ccache and "CCACHE_DISABLE" not in os.environ else [],
            "environment": {"PATH": os.environ["PATH"], "CCACHE_NODIRECT": "1"},
            **{
                f"{family} {language}": {
                    "always": self._flags(language),
                    "for_code": self._flags_for_code(family, stage, home),
                }
                for family in ("gcc", "clang")
                for language in ("c", "c++")
            },
        }
        write_file(home / "wrapper.json", json.dumps(settings))

    def environment(self, home: Path, *, is_command: bool) -> dict[str, str]:
        """A command keeps its own choice of compiler, unless the user has made one."""
        folder = home / "bin"
        own_folder = str(Path(self.cxx_compiler[0]).parent)
        variables = {
            "PATH": os.pathsep.join([str(folder), os.environ["PATH"], own_folder]),
            "TMPDIR": str(home / "tmp"),
            "CCACHE_DISABLE": "1",
        }
        for variable, command in (("CXX", self.cxx_compiler), ("CC", self.c_compiler)):
            name = Path(command[0]).name
            if name in self.compilers and (not is_command or self.cxx or variable in os.environ):
                variables[variable] = name if is_command else shlex.quote(str(folder / name))
        return variables | {name.upper(): name for name in self._archivers() if "-" not in name}

    def _family(self, name: str, command: Command) -> str:
        is_chosen = command in (self.cxx_compiler, self.c_compiler)
        is_clang = "clang" in (compiler_version(command) if is_chosen else name)
        is_cxx = "++" in name or command == self.cxx_compiler
        return f"{'clang' if is_clang else 'gcc'} {'c++' if is_cxx else 'c'}"

    def _flags(self, language: str) -> list[str]:
        """A macro that the project defines too must be undefined first."""
        macros = []
        for name, value in self.macros.items():
            macros += [f"-U{name}", *([] if value is None else [f"-D{name}={value}"])]

        if language == "c":
            return [*_for_c(list(self.flags)), *macros]
        return [*(each for each in self.flags if not re.fullmatch(r"-std=[^+]+", each)), *macros]

    def _flags_for_code(self, family: str, stage: Stage, home: Path) -> list[str]:
        """They would mislead a build's trials. An old revision may not know today's warnings."""
        is_clang = family == "clang"
        flags = [layouts.COMPILER_FLAG, "-Wno-error", *(["-Qunused-arguments"] if is_clang else [])]

        # In DWARF 5, the addr2line of binutils 2.40 can name the wrong source file.
        if self.debug:
            flags += ["-g", "-gdwarf-4"]

        if self.lto == "off":
            flags.append("-fno-lto")
        elif self.lto == "on":
            flags += ["-flto", *self._linker_for_bitcode()] if is_clang else ["-flto=auto"]

        # g++ keeps each profile beside its object, which has one path in both stages.
        if stage == "generate" and is_clang:
            flags += [f"-fprofile-generate={home / PROFILE}", "-fprofile-update=atomic"]
        elif stage == "generate":
            flags += ["-fprofile-generate", "-fprofile-update=prefer-atomic"]
        elif stage == "use" and is_clang:
            flags.append(f"-fprofile-use={home / PROFILE / MERGED_PROFILE}")
        elif stage == "use":
            flags += ["-fprofile-use", "-fprofile-correction", "-Wno-missing-profile"]
        return flags

    def _linker_for_bitcode(self) -> list[str]:
        """Other linkers need a plugin, which not every clang comes with."""
        is_named = any("-fuse-ld" in each for each in (*self.flags, os.environ.get("LDFLAGS", "")))
        linker = self.companion("ld.lld")
        return ["-fuse-ld=lld", f"--ld-path={linker}"] if linker and not is_named else []

    def _archivers(self) -> dict[str, str]:
        """The usual ones cannot index the objects that LTO makes."""
        if self.lto != "on":
            return {}

        prefix = "llvm" if self.is_clang else "gcc"
        tools = {name: self.companion(f"{prefix}-{name}") for name in ("ar", "ranlib")}
        return {
            alias: tool
            for name, tool in tools.items()
            for alias in (name, f"{prefix}-{name}")
            if tool
        }


@functools.cache
def compiler_version(compiler: tuple[str, ...]) -> str:
    """As "gcc 12.2.0" or "clang 22.1.0"."""
    command = [*compiler, "-dM", "-E", "-x", "c++", "-"]
    macros = subprocess.run(command, input="", capture_output=True, text=True, check=False).stdout
    values = dict(re.findall(r"#define (\w+) (\d+)\n", macros))

    for name, parts in (
        ("clang", ("__clang_major__", "__clang_minor__", "__clang_patchlevel__")),
        ("gcc", ("__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__")),
    ):
        if all(part in values for part in parts):
            return f"{name} {'.'.join(values[part] for part in parts)}"
    return Path(compiler[-1]).name


def _from_environment(variable: str, usual: str) -> Command:
    try:
        return tuple(shlex.split(os.environ.get(variable, ""))) or (usual,)
    except ValueError as error:
        raise InputError(f"{variable} has an open quote; close it") from error


def _resolved(command: Command) -> Command:
    name, *arguments = (
        command[1:] if command[1:] and Path(command[0]).name in LAUNCHERS else command
    )
    return (os.path.abspath(shutil.which(name) or name), *arguments)  # noqa: PTH100


def _for_c(flags: list[str]) -> list[str]:
    return [each for each in flags if not re.match(r"-std=.*\+\+|-stdlib=", each)]


def _compilers_on_path() -> list[str]:
    folders = [Path(each) for each in os.get_exec_path() if os.access(each, os.R_OK)]
    names = {path.name for folder in folders if folder.is_dir() for path in folder.iterdir()}
    return sorted(filter(shutil.which, filter(COMPILER.fullmatch, names)))


def _write_script(path: Path, words: list[str]) -> None:
    write_file(path, os.fsencode(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n'))
    path.chmod(0o755)
