"""The files beside a repository that it names by a relative path, such as ../vendor/vendor.h.

They are copied like its own, so a build can neither miss them nor change the originals.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from perflab.harness.tree.contents import LEVELS_ABOVE, Contents, File, bounded_files_in, is_folder
from perflab.harness.tree.file_kinds import is_code

WAY_UP = re.compile(r"(?:\.\./)+[\w.+@-][\w.+@/-]*")


def add_neighbours(contents: Contents, today: Contents, root: Path, texts: Iterable[str]) -> None:
    """Those that today's code names, from its own folder or from `root`, and those in `texts`."""
    files = [each.path for each in today.files.values() if isinstance(each, File)]
    named = {root / way for text in texts for way in WAY_UP.findall(text)}
    seen: set[Path] = set()

    while files or named:
        named.update(path for file in files for path in _named_by(file, root))
        places = {place for path in named for place in _places(path, contents.top)} - seen
        files = [file for place in sorted(places) for file in _add(contents, place)]
        named, seen = set(), seen | places


def _named_by(file: Path, root: Path) -> Iterator[Path]:
    if file.is_symlink():
        yield from [] if file.readlink().is_absolute() else [file.parent / file.readlink()]
    elif is_code(file.name) and b"../" in (code := file.read_bytes()):
        for way in set(WAY_UP.findall(os.fsdecode(code))):
            yield from (file.parent / way, root / way)


def _places(path: Path, top: Path) -> Iterator[Path]:
    """The path, and the whole neighbour that holds it, since one header includes the next."""
    parts = Path(os.path.relpath(path, top)).parts
    levels = parts.count("..")
    if 0 < levels <= LEVELS_ABOVE and len(parts) > levels:
        for way in (parts[: levels + 1], parts):
            if os.path.lexists(place := Path(os.path.normpath(top.joinpath(*way)))):
                yield place


def _add(contents: Contents, place: Path) -> list[Path]:
    """A neighbour that is a link is copied too."""
    real, name = place.resolve(), contents.name_of(place)
    found = bounded_files_in(real) if not contents.top.is_relative_to(real) else []
    if found is None:
        contents.too_large.append(name)

    files = [path for path in found or () if not is_folder(path)]
    for path in files:
        own = os.path.normpath(Path(name, path.relative_to(real)))
        if not any(str(parent) in contents.files for parent in Path(own).parents):
            contents.files.setdefault(own, File(path, is_tracked=False))
    return files
