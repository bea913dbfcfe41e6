"""Files as editors save them, files that nest without end, and very tall ladders."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from perflab.common.errors import InputError
from perflab.common.files import read_text
from perflab.harness.pipeline.answer_runs import MOST_NESTING, AnswerRecord, record_row
from perflab.harness.profile.stacks import read_folded
from perflab.harness.program.cases import matching
from perflab.harness.program.protocol import Facts, ProgramError
from perflab.harness.record import results
from perflab.harness.record.journal import Journal
from perflab.harness.report.findings import Findings
from perflab.harness.report.write_up import pages_of, without_marks
from perflab.harness.variant.answer_table import load_answer_table
from perflab.harness.variant.model import Rung
from perflab.harness.variant.variant import parse_variant
from tests.helpers import RUNG_FILE, STUDY_FILE

SAMPLE = Path(__file__).parents[1] / "samples" / "results-v1.json"
BOTTOMLESS = "[" * 100_000 + "]" * 100_000


def save_untidily(path, text):
    """With a byte-order mark, CRLF, and stray lines wherever there is a blank one."""
    untidy = f"\n{text}\n\n".replace("\n\n", "\n\n \n\n")
    path.write_bytes(untidy.replace("\n", "\r\n").encode("utf-8-sig"))
    return path


def tabulate(project, *outputs):
    """Records a row whose command prints the first output, and the last to confirm it."""
    for name, output in (("first", outputs[0]), ("last", outputs[-1])):
        project.write(name, output)

    program = "import sys; print(open(sys.argv[-1]).read())"
    command = shlex.join([sys.executable, "-S", "-c", program, str(project.path / "first")])
    confirm = shlex.quote(str(project.path / "last"))
    project.write(
        "experiments/primes/table.toml",
        'title = "T"\nanswer = "count"\nproved = "sure"\nbound = "least"\narguments = ""\n'
        f"confirm = {json.dumps(confirm)}\nrows.Row = {json.dumps(command)}\n",
    )
    table = load_answer_table(project.study())
    return record_row(project.path, table, table.rows[0], project.path / "row.json")


def test_results_read_the_same(tmp_path):
    untidy = save_untidily(tmp_path / "a.json", SAMPLE.read_text())
    assert results.load(untidy) == results.load(SAMPLE)


@pytest.mark.parametrize("name", ["Experiment.toml", "NOTE.md"])
def test_a_file_named_in_another_case_is_not_passed_over(project, name):
    rung = (project.path / RUNG_FILE).parent
    (rung / name.lower()).rename(rung / name)
    assert f"stop-at-root/{name}: rename it to {name.lower()}" in project.refusal("list")


def test_folded_stacks_read_the_same(tmp_path):
    untidy = save_untidily(tmp_path / "a.folded", "main;Search 3 \n\nmain;score 4")
    assert read_folded(untidy) == "main;Search 3\nmain;score 4\n"


@pytest.mark.parametrize("text", ["", "main;search 3\nmain;sco"])
def test_damaged_stacks_are_named(tmp_path, text):
    with pytest.raises(InputError, match=r"a\.folded is damaged"):
        read_folded(save_untidily(tmp_path / "a.folded", text))


def test_notes_and_write_ups_read_the_same(project):
    note = project.path / "experiments/primes/baseline/note.md"
    note.write_text("One.\n\nTwo.\n")
    expected = pages_of(Findings(project.study()), [])["primes"]

    save_untidily(note, note.read_text())
    assert pages_of(Findings(project.study()), [])["primes"] == expected

    saved = save_untidily(project.path / "write-up.md", expected)
    assert without_marks(read_text(saved)) == without_marks(expected)


def test_choices_and_kinds_take_either_letter_case(project):
    project.append(
        STUDY_FILE,
        '[slots.wheel]\nkind = "Value"\n'
        '[[conflicts]]\nwhen = { wheel = "ON", stop_at_root = "Off" }\nreason = "it is idle"\n',
    )
    with pytest.raises(InputError, match="it is idle"):
        parse_variant(project.study(), "baseline,wheel=on")


@pytest.mark.parametrize(
    ("value", "message"),
    [(BOTTOMLESS, "nest too deeply"), ("9" * 5000, "not valid TOML")],
    ids=["deep", "long"],
)
def test_outsize_toml_is_refused(project, value, message):
    project.append(STUDY_FILE, f"about_it = {value}\n")
    with pytest.raises(InputError, match=message):
        project.study()


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [("version", '"1"', 'version is "1"'), ("cases", "[]", "no case"), ("title", BOTTOMLESS, "")],
    ids=["version", "empty", "deep"],
)
def test_damaged_results_are_named(tmp_path, key, value, message):
    text = json.dumps(json.loads(SAMPLE.read_text()) | {key: "HERE"})
    (tmp_path / "a.json").write_text(text.replace('"HERE"', value))

    with pytest.raises(InputError, match=f"is damaged.*{message}"):
        results.load(tmp_path / "a.json")


def test_a_commands_json_may_nest_up_to_the_limit(project):
    def output(levels):
        return f'{{"count": {"[" * (levels - 1)}7777{"]" * (levels - 1)}}}'

    for levels in (MOST_NESTING + 1, 100_000):
        with pytest.raises(ProgramError, match="JSON"):
            tabulate(project, output(levels))

    record = tabulate(project, output(MOST_NESTING))
    assert results.decode(project.path / "row.json", AnswerRecord) == record

    project.edit("row.json", " 7777\n", " [7777]\n")
    with pytest.raises(InputError, match=f"more than {MOST_NESTING} levels"):
        results.decode(project.path / "row.json", AnswerRecord)


def test_a_stopped_second_run_may_have_no_bound(project):
    record = tabulate(project, '{"count": 4, "sure": true}', '{"count": 5, "least": null}')
    assert record.confirmation.output["count"] == 5


def test_a_journal_that_nests_without_end_starts_again(tmp_path, capsys):
    (tmp_path / "journal").write_text(f'{{"key": {{"other": {BOTTOMLESS}}}}}')
    assert Journal(tmp_path / "journal").find("key") is None
    assert "is damaged" in capsys.readouterr().err


@pytest.mark.parametrize("pattern", ["(" * 5000, "a{99999999999}"], ids=["deep", "long"])
def test_an_outsize_filter_is_refused(pattern):
    with pytest.raises(InputError, match="no regular expression"):
        matching(["case"], pattern)


def test_a_tall_ladder_resolves_each_rung_once(project, monkeypatch):
    tags = ["stop-at-root", *(f"rung-{number}" for number in range(1100))]
    for place, tag in enumerate(tags[1:]):
        text = f'title = "T"\nbuilds_on = "{tags[place]}"'
        project.write(f"experiments/primes/{tag}/experiment.toml", text)

    steps = []
    after = Rung.after

    def counted(*arguments, **options):
        steps.append(None)
        return after(*arguments, **options)

    monkeypatch.setattr(Rung, "after", counted)
    study = project.study()

    assert all(parse_variant(study, tag).settings == {"stop_at_root": "on"} for tag in tags)
    assert [each.tag for each in study.lineage(study.top_rung())] == ["baseline", *tags]
    assert len(steps) <= 2 * len(study.experiments)


def test_a_report_reads_a_variants_sources_once(project, monkeypatch):
    read = []
    monkeypatch.setattr(
        "perflab.harness.report.findings.fingerprint", lambda variant, _: read.append(variant)
    )
    findings = Findings(project.study())

    for _ in range(3):
        assert findings.has_changed([Facts("primes/baseline", fingerprint="old")])
    assert len(read) == 1
