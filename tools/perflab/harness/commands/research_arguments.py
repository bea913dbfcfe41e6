"""The command line of `explain`, `tune` and `bisect`."""

from pathlib import Path

from perflab.common.parsing import Parser, Subcommands, count, positive


def add_research_commands(commands: Subcommands) -> None:
    for parser in (_add_explain(commands), _add_tune(commands), _add_bisect(commands)):
        group = parser.add_argument_group("measuring")
        group.add_argument("--filter", metavar="REGEX", help="only the cases that match")
        group.add_argument(
            "--budget",
            type=positive,
            metavar="SECONDS",
            help="for each variant on each case, at first (default 1.5)",
        )
        group.add_argument(
            "--time-cap", type=positive, metavar="SECONDS", help="the most for one iteration"
        )
        group.add_argument("--check", metavar="COMMAND", help="must succeed for each variant")
        parser.add_argument("--chart", type=Path, metavar="FILE", help="where its SVG goes")


def _add_explain(commands: Subcommands) -> Parser:
    parser = commands.add(
        "explain",
        "split a difference in time by function, and say what changed",
        "HEAD~1 HEAD",
        "shipped shipped,flags=-O2 --filter BM_parse",
    )
    parser.add_argument("baseline", metavar="A")
    parser.add_argument("contender", metavar="B")
    parser.add_argument("--seconds", type=positive, default=3, help="sampling time (default 3)")
    return parser


def _add_tune(commands: Subcommands) -> Parser:
    parser = commands.add(
        "tune",
        "race settings, and confirm the best on fresh rounds",
        "--define BLOCK=4..256:x2",
        "--define UNROLL=1..8 --flags-from=-O2,-O3 --cxx g++,clang++ --pgo --write",
        "mastermind/shipped --slot shortlist --slot canonical_keys",
    )
    parser.add_argument(
        "variant", nargs="?", default="shipped", metavar="VARIANT", help="the start"
    )

    group = parser.add_argument_group("what to choose", "Without any of these, every slot.")
    for flag, metavar, about in (
        ("--define", "NAME=V,V", "a macro's values; 1..8, 0..100:10 and 4..256:x2 are ranges"),
        ("--option", "NAME=V,V", "those of a build option"),
        ("--slot", "NAME", "a slot's choices"),
        ("--cxx", "COMPILER,COMPILER", "compilers"),
        ("--flags-from", "FILE", "a set of flags on each line, or a list as in =-O2,-O3"),
    ):
        group.add_argument(flag, action="append", default=[], metavar=metavar, help=about)
    group.add_argument("--lto", action="store_true", help="link-time optimisation")
    group.add_argument("--pgo", action="store_true", help="profile-guided optimisation")

    parser.add_argument(
        "--candidates", type=count, default=40, metavar="N", help="the most to race (default 40)"
    )
    parser.add_argument("--write", action="store_true", help="make experiments of the winner")
    return parser


def _add_bisect(commands: Subcommands) -> Parser:
    parser = commands.add(
        "bisect",
        "find the commit that changed a time, the memory or a counter",
        "v1.2..HEAD",
        "main~64..main --filter BM_parse --by memory",
    )
    parser.add_argument("range", metavar="GOOD..BAD")
    parser.add_argument("variant", nargs="?", default="shipped", metavar="VARIANT")
    parser.add_argument(
        "--by", default="time", metavar="FIGURE", help="time (the default), memory, or a counter"
    )
    parser.add_argument("--no-explanation", action="store_true", help="only name the culprit")
    return parser
