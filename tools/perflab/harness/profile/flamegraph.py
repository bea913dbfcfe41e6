"""Folded stacks, and Brendan Gregg's flamegraph.pl, which draws them."""

import html
import os
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError, PerflabError
from perflab.common.files import read_text
from perflab.harness.program.protocol import Facts

SCRIPT = "flamegraph.pl"
SIGN = "<!-- Flame graph stack visualization."
DEBIAN_FOLDERS = ("/usr/lib", "*/perl5/*/Devel/NYTProf")
FOLDED_LINE = re.compile(r".+? \d+( \d+)?")

Stacks = Counter[tuple[str, ...]]


@dataclass(frozen=True)
class ProfileRecord:
    """Describes the .folded file of the same name."""

    format: str
    version: int
    title: str
    programs: list[Facts]
    """One, or the baseline and then the variant that is drawn."""


def find_script() -> Path:
    if folder := os.environ.get("FLAMEGRAPH_DIR"):
        if not Path(folder, SCRIPT).is_file():
            raise InputError(f"FLAMEGRAPH_DIR is {folder}, which has no {SCRIPT}; correct it")
        script: Path | None = Path(folder, SCRIPT)
    elif on_path := shutil.which(SCRIPT):
        script = Path(on_path)
    else:
        script = next(Path(DEBIAN_FOLDERS[0]).glob(f"{DEBIAN_FOLDERS[1]}/{SCRIPT}"), None)

    if script is None:
        raise InputError(
            f"{SCRIPT} is missing; clone github.com/brendangregg/FlameGraph, "
            "and set FLAMEGRAPH_DIR to that folder"
        )
    if shutil.which("perl") is None:
        raise InputError(f"{SCRIPT} needs Perl; install perl")
    return script


def fold(stacks: Stacks) -> str:
    return "".join(f"{';'.join(stack)} {count}\n" for stack, count in sorted(stacks.items()))


def fold_difference(before: Stacks, after: Stacks, ratio_at: Callable[[str], float]) -> str:
    """Both sides are scaled to their times, so the colours show where time was gained or lost.

    `ratio_at` gives the time after over that before, for the outermost frame of a stack.
    """
    scale = after.total() / before.total()
    return "".join(
        f"{';'.join(stack)} {round(before[stack] * scale / ratio_at(stack[0]))} {after[stack]}\n"
        for stack in sorted(before | after)
    )


def is_folded(text: str) -> bool:
    return text.endswith("\n") and all(FOLDED_LINE.fullmatch(line) for line in text.splitlines())


def read_folded(path: Path) -> str:
    """The stacks as `fold` writes them, without any blank lines and spaces that an editor left."""
    lines = (line.strip() for line in read_text(path).splitlines())
    folded = "".join(f"{line}\n" for line in lines if line)
    if not is_folded(folded):
        raise InputError(f"{path} is damaged; restore it or run `perflab flame` again")
    return folded


def draw(folded: str, title: str) -> str:
    # The script escapes the frames' names, but not the title.
    safe_title = html.escape(title).encode("ascii", "xmlcharrefreplace").decode()
    done = subprocess.run(
        ["perl", str(find_script()), "--hash", "--minwidth=1", f"--title={safe_title}"],
        input=folded,
        env={**os.environ, "PERL_HASH_SEED": "0", "PERL_PERTURB_KEYS": "0"},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        raise PerflabError(f"{SCRIPT} failed: {done.stderr.strip()[-200:]}")
    return done.stdout
