"""The profile of profile-guided optimisation: clearing it, gathering it, and seeing it used."""

import re
import shutil
from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.build.steps import Step
from perflab.harness.build.toolchain import MERGED_PROFILE, PROFILE, Toolchain
from perflab.harness.process.run import Launch, output_of, why_it_fails

MERGING_SECONDS = 600
NO_PROFILE = (
    "the training left no profile. It must run the program, "
    "and that must end by exit or by a return from main"
)


def clear_profile(home: Path, steps: list[Step]) -> None:
    """A run adds its counts to those that it finds."""
    shutil.rmtree(home / PROFILE, ignore_errors=True)
    for step in steps:
        _counts_of(step).unlink(missing_ok=True)


def gather_profile(home: Path, steps: list[Step], toolchain: Toolchain) -> str | None:
    """Says why, if there is none."""
    raw = [str(path) for path in (home / PROFILE).glob("*.profraw") if path.stat().st_size]
    if not raw:
        return None if any(_counts_of(step).exists() for step in steps) else NO_PROFILE

    merger, merged = toolchain.companion("llvm-profdata"), str(home / PROFILE / MERGED_PROFILE)
    if merger is None:
        raise InputError("PGO with clang needs llvm-profdata; install that of clang's version")
    if cause := why_it_fails(Launch([merger, "merge", "-o", merged, *raw]), MERGING_SECONDS):
        raise InputError(f"{merger} cannot read the profile ({cause}); install clang's version")

    is_empty = re.search(r"^Total count: 0$", output_of([merger, "show", merged]), re.MULTILINE)
    return NO_PROFILE if is_empty else None


def why_unused(steps: list[Step]) -> str | None:
    """clang names its one profile, and stops without it. g++ goes on without a word."""
    names_it = any(word.startswith("-fprofile-use=") for step in steps for word in step.words)
    if names_it or any(step.has_profile for step in steps):
        return None
    return "no profile was used. The build must keep each object's path, and its .gcda file"


def _counts_of(step: Step) -> Path:
    return Path(step.output).with_suffix(".gcda")
