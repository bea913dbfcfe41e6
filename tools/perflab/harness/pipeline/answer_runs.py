"""Runs a row of a table of answers, and keeps what it prints and writes."""

import json
import lzma
import shutil
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

import msgspec

from perflab.common.errors import ExitCode, InputError
from perflab.common.files import write_file
from perflab.harness.process.run import Launch, run
from perflab.harness.program.protocol import Failure, ProgramError
from perflab.harness.record.machine import this_machine
from perflab.harness.record.records import FORMAT, VERSION, Machine
from perflab.harness.tree import git
from perflab.harness.variant.answer_table import AnswerTable, TableRow

MOST_NESTING = 64


@dataclass(frozen=True)
class Run:
    command: str
    seconds: float
    output: dict[str, Any]

    def __post_init__(self) -> None:
        if _nests_deeper(self.output, MOST_NESTING):
            raise ValueError(f"its output nests more than {MOST_NESTING} levels deep")


@dataclass(frozen=True)
class AnswerRecord:
    format: str
    version: int
    kind: Literal["table"]
    name: str
    date: str
    commit: str
    machine: Machine
    run: Run
    confirmation: Run | None
    files: list[str]
    """Beside the record, each compressed with xz."""


def record_row(root: Path, table: AnswerTable, row: TableRow, path: Path) -> AnswerRecord:
    """Raises ProgramError, and keeps nothing, if a run fails or the second one disagrees."""
    commit = git.describe_head(root)
    first, files = _run(table, row.command)

    confirmation = None
    if table.confirm and first.output.get(table.proved) and first.seconds <= table.confirm_within:
        confirmation, _ = _run(table, f"{row.command} {table.confirm}")
        _check_agreement(table, first, confirmation)

    kept = {f"{row.name}.{name}.xz": content for name, content in files.items()}
    for name, content in kept.items():
        write_file(path.with_name(name), lzma.compress(content, preset=9 | lzma.PRESET_EXTREME))

    record = AnswerRecord(
        format=FORMAT,
        version=VERSION,
        kind="table",
        name=row.name,
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        commit=commit,
        machine=this_machine(),
        run=first,
        confirmation=confirmation,
        files=list(kept),
    )
    write_file(path, json.dumps(msgspec.to_builtins(record), indent=1, ensure_ascii=False) + "\n")
    return record


def _run(table: AnswerTable, command: str) -> tuple[Run, dict[str, bytes]]:
    """The command runs in an empty folder. Returns the files that it leaves there too."""
    words = table.words_for(command)
    if shutil.which(words[0]) is None:
        raise InputError(f"cannot run {words[0]}: there is no such program")

    with (
        tempfile.TemporaryDirectory() as folder,
        run(Launch(words, folder=Path(folder), awaits_descendants=True)) as finished,
    ):
        # A command that its own limit has stopped still has an answer.
        if finished.status not in (ExitCode.DONE, ExitCode.STOPPED):
            raise ProgramError(Failure("crash", command, None, finished.describe_failure()))

        output = _output_of(table, command, finished.output.read_bytes())
        paths = sorted(path for path in Path(folder).iterdir() if path.is_file())
        files = {path.name: path.read_bytes() for path in paths}
    return Run(command, round(finished.wall_seconds, 3), output), files


def _output_of(table: AnswerTable, command: str, printed: bytes) -> dict[str, Any]:
    try:
        output = msgspec.json.decode(printed, type=dict[str, Any])
    except (msgspec.DecodeError, ValueError, RecursionError):
        output = {}

    if _nests_deeper(output, MOST_NESTING):
        cause = f"its JSON nests more than {MOST_NESTING} levels deep"
        raise ProgramError(Failure("crash", command, None, cause))
    if output.get(table.answer) is None:
        cause = f"it printed no JSON object with {table.answer!r}"
        raise ProgramError(Failure("crash", command, None, cause))
    return output


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False

    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(item, levels - 1) for item in items)


def _check_agreement(table: AnswerTable, first: Run, second: Run) -> None:
    """A second run that was stopped confirms nothing, but must not contradict the proof."""
    first_answer, second_answer = first.output[table.answer], second.output[table.answer]
    if second.output.get(table.proved):
        agrees = second_answer == first_answer
    elif (bound := second.output.get(table.bound)) is not None:
        low, high = sorted((second_answer, bound))
        agrees = low <= first_answer <= high
    else:
        agrees = True

    if not agrees:
        cause = f"it gives {second_answer}, and the first run gave {first_answer}"
        raise ProgramError(Failure("wrong_answer", second.command, None, cause))
