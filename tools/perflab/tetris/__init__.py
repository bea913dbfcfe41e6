"""Tetris: perfect clears, setups, queues and fumens.

    >>> from perflab import tetris
    >>> field = "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"
    >>> tetris.percent(field, "*p4").successes
    514
    >>> len(tetris.path(field, "*p4"))
    18

Bad input raises ValueError. Searches release the GIL, and Ctrl-C ends them with KeyboardInterrupt.
"""

from perflab.tetris.fumen import Operation, Page, decode_fumen, encode_fumen
from perflab.tetris.queues import Queues, expand, hold, unhold
from perflab.tetris.searches import Cover, Rate, cover, path, percent, setup
from perflab.tetris.solutions import CoverFacts, Placement, Solution, Solutions, load

__all__ = [
    "Cover",
    "CoverFacts",
    "Operation",
    "Page",
    "Placement",
    "Queues",
    "Rate",
    "Solution",
    "Solutions",
    "cover",
    "decode_fumen",
    "encode_fumen",
    "expand",
    "hold",
    "load",
    "path",
    "percent",
    "setup",
    "unhold",
]
