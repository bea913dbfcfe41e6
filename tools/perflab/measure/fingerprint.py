"""A digest of a variant's sources and settings, which tells when a result is stale."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from perflab.studies.model import Study
from perflab.studies.recipe import Recipe
from perflab.studies.variant import Variant
from perflab.tree.contents import File, working_tree
from perflab.tree.file_kinds import is_code, is_paperwork

# They have places of their own in the digest.
FIRST_SETTINGS = ("cxx", "flags", "simd", "rev")


def fingerprint(variant: Variant) -> str:
    """Covers the code that the variant runs. Other rungs and notes are no part of it."""
    study = variant.study
    chosen = [
        (slot, study.choice(slot, choice).code)
        for slot, choice in sorted(variant.settings.items())
        if choice != study.slots[slot].naive or not study.slots[slot].is_bound
    ]
    settings = repr((chosen, variant.cxx, variant.flags, variant.simd, variant.rev))
    if more := sorted(each for each in variant.build.items() if each[0] not in FIRST_SETTINGS):
        settings += repr(more)
    if study.recipe != Recipe(target=(f"{study.name}-bench",)):
        settings += repr(study.recipe)

    files = set() if variant.rev else _named_sources(variant) if study.sources else _all_of(study)
    return _digest(settings, study.root, [*files, *filter(Path.is_file, variant.patches)])


def _named_sources(variant: Variant) -> set[Path]:
    """Without their tests."""
    study = variant.study
    files = {file for path in study.sources for file in _files_in(study.root / path)}
    files = {file for file in files if "tests" not in file.relative_to(study.root).parts}

    # A choice may use the headers of the rungs that its own builds on.
    for owner in {choice.owner for choice in variant.choices() if choice.owner}:
        files.update(_files_in(study.folder / owner))
        files.update(file for rung in study.lineage(owner) for file in rung.folder.glob("*.h*"))
    return {file for file in files if file.suffix != ".toml"}


def _all_of(study: Study) -> set[Path]:
    """What git tracks, and any other code, in the whole repository."""
    root = study.root.resolve()
    names = {
        os.path.relpath(file.path, root): file.is_tracked
        for file in working_tree(root).files.values()
        if isinstance(file, File) and file.path.is_file()
    }
    return {
        study.root / name
        for name, is_tracked in names.items()
        if (is_tracked or is_code(name)) and not is_paperwork(name)
        if not name.startswith((f"experiments/{study.name}/", ".git"))
    }


def _files_in(path: Path) -> list[Path]:
    """Without notes, hidden files, and what editors and Python leave behind."""
    return [
        file
        for file in (path.rglob("*") if path.is_dir() else [path])
        if file.is_file()
        and not file.name.startswith(".")
        and not file.name.endswith((".md", ".pyc", "~"))
    ]


def _digest(text: str, root: Path, files: Iterable[Path]) -> str:
    digest = hashlib.sha256(text.encode())
    for file in sorted(files):
        digest.update(os.fsencode(os.path.relpath(file, root)) + b"\0")
        digest.update(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()[:16]
