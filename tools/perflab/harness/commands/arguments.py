"""The command line."""

import argparse
from pathlib import Path

from perflab.common.parsing import (
    Parser,
    StrictParser,
    Subcommands,
    count,
    exit_status,
    percent,
    positive,
    with_examples,
)
from perflab.harness.commands.research_arguments import add_research_commands

VARIANT_HELP = """\
A variant is `shipped` (the working tree), a git revision, an experiment's tag or a name from
perflab.toml. Overrides may follow after commas: define=NAME[=VALUE], option=NAME=VALUE,
patch=FILE, cxx=COMPILER, flags=FLAGS, lto=on, pgo=on, rev=REVISION, simd=SET or SLOT=CHOICE.
Where a project has several studies, STUDY/ goes first.
"""


def make_parser() -> Parser:
    parser = StrictParser(
        prog="perflab",
        description="Tells which optimisation really pays, by how much, on this machine.",
        epilog=f"{VARIANT_HELP}\n"
        + with_examples("init", "compare HEAD~1 HEAD", "compare shipped shipped,lto=on", "try"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(module="version")

    commands = Subcommands(parser)
    _add_init_command(commands)
    _add_study_commands(commands)
    _add_comparing_commands(commands)
    _add_recording_commands(commands)
    _add_profiling_commands(commands)
    add_research_commands(commands)
    _add_machine_commands(commands)
    commands.add("solve", "prove a Mastermind game on a cluster, if the studies are installed")
    _add_build_commands(commands)
    return parser


def _add_init_command(commands: Subcommands) -> None:
    init = commands.add(
        "init",
        "write this project's perflab.toml, and nothing else",
        "",
        "--target sort_benchmark --option WITH_TESTS=OFF",
        "--build 'make -j bench' --program bench",
    )
    init.add_argument("--target", metavar="NAME", help="the benchmark, if there are several")
    init.add_argument("--build", metavar="COMMAND", help="cmake, meson, or the command that builds")
    init.add_argument("--program", metavar="PATH", help="what that command makes")
    init.add_argument("--source", metavar="FOLDER", help="where CMake or Meson starts, if not here")
    init.add_argument(
        "--arguments", metavar="WORDS", help="the program's, as in --arguments='-n 9'"
    )
    init.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="one of the build's"
    )


def _add_study_commands(commands: Subcommands) -> None:
    listing = commands.add("list", "show the studies, slots, choices and tags", "", "mastermind")
    listing.add_argument("study", nargs="?", metavar="STUDY")

    new = commands.add(
        "new",
        "make a study or an experiment that builds and passes as it is",
        "sorting",
        "big-blocks --set define=BLOCK=64",
        "no-branch --set patch=idea.diff",
        "mastermind/no-memo --set memo=off",
    )
    _add_rung_options(new)
    new.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="any override of a variant"
    )

    tag = commands.add(
        "tag", "mark a commit with a git tag, and pin a new rung to it", "mastermind/faster-split"
    )
    _add_rung_options(tag)
    tag.add_argument("--rev", help="the commit to mark (default: HEAD)")
    tag.add_argument(
        "--against", metavar="REV", help="the commit before the edit (default: its parent)"
    )


def _add_rung_options(parser: Parser) -> None:
    parser.add_argument("target", metavar="STUDY[/TAG]")
    parser.add_argument("--title", help="its heading in the write-up")
    parser.add_argument("--builds-on", metavar="TAG", help="the rung below (default: the top one)")


