"""Fumen v115, the text in which players share fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from perflab._native import tetris as native
from perflab.common import checks
from perflab.tetris.queues import PIECES

ROTATIONS = ("spawn", "right", "reverse", "left")
FURTHEST_COORDINATE = 1000


@dataclass(frozen=True)
class Operation:
    """A piece on a page: its letter, its rotation from ROTATIONS, and its pivot."""

    type: str
    rotation: str
    x: int
    y: int


@dataclass(frozen=True)
class Page:
    """A field's rows from the top, and what leads to the next page."""

    field: Sequence[str] = ()
    comment: str = ""
    operation: Operation | None = None
    garbage: str = "__________"
    lock: bool = True
    rise: bool = False
    mirror: bool = False


def decode_fumen(text: str) -> list[Page]:
    """The pages of a fumen, or of a link that holds one."""
    return [_page(found) for found in native.decode_fumen(checks.text("a fumen", text))]


def encode_fumen(pages: Page | Iterable[Page]) -> str:
    """The fumen of one page or several."""
    listed = pages if isinstance(pages, Iterable) else [pages]
    return native.encode_fumen([_for_native(page) for page in listed])


def _page(found: dict[str, Any]) -> Page:
    operation = None
    if found["operation"] is not None:
        piece, rotation, x, y = found["operation"]
        operation = Operation(PIECES[piece], ROTATIONS[rotation], x, y)
    return Page(**found | {"field": tuple(found["field"]), "operation": operation})


def _for_native(page: Page) -> dict[str, Any]:
    if not isinstance(page, Page):
        raise ValueError(f"each page must be a Page, not {page!r}")

    rows = [page.field] if isinstance(page.field, str) else page.field
    return {
        "field": "/".join(checks.text("each row", row) for row in rows),
        "comment": checks.text("comment", page.comment),
        "operation": None if page.operation is None else _numbers(page.operation),
        "garbage": checks.text("garbage", page.garbage),
    } | {name: checks.flag(name, getattr(page, name)) for name in ("lock", "rise", "mirror")}


def _numbers(operation: Operation) -> tuple[int, int, int, int]:
    pieces = tuple(PIECES.lower())
    return (
        pieces.index(checks.choice("piece", operation.type, pieces)),
        ROTATIONS.index(checks.choice("rotation", operation.rotation, ROTATIONS)),
        checks.whole_number("x", operation.x, 0, FURTHEST_COORDINATE),
        checks.whole_number("y", operation.y, 0, FURTHEST_COORDINATE),
    )
