"""Asks the compiler why it has not vectorised a loop."""

import os
import re
from pathlib import Path

from perflab.harness.build import wrapper
from perflab.harness.build.steps import Step, recorded_steps
from perflab.harness.process.run import Launch, run
from perflab.harness.profile.binary import Binary
from perflab.harness.research.machine_code import Function
from perflab.harness.tree.file_kinds import is_compiled

COMPILING_SECONDS = 600

# A remark names the head of its loop, or a line of it.
NEAREST_LINES = 12

REMARK = re.compile(r"^(.+?):(\d+):\d+: (?:missed|remark): +(.*?)(?: \[-Rpass.*)?$", re.MULTILINE)
SAYS_NOTHING = re.compile(r"couldn't vectorize loop|^loop not vectorized$|splitting region")


def why_not_vectorised(function: Function) -> str | None:
    line, executable = function.hottest_line, function.profile.program.executable
    if not (line and executable and executable.tree):
        return None

    step = next(
        (it for it in recorded_steps(executable.tree.home) if _has_made(it, function)), None
    )
    remarks = [
        (abs(int(number) - line.line), text)
        for file, number, text in REMARK.findall(_remarks_of(step) if step else "")
        if Path(file).name == Path(line.file).name and not SAYS_NOTHING.search(text)
    ]
    distance, text = min(remarks, key=lambda remark: remark[0], default=(0, ""))
    return text.rstrip(".") if text and distance <= NEAREST_LINES else None


def _has_made(step: Step, function: Function) -> bool:
    line = function.hottest_line
    if step.is_link or not line or not is_compiled(Path(step.output)):
        return False
    if os.path.normpath(line.file) not in map(os.path.normpath, step.inputs):
        return False
    return any(each.name == function.symbol.name for each in Binary(Path(step.output)).symbols())


def _remarks_of(step: Step) -> str:
    arguments = wrapper.without({"-o"}, wrapper.arguments_in(step.words))
    words = wrapper.words_of([each for each in arguments if not re.match(r"-M|-Wp,-M", each[0])])
    is_clang = "-Qunused-arguments" in words
    asking = ["-Rpass-analysis=loop-vectorize", "-Rpass-missed=loop-vectorize"]
    command = [*step.compiler, *words, *(asking if is_clang else ["-fopt-info-vec-missed"])]

    launch = Launch(
        [*command, "-fdiagnostics-color=never", "-o", os.devnull],
        {"LC_ALL": "C"},
        Path(step.folder),
    )
    with run(launch, COMPILING_SECONDS) as finished:
        return finished.errors.read_text(errors="replace")
