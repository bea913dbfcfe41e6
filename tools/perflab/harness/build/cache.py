"""Which workspace a variant is built in. The least used make way for new ones."""

import hashlib
import itertools
import os
import shutil
from pathlib import Path

from perflab.common.files import cache_folder, write_file

MOST_WORKSPACES = 24
WORKING_TREE = "working tree"

Need = tuple[str, str]
"""A kind of build, and the tree that it is of."""


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:24]


def claim(needs: list[Need]) -> dict[Need, Path]:
    """A folder for each. Revisions follow each other in one, so each builds only what differs."""
    folder = cache_folder() / "builds"
    folder.mkdir(parents=True, exist_ok=True)
    held = {home: _need_of(home) for home in sorted(folder.iterdir(), key=_last_used)}
    homes = {need: home for home, need in held.items() if need in needs}

    for kind, tree in dict.fromkeys(need for need in needs if need not in homes):
        spare = [home for home, it in held.items() if it[0] == kind and it[1] != WORKING_TREE]
        new = (folder / f"{kind}-{number:02}" for number in itertools.count())
        choices = itertools.chain(spare, (home for home in new if home not in held))
        homes[kind, tree] = next(home for home in choices if home not in homes.values())

    for (_, tree), home in homes.items():
        write_file(home / "holds", tree)
        os.utime(home / "holds")
    _prune(folder, set(homes.values()))
    return homes


def _need_of(home: Path) -> Need:
    tree = (home / "holds").read_text() if (home / "holds").exists() else ""
    return home.name.rpartition("-")[0], tree


def _prune(folder: Path, taken: set[Path]) -> None:
    homes = sorted(folder.iterdir(), key=_last_used)
    for home in set(homes[:-MOST_WORKSPACES]) - taken:
        # Without its state, what is left of one is never trusted.
        (home / "state").unlink(missing_ok=True)
        shutil.rmtree(home, ignore_errors=True)


def _last_used(home: Path) -> float:
    return (home / "holds").stat().st_mtime if (home / "holds").exists() else 0
