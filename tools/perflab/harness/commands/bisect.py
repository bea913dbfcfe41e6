"""`perflab bisect`: the commit that changed a time, the peak memory or a work counter."""

import dataclasses
from argparse import Namespace
from pathlib import Path
from typing import Any

from perflab.common import progress
from perflab.common.errors import ExitCode, InputError, PerflabError
from perflab.common.files import require_writable, write_file
from perflab.common.outcome import Outcome
from perflab.harness.record.journal import resumable
from perflab.harness.report import explanations, search_charts, terminal
from perflab.harness.research.bench import Bench, as_json, in_words
from perflab.harness.research.bisection import Result, bisect, share_of, whole_change
from perflab.harness.research.explanation import Explanation, explain
from perflab.harness.research.history import TIME, GitHistory
from perflab.harness.tree import git
from perflab.harness.variant.project import Project


def run(options: Namespace) -> Outcome:
    project = Project.here()
    good, bad = _ends(project.root, options.range)
    [variant] = project.variants([options.variant])
    chart = options.chart or project.cache / "bisect.svg"
    require_writable(chart)

    bench = Bench.read(options)
    with resumable("bisect", good, bad, variant.name, options.by, bench) as journal:
        history = GitHistory(variant, dataclasses.replace(bench, journal=journal), options.by)
        case = history.pick_case(good, bad)
        progress.note(f"Following the {options.by} of {case}.")

        whole = whole_change(history, good, bad)
        if whole is None:
            raise PerflabError("the two ends have worked only once; are they flaky?")
        result = bisect(history, good, bad, whole)

    answer = _as_json(result, case)
    if result.points:
        write_file(chart, search_charts.along_history(result, f"{options.by} of {case}"))
        answer["chart"] = str(chart)

    explanation = None if options.no_explanation else _explain(history, result)
    answer["explanation"] = explanation and explanations.as_json(explanation)

    def show() -> None:
        terminal.say(f"The {options.by} of {case}, in all: {in_words(result.whole)}")
        terminal.say(_conclusion(history, result), "bold")
        if result.points:
            terminal.say(f"Along the history: {chart}\n")
        if explanation:
            explanations.show(explanation)

    return Outcome(
        answer, show, ExitCode.CHECK_FAILED if result.kind == "unchanged" else ExitCode.DONE
    )


def _ends(root: Path, text: str) -> tuple[str, str]:
    first, dots, last = text.strip().partition("..")
    if not (first and dots) or last.startswith("."):
        raise InputError(f"{text!r} is no range; write GOOD..BAD, as in v1.2..HEAD")

    good, bad = git.commit_of(root, first), git.commit_of(root, last or "HEAD")
    if good == bad or git.ask(root, "merge-base", "--is-ancestor", good, bad) is None:
        raise InputError(f"{first} is not before {last or 'HEAD'}; name the older commit first")
    return good, bad


def _explain(history: GitHistory, result: Result) -> Explanation | None:
    """The culprit stands, also where perf is missing."""
    if not result.culprit or history.figure != TIME:
        return None
    try:
        bench = dataclasses.replace(history.bench, journal=None)
        return explain([history.at(result.before), history.at(result.culprit)], bench)
    except PerflabError as error:
        progress.note(f"There is no explanation: {error}")
        return None


def _as_json(result: Result, case: str) -> dict[str, Any]:
    return {
        "culprit": result.culprit,
        **as_json(result.step),
        "finding": result.kind,
        "benchmark": case,
        "whole": as_json(result.whole),
        "suspects": [] if result.kind == "gradual" else result.suspects,
        "skipped": result.skipped,
        "points": [{"commit": commit, **as_json(it)} for commit, it in result.points.items()],
    }


def _conclusion(history: GitHistory, result: Result) -> str:
    names = "".join(f"\n  {history.describe(commit)}" for commit in result.suspects)
    if result.kind == "unchanged":
        hint = "" if result.whole.verdict == "same" else " A larger --budget may find one."
        return f"There is no clear change to look for.{hint}"
    if result.kind == "untestable":
        return f"It is one of these, which cannot be told apart, since some do not work:{names}"
    if result.kind == "gradual" or not result.step:
        return "The change is gradual: no commit was found with a large part of it."

    figure = f"{in_words(result.step)} against {result.before[:7]}"
    if result.kind == "culprit":
        return f"The culprit has {figure}:{names}"
    share = share_of(result.whole, result.step.value)
    return f"The change is shared. The largest step found is {share:.0%} of it, {figure}:{names}"
