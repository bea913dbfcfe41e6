"""A study's write-up, from its results and its notes."""

import re
from collections.abc import Collection

import jinja2

from perflab.common.files import read_text
from perflab.harness.report import answers, markdown, phrases, tables
from perflab.harness.report.findings import Findings
from perflab.harness.variant.model import Experiment
from perflab.harness.variant.settings import spelled

# These marks depend on the sources and not on the results, so `report --check` passes over them.
CHANGED_MARK = re.compile(r"^> \*\*Changed since\b.*\n\n?", re.MULTILINE)


def templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("perflab.harness.report"),
        autoescape=jinja2.select_autoescape(["html.jinja"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def write_up(findings: Findings, charts: Collection[str]) -> str:
    environment = templates()
    environment.filters.update(text=markdown.escape, code=markdown.code)

    text = environment.get_template("write_up.md.jinja").render(
        findings=findings,
        study=findings.study,
        sets=findings.sets(),
        charts=charts,
        tables=tables,
        answers=answers,
        phrases=phrases,
        note_of=_note_of,
        spelled=spelled,
    )
    return _without_stray_lines(text) + "\n"


def without_marks(text: str) -> str:
    return CHANGED_MARK.sub("", _without_stray_lines(text) + "\n").strip()


def _without_stray_lines(text: str) -> str:
    """One empty line stands for any run of blank ones."""
    return re.sub(r"\n([ \t]*\n)+", "\n\n", text).strip()


def _note_of(experiment: Experiment) -> str:
    path = experiment.folder / "note.md"
    text = read_text(path) if path.exists() else ""
    return re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL).strip()
