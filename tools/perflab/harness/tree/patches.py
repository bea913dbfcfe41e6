"""Applies a patch to a tree's contents, by way of copies of the files that it touches."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.tree import git
from perflab.harness.tree.contents import Contents, File
from perflab.harness.tree.mirror import stage


def apply_patch(contents: Contents, patch: Path, project: str, scratch: Path) -> None:
    """Its paths may start from the repository's top or from `project`, with or without a/ and b/.

    The patched files lie in `scratch`.
    """
    errors = []
    for text in _readings(patch):
        for place in _places(project):
            try:
                _apply(contents, text, place, scratch)
                return
            except InputError as error:
                errors.append(str(error).removeprefix("git apply: error: "))

            if _applies_in_reverse(contents, text, place, scratch):
                raise InputError(
                    f"{patch.name} is applied there already; undo it, or patch a revision, as in "
                    f"HEAD,patch={patch.name}"
                )
    raise InputError(f"{patch.name} does not apply: {errors[0][:300]}")


def _readings(patch: Path) -> list[str]:
    """CRLF may be that of the patched files, or that of the editor which saved the patch."""
    text = patch.read_bytes().decode("utf-8-sig", errors="surrogateescape")
    texts = dict.fromkeys((text, text.replace("\r\n", "\n")))
    return [each if each.endswith("\n") else f"{each}\n" for each in texts]


def _places(project: str) -> Iterator[list[str]]:
    for strip in ("-p1", "-p0"):
        yield [strip]
        if project != ".":
            yield [strip, f"--directory={project}"]


def _apply(contents: Contents, text: str, flags: list[str], scratch: Path) -> None:
    folder = Path(tempfile.mkdtemp(dir=scratch))

    def apply(*more: str) -> str:
        outside_any_repository = {"GIT_CEILING_DIRECTORIES": str(scratch)}
        return git.git(folder, "apply", *flags, *more, given=text, variables=outside_any_repository)

    # Read backwards, a patch also names the files that it renames or copies.
    listings = apply("--numstat", "-z") + apply("--numstat", "-z", "--reverse")
    names = {record.split("\t", 2)[-1] for record in git.records(listings)}

    present = {name: contents.files[name] for name in names if name in contents.files}
    for name, path in stage(present, Path(tempfile.mkdtemp(dir=scratch))).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name, follow_symlinks=False)

    apply("--whitespace=nowarn")
    for name in names:
        contents.files.pop(name, None)
        if (folder / name).is_symlink() or (folder / name).exists():
            contents.files[name] = File(folder / name)


def _applies_in_reverse(contents: Contents, text: str, flags: list[str], scratch: Path) -> bool:
    try:
        _apply(Contents(contents.top, dict(contents.files)), text, [*flags, "-R"], scratch)
    except InputError:
        return False
    return True
