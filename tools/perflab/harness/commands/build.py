"""`perflab build`: builds variants, and says where their programs are."""

from argparse import Namespace

from perflab.common.errors import ExitCode
from perflab.common.outcome import Outcome
from perflab.harness.build.layouts import FEW_LAYOUTS
from perflab.harness.pipeline.builds import build_all
from perflab.harness.program.protocol import Program
from perflab.harness.report import terminal
from perflab.harness.variant.model import SHIPPED
from perflab.harness.variant.project import Project


def run(options: Namespace) -> Outcome:
    variants = Project.here().variants(options.variants or [SHIPPED])
    programs, failures = build_all(variants, FEW_LAYOUTS)
    built = list(map(_describe, programs))

    def show() -> None:
        for each in built:
            terminal.say(
                f"{each['name']} ({each['kind']}): {each['compiler']} {each['flags']}", "bold"
            )
            terminal.say(f"  program: {each['program']}\n  runs in: {each['folder']}")
        terminal.show_same_code([each.facts for each in programs])
        terminal.show_failures(failures)

    answer = {"programs": built, "failures": [vars(failure) for failure in failures]}
    return Outcome(answer, show, ExitCode.CHECK_FAILED if failures else ExitCode.DONE)


def _describe(program: Program) -> dict[str, object]:
    assert program.executable
    places = {"program": program.executable.path(), "folder": str(program.executable.folder)}
    return vars(program.facts) | {"kind": program.kind} | places
