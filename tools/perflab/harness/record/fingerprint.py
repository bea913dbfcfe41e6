"""A digest that tells, without a build, whether a result may be stale.

It has two halves. The first covers what the program is made from: the tokens of each source that
the compiler has read, the build's files, and the settings. If only that half differs, a build can
still show that the machine code is the same. The second covers how it is run, and its data.
"""

import functools
import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from perflab.harness.tree.contents import File, working_tree
from perflab.harness.tree.file_kinds import SOURCE, is_build_file, is_code, is_paperwork
from perflab.harness.variant.model import Study
from perflab.harness.variant.variant import Variant

# It matches no later fingerprint.
EDITED_DURING_BUILD = "edited"

MARK_LENGTH = 6

# A build that gathers its sources by pattern may read any of them the next time.
GLOB = re.compile(rb"(?i)\bglob(?!al)|wildcard|aux_source_directory|\*\.[ch]|\bfind ")

LITERAL = rb"""R"([^\s(]*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
WORD = rb"\d[\w'.]*|(?:(?!R\")\w)+"
LITERAL_OR_COMMENT = re.compile(
    LITERAL + rb"|" + WORD + rb"|(//(?:\\\n|[^\n])*|/\*.*?\*/)", re.DOTALL
)

# A directive ends with its line, and its spaces can matter. So can those between two signs.
TOKEN = re.compile(
    LITERAL + rb"|^[ \t]*#(?:\\\n|[^\n])*|" + WORD + rb"|[-+*/%<>=&|!^:.]+|\S",
    re.DOTALL | re.MULTILINE,
)


def marks_of(names: Iterable[str]) -> str:
    """A short form of a set of files. Only their last names count, since a build may copy a source,
    and a new header may be found in the place of another."""
    return "".join(sorted({_mark_of(name) for name in names if SOURCE.search(name)}))


def fingerprint(variant: Variant, sources: str = "", built_at_ns: int | None = None) -> str:
    """`sources` has the marks of those that the build has read. Without any, all count."""
    study, recipe = variant.study, variant.study.recipe
    files = set() if variant.rev else _named_sources(variant) if study.sources else _all_of(study)
    names = {os.path.relpath(file, study.root): file for file in files}

    builds = {name: file for name, file in names.items() if is_build_file(name)}
    data = {name: file for name, file in names.items() if not is_code(name) or name.endswith(".sh")}

    texts = [os.fsencode(recipe.build), *(file.read_bytes() for file in builds.values())]
    read = None if any(map(GLOB.search, texts)) else set(re.findall("." * MARK_LENGTH, sources))
    code = builds | {
        name: file
        for name, file in names.items()
        if is_code(name) and (not read or _mark_of(name) in read)
    }
    code |= {os.path.relpath(it, study.root): it for it in variant.patches if it.is_file()}

    if built_at_ns and any(it.stat().st_ctime_ns > built_at_ns for it in (code | data).values()):
        return EDITED_DURING_BUILD

    # A command may run any other program that the build has made.
    made_from = _digest(_settings_of(variant), code)
    others = made_from if recipe.commands or recipe.prepare else ""
    running = (
        recipe.kind,
        recipe.arguments,
        recipe.commands,
        recipe.folder,
        recipe.prepare,
        others,
    )
    return f"{made_from}-{_digest(running, data)}"


def files_of(study: Study) -> set[Path]:
    """All that any of its variants may be made from."""
    named = (file for path in study.sources for file in _files_in(study.root / path))
    own = {file for file in named if "tests" not in file.relative_to(study.root).parts}
    return (own if study.sources else _all_of(study)) | set(_files_in(study.folder))


def is_run_alike(first: str, second: str) -> bool:
    """Whether two fingerprints differ at most in what the programs are made from."""
    return "-" in first and first.partition("-")[2] == second.partition("-")[2]


def _mark_of(name: str) -> str:
    return hashlib.sha256(os.fsencode(Path(name).name)).hexdigest()[:MARK_LENGTH]


def _settings_of(variant: Variant) -> object:
    """A new slot is naive in the old rungs, and so does not change them."""
    study, recipe = variant.study, variant.study.recipe
    chosen = [
        (slot, study.choice(slot, choice).code)
        for slot, choice in sorted(variant.settings.items())
        if choice != study.slots[slot].naive or not study.slots[slot].is_bound
    ]
    building = (recipe.build, recipe.source, recipe.target, recipe.program, recipe.settings)
    training = variant.uses_pgo and recipe.train
    return chosen, sorted(variant.build.items()), building, recipe.overlay, training


def _named_sources(variant: Variant) -> set[Path]:
    """Without their tests, but with the build's files in the folders above them."""
    study = variant.study
    files = {file for path in study.sources for file in _files_in(study.root / path)}
    files = {file for file in files if "tests" not in file.relative_to(study.root).parts}

    folders = {study.root / above for path in study.sources for above in Path(path).parents}
    files.update(it for folder in folders for it in folder.iterdir() if is_build_file(it.name))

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


def _digest(settings: object, files: dict[str, Path]) -> str:
    parts = [(name, _digest_of(file)) for name, file in sorted(files.items())]
    return hashlib.sha256(ascii((settings, parts)).encode()).hexdigest()[:12]


def _digest_of(file: Path) -> str:
    """Without comments and layout."""
    text = file.read_bytes().replace(b"\r\n", b"\n")

    if SOURCE.search(file.name) and file.suffix.lower() not in (".s", ".asm"):
        text = _tokens_of(text)
    elif is_build_file(file.name):
        text = re.sub(rb"(?m)^[ \t]*(#(?![!\[\]]).*)?\n", b"", text)

    return hashlib.sha256(text).hexdigest()


@functools.lru_cache(maxsize=1024)
def _tokens_of(source: bytes) -> bytes:
    plain = LITERAL_OR_COMMENT.sub(lambda found: b" " if found[2] else found[0], source)
    return b"\0".join(found[0].strip() for found in TOKEN.finditer(plain))