def _add_comparing_commands(commands: Subcommands) -> None:
    compare = commands.add(
        "compare",
        "check answers, time in turns and rank; the first is the baseline",
        "HEAD~1 HEAD",
        "shipped shipped,define=BLOCK=64 shipped,lto=on,pgo=on",
        "mastermind/baseline mastermind/eager-abort --filter exact-depth/2.3",
        "shipped shipped,memo=off shipped,cxx=clang++",
        "--exe old/bench --exe new/bench --fail-if-slower 5",
        "--exe ./bench --case BM_std_sort --case BM_radix_sort",
        '--command "gzip -1 <big" --command "zstd -1 <big"',
        '--command "grep -c x big" --command "rg -c x big" --same-output',
        '--command make --prepare "make clean"',
    )
    compare.epilog = f"{VARIANT_HELP}\n{compare.epilog}"
    compare.add_argument("variants", nargs="*", metavar="VARIANT")
    compare.add_argument(
        "--exe", action="append", help="a Google Benchmark, Catch2 or nanobench program"
    )
    compare.add_argument(
        "--case",
        action="append",
        default=[],
        metavar="NAME",
        help="given twice or more, compares these cases with each other",
    )
    _add_command_options(compare)
    compare.add_argument("--record", metavar="STUDY/NAME", help="keep it for the study's write-up")
    compare.add_argument("--title", help="its heading in the write-up")
    _add_machine_option(compare)

    trial = commands.add(
        "try", "compare the working tree with HEAD", "", "--filter 6^4", module="against_revision"
    )
    trial.set_defaults(base=None)

    guard = commands.add(
        "guard",
        "fail if this branch is worse than its merge base (by default, 5%% slower)",
        "--base origin/main --summary summary.md",
        "--base main --counters-only",
        module="against_revision",
    )
    guard.add_argument("--base", required=True, metavar="BRANCH", help="the branch to merge into")

    for parser in (trial, guard):
        parser.add_argument("variant", nargs="?", default="shipped", metavar="VARIANT")
    for parser in (compare, trial, guard):
        _add_measuring_options(parser)
        _add_check_option(parser)
        _add_gate_options(parser)


def _add_command_options(parser: Parser) -> None:
    group = parser.add_argument_group("commands")
    group.add_argument("--command", action="append", help="in bash's syntax, timed as a whole")
    group.add_argument(
        "--prepare",
        action="append",
        default=[],
        metavar="COMMAND",
        help="run this before each run, untimed; give it once, or once for each command",
    )
    group.add_argument(
        "--allow-exit",
        action="append",
        default=[],
        type=exit_status,
        metavar="N",
        help="accept this exit status too",
    )
    group.add_argument("--same-output", action="store_true", help="require equal standard output")
    group.add_argument("--cpu-time", action="store_true", help="time by CPU time")


def _add_check_option(parser: Parser) -> None:
    parser.add_argument(
        "--check", metavar="COMMAND", help="must succeed for each variant before it is timed"
    )


def _add_gate_options(parser: Parser) -> None:
    group = parser.add_argument_group("gates", "Each exits with 1 unless it is sure of a pass.")
    group.add_argument(
        "--fail-if-slower",
        type=percent,
        metavar="PERCENT",
        help="the most that a case may be slower",
    )
    group.add_argument(
        "--fail-if-more-memory",
        type=percent,
        metavar="PERCENT",
        help="the most that peak memory may rise",
    )
    group.add_argument(
        "--fail-if-more-work",
        type=percent,
        metavar="PERCENT",
        help="the most that a work counter may rise",
    )
    group.add_argument(
        "--counters-only", action="store_true", help="time nothing; no work counter may rise"
    )
    group.add_argument("--summary", type=Path, metavar="FILE", help="add a Markdown summary to it")


def _add_recording_commands(commands: Subcommands) -> None:
    ladder = commands.add(
        "ladder",
        "measure every tag, or one, against the one it builds on, and record it",
        "mastermind",
        "mastermind/memo",
        "mastermind --with cxx=clang++ --no-surveys",
    )
    ladder.add_argument("target", nargs="?", metavar="STUDY[/TAG]")
    ladder.add_argument("--no-surveys", action="store_true", help="only time the rungs")
    ladder.add_argument(
        "--explain", action="store_true", help="explain each rung, not only the five that pay most"
    )

    ablate = commands.add(
        "ablate", "turn off one shipped optimisation at a time, and record it", "mastermind"
    )
    ablate.add_argument("target", nargs="?", metavar="STUDY[/SLOT]")

    for parser in (ladder, ablate):
        _add_measuring_options(parser)
        _add_check_option(parser)
        _add_machine_option(parser)
        parser.add_argument("--stale", action="store_true", help="only what is new or has changed")
        parser.add_argument(
            "--with",
            dest="toolchain",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="a setting of the build for every variant, which makes another set of results",
        )

    tabulate = commands.add(
        "tabulate",
        "run the rows of a study's table of answers that have no result, and record them",
        "mastermind",
        "mastermind --filter 6^5",
    )
    tabulate.add_argument("study", metavar="STUDY")
    tabulate.add_argument("--filter", metavar="REGEX", help="run these rows, recorded or not")
    _add_machine_option(tabulate)

    report = commands.add("report", "render results/ as write-ups and a site", "", "--check")
    report.add_argument(
        "--check", action="store_true", help="exit 1 if a write-up's text is outdated"
    )


