"""A workspace: one tree, built with one toolchain and one set of options, in the user's cache.

Nothing in it is trusted for its age. Before each build, the outputs whose inputs have changed are
deleted, and then the project's own build brings the rest up to date.
"""

import dataclasses
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import PerflabError
from perflab.common.files import load_cached, save_cached, write_file
from perflab.harness.build import environment, pgo
from perflab.harness.build.cache import key_of
from perflab.harness.build.log import cause_in, hint_in
from perflab.harness.build.snapshot import Linked, Snapshot
from perflab.harness.build.steps import (
    files_read,
    outdated,
    recorded_steps,
    undo_with_dependents,
    unrecorded_objects,
    without_transients,
)
from perflab.harness.build.systems import BuildSystem, Options, Site, build_system
from perflab.harness.build.toolchain import Stage, Toolchain
from perflab.harness.build.wrapper import HEADER, REFUSED, state_of
from perflab.harness.process.run import Launch, run
from perflab.harness.tree.contents import Contents
from perflab.harness.tree.file_kinds import SOURCE, is_build_file, is_paperwork
from perflab.harness.tree.git import REPOSITORY_VARIABLES
from perflab.harness.tree.mirror import Digests, Mirror
from perflab.harness.variant.recipe import Recipe

MOST_SNAPSHOTS = 64
LONGEST_SETTINGS_HEADER = 16 * 2**10
BUILD_VARIABLE = "PERFLAB_BUILD_DIR"


class BuildError(PerflabError):
    pass


@dataclass(frozen=True)
class Order:
    """One program to build."""

    name: str
    recipe: Recipe
    options: Options
    layouts: int
    train: Callable[[Snapshot], None] | None = None
    """Runs the program for PGO."""

    training: object = None
    """What `train` does, for telling whether that has changed."""

    @property
    def key(self) -> str:
        recipe = self.recipe
        return key_of(
            recipe.target, recipe.other_targets, recipe.program, self.options, self.training
        )


@dataclass
class _State:
    digests: Digests = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    """These two are what the outputs were last checked against."""

    stage: Stage = "plain"
    is_watched: bool = True
    """False if the build has gone round the wrapper, so that nothing tells what it has read."""

    lost: list[str] = field(default_factory=list)
    """The libraries that were deleted as outdated, until a build has made them again."""

    options: Options | None = None
    """None while the build has to be configured."""

    definition: dict[str, str] = field(default_factory=dict)
    """The state of each file that configuring has read."""

    snapshots: dict[str, Snapshot] = field(default_factory=dict)
    """By their digests, the last used last."""

    current: dict[str, str] = field(default_factory=dict)
    """The snapshot of each order that was built from this tree."""


