"""A study's write-up, from its results, its notes and its sources."""

import itertools
import re
from collections.abc import Collection

from markdown_it import MarkdownIt

from perflab.common.files import read_text
from perflab.harness.report import (
    answers,
    explanations,
    highlights,
    markdown,
    matrix,
    phrases,
    tables,
)
from perflab.harness.report.findings import Findings
from perflab.harness.report.listings import Listings
from perflab.harness.report.templates import template
from perflab.harness.variant.model import Experiment
from perflab.harness.variant.settings import spelled

# These marks depend on the sources and not on the results, so `report --check` passes over them.
CHANGED_MARK = re.compile(r"^> \*\*Changed since\b.*\n\n?", re.MULTILINE)


def pages_of(findings: Findings, charts: Collection[str]) -> dict[str, str]:
    """By the stem of their files' names."""
    study = findings.study
    pages = {
        study.name: template("write_up.md.jinja").render(
            findings=findings,
            study=study,
            sets=findings.sets(),
            charts=charts,
            listings=Listings(study),
            explanations=explanations,
            highlights=highlights,
            matrix=matrix,
            phrases=phrases,
            tables=tables,
            folded=markdown.folded,
            note_of=_note_of,
            spelled=spelled,
        )
    }
    if findings.answers:
        pages[f"{study.name}.answers"] = template("answers.md.jinja").render(
            findings=findings, layout=findings.answer_table, answers=answers
        )
    return {name: _without_stray_lines(text) + "\n" for name, text in pages.items()}


def without_marks(text: str) -> str:
    return CHANGED_MARK.sub("", _without_stray_lines(text) + "\n").strip()


def _without_stray_lines(text: str) -> str:
    """One empty line stands for any run of blank ones."""
    return re.sub(r"\n([ \t]*\n)+", "\n\n", text).strip()


def _note_of(experiment: Experiment) -> str:
    """Neither its headings nor a fence that it leaves open may reach beyond its rung."""
    path = experiment.folder / "note.md"
    text = read_text(path) if path.exists() else ""
    lines = re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL).strip().split("\n")

    tokens = MarkdownIt("commonmark", {"html": False}).parse("\n".join([*lines, "", "The end"]))
    if tokens[-1].type == "fence":
        lines.append(tokens[-1].markup)
    for token, inline in reversed(list(itertools.pairwise(tokens))):
        if token.type == "heading_open" and token.map:
            lines[slice(*token.map)] = ["#### " + " ".join(inline.content.split())]
    return "\n".join(lines)
