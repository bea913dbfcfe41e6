"""The write-ups as static pages, which load nothing from the network."""

import html
import itertools
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from perflab.harness.report import highlights
from perflab.harness.report.findings import Findings
from perflab.harness.report.markdown import escape
from perflab.harness.report.templates import template
from perflab.harness.variant.model import Study

NARROW = ".narrow.svg"
SHORT_CELL, TABLE_CHARACTERS = 24, 125
CODE_STYLES = {"light": "default", "dark": "github-dark"}


@dataclass(frozen=True)
class Heading:
    level: str
    anchor: str
    text: str


def page(title: str, text: str, studies: Sequence[Study], rungs: Collection[str] = ()) -> str:
    # With HTML switched off, a tag in a note is shown as text.
    parser = MarkdownIt("commonmark", {"html": False, "highlight": _highlighted}).enable("table")
    tokens = parser.parse(re.sub(r"\A<!--.*?-->", "", text))
    headings = _give_anchors(tokens)
    _label_cells(tokens)

    body = _with_pictures(parser.renderer.render(tokens, parser.options, {}))
    return template("page.html.jinja").render(
        title=title,
        body=_with_links(_with_folds(body, rungs), studies),
        studies=studies,
        headings=[each for each in headings if each.level in ("h2", "h3")],
        code_styles={theme: _rules_of(style) for theme, style in CODE_STYLES.items()},
    )


def index(studies: Sequence[Findings]) -> str:
    parts = ["# Which optimisation really pays?"]
    for each in studies:
        name = each.study.name
        found = f"{highlights.whole_gain(each)}\n\n{highlights.winners(each)}"
        parts.append(f"## [{escape(each.study.title)}]({name}.md)")
        parts.append(found.replace("](#", f"]({name}.md#").strip() or each.study.summary)
    return page("perflab", "\n\n".join(parts), [each.study for each in studies])


def _rules_of(style: str) -> str:
    formatter: Any = HtmlFormatter(style=style)
    return "\n".join(formatter.get_token_style_defs("pre"))


def _highlighted(text: str, language: str, marked: str) -> str:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return ""

    words = set(marked.split())
    lines = [n for n, it in enumerate(text.split("\n"), 1) if words & set(re.findall(r"\w+", it))]
    return pygments.highlight(text, lexer, HtmlFormatter(nowrap=True, hl_lines=lines))


def _text_of(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def _give_anchors(tokens: list[Token]) -> list[Heading]:
    """Those that GitHub gives, so that one link serves both."""
    headings = []
    uses: Counter[str] = Counter()
    for token, inline in itertools.pairwise(tokens):
        if token.type == "heading_open" and token.tag in ("h2", "h3"):
            stem = re.sub(r"[^\w -]", "", _text_of(inline).lower()).replace(" ", "-") or "section"
            anchor = f"{stem}-{uses[stem]}" if uses[stem] else stem
            uses[stem] += 1
            token.attrSet("id", anchor)
            headings.append(Heading(token.tag, anchor, _text_of(inline)))
    return headings


def _label_cells(tokens: list[Token]) -> None:
    """On a phone a row becomes a card, in which each cell needs its heading."""
    labels: list[str] = []
    cells: list[tuple[Token, str]] = []
    for token, inline in itertools.pairwise([*tokens, Token("end", "", 0)]):
        if token.type == "th_open":
            labels.append(_text_of(inline))
        elif token.type == "td_open":
            token.attrSet("data-label", labels[len(cells) % len(labels)])
            cells.append((token, _text_of(inline)))
        elif token.type == "table_close":
            _keep_short_cells_whole(cells, len(labels))
            labels, cells = [], []


def _keep_short_cells_whole(cells: list[tuple[Token, str]], columns: int) -> None:
    """Only if the table still fits the page."""
    widths = [max((len(text) for _, text in cells[n::columns]), default=0) for n in range(columns)]
    if sum(min(width, SHORT_CELL) + 2 for width in widths) <= TABLE_CHARACTERS:
        for token, text in cells:
            if len(text) <= SHORT_CELL:
                token.attrSet("class", "short")


def _with_pictures(body: str) -> str:
    """A flamegraph zooms only as a document of its own, and a chart has a twin for phones."""
    body = re.sub(
        r'<img src="([\w-]+/flame-[\w-]+\.svg)" alt="([^"]*)" />',
        r'<object data="\1" type="image/svg+xml" aria-label="\2">\2</object>',
        body,
    )
    return re.sub(
        r'<img src="([\w-]+/(?:ladder|ablation|sets|survey-[\w-]+))\.svg" alt="[^"]*" />',
        rf'<picture><source media="(max-width: 700px)" srcset="\1{NARROW}">\g<0></picture>',
        body,
    )


def _with_folds(body: str, rungs: Collection[str]) -> str:
    """A rung's heading and its first paragraph stay in sight."""
    opening = html.escape("<details><summary>") + r"([\w ,]+)" + html.escape("</summary>")
    body = re.sub(
        rf"<p>{opening}</p>(.*?)<p>{html.escape('</details>')}</p>",
        r"<details><summary>\1</summary>\2</details>",
        body,
        flags=re.DOTALL,
    )

    def fold(found: re.Match[str]) -> str:
        if found["tag"] not in rungs:
            return found[0]
        return (
            f'<details class="rung"><summary>{found["head"]}</summary>{found["rest"]}</details>\n'
        )

    rung = r"(?P<head><h3 [^>]*>(?P<tag>[^<]*)</h3>\n<p>.*?</p>)(?P<rest>.*?)(?=<h[23] |\Z)"
    return re.sub(rung, fold, body, flags=re.DOTALL)


def _with_links(body: str, studies: Sequence[Study]) -> str:
    """A link to another file of the repository would lead nowhere in the site."""
    pages = {f"{study.name}{part}.md" for study in studies for part in ("", ".answers")}

    def relink(found: re.Match[str]) -> str:
        file, mark, anchor = found[1].partition("#")
        if file in pages:
            return f'<a href="{file.removesuffix(".md")}.html{mark}{anchor}">{found[2]}</a>'
        return found[2] if file and not re.match(r"\w+:|//", file) else found[0]

    return re.sub(r'<a href="([^"]*)"[^>]*>(.*?)</a>', relink, body, flags=re.DOTALL)
