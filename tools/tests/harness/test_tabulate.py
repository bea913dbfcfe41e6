"""Tables of answers, from a made-up program and from the committed results."""

import json
import lzma
import shlex
import sys

import pytest

from perflab.harness.pipeline.answer_runs import AnswerRecord
from perflab.harness.record import results
from perflab.harness.variant.answer_table import load_answer_table
from perflab.harness.variant.project import Project
from tests.helpers import REPOSITORY

PAGE = "docs/write-ups/primes.answers.md"

TABLE_FILE = "experiments/primes/table.toml"
KEPT = sorted(REPOSITORY.glob("results/*/mastermind/table/*.json"))

# It prints its first argument as its answer, or its second when it is asked to confirm.
PROGRAM = """
import json, pathlib, sys
count = int(sys.argv[2 if "--again" in sys.argv else 1])
pathlib.Path("proof.txt").write_text(f"count {count}")
print(json.dumps({"count": count, "sure": count < 5000, "least": 10, "note": "<b>|"}))
sys.exit({7: 1, 6000: 3}.get(count, 0))
"""


def write_table(project, rows):
    project.write("count.py", PROGRAM)
    program = shlex.join([sys.executable, str(project.path / "count.py")])
    lines = [f'"{title}" = {json.dumps(f"{program} {words}")}' for title, words in rows.items()]
    project.write(
        TABLE_FILE,
        'title = "Counts"\nanswer = "count"\nproved = "sure"\nbound = "least"\n'
        'confirm = "--again"\ncolumns = { Count = "count", Note = "note" }\n[rows]\n'
        + "\n".join(lines),
    )


def test_rows_are_run_confirmed_kept_and_written_up(project):
    write_table(project, {"Up to 10^4": "1229 1229", "Open": "6000 1"})
    outcome = project.json("tabulate", "primes", "--machine", "one")
    assert outcome["answers"] == {"Up to 10^4": 1229, "Open": 6000}

    kept = project.path / "results/one/primes/table/up-to-10-4.proof.txt.xz"
    assert lzma.decompress(kept.read_bytes()) == b"count 1229"
    assert project.json("tabulate", "primes")["answers"] == {}
    assert project.json("tabulate", "primes", "--filter", "Open")["answers"] == {"Open": 6000}

    project.perflab("report")
    assert r"| Up to 10^4 | 1,229 | \<b\>\| | proved | " in project.read(PAGE)
    assert r"| Open | 6,000 | \<b\>\| | bounded by 10 | " in project.read(PAGE)


@pytest.mark.parametrize(
    ("words", "kind"),
    [("25 26", "wrong_answer"), ("9 6000", "wrong_answer"), ("7 7", "crash"), ("x x", "crash")],
)
def test_a_row_that_fails_or_is_contradicted_is_not_recorded(project, words, kind):
    write_table(project, {"Bad": words, "Good": "4 4"})
    outcome = project.json("tabulate", "primes", status=1)

    assert [failure["kind"] for failure in outcome["failures"]] == [kind]
    assert {path.name.partition(".")[0] for path in project.path.glob("results/**/*.*")} == {"good"}


def test_a_second_run_that_is_stopped_confirms_nothing(project):
    write_table(project, {"Slow": "25 6000"})
    project.perflab("tabulate", "primes")
    project.perflab("report")
    assert "| not finished |" in project.read(PAGE)


def test_a_proof_that_took_too_long_is_not_run_again(project):
    write_table(project, {"Slow": "25 26"})
    project.write(TABLE_FILE, "confirm_within = 0.001\n" + project.read(TABLE_FILE))
    project.perflab("tabulate", "primes")
    project.perflab("report")
    assert "| not run |" in project.read(PAGE)


def test_mistakes_in_the_table_are_named(project):
    assert "table.toml" in project.refusal("tabulate", "primes")

    write_table(project, {"A b": "1 1", "a-B": "1 1"})
    assert "rows.a-B" in project.refusal("tabulate", "primes")

    write_table(project, {"A": "1 '1"})
    assert "open quote" in project.refusal("tabulate", "primes")

    write_table(project, {"A": "1 1"})
    assert "no row" in project.refusal("tabulate", "primes", "--filter", "B")


def test_every_row_of_masterminds_table_has_a_result():
    table = load_answer_table(Project(REPOSITORY).study("mastermind"))
    commands = {results.decode(path, AnswerRecord).run.command for path in KEPT}
    assert commands == {row.command for row in table.rows}


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_a_kept_strategy_plays_to_its_recorded_figures(folder, path):
    record = results.decode(path, AnswerRecord)
    (kept,) = record.files
    folder.write("strategy.json", lzma.decompress(path.with_name(kept).read_bytes()).decode())

    played = folder.mastermind("verify", "strategy.json")
    assert played["valid"]
    for key in ("secrets", "total", "max_depth", "first_guess", "depth_histogram"):
        assert played[key] == record.run.output[key]
