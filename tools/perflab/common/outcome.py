"""What a command hands back to be printed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from perflab.common.errors import ExitCode


@dataclass(frozen=True)
class Outcome:
    json: dict[str, Any]
    show: Callable[[], None]
    """Prints the same result for people."""

    exit_code: ExitCode = ExitCode.DONE
