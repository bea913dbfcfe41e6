"""A built program as it is timed: linked in several layouts, which no later build overwrites."""

import functools
import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from perflab.common import progress
from perflab.harness.build import elf, layouts
from perflab.harness.build.layouts import Link
from perflab.harness.build.steps import Step
from perflab.harness.build.toolchain import compiler_version
from perflab.harness.build.wrapper import state_of


@dataclass(frozen=True)
class Snapshot:
    program: Path
    """As the build has made it."""

    libraries: list[Path]
    """The shared ones that it loads."""

    digest: str
    layouts: list[Path]
    """They lie beside the program, since it may look for files there."""

    folder: Path
    """Holds each layout's own shared libraries."""

    code: str
    compiler: str
    flags: str

    def serves(self, count: int) -> bool:
        """One with a single layout could not have more."""
        has_enough = len(self.layouts) >= count or len(self.layouts) == 1
        return has_enough and all(path.exists() for path in (*self.layouts, self.folder))

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        for path in self.layouts:
            path.unlink(missing_ok=True)


@dataclass(frozen=True)
class Linked:
    """A program just after its build."""

    program: Path
    steps: list[Step]
    home: Path

    @functools.cached_property
    def libraries(self) -> list[Path]:
        """libtool leaves a script in the program's place, and the program in a folder beside it."""
        real = self.program.parent / ".libs" / self.program.name
        return [real, *elf.libraries_of(real)] if real.is_file() else elf.libraries_of(self.program)

    @property
    def own_libraries(self) -> list[Path]:
        return [path for path in self.libraries if path.resolve().is_relative_to(self.home)]

    @property
    def binaries(self) -> list[Path]:
        """A script may run anything that the build has linked."""
        if elf.is_elf(self.program):
            return [self.program, *self.own_libraries]
        outputs = (Path(step.output) for step in self.steps if step.is_link)
        return [self.program, *sorted(filter(Path.is_file, outputs))]

    def digest(self) -> str:
        digest = hashlib.sha256(bytes(self.program))
        for path in self.binaries:
            digest.update(path.read_bytes())
        return digest.hexdigest()[:12]

    def snapshot(self, count: int, kept: int = 0) -> Snapshot:
        """The first `kept` layouts stay as they are, so that a journal of their times holds."""
        digest = self.digest()
        folder = self.home / "layouts" / digest
        folder.mkdir(parents=True, exist_ok=True)
        paths = [self.program.with_name(f".{self.program.name}.{digest}.{n}") for n in range(count)]

        if count == 1 or not self._link_layouts(paths, folder, kept):
            if count > 1:
                progress.note(f"{self.program.name} cannot be linked again, so it has one layout.")
            paths = [Path(shutil.copy2(self.program, paths[0]))]

        first = self._first_compilation()
        return Snapshot(
            program=self.program,
            libraries=self.libraries,
            digest=digest,
            layouts=paths,
            folder=folder,
            code=elf.code_digest(self.binaries, self.home.name),
            compiler=compiler_version(tuple(first.compiler)) if first else "",
            flags=" ".join(first.code_flags()) if first else "",
        )

    def _link_layouts(self, paths: list[Path], folder: Path, kept: int) -> bool:
        link = self._link_of(self.program)
        if link is None:
            return False

        places = [folder / str(seed) for seed in range(len(paths)) if self.own_libraries]
        for place in places:
            place.mkdir(exist_ok=True)
        for library in self.own_libraries:
            if its_link := self._link_of(library):
                layouts.link_layouts(
                    its_link, [place / library.name for place in places], places, kept
                )
        return layouts.link_layouts(link, paths, places, kept)

    def _link_of(self, path: Path) -> Link | None:
        """A build may copy or strip what it has linked, but may not change its code."""
        if not elf.is_elf(path):
            return None

        links = [step for step in self.steps if step.is_link]
        for step in links:
            if step.state == state_of(str(path)):
                return Link(step.compiler, step.words, Path(step.folder), path)

        scratch = self.home / "tmp"
        for step in links:
            if Path(step.output).name.startswith(path.resolve().name):
                link = Link(step.compiler, step.words, Path(step.folder), scratch / "again")
                is_linked = layouts.all_succeed([link.launch(link.output, scratch)])
                if is_linked and elf.code_digest([link.output], "") == elf.code_digest([path], ""):
                    return link
        return None

    def _first_compilation(self) -> Step | None:
        """Of the program's own objects."""
        compiled = {os.path.normpath(step.output): step for step in self.steps if not step.is_link}
        links = [
            step for step in self.steps if Path(step.output).name == self.program.resolve().name
        ]
        objects = [path for step in links for path in step.operands() if path in compiled]
        return compiled[objects[0]] if objects else next(iter(compiled.values()), None)
