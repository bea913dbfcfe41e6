"""What the command line is made of: its parsers, and the types of its values."""

import argparse
import math
from typing import Any, NoReturn

from perflab.common.errors import InputError

Parser = argparse.ArgumentParser


class StrictParser(Parser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")

    def print_help(self, file: Any = None) -> None:
        # argparse's own hides a failure to write.
        print(self.format_help(), end="", file=file)


class Subcommands:
    def __init__(self, parser: Parser) -> None:
        self._commands = parser.add_subparsers(metavar="COMMAND", parser_class=StrictParser)

    def add(self, name: str, about: str, *examples: str, module: str = "") -> Parser:
        parser = self._commands.add_parser(
            name,
            help=about,
            description=f"{about[0].upper()}{about[1:]}.".replace("%%", "%"),
            epilog=with_examples(*(f"{name} {example}" for example in examples or [""])),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.set_defaults(module=module or name)
        return parser


def with_examples(*examples: str) -> str:
    return "examples:\n" + "\n".join(f"  perflab {example}".rstrip() for example in examples)


def percent(text: str) -> float:
    try:
        value = float(text.strip().removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value <= 1e6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to a million")
    return value


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10_000:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 10000")
    return int(text)


def exit_status(text: str) -> int:
    if not text.isdecimal() or int(text) > 255:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to 255")
    return int(text)


def positive(text: str) -> float:
    if "%" in text or percent(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return percent(text)