class Workspace:
    def __init__(self, home: Path, root: Path, top: Path, recipe: Recipe, tools: Toolchain) -> None:
        """`root` is the user's project, and `top` the repository that holds it."""
        self.home = home
        self._recipe, self._tools = recipe, tools
        self._mirror = Mirror(home, top)
        self._state = load_cached(home / "state", _State)
        self._log = home / "build.log"
        self._is_edited = False
        self._left_out: list[str] = []

        self.root = self._mirror.folder / root.resolve().relative_to(top)
        self.source = self.root / recipe.source
        self.build_folder = self.source if recipe.is_command else home / "build"
        self.system: BuildSystem = build_system(
            recipe, Site(self.source, self.build_folder, self._run)
        )

    @property
    def variables(self) -> dict[str, str]:
        """For its build, and for a check that builds more."""
        variables = self._tools.environment(self.home, is_command=self._recipe.is_command)
        return variables | {BUILD_VARIABLE: str(self.build_folder)}

    def update(self, contents: Contents) -> None:
        """Copies the tree, and deletes all that its changes have outdated."""
        if not self._state.digests:
            self._empty()
        for name in ("steps", "objects", "tmp", "inputs"):
            (self.home / name).mkdir(parents=True, exist_ok=True)

        state, digests = self._state, self._mirror.update(contents)
        differing = {name for name, _ in digests.items() ^ state.digests.items()}
        paths = {name: Path(os.path.normpath(self._mirror.folder / name)) for name in differing}
        changed = {name for name in differing if not self._is_paperwork(paths[name])}

        steps = recorded_steps(self.home)
        stale = outdated(steps, list(paths.values()), self.home)
        gone = undo_with_dependents(stale, steps, self.home)
        state.lost += gone or []
        self._is_edited, self._left_out = bool(stale), contents.compiled

        is_redefined = self._is_redefined(digests)
        if state.digests and (
            gone is None or self._must_start_afresh(changed, digests, is_redefined)
        ):
            self._mirror.clear()
            self._drop_outputs()
            digests = self._mirror.update(contents)
        elif is_redefined:
            self.system.forget()

        # A build may gather its sources by pattern.
        if is_redefined or not all(name in digests and name in state.digests for name in changed):
            state.options = None
        if is_redefined or changed:
            state.current = {}
        state.digests, state.variables = digests, environment.digests()
        self._save()

    def configure(self, options: Options) -> None:
        # ccache has not seen an edit before, so it would only add to the time.
        self._tools.install(self.home, self._state.stage, uses_ccache=not self._is_edited)
        if not self.source.is_dir():
            raise BuildError(f"it has no folder {self.source.relative_to(self._mirror.folder)}")

        if self._state.options != options:
            self._state.options = None
            self._save()
            self.system.configure(options)
            self._state.definition = {str(it): state_of(str(it)) for it in self.system.definition()}
            self._state.options = options
            self._mirror.keep_products()
            self._save()

    def build(self, order: Order) -> Snapshot:
        """Raises BuildError."""
        self._log = self.home / f"{key_of(order.name)[:8]}.log"
        try:
            return self._current_snapshot(order) or self._new_snapshot(order)
        finally:
            self._mirror.keep_products()
            self._save()

    def files_read_by(self, order: Order, *, trusts_generated: bool) -> list[str]:
        """Those in the workspace. Empty if they may not tell which sources make the program."""
        paths = {*load_cached(self.home / "inputs" / order.key, _Inputs).states}
        if not trusts_generated:
            paths.update(files_read(recorded_steps(self.home)))

        own = [os.path.normpath(path) for path in paths if path.startswith(str(self.home))]
        has_gathered = not trusts_generated and any(map(self._may_gather_sources, own))
        return own if self._state.is_watched and not has_gathered else []

    def _may_gather_sources(self, path: str) -> bool:
        """Whether the build has written it, and it is more than a short header of settings."""
        if not SOURCE.search(path) or self._mirror.has_copied(path) or not Path(path).is_file():
            return False
        return not HEADER.search(path) or Path(path).stat().st_size > LONGEST_SETTINGS_HEADER

    def _save(self) -> None:
        save_cached(self.home / "state", self._state)

    def _empty(self) -> None:
        """Without a state, nothing tells what the files here were made from."""
        for path in self.home.iterdir():
            if path.is_dir():
                shutil.rmtree(path)
        self._mirror.clear()

    def _is_paperwork(self, path: Path) -> bool:
        return is_paperwork(os.path.relpath(path, self.root))

    def _is_redefined(self, digests: Digests) -> bool:
        """A build system keeps its options and findings, even where their defaults have changed."""
        state = self._state
        files = [self._mirror.folder / name for name in digests if is_build_file(name)]
        return (
            not (state.definition or self._recipe.is_command)
            or any(state_of(path) != old for path, old in state.definition.items())
            or environment.has_changed_for(files, self._recipe.build, state.variables)
        )

    def _must_start_afresh(self, changed: set[str], digests: Digests, is_redefined: bool) -> bool:
        """Make does not notice new flags, and nothing tells which files they come from. Meson does
        not notice a new version of a subproject."""
        if not self._state.is_watched or any(name.endswith(".wrap") for name in changed):
            return True

        are_edits = all(SOURCE.search(name) and name in digests for name in changed)
        return self._recipe.is_command and (is_redefined or not are_edits)

    def _drop_outputs(self) -> None:
        for step in recorded_steps(self.home):
            step.undo()
        shutil.rmtree(self.home / "build", ignore_errors=True)
        self._mirror.drop_products()

        self._is_edited = False
        self._state.current, self._state.lost, self._state.options = {}, [], None

    def _current_snapshot(self, order: Order) -> Snapshot | None:
        snapshot = self._state.snapshots.get(self._state.current.get(order.key, ""))
        if snapshot is None:
            return None

        inputs = load_cached(self.home / "inputs" / order.key, _Inputs).states
        if not inputs or any(state_of(path) != old for path, old in inputs.items()):
            return None

        # Only a binding's options vary within a workspace, and they read no other file.
        if self._state.options == order.options:
            linked = self._compile(order, "use" if order.train else "plain")
            return self._snapshot_of(linked, order) if linked.digest() == snapshot.digest else None
        return snapshot if self._state.options and snapshot.serves(order.layouts) else None

    def _new_snapshot(self, order: Order) -> Snapshot:
        linked = self._optimise(order) if order.train else self._compile(order, "plain")
        generated = () if self._recipe.is_command else (f"{self.home}/build/",)
        inputs = {
            path: state
            for path, state in files_read(linked.steps).items()
            if not os.path.normpath(path).startswith(generated)
        }
        save_cached(self.home / "inputs" / order.key, _Inputs(inputs))
        return self._snapshot_of(linked, order)

    def _snapshot_of(self, linked: Linked, order: Order) -> Snapshot:
        state = self._state
        snapshot = state.snapshots.pop(linked.digest(), None)
        if snapshot is None or not snapshot.serves(order.layouts):
            progress.status(f"Linking the layouts of {order.name}")
            kept = len(snapshot.layouts) if snapshot and snapshot.serves(2) else 0
            snapshot = linked.snapshot(order.layouts, kept)

        state.snapshots[snapshot.digest] = snapshot
        state.current[order.key] = snapshot.digest

        unused = [each for each in state.snapshots if each not in state.current.values()]
        for digest in {*unused[:-1], *list(state.snapshots)[:-MOST_SNAPSHOTS]}:
            state.snapshots.pop(digest).delete()
        return snapshot

    def _optimise(self, order: Order) -> Linked:
        assert order.train
        counting = self._compile(order, "generate")
        pgo.clear_profile(self.home, counting.steps)

        progress.status(f"Training {order.name}")
        snapshot = counting.snapshot(1)
        order.train(snapshot)
        snapshot.delete()
        if cause := pgo.gather_profile(self.home, counting.steps, self._tools):
            raise BuildError(cause)

        linked = self._compile(order, "use")
        if cause := pgo.why_unused(linked.steps):
            raise BuildError(cause)
        return linked

    def _compile(self, order: Order, stage: Stage) -> Linked:
        # The build does not see the wrapper's flags, so it cannot tell that they have changed.
        if stage != self._state.stage:
            steps = recorded_steps(self.home)
            self._state.lost += undo_with_dependents(steps, steps, self.home) or []
            self._state.stage = stage
            self._save()

        progress.status(f"Building {order.name}")
        if not self._state.snapshots and stage != "use":
            progress.note(f"Building {order.name}; the first build of its kind takes longest...")

        linked = self._bring_up_to_date(order)
        self._require_watched(linked, order)
        return linked

    def _bring_up_to_date(self, order: Order) -> Linked:
        """A stamp may keep a build from making a deleted library again. It then starts afresh."""
        try:
            linked = self._run_build(order)
            names = {path.name.partition(".")[0] for path in linked.own_libraries}
            if not any(path.name.partition(".")[0] in names for path in self._lost()):
                self._state.lost = []
                return linked
        except BuildError:
            has_error = any(
                not step.state and not step.is_link for step in recorded_steps(self.home)
            )
            if has_error or not any(path.name.startswith("lib") for path in self._lost()):
                raise

        self._mirror.keep_products()
        self._drop_outputs()
        return self._run_build(order)

    def _lost(self) -> list[Path]:
        return [path for path in map(Path, self._state.lost) if not path.exists()]

    def _run_build(self, order: Order) -> Linked:
        self.configure(order.options)
        program = self.system.build(order.recipe, order.options)
        if not program.is_file():
            raise BuildError(f"the build made no {order.recipe.program} (see {self._log})")
        return Linked(program, without_transients(recorded_steps(self.home), self.home), self.home)

    def _require_watched(self, linked: Linked, order: Order) -> None:
        """Code that has gone round the wrapper has none of the variant's settings."""
        missed = unrecorded_objects(linked.steps, self.home)
        missed = [path for path in missed if not self._mirror.has_copied(path)]
        if not any(step.is_link for step in linked.steps):
            missed = [str(linked.program)]

        self._state.is_watched = not missed
        if missed and (order.train or self._tools != Toolchain(debug=self._tools.debug)):
            raise BuildError(
                f"its settings cannot reach the compiler of {Path(missed[0]).name}. The build must "
                "call that by a plain name such as g++, or as $CXX"
            )

    def _run(self, launch: Launch) -> str:
        script = f"exec 2>&1; unset {' '.join(REPOSITORY_VARIABLES)}\n{launch.script}"
        variables = {**self.variables, **launch.environment}
        whole = dataclasses.replace(
            launch, environment=variables, folder=self.source, script=script
        )

        refusal = self.home / REFUSED
        refusal.unlink(missing_ok=True)
        with run(whole) as finished:
            log = finished.output.read_text(errors="replace")
            write_file(self._log, log)

        if refusal.exists():
            shared = refusal.read_text(errors="replace")
            raise BuildError(f"it writes outside its own tree, so variants would share {shared}")
        if finished.status != 0:
            cause = cause_in(log, self.home, self.root)
            hint = hint_in(log, cause, self._left_out)
            raise BuildError(f"{cause}{hint} (the whole log is in {self._log})")
        return log


@dataclass
class _Inputs:
    states: dict[str, str] = field(default_factory=dict)
