"""The write-ups as static pages, which load nothing from the network."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt

from perflab.harness.report.markdown import escape
from perflab.harness.report.write_up import templates
from perflab.harness.variant.model import Study


def page(title: str, text: str, studies: Sequence[Study]) -> str:
    template = templates().get_template("page.html.jinja")
    return template.render(title=title, body=_html_of(text), studies=studies)


def index(studies: Sequence[Study]) -> str:
    parts = ["# Which optimisation really pays?"]
    for study in studies:
        parts += [f"## [{escape(study.title)}]({study.name}.html)", study.summary]
        if (study.root / "site" / study.name / "ladder.svg").exists():
            parts.append(f"![The ladder]({study.name}/ladder.svg)")
    return page("perflab", "\n\n".join(parts), studies)


def _html_of(text: str) -> str:
    # With HTML switched off, a tag in a note is shown as text.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    body: str = parser.render(re.sub(r"\A<!--.*?-->", "", text))

    # Rungs are linked by their tags, and a flamegraph zooms only as a document of its own.
    body = re.sub(r"<h3>([a-z0-9_-]+)</h3>", r'<h3 id="\1">\1</h3>', body)
    flamegraph = r'<img src="([\w-]+/flame-[\w-]+\.svg)" alt="([^"]*)" />'
    return re.sub(flamegraph, r'<object data="\1" type="image/svg+xml">\2</object>', body)
