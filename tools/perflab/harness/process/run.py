"""Runs programs under the supervisor: alone, side by side, or in turns on one core."""

import atexit
import contextlib
import dataclasses
import functools
import hashlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from perflab.common.errors import InputError

NO_LIMIT = 1e9
EMPTY_COMMAND = "a command is empty; name a program to run"


@dataclass(frozen=True)
class Turns:
    """How a program shares one core with others, so that their timed parts stay in step."""

    seconds: float
    """The length of its turn."""

    lead: float
    span: float
    """The CPU seconds that are expected before its timed part, and in it."""


@dataclass(frozen=True)
class Launch:
    """One program to run. It reads nothing, and its output goes to files."""

    words: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    """What it has beyond perflab's own."""

    folder: Path | None = None
    script: str = 'exec "$@"'
    """What bash runs, with the words as its arguments. The start of bash is not timed."""

    awaits_descendants: bool = False
    """Whether it lasts until all that it started has ended. Such a program must run alone."""

    turns: Turns | None = None

    def under(self, *watcher: str) -> "Launch":
        """As the child of a program such as perf or strace."""
        words = [*watcher, tool("bash"), "--norc", "-c", self.script, "bash", *self.words]
        return dataclasses.replace(self, words=words, script=Launch.script)


@dataclass(frozen=True)
class MainThread:
    cpu_seconds: float
    queued_seconds: float
    """Ready to run, while something else had the core."""

    waits: int
    """How often it gave the core up of its own accord."""


@dataclass(frozen=True)
class Finished:
    status: int | None
    """The exit status, or minus the signal that ended it, or None if it ran out of time."""

    wall_seconds: float
    """Without the turns of others."""

    cpu_seconds: float
    """Of all its threads and descendants."""

    peak_bytes: int
    """The resident memory of its largest process."""

    written_bytes: int
    main_thread: MainThread | None
    sleeping_turns: int
    """How many of its turns it was asleep at the end of."""

    lost_output: bool
    """Whether it printed more than the supervisor keeps."""

    output: Path
    errors: Path
    """These two files last as long as the block that ran the program."""

    def output_digest(self) -> str:
        with self.output.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def describe_failure(self) -> str:
        if self.status is None:
            return "it did not end in time"

        cause = f"exit status {self.status}"
        if self.status < 0:
            cause = signal.strsignal(-self.status) or f"signal {-self.status}"

        with self.errors.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 300))
            lines = file.read().decode(errors="replace").strip().splitlines()
        return f"{cause}: {lines[-1]}" if lines else cause


@contextmanager
def run(launch: Launch, limit: float = NO_LIMIT) -> Iterator[Finished]:
    """What is left of the program after its end, or after `limit` seconds, is killed."""
    with run_together([launch], limit) as (finished,):
        yield finished


@contextmanager
def run_together(launches: Sequence[Launch], limit: float = NO_LIMIT) -> Iterator[list[Finished]]:
    """All at once or, if they have `turns`, one at a time."""
    with tempfile.TemporaryDirectory(prefix="perflab-") as folder:
        jobs = [_job(launch, Path(folder, str(place))) for place, launch in enumerate(launches)]
        answer = _ask({"jobs": jobs, "limit": limit})
        if "error" in answer:
            raise InputError(f"cannot start a program: {answer['error']}")
        yield [_finished(*pair) for pair in zip(jobs, answer["finished"], strict=True)]


def why_it_fails(launch: Launch, limit: float) -> str | None:
    with run(launch, limit) as finished:
        return None if finished.status == 0 else finished.describe_failure()


def output_of(words: Sequence[str]) -> str:
    """Empty if the program fails."""
    with run(Launch(words)) as finished:
        return os.fsdecode(finished.output.read_bytes()) if finished.status == 0 else ""


def shell(text: str, environment: Mapping[str, str] | None = None) -> Launch:
    """A command in bash's syntax."""
    return Launch([], environment or {}, script=text, awaits_descendants=True)


def split_words(text: str) -> list[str]:
    """A program and its arguments, quoted as for a shell."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise InputError(f"the command {text!r} has an open quote; close it") from error
    if not words:
        raise InputError(EMPTY_COMMAND)
    return words


def require_bash_syntax(text: str) -> None:
    if not text.strip():
        raise InputError(EMPTY_COMMAND)

    with run(Launch([tool("bash"), "-n", "-c", "--", text], {"LC_ALL": "C"})) as finished:
        if finished.status != 0:
            cause = finished.errors.read_text(errors="replace").partition("\n")[0]
            raise InputError(f"bash cannot read the command {text!r}: {cause.split(': ', 3)[-1]}")


@functools.cache
def tool(name: str) -> str:
    path = shutil.which(name) or shutil.which(name, path=os.defpath)
    if path is None:
        raise InputError(f"{name} is not on PATH; install it")
    return str(Path(path).absolute())


def _job(launch: Launch, stem: Path) -> dict[str, Any]:
    script = f"builtin kill -STOP $$; {launch.script}"
    return {
        "words": [tool("setsid"), tool("bash"), "--norc", "-c", script, "bash", *launch.words],
        "environment": {**os.environ, **launch.environment},
        "folder": str((launch.folder or Path()).absolute()),
        "output": f"{stem}.out",
        "errors": f"{stem}.err",
        "awaits_descendants": launch.awaits_descendants,
        "turns": launch.turns and vars(launch.turns),
    }


def _finished(job: dict[str, Any], usage: dict[str, Any]) -> Finished:
    main_thread = usage.pop("main_thread")
    return Finished(
        **usage,
        main_thread=main_thread and MainThread(**main_thread),
        output=Path(job["output"]),
        errors=Path(job["errors"]),
    )


def _ask(request: dict[str, Any]) -> Any:
    supervisor = _supervisor()
    assert supervisor.stdin and supervisor.stdout
    try:
        supervisor.stdin.write(json.dumps(request).encode() + b"\n")
        supervisor.stdin.flush()
        return json.loads(supervisor.stdout.readline())
    except BaseException as error:
        _dismiss(supervisor)
        if isinstance(error, BrokenPipeError | ValueError):
            raise KeyboardInterrupt from error  # Somebody has ended the supervisor.
        raise


@functools.cache
def _supervisor() -> subprocess.Popen[bytes]:
    # Its command line names neither perflab nor Python, so that `pkill` of those leaves it time.
    supervisor = subprocess.Popen(
        ["/proc/self/exe", "-I", "-S", "supervisor.py", str(os.getpid())],
        cwd=Path(__file__).parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
    atexit.register(_dismiss, supervisor)
    return supervisor


def _dismiss(supervisor: subprocess.Popen[bytes]) -> None:
    """Returns once it has ended all that it runs."""
    _supervisor.cache_clear()
    atexit.unregister(_dismiss)
    supervisor.terminate()
    with contextlib.suppress(OSError):
        supervisor.communicate()
