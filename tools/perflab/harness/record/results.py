"""The files under results/: results/SET/STUDY/KIND/NAME.json."""

import dataclasses
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from perflab.common.errors import InputError
from perflab.common.files import read_text, write_file
from perflab.harness.record import version_1
from perflab.harness.record.machine import this_machine
from perflab.harness.record.records import FORMAT, VERSION, Kind, Record
from perflab.harness.tree import git
from perflab.harness.variant.toml_table import NAME, NAME_RULE
from perflab.harness.verdict.figures import Case, Comparison

# What `meson test --benchmark` records. It is ignored by git and by the write-ups.
LOCAL = "local"

FULLER_RECORD_STAYS = (
    "its record has more cases, which were measured on other code or in another way. "
    "Run it without --filter to replace them all."
)

Stored = TypeVar("Stored")


def make_record(
    root: Path | None, kind: Kind, name: str, title: str, comparison: Comparison
) -> Record:
    return Record(
        format=FORMAT,
        version=VERSION,
        kind=kind,
        name=name,
        title=title,
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        commit=git.describe_head(root) if root else "",
        machine=this_machine(),
        time_cap=comparison.time_cap,
        programs=comparison.programs,
        cases=comparison.cases,
    )


def path_of(root: Path, result_set: str, study: str, kind: str, name: str) -> Path:
    for part in (result_set, name):
        if not NAME.fullmatch(part):
            raise InputError(f"{part!r} cannot name a result; {NAME_RULE}")
    return root / "results" / result_set / study / kind / f"{name}.json"


def save(path: Path, record: Record) -> None:
    text = json.dumps(msgspec.to_builtins(record), indent=1, ensure_ascii=False)

    # Samples stand on one line, which keeps the files short and their diffs readable.
    numbers = re.compile(r"\[\n[\s\d.,e+-]+\]")
    write_file(path, numbers.sub(lambda found: json.dumps(json.loads(found[0])), text) + "\n")


def save_part(path: Path, part: Record) -> bool:
    """Keeps the file's cases that the part has left out. Gives False, and leaves the file as it is,
    if those were measured on other programs."""
    if not (part.left_out and path.exists()):
        save(path, part)
        return True

    earlier = load(path)
    kept = [case.name for case in earlier.cases if case.name in part.left_out]
    if kept and _conditions_of(earlier) != _conditions_of(part):
        return False

    cases = {case.name: case for case in earlier.cases if kept} | {c.name: c for c in part.cases}
    left_out = [name for name in part.left_out if name not in cases]
    save(path, dataclasses.replace(part, cases=list(cases.values()), left_out=left_out))
    return True


def _conditions_of(record: Record) -> object:
    """Only a variant has a fingerprint, so nothing tells that another program is unchanged."""
    are_known = all(program.fingerprint for program in record.programs)
    return (
        (record.programs, record.machine, record.method, record.time_cap) if are_known else object()
    )


def load(path: Path) -> Record:
    record = decode(path, Record)
    with _naming_damage(path):
        record = version_1.migrate(record) if record.version == 1 else record
        for case in record.cases:
            _check_figures(case)
    return record


def decode(path: Path, kind: type[Stored]) -> Stored:
    text = read_text(path)
    with _naming_damage(path):
        _check_version(path, msgspec.json.decode(text, type=dict))
        return msgspec.json.decode(text, type=kind)


def _check_figures(case: Case) -> None:
    timed = [series for series in case.series if series and series.nanoseconds]
    if not all(series.time for series in timed):
        raise ValueError(f"{case.name} has rounds but no time")
    if case.series[0] and not all(series.ratio for series in case.series[1:] if series):
        raise ValueError(f"{case.name} lacks a ratio")
    if any(len(each.long_nanoseconds) > len(timed[0].long_nanoseconds) for each in timed):
        raise ValueError(f"{case.name} has rounds without its baseline")


@contextmanager
def _naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is damaged ({error}); restore it or measure it again") from error


def _check_version(path: Path, document: dict[str, object]) -> None:
    if document.get("format") != FORMAT:
        raise InputError(f"{path} is not a {FORMAT} file; move it out of results/")

    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"{path} is {FORMAT} version {version}, and this perflab reads "
            f"up to version {VERSION}; update perflab"
        )
    if version not in (1, VERSION):
        raise ValueError(f"its version is {json.dumps(version)}, not 1 or {VERSION}")