def _add_profiling_commands(commands: Subcommands) -> None:
    flame = commands.add(
        "flame",
        "draw a flamegraph, or the difference between two",
        "mastermind/shipped --filter exact-total/7^4",
        "shipped --against baseline --filter exact-depth/4^2 --record",
        "--exe build/bench --filter BM_sort",
        "--command 'gzip -9 <big'",
    )
    flame.add_argument("variant", nargs="?", metavar="VARIANT", help="default: shipped")
    flame.add_argument("--exe", help="a benchmark program; --against then names another")
    flame.add_argument("--command", help="in bash's syntax; --against then names another")
    flame.add_argument("--out", type=Path, metavar="FILE", help="the SVG to write")
    flame.add_argument("--record", action="store_true", help="keep it for the study's write-up")
    flame.add_argument("--keep-perf-data", action="store_true", help="keep perf.data, for hotspot")
    _add_machine_option(flame)

    annotate = commands.add(
        "annotate",
        "show a function's hot lines beside its instructions, or how its code differs",
        "shipped --filter exact-total/6^4",
        "shipped scan_columns --against shipped,cxx=clang++",
    )
    annotate.add_argument("--all", action="store_true", help="show the cold instructions too")

    for parser in (flame, annotate):
        parser.add_argument("--against", metavar="VARIANT", help="the baseline")
        parser.add_argument("--seconds", type=positive, default=3, help="sampling time (default 3)")
        _add_case_options(parser)
    annotate.add_argument("variant", nargs="?", default="shipped", metavar="VARIANT")
    annotate.add_argument("function", nargs="?", help="part of a name (default: the hottest)")


def _add_machine_commands(commands: Subcommands) -> None:
    doctor = commands.add(
        "doctor", "show tools, noise and the smallest change that can be resolved"
    )
    doctor.add_argument("--budget", type=positive, default=5, metavar="SECONDS")

    calibrate = commands.add(
        "calibrate", "try `compare` on work whose truth is known", "", "--trials 8 --filter alarms"
    )
    calibrate.add_argument(
        "--trials", type=count, default=40, help="of identical programs (default 40)"
    )
    calibrate.add_argument(
        "--budget", type=positive, default=2, metavar="SECONDS", help="for each trial (default 2)"
    )
    calibrate.add_argument("--filter", metavar="REGEX", help="only the scenes that match")
    calibrate.add_argument("--out", type=Path, metavar="FILE", help="also write the JSON here")


def _add_build_commands(commands: Subcommands) -> None:
    build = commands.add("build", "build variants, and say where their programs are", "", "HEAD~1")
    build.add_argument("variants", nargs="*", metavar="VARIANT", help="default: shipped")

    show = commands.add("show", "show the tables of the last `meson test --benchmark`", "")
    show.add_argument("study", nargs="?", metavar="STUDY")

    record = commands.add(
        "record", "run a build's benchmark into results/local/ (Meson calls this)", "STUDY"
    )
    record.add_argument("study", metavar="STUDY")
    record.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    record.add_argument("--no-table", action="store_true", help="leave the table to `show`")
    _add_measuring_options(record)

    bind = commands.add(
        "bind", "generate the configurations (Meson calls this)", "--out DIR -- c++"
    )
    bind.add_argument("--project", type=Path, default=Path.cwd(), help="the source root")
    bind.add_argument("--out", type=Path, required=True, help="the folder for generated sources")
    bind.add_argument("--experiment", default="", metavar="STUDY/TAG")
    bind.add_argument("--slots", default="", metavar="NAME=CHOICE,...")
    bind.add_argument("compiler", nargs="+", help="the compiler's command")


def _add_machine_option(parser: Parser) -> None:
    parser.add_argument("--machine", metavar="NAME", help="the folder under results/ to record in")


def _add_measuring_options(parser: Parser) -> None:
    _add_case_options(parser)
    parser.add_argument("--budget", type=positive, metavar="SECONDS", help="measuring time in all")


def _add_case_options(parser: Parser) -> None:
    parser.add_argument(
        "--filter", metavar="REGEX", help="only the cases that match or contain this"
    )
    parser.add_argument(
        "--time-cap",
        type=positive,
        metavar="SECONDS",
        help="a case that needs longer for one iteration is out of reach",
    )
