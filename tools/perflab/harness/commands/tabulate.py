"""`perflab tabulate`: runs the commands of a study's table of answers, and records them."""

from argparse import Namespace
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import ExitCode, InputError
from perflab.common.outcome import Outcome
from perflab.harness.pipeline.answer_runs import AnswerRecord, record_row
from perflab.harness.process.lock import machine_to_ourselves
from perflab.harness.program.cases import matching
from perflab.harness.program.protocol import Failure, ProgramError
from perflab.harness.record import results
from perflab.harness.record.machine import result_set_name
from perflab.harness.report import terminal
from perflab.harness.variant.answer_table import FILE_NAME, AnswerTable, TableRow, load_answer_table
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.project import Project
from perflab.harness.variant.variant import make_variant


def run(options: Namespace) -> Outcome:
    study = Project.here().study(options.study)
    table = load_answer_table(study)
    if table is None:
        raise InputError(f"{study.name} has no table of answers; write its {FILE_NAME} first")

    result_set = options.machine or result_set_name(make_variant(study, SHIPPED, {}))
    answers: dict[str, object] = {}
    failures: list[Failure] = []

    with machine_to_ourselves():
        for row in progress.steps(_wanted(study, table, options), lambda row: row.command):
            path = results.path_of(study.root, result_set, study.name, "table", row.name)
            try:
                record = record_row(study.root, table, row, path)
                answers[row.title] = record.run.output[table.answer]
            except ProgramError as error:
                failures.append(error.failure)

    def show() -> None:
        for title, answer in answers.items():
            terminal.say(f"{title}: {answer}")
        terminal.show_failures(failures)
        terminal.say(f"Recorded {len(answers)} in results/{result_set}/{study.name}/table/.")

    outcome = {"machine": result_set, "answers": answers, "failures": list(map(vars, failures))}
    return Outcome(outcome, show, ExitCode.CHECK_FAILED if failures else ExitCode.DONE)


def _wanted(study: Study, table: AnswerTable, options: Namespace) -> list[TableRow]:
    """Without a filter, the rows that no set of results has under today's command."""
    if not options.filter:
        return [row for row in table.rows if not _is_recorded(study, row)]

    titles = matching([row.title for row in table.rows], options.filter)
    if not titles:
        raise InputError(f"no row of the table matches {options.filter!r}")
    return [row for row in table.rows if row.title in titles]


def _is_recorded(study: Study, row: TableRow) -> bool:
    def has_command(path: Path) -> bool:
        return results.decode(path, AnswerRecord).run.command == row.command

    return any(map(has_command, study.root.glob(f"results/*/{study.name}/table/{row.name}.json")))
