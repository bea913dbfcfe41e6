"""Picks the cause of a failure out of a build's output."""

import re
from collections.abc import Sequence
from pathlib import Path

ERROR_LINE = re.compile(r"\berror\b:|^CMake Error|undefined reference|cannot find|\*\*\*", re.I)
LONGEST_CAUSE = 300


def cause_in(log: str, home: Path, root: Path) -> str:
    """The first error, with its file named as in the checkout. CMake's follows its heading."""
    lines = [line.strip() for line in log.splitlines() if line.strip()] or ["it said nothing"]
    errors = (n for n, line in enumerate(lines) if ERROR_LINE.search(line) and line[:2] != "--")
    first = next(errors, len(lines) - 1)

    cause = " ".join(lines[first : first + (3 if lines[first].startswith("CMake") else 1)])
    tree = re.escape(f"{root.relative_to(home)}/")
    return re.sub(rf"(\.\.|{re.escape(str(home))})/{tree}", "", cause)[:LONGEST_CAUSE]


def hint_in(log: str, cause: str, left_out: Sequence[str]) -> str:
    """Where the build seems to miss a library or a folder that was not copied."""
    missing = {f"lib{name}" for name in re.findall(r"(?:cannot find|library) -l(\S+?):?\s", log)}
    for name in left_out:
        is_library = Path(name).name.partition(".")[0] in missing
        is_named = re.search(rf"{re.escape(name)}\b(?!\.)", log if missing else cause)
        if is_library or (is_named and ("/" in name or "." in name)):
            return (
                f"; {name} is untracked and was not copied, so add it to `linked` if it is needed"
            )
    return ""
