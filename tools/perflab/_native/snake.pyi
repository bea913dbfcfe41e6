from collections.abc import Callable
from typing import Any

MAX_REQUEST_BYTES: int

# A setting is a ruleset's name, the width, the height and the number of snakes.
def start(setting: tuple[str, int, int, int], seed: int, /) -> str: ...
def check(request: bytes, /) -> dict[str, Any]: ...
def draw(request: bytes, /) -> list[str]: ...
def step(request: bytes, moves: list[str], seed: int | None, /) -> tuple[str, dict[str, str]]: ...
def perft(request: bytes, depth: int, threads: int, /) -> list[int]: ...
def search(
    request: bytes,
    seat: int | None,
    searcher: str,
    depth: int | None,
    time_ms: int | None,
    nodes: int | None,
    /,
) -> dict[str, Any]: ...
def arena(
    players: list[str],
    setting: tuple[str, int, int, int],
    games: int,
    time_ms: int,
    max_turns: int,
    seed: int,
    threads: int,
    on_progress: Callable[[float], object],
    /,
) -> dict[str, Any]: ...
