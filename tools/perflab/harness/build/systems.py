"""The kinds of build: CMake, Meson, and any command."""

import json
import os
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from perflab.common import progress
from perflab.common.errors import InputError, unknown
from perflab.common.files import write_file
from perflab.harness.process.run import Launch, tool
from perflab.harness.variant.recipe import Recipe

Options = Mapping[str, str]


@dataclass(frozen=True)
class Target:
    """A program that a build can make."""

    name: str
    path: Path
    sources: list[Path]

    def is_named(self, name: str) -> bool:
        """The end of its path tells apart two of one name."""
        return name == self.name or str(self.path).endswith(f"/{name}")


@dataclass(frozen=True)
class Site:
    source: Path
    build: Path
    run: Callable[[Launch], str]
    """Gives the output, or raises."""


class BuildSystem(Protocol):
    def configure(self, options: Options) -> None: ...

    def definition(self) -> list[Path]:
        """The files that `configure` has read."""

    def forget(self) -> None:
        """Drops the options and the findings that it has kept, but no object."""

    def targets(self) -> list[Target]: ...

    def switches(self) -> list[str]:
        """The options that are off."""

    def build(self, recipe: Recipe, options: Options) -> Path:
        """Gives the program."""


def build_system(recipe: Recipe, site: Site) -> BuildSystem:
    kinds: dict[str, Callable[[Site], BuildSystem]] = {"cmake": CMake, "meson": Meson}
    return kinds.get(recipe.build, AnyCommand)(site)


@dataclass(frozen=True)
class CMake:
    site: Site

    def configure(self, options: Options) -> None:
        for query in ("codemodel-v2", "cmakeFiles-v1", "cache-v2"):
            write_file(self._api / "query" / query, "")

        # Not every project that builds with CMake's own choice, make, also builds with Ninja.
        is_chosen = shutil.which("make") or "CMAKE_GENERATOR" in {**os.environ, **options}
        usual = {"CMAKE_BUILD_TYPE": os.environ.get("CMAKE_BUILD_TYPE") or "Release"}
        words = [tool("cmake"), "-S", str(self.site.source), "-B", str(self.site.build)]
        words += [*([] if is_chosen else ["-GNinja"]), *_assignments({**usual, **options})]

        # CMake 4 otherwise refuses the revisions that were written for CMake 2.
        output = self.site.run(Launch(words, {"CMAKE_POLICY_VERSION_MINIMUM": "3.5"}))
        for name in output.partition("variables were not used")[2].split():
            if name in options:
                progress.note(f"CMake has not used the option {name}; is its name right?")

    def definition(self) -> list[Path]:
        inputs = self._reply("cmakeFiles-v1")["inputs"]
        return [self.site.source / each["path"] for each in inputs if not each.get("isGenerated")]

    def forget(self) -> None:
        (self.site.build / "CMakeCache.txt").unlink(missing_ok=True)

    def targets(self) -> list[Target]:
        return [
            Target(
                target["name"],
                self.site.build / target["artifacts"][0]["path"],
                [self.site.source / each["path"] for each in target["sources"]],
            )
            for entry in self._configuration()["targets"]
            if (target := self._read(entry["jsonFile"]))["type"] == "EXECUTABLE"
        ]

    def switches(self) -> list[str]:
        entries = [each for each in self._reply("cache-v2")["entries"] if each["type"] == "BOOL"]
        off = ("", "0", "OFF", "NO", "FALSE")
        return [each["name"] for each in entries if each["value"].upper() in off]

    def build(self, recipe: Recipe, options: Options) -> Path:
        program = _find(recipe.target, self.targets())
        words = [tool("cmake"), "--build", str(self.site.build), "--parallel", str(_cores())]
        words += ["--config", self._configuration()["name"]] * bool(self._configuration()["name"])
        self.site.run(Launch([*words, "--target", program.name, *recipe.other_targets]))
        return program.path

    @property
    def _api(self) -> Path:
        return self.site.build / ".cmake/api/v1"

    def _configuration(self) -> Any:
        """A generator may have several."""
        found = self._reply("codemodel-v2")["configurations"]
        return next((each for each in found if each["name"] == "Release"), found[0])

    def _reply(self, query: str) -> Any:
        index = max(self._api.glob("reply/index-*.json"), default=None)
        if index is None:
            raise InputError("this CMake does not describe its targets; install 3.15 or later")
        return self._read(self._read(index.name)["reply"][query]["jsonFile"])

    def _read(self, name: str) -> Any:
        return _load(self._api / "reply" / name)


