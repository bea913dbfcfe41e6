"""What a file is for, as far as can be told. Names start from the project's root."""

import re
from pathlib import Path

SOURCE = re.compile(r"\.(c|cc|cpp|cxx|c\+\+|cppm|ixx|cu|h|hh|hpp|hxx|inc|inl|ipp|tpp|s|asm)$", re.I)
BUILD_FILE = re.compile(
    r"(^|/)(CMakeLists\.txt|meson\.build|meson\.options|meson_options\.txt|configure"
    r"|(GNU)?[Mm]akefile[^/]*|SConstruct|[^/]+\.(cmake|mk|mak|wrap|ninja|sh))$"
)

# Prose, and what perflab itself reads or writes. No build depends on these.
PAPERWORK = re.compile(
    r"\.(md|rst|folded)$|^experiments/.*\.(diff|patch)$|^(perflab\.toml$|docs/write-ups/|results/local/)"
    r"|^results/[^/]+/[^/]+/(rung|ablation|survey|comparison|profile|table)/"
    r"|^site/([^/]+\.html|[^/]+/[^/]+\.svg)$"
)


def is_build_file(name: str) -> bool:
    return BUILD_FILE.search(name) is not None


def is_code(name: str) -> bool:
    return SOURCE.search(name) is not None or is_build_file(name)


def is_compiled(path: Path) -> bool:
    """A program, an object or a library."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"\x7fELF", b"!<ar", b"!<th")


def is_paperwork(name: str) -> bool:
    return PAPERWORK.search(name) is not None
