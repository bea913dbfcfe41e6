"""Lists what belongs in a variant's tree: the working tree or a revision, with its submodules.

Files that git ignores belong to the machine rather than to a revision, so every tree has them. But
what the user's own builds have compiled is left out, since it comes from other sources or flags.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.harness.tree import git
from perflab.harness.tree.file_kinds import is_compiled
from perflab.harness.tree.repository import SUBMODULE_MODE, Commit, Entry

# One untracked file or folder may be this large.
MOST_BYTES = 256 * 2**20
MOST_FILES = 20_000

# How many folders above the repository a tree can reach by "..".
LEVELS_ABOVE = 2

# A folder that holds one of these is a build, an environment or a cache.
MARKERS = ("CMakeCache.txt", "meson-private", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
LITTER = re.compile(
    r"\.(git|perflab|cache|idea|vscode|#.*)|__pycache__|CMakeFiles|CMakeCache\.txt|perf\.data.*"
    r"|.*(\.(o|lo|d|gch|pch|gcda|gcno|pyc|sw[op])|~)"
)


@dataclass(frozen=True)
class File:
    path: Path
    is_tracked: bool = True


@dataclass(frozen=True)
class Blob:
    commit: Commit
    entry: Entry


@dataclass(frozen=True)
class Link:
    target: Path


Origin = File | Blob | Link


@dataclass
class Contents:
    top: Path
    """Of the user's repository, or of a project that has none. Names start from here."""

    files: dict[str, Origin] = field(default_factory=dict)
    commits: dict[str, Commit] = field(default_factory=dict)
    """By the name of each repository's folder, which is empty or ends with a slash."""

    too_large: list[str] = field(default_factory=list)
    compiled: list[str] = field(default_factory=list)
    """These two are the untracked files and folders that are left out."""

    def name_of(self, path: Path) -> str:
        name = os.path.relpath(path, self.top)
        if Path(name).parts.count("..") > LEVELS_ABOVE or set(Path(name).parts) == {".."}:
            raise InputError(f"{path} lies too far outside the repository; use its absolute path")
        return name

    def replace(self, name: str, files: dict[str, Origin]) -> None:
        """Puts these in the place of a file or a folder."""
        self.files = {each: it for each, it in self.files.items() if not is_within(each, name)}
        self.files |= files
        self.commits = {each: it for each, it in self.commits.items() if not is_within(each, name)}
        self.too_large = [each for each in self.too_large if not is_within(each, name)]

    def announce_gaps(self) -> None:
        for name in self.too_large:
            progress.note_once(
                f"{name} is untracked and too large to copy, so the variants go without it. "
                "If they read it, add it to `linked` in perflab.toml."
            )


def is_within(name: str, folder: str) -> bool:
    return f"{name}/".startswith(f"{folder}/")


def working_tree(root: Path) -> Contents:
    top = git.top_of(root)
    contents = Contents(top or root.resolve())
    if top:
        _add_checkout(contents, "")
    else:
        _add_untracked(contents, "", [path.name for path in contents.top.iterdir()])
    return contents


def revision(root: Path, commit: str) -> Contents:
    contents = Contents(Path(git.git(root, "rev-parse", "--show-toplevel")))
    _add_commit(contents, "", Commit.in_checkout(contents.top, commit))

    for prefix in contents.commits:
        if (contents.top / prefix / ".git").exists():
            _add_untracked(contents, prefix, _others(contents.top / prefix, "--ignored"))

    # Meson would not fetch a subproject again, where another version of it lies in its place.
    for wrap in git.records(
        git.git(contents.top, "diff", "--name-only", "-z", commit, "--", "*.wrap")
    ):
        contents.files = {
            name: origin
            for name, origin in contents.files.items()
            if isinstance(origin, Blob)
            or "/packagecache/" in name
            or not is_within(name, wrap.rpartition("/")[0])
        }
    return contents


def _add_commit(contents: Contents, prefix: str, commit: Commit) -> None:
    contents.commits[prefix] = commit
    for entry in commit.entries():
        name = prefix + entry.name
        if entry.mode != SUBMODULE_MODE:
            contents.files[name] = Blob(commit, entry)
        elif inner := commit.submodule(entry, contents.top / name):
            _add_commit(contents, f"{name}/", inner)


def _add_checkout(contents: Contents, prefix: str) -> None:
    folder = contents.top / prefix
    if head := git.find_commit(folder, "HEAD"):
        contents.commits[prefix] = Commit.in_checkout(folder, head)

    for record in git.records(git.git(folder, "ls-files", "--stage", "-z")):
        facts, _, own_name = record.partition("\t")
        mode, identity, _ = facts.split()
        name, path = prefix + own_name, folder / own_name

        if mode != SUBMODULE_MODE:
            if path.is_file() or path.is_symlink():
                contents.files[name] = File(path)
        elif (path / ".git").exists():
            _add_checkout(contents, f"{name}/")
        elif path.is_dir() and any(path.iterdir()):
            _add_untracked(contents, prefix, [own_name])
        elif head and (
            inner := contents.commits[prefix].submodule(Entry(own_name, mode, identity), path)
        ):
            _add_commit(contents, f"{name}/", inner)

    _add_untracked(contents, prefix, [*_others(folder), *_others(folder, "--ignored")])


def _others(folder: Path, *flags: str) -> list[str]:
    """A folder in which nothing is tracked is listed as one name."""
    listing = git.git(folder, "ls-files", "-z", "-o", "--directory", "--exclude-standard", *flags)
    return [name.rstrip("/") for name in git.records(listing)]


def _add_untracked(contents: Contents, prefix: str, names: list[str]) -> None:
    """They never take the place of a tracked file, or of a folder that has some."""
    folders = {name.rpartition("/")[0] for name in contents.files}
    listed = set(names)

    for name in names:
        if any(str(parent) in listed for parent in Path(name).parents):
            continue

        paths = bounded_files_in(contents.top / prefix / name)
        if paths is None:
            contents.too_large.append(prefix + name)
        for path in paths or ():
            own = path.relative_to(contents.top)
            if is_folder(path) or is_compiled(path):
                contents.compiled.append(str(own))
            elif str(own) not in folders and not any(
                str(it) in contents.files for it in own.parents
            ):
                contents.files.setdefault(str(own), File(path, is_tracked=False))


def is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def bounded_files_in(top: Path) -> list[Path] | None:
    """A build's folder stands for itself. Gives None if there is too much."""
    paths, size = [], 0
    for path in _files_in(top):
        paths.append(path)
        size += path.lstat().st_size
        if size > MOST_BYTES or len(paths) > MOST_FILES:
            return None
    return paths


def _files_in(path: Path) -> Iterator[Path]:
    """Without what cannot be read, which the user's own build cannot read either."""
    if LITTER.fullmatch(path.name) and not (is_folder(path) and path.suffix == ".d"):
        return

    if path.is_symlink() or (path.is_file() and os.access(path, os.R_OK)):
        yield path
    elif is_folder(path) and os.access(path, os.R_OK | os.X_OK):
        inner = list(path.iterdir())
        if any(each.name in MARKERS for each in inner):
            yield path
        else:
            yield from (file for each in inner for file in _files_in(each))