@dataclass(frozen=True)
class Meson:
    site: Site

    def configure(self, options: Options) -> None:
        again = (
            ["--reconfigure"] if (self.site.build / "meson-private/coredata.dat").exists() else []
        )
        is_chosen = self._has_level() or options.keys() & {"buildtype", "optimization"}
        assignments = _assignments({**({} if is_chosen else {"buildtype": "release"}), **options})
        folders = [str(self.site.build), str(self.site.source)]
        self.site.run(Launch([tool("meson"), "setup", *again, *assignments, *folders]))

    def definition(self) -> list[Path]:
        return list(map(Path, self.introspect("buildsystem_files")))

    def forget(self) -> None:
        """`--reconfigure` would keep the old values of `default_options`."""
        shutil.rmtree(self.site.build / "meson-private", ignore_errors=True)

    def targets(self) -> list[Target]:
        return [
            Target(
                target["name"],
                Path(target["filename"][0]),
                [
                    Path(path)
                    for each in target["target_sources"]
                    for path in each.get("sources", ())
                ],
            )
            for target in self.introspect("targets")
            if target["type"] == "executable"
        ]

    def switches(self) -> list[str]:
        options = [each for each in self.introspect("buildoptions") if each["section"] == "user"]
        return [each["name"] for each in options if each["value"] is False]

    def build(self, recipe: Recipe, options: Options) -> Path:
        program = _find(recipe.target, self.targets()).path
        files = {each["name"]: each["filename"] for each in self.introspect("targets")}
        paths = [
            program,
            *(Path(it) for name in recipe.other_targets for it in files.get(name, ())),
        ]

        names = [str(path.relative_to(self.site.build)) for path in paths]
        names += [name for name in recipe.other_targets if name not in files]
        self.site.run(Launch([tool("ninja"), "-C", str(self.site.build), *names]))
        return program

    def introspect(self, topic: str) -> Any:
        return _load(self.site.build / "meson-info" / f"intro-{topic}.json")

    def _has_level(self) -> bool:
        """Whether the project says how far to optimise. Meson's own default is not at all."""
        path = self.site.source / "meson.build"
        text = re.sub(r"#.*", "", path.read_text(errors="replace")) if path.exists() else ""
        defaults = re.search(r"default_options\s*:\s*(\[[^\]]*|\{[^}]*|'[^']*)", text)
        return bool(defaults and re.search(r"'(buildtype|optimization)\b", defaults[1]))


@dataclass(frozen=True)
class AnyCommand:
    """It runs in the tree, and has no step to configure."""

    site: Site

    def configure(self, options: Options) -> None:
        pass

    def definition(self) -> list[Path]:
        return []

    def forget(self) -> None:
        pass

    def targets(self) -> list[Target]:
        return []

    def switches(self) -> list[str]:
        return []

    def build(self, recipe: Recipe, options: Options) -> Path:
        """An option is a variable, which for make also overrides the Makefile's own value."""
        words = (re.sub(r"([\s\\])", r"\\\1", f"{key}={text}") for key, text in options.items())
        overrides = f"{os.environ.get('MAKEFLAGS', '')} -- {' '.join(words)}"
        variables = {**options, "MAKEFLAGS": overrides} if options else {}

        self.site.run(Launch([], variables, script=recipe.build))
        return self.site.source / os.path.relpath(recipe.program, recipe.source)


def _find(names: Sequence[str], targets: Sequence[Target]) -> Target:
    name = next((name for name in names if any(each.is_named(name) for each in targets)), None)
    if name is None:
        raise unknown("target", names[0], (each.name for each in targets))

    found = [each for each in targets if each.is_named(name)]
    found = [each for each in found if each.name == name] or found
    if len(found) > 1:
        paths = " or ".join(f"{each.path.parent.name}/{each.path.name}" for each in found)
        raise InputError(f"several targets are named {name!r}; write {paths}")
    return found[0]


def _assignments(options: Options) -> list[str]:
    return [f"-D{name}={value}" for name, value in options.items()]


def _cores() -> int:
    return int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))


def _load(path: Path) -> Any:
    return json.loads(path.read_text(errors="surrogateescape"))
