"""A study's table of answers: commands whose results are worth keeping, from table.toml."""

import shlex
from dataclasses import dataclass

from perflab.harness.process.run import split_words
from perflab.harness.variant.model import Study
from perflab.harness.variant.toml_table import Table, slug

FILE_NAME = "table.toml"


@dataclass(frozen=True)
class TableRow:
    name: str
    title: str
    command: str


@dataclass(frozen=True)
class AnswerTable:
    title: str
    about: str
    row_heading: str
    rows: tuple[TableRow, ...]
    columns: dict[str, str]
    """Each heading, with the key of a command's JSON that fills it."""

    answer: str
    proved: str
    bound: str
    """The keys of the answer, of whether it is proved, and of the bound if it is not."""

    arguments: str
    """Added to each command, so that it prints JSON and writes the files to keep."""

    confirm: str
    """Added for a second run of each proved row, which must give the same answer."""

    confirm_within: float
    """A row that took more seconds than this gets no second run."""

    def words_for(self, command: str) -> list[str]:
        return [*split_words(command), *shlex.split(self.arguments)]


def load_answer_table(study: Study) -> AnswerTable | None:
    path = study.folder / FILE_NAME
    if not path.exists():
        return None

    table = Table.read(path, study.root)
    table.allow(
        *("title", "about", "row_heading", "rows", "columns"),
        *("answer", "proved", "bound", "arguments", "confirm", "confirm_within"),
    )
    return AnswerTable(
        title=table.text("title"),
        about=table.text("about", ""),
        row_heading=table.text("row_heading", "Case"),
        rows=_rows(table.table("rows")),
        columns=table.table("columns").all_texts(),
        answer=table.text("answer"),
        proved=table.text("proved", ""),
        bound=table.text("bound", ""),
        arguments=_words(table, "arguments", "--json"),
        confirm=_words(table, "confirm", ""),
        confirm_within=table.seconds("confirm_within", 1e6),
    )


def _words(table: Table, key: str, default: str | None = None) -> str:
    text = table.text(key, default)
    if text or default is None:
        with table.blaming(key):
            split_words(text)
    return text


def _rows(table: Table) -> tuple[TableRow, ...]:
    rows: dict[str, TableRow] = {}
    for title in table.all_texts():
        name = slug(title).strip("_")
        if not name or name in rows:
            raise table.error(title, "needs letters or digits that set it apart from other rows")
        rows[name] = TableRow(name, title, _words(table, title))
    return tuple(rows.values())
