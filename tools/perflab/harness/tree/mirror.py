"""Keeps a folder equal to a tree's contents, and touches only the files that differ.

Files are copied and never linked, so no build can write to the user's checkout. A file that changes
gets the present time, whatever time its original has.
"""

import hashlib
import os
import shutil
import stat
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from perflab.common.files import load_cached, save_cached
from perflab.harness.tree.contents import LEVELS_ABOVE, Blob, Contents, File, Link, Origin
from perflab.harness.tree.file_kinds import is_compiled
from perflab.harness.tree.repository import Commit

SECOND = 10**9


# Two edits within one tick of the file system's clock leave the same times.
SETTLING_NS = 2 * SECOND

Digests = dict[str, str]
"""Of each file's content and kind, by name."""


@dataclass(frozen=True)
class _Copy:
    origin: str
    state: str
    digest: str


@dataclass
class _Ledger:
    copies: dict[str, _Copy] = field(default_factory=dict)
    products: dict[str, str] = field(default_factory=dict)
    """The state of each file that a build has written."""

    commits: dict[str, str] = field(default_factory=dict)


class Mirror:
    def __init__(self, home: Path, top: Path) -> None:
        """All that it keeps lies in `home`. `top` is that of the original."""
        self._home, self._top = home, top
        self.folder = home.joinpath("tree", *top.parts[1:][-LEVELS_ABOVE:])
        self._ledger = load_cached(home / "ledger", _Ledger)

    def update(self, contents: Contents) -> Digests:
        self.folder.mkdir(parents=True, exist_ok=True)
        present = self._states()
        is_new = not present

        ledger = self._ledger
        ledger.products = {
            name: state for name, state in ledger.products.items() if present.get(name) == state
        }
        ledger.copies = {name: it for name, it in ledger.copies.items() if name in contents.files}
        for name in present.keys() - contents.files.keys() - ledger.products.keys():
            self._remove(name)

        identities = {name: _identity(origin) for name, origin in contents.files.items()}
        due = {
            name: origin
            for name, origin in contents.files.items()
            if not self._is_current(name, identities[name], present.get(name))
        }
        with tempfile.TemporaryDirectory(dir=self._home) as scratch:
            now = time.time_ns()
            for name, path in stage(due, Path(scratch)).items():
                mtime = (
                    SECOND if is_compiled(path) else self._time_for(name, due[name], now, is_new)
                )
                self._copy(name, path, identities[name], present.get(name), mtime)

        self._lend_history(contents.commits)
        self._save()
        return {name: copy.digest for name, copy in ledger.copies.items()}

    def keep_products(self) -> None:
        """After a build. What a check or a benchmark writes later goes with the next update."""
        copies = self._ledger.copies
        self._ledger.products = {
            name: state
            for name, state in self._states().items()
            if name not in copies or copies[name].state != state
        }
        self._save()

    def drop_products(self) -> None:
        for name in self._ledger.products.keys() - self._ledger.copies.keys():
            (self.folder / name).unlink(missing_ok=True)

    def has_copied(self, path: str) -> bool:
        name = os.path.relpath(path, self.folder)
        return name in self._ledger.copies and name not in self._ledger.products

    def clear(self) -> None:
        if (self._home / "tree").exists():
            shutil.rmtree(self._home / "tree")
        self._ledger = _Ledger()
        self._save()

    def _save(self) -> None:
        save_cached(self._home / "ledger", self._ledger)

    def _states(self) -> dict[str, str]:
        whole = self._home / "tree"
        own = f"{self.folder.relative_to(whole)}/"
        return {
            name.removeprefix(own) if name.startswith(own) else os.path.relpath(name, own): state
            for name, state in _states_in(whole).items()
        }

    def _is_current(self, name: str, identity: str, state: str | None) -> bool:
        copy = self._ledger.copies.get(name)
        return bool(copy and identity and copy.origin == identity and self._is_intact(name, state))

    def _is_intact(self, name: str, state: str | None) -> bool:
        return name in self._ledger.products or self._ledger.copies[name].state == state

    def _time_for(self, name: str, origin: Origin, now: int, is_new: bool) -> int:
        """An untracked file may come from the user's own build. Like a compiled one, it is made to
        look older than the sources, so that a build which knows how to make it does so again."""
        if not isinstance(origin, File):
            return now - SETTLING_NS * is_new

        own_time = min(now, origin.path.lstat().st_mtime_ns)
        if origin.is_tracked:
            return max(own_time, now // 2) if is_new else now
        return now if self.has_copied(str(self.folder / name)) else 2 * SECOND + own_time // 4

    def _copy(self, name: str, source: Path, identity: str, state: str | None, mtime: int) -> None:
        path, earlier = self.folder / name, self._ledger.copies.get(name)
        digest = _digest(source)
        if earlier and earlier.digest == digest and self._is_intact(name, state):
            self._ledger.copies[name] = _Copy(identity, earlier.state, digest)
            return

        self._make_room(name)
        if source.is_symlink():
            path.symlink_to(self._target_for(source))
        else:
            shutil.copy(source, path)
            digest = _digest(path)
        os.utime(path, ns=(mtime, mtime), follow_symlinks=False)
        self._ledger.products.pop(name, None)
        self._ledger.copies[name] = _Copy(identity, _state(path.lstat()), digest)

    def _target_for(self, link: Path) -> Path:
        """A link to a file of the checkout must lead to this tree's own."""
        target = link.readlink()
        if link.is_relative_to(self._top) and target.is_relative_to(self._top):
            return self.folder / target.relative_to(self._top)
        return target

    def _make_room(self, name: str) -> None:
        """No part of the way may be a link, or the copy would land outside."""
        path = self.folder / name
        for parent in reversed(Path(name).parents[:-1]):
            if (self.folder / parent).is_symlink() or (self.folder / parent).is_file():
                (self.folder / parent).unlink()

        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)

    def _remove(self, name: str) -> None:
        (self.folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            if parent.name == ".." or any((self.folder / parent).iterdir()):
                break
            (self.folder / parent).rmdir()

    def _lend_history(self, commits: Mapping[str, Commit]) -> None:
        for prefix in self._ledger.commits.keys() - commits.keys():
            if (self.folder / prefix).resolve().is_relative_to(self.folder.resolve()):
                shutil.rmtree(self.folder / prefix / ".git", ignore_errors=True)

        for prefix, commit in commits.items():
            if self._ledger.commits.get(prefix) != commit.id:
                commit.lend_history(self.folder / prefix)
        self._ledger.commits = {prefix: commit.id for prefix, commit in commits.items()}


def stage(origins: Mapping[str, Origin], scratch: Path) -> dict[str, Path]:
    """A path from which each can be copied."""
    paths: dict[str, Path] = {}
    blobs: dict[Commit, dict[str, str]] = defaultdict(dict)
    for name, origin in origins.items():
        if isinstance(origin, Blob):
            blobs[origin.commit][name] = origin.entry.name
        elif isinstance(origin, Link):
            paths[name] = scratch / f"link-{len(paths)}"
            paths[name].symlink_to(origin.target)
        else:
            paths[name] = origin.path

    for number, (commit, names) in enumerate(blobs.items()):
        commit.write_files(list(names.values()), scratch / str(number))
        paths |= {name: scratch / str(number) / own for name, own in names.items()}
    return paths


def _identity(origin: Origin) -> str:
    """It changes whenever the content does. Empty where only the content can tell."""
    if isinstance(origin, Blob):
        return f"{origin.entry.mode} {origin.entry.id}"
    if isinstance(origin, Link):
        return str(origin.target)

    status = origin.path.lstat()
    return _state(status) if status.st_ctime_ns < time.time_ns() - SETTLING_NS else ""


def _state(status: os.stat_result) -> str:
    return f"{status.st_ino} {status.st_size} {status.st_ctime_ns}"


def _states_in(folder: Path, prefix: str = "") -> dict[str, str]:
    states = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                states[prefix + entry.name] = _state(entry.stat(follow_symlinks=False))
            elif entry.name != ".git":
                states |= _states_in(folder / entry.name, f"{prefix}{entry.name}/")
    return states


def _digest(path: Path) -> str:
    if path.is_symlink():
        return f"link {path.readlink()}"

    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:24]
    return digest + "x" * bool(path.stat().st_mode & stat.S_IXUSR)
