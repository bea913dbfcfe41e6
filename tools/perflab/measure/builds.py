"""Builds variants under .perflab/, and keeps their programs. The checkout is never touched."""

import dataclasses
import json
import os
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from perflab import progress
from perflab.errors import InputError
from perflab.files import write_file
from perflab.measure import git, layouts
from perflab.measure.fingerprint import fingerprint, tree_digest
from perflab.measure.machine import FLAG_VARIABLES, compiler_version, instruction_sets
from perflab.measure.meson import BuildFolder
from perflab.process.lock import machine_to_ourselves
from perflab.process.run import Launch, run
from perflab.program.google_benchmark import BenchmarkProgram
from perflab.program.protocol import Facts, Failure, ProgramError
from perflab.record.journal import key_of
from perflab.studies.model import SHIPPED, Study
from perflab.studies.project import Project
from perflab.studies.variant import VARIANT_KEYS, Variant, make_variant

KEPT = {"programs": 64, "builds": 12, "trees": 12}
TOOLCHAIN_VARIABLES = (*FLAG_VARIABLES, "PKG_CONFIG_PATH")


def require_measurable(variant: Variant) -> None:
    """Raises InputError if this machine or this clone lacks something that the variant needs."""
    variant.require_buildable()
    if variant.rev:
        git.commit_of(variant.study.root, variant.rev)

    # PERFLAB_SIMD is only a cap, so another set would be measured under this one's name.
    if variant.simd and variant.simd not in instruction_sets():
        available = ", ".join(instruction_sets())
        raise InputError(f"this processor has no {variant.simd}; choose from: {available}")


def build(variant: Variant, *, debug: bool = False) -> BenchmarkProgram:
    """Raises ProgramError if the variant does not compile. Debug information changes no code."""
    require_measurable(variant)
    project = Project(variant.study.root)

    with machine_to_ourselves():
        commit = git.commit_of(project.root, variant.rev) if variant.rev else ""
        source = _as_of(project, variant, commit) if commit else variant
        folder = _Job(variant.name, source, debug, project.cache).programs_folder()

    stored = json.loads((folder / "facts.json").read_text())
    programs = [folder / name for name in stored["programs"]]
    facts = Facts(
        name=variant.name,
        layouts=len(programs),
        compiler=stored["compiler"],
        flags=stored["flags"],
        revision=commit[:12],
        fingerprint=fingerprint(variant),
    )
    environment = {"PERFLAB_SIMD": variant.simd} if variant.simd else {}
    commands = [[str(program)] for program in programs]
    return BenchmarkProgram(facts, commands, environment, source.study.root)


def _as_of(project: Project, variant: Variant, commit: str) -> Variant:
    """The variant in a commit's tree, with today's compiler and flags."""
    tree = project.cache / "trees" / commit[:12]
    if not tree.exists():
        git.export(project.root, commit, tree)
    _mark_used(tree)

    try:
        then = _translated(variant, Project(tree).study(variant.study.name))
    except InputError as error:
        raise InputError(f"at the revision {variant.rev}, {error}") from error
    return dataclasses.replace(then, cxx=variant.cxx, flags=variant.flags)


def _translated(variant: Variant, earlier: Study) -> Variant:
    """As the earlier study defines the tag or, failing that, with today's settings."""
    tag = variant.tag
    is_pinned = tag != SHIPPED and variant.study.experiment(tag).rev is not None
    if not is_pinned and tag in (SHIPPED, *earlier.experiments):
        slots = {key: value for key, value in variant.overrides.items() if key not in VARIANT_KEYS}
        return make_variant(earlier, tag, slots)

    # A slot that came later is left out if it is naive, and is otherwise refused as unknown.
    slots = {name: slot.naive for name, slot in earlier.slots.items()}
    for name, choice in variant.settings.items():
        if name in slots or choice != variant.study.slots[name].naive:
            slots[name] = choice
    return make_variant(earlier, SHIPPED, slots)


