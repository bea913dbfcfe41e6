"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence


def escape(text: str) -> str:
    # An underscore inside a word is no emphasis, and reads better bare.
    return re.sub(r"([\\`*\[\]<>|&#~$!]|(?<!\w)_|_(?!\w))", r"\\\1", " ".join(text.split()))


def code(text: str) -> str:
    """Safe inside a table's cell too."""
    words = " ".join(text.split())
    if "`" in words or "|" in words:
        return escape(words)
    return f"`{words}`"


def fenced(text: str, info: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{info}\n{text}\n{fence}"


def folded(summary: str, body: str) -> str:
    """The summary is our own text."""
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], right: str = "") -> str:
    """A column is right-aligned if `right` has an "r" at its place. Empty columns are left out.

    Headings and cells are Markdown already.
    """
    cells = list(rows)
    used = [place for place in range(len(headings)) if any(row[place] for row in cells)]

    rule = ["--:" if right[place : place + 1] == "r" else "---" for place in range(len(headings))]
    lines = [" | ".join(row[place] for place in used) for row in (headings, rule, *cells)]
    return "\n".join(f"| {line} |" for line in lines)
