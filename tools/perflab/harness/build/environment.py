"""The variables that a build may depend on. They may be secrets, so only digests are kept."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from perflab.harness.build.cache import key_of

# What compilers and build systems read by themselves.
STANDARD = re.compile(
    r"(C|CXX|CPP|LD|AS|AR|MAKE)FLAGS|CC|CXX|LD|AR|LDLIBS|(CC|CXX)_LD|CPATH|LIBRARY_PATH"
    r"|(C|CPLUS)_INCLUDE_PATH|PKG_CONFIG\w*|CMAKE_(?!BUILD_PARALLEL)\w+|\w+_ROOT|SOURCE_DATE_EPOCH"
)

# These differ from one terminal to the next, and no result depends on them.
PASSING_VARIABLES = ("_", "OLDPWD", "SHLVL", "SSH_", "TERM_", "TMUX", "WINDOWID", "XDG_SESSION_")

# Each build has its own values of these.
REPLACED = ("PWD", "TMPDIR", "PERFLAB_")


def standard_variables() -> list[tuple[str, str]]:
    return sorted(item for item in os.environ.items() if STANDARD.fullmatch(item[0]))


def digests() -> dict[str, str]:
    passing = (*PASSING_VARIABLES, *REPLACED)
    return {name: key_of(text) for name, text in os.environ.items() if not name.startswith(passing)}


def has_changed_for(files: Iterable[Path], command: str, earlier: Mapping[str, str]) -> bool:
    """Whether a variable has changed that the build's files or its command name."""
    changed = {name for name, _ in digests().items() ^ earlier.items()}
    texts = (path.read_text(errors="replace") for path in files if changed and path.is_file())
    return any(not changed.isdisjoint(re.findall(r"\w+", text)) for text in (command, *texts))