@dataclass(frozen=True)
class _Job:
    name: str
    variant: Variant
    debug: bool
    cache: Path

    @property
    def root(self) -> Path:
        return self.variant.study.root

    @property
    def compiler(self) -> tuple[str, ...]:
        """The flag is part of its command, so that it adds to the flags of every other source."""
        return (*self.variant.compiler, layouts.COMPILER_FLAG)

    @property
    def toolchain(self) -> str:
        compiler = self.compiler
        tools = [shutil.which(tool) for tool in (compiler[0], "meson")]
        variables = [os.environ.get(name) for name in TOOLCHAIN_VARIABLES]
        version = compiler_version(compiler)
        return key_of(
            self.root, compiler, version, tools, variables, self.variant.flags, self.debug
        )

    def programs_folder(self) -> Path:
        """Builds unless an earlier build had the same tree, toolchain and settings."""
        study = self.variant.study.name
        while True:
            digest = tree_digest(self.root)
            key = key_of(digest, self.toolchain, study, sorted(self.variant.settings.items()))
            folder = self.cache / "programs" / key
            if (folder / "facts.json").exists():
                _mark_used(folder)
                return folder

            built = self._compile()

            # A file that was saved during the build would make the programs belie their key.
            if tree_digest(self.root) == digest:
                self._store(built, folder)

    def _compile(self) -> BuildFolder:
        progress.status(f"Building {self.name}")

        # The same place in every tree gives the same relative paths, so ccache serves them all.
        folder = BuildFolder(Project(self.root).cache / "builds" / self.toolchain)
        is_configured = (folder.path / "build.ninja").exists()
        if not is_configured:
            progress.note(f"Building {self.name}; the first build of its kind takes longest...")
            shutil.rmtree(folder.path, ignore_errors=True)

        again = ["--reconfigure"] if is_configured else []
        self._run(["meson", "setup", *again, *self._options(), str(folder.path), str(self.root)])
        _mark_used(folder.path)

        target = folder.program(self.variant.study.name).relative_to(folder.path)
        self._run(["ninja", "-C", str(folder.path), str(target)])
        return folder

    def _options(self) -> list[str]:
        settings = [f"{slot}={choice}" for slot, choice in self.variant.settings.items()]
        options = ["-Dexperiment=" + ",".join([f"{self.variant.study.name}/{SHIPPED}", *settings])]

        flags = self.variant.flags or os.environ.get("CXXFLAGS", "")
        if self.variant.flags:
            options.append(f"-Dcpp_link_args={flags}")

        # In DWARF 5, the addr2line of binutils 2.40 can name the wrong source file.
        if self.debug:
            options += ["-Ddebug=true", f"-Dcpp_args={flags} -gdwarf-4"]
        elif self.variant.flags:
            options.append(f"-Dcpp_args={flags}")
        return options

    def _run(self, command: list[str]) -> None:
        if shutil.which(command[0]) is None:
            raise InputError(f"{command[0]} is not on PATH; install it, or use tools/run")

        launcher = ["ccache"] if shutil.which("ccache") and "ccache" not in self.compiler[0] else []
        environment = {"CXX": shlex.join([*launcher, *self.compiler])}
        with run(Launch(command, environment, script='exec "$@" 2>&1')) as finished:
            if finished.status != 0:
                self._fail(finished.output.read_text(errors="replace"))

    def _fail(self, log: str) -> None:
        path = self.cache / f"failed-{key_of(self.name)[:8]}.log"
        write_file(path, log)

        errors = [line for line in log.splitlines() if "error:" in line.lower()]
        cause = errors[0].strip().removeprefix("../../../")[:300] if errors else "no error is named"
        detail = f"it does not build: {cause} (the whole log is in {path})"
        raise ProgramError(Failure("build", self.name, None, detail))

    def _store(self, built: BuildFolder, folder: Path) -> None:
        study = self.variant.study.name
        folder.mkdir(parents=True, exist_ok=True)
        if self.debug:
            programs = [Path(shutil.copy2(built.program(study), folder))]
        else:
            progress.status(f"Linking {self.name} in {layouts.LAYOUTS} layouts")
            programs = layouts.link_layouts(layouts.Link(built.path, built.program(study)), folder)

        # Written last, since it marks the folder as whole.
        facts = {
            "compiler": built.compiler(study),
            "flags": built.flags(study),
            "programs": [program.name for program in programs],
        }
        write_file(folder / "facts.json", json.dumps(facts))


def _mark_used(folder: Path) -> None:
    """Also deletes the folders beside it that have gone unused the longest."""
    os.utime(folder)
    by_age = sorted(folder.parent.iterdir(), key=lambda each: -each.stat().st_mtime)
    for old in by_age[KEPT[folder.parent.name] :]:
        shutil.rmtree(old, ignore_errors=True)
