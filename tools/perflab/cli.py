"""Runs one command, and turns its outcome or its error into output and an exit code."""

import importlib.util
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from perflab.common import streams
from perflab.common.errors import ExitCode, InputError, PerflabError
from perflab.common.outcome import Outcome
from perflab.harness.commands.arguments import make_parser


def main(arguments: list[str]) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    streams.prepare()
    as_json = "--json" in arguments

    try:
        outcome = _run(arguments)
        with _printing():
            if as_json:
                print(json.dumps(outcome.json, indent=2, allow_nan=False))
            else:
                outcome.show()
    except PerflabError as error:
        return _refuse(str(error), error.exit_code, as_json)
    except KeyboardInterrupt:
        return _refuse(
            "stopped; the same command resumes where it safely can", ExitCode.STOPPED, as_json
        )
    except BrokenPipeError:
        return ExitCode.STOPPED
    except OSError as error:
        return _refuse(str(error), ExitCode.BAD_INPUT, as_json)
    return outcome.exit_code


def script() -> int:
    """The entry point of the installed command."""
    return main(sys.argv[1:])


def _run(arguments: list[str]) -> Outcome:
    # Commands are imported late, so that a quick one does not wait for SciPy or matplotlib.
    is_solve = next((word for word in arguments if word != "--json"), "") == "solve"
    solve = _solve_command() if is_solve else None

    # --help prints and exits here.
    with _printing():
        options = (solve.make_parser() if solve else make_parser()).parse_args(arguments)

    module = solve or importlib.import_module(f"perflab.harness.commands.{options.module}")
    outcome: Outcome = module.run(options)
    return outcome


def _solve_command() -> ModuleType:
    """The one command that belongs to a study."""
    if importlib.util.find_spec("perflab.mastermind") is None:
        raise InputError("only the harness is installed; for this command, install all of perflab")
    if importlib.util.find_spec("perflab._native.mastermind") is None:
        raise InputError("the compiled module is missing; run this as `tools/run perflab solve`")
    return importlib.import_module("perflab.mastermind.solve_command")


@contextmanager
def _printing() -> Iterator[None]:
    """Sends all that the block prints, or raises. A reader that has left needs no message."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        streams.abandon(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise
        raise InputError(f"cannot write to standard output: {error.strerror}") from error


def _refuse(cause: str, exit_code: ExitCode, as_json: bool) -> int:
    line = " ".join(cause.splitlines())
    streams.write_if_possible(sys.stderr, f"perflab: {line}\n")
    if as_json:
        streams.write_if_possible(sys.stdout, json.dumps({"error": line}) + "\n")
    return exit_code
