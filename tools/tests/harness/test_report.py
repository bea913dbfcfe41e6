"""Write-ups, charts and the site, from made-up results."""

import json
import shutil
import xml.etree.ElementTree as ET
from pathlib import Path
from types import SimpleNamespace

import pytest

from perflab.common.errors import InputError
from perflab.harness.record import results
from perflab.harness.report.charts import affected_rows
from perflab.harness.report.phrases import METHODS
from perflab.harness.verdict.rows import rows_of
from tests.helpers import CORE_FILE, RUNG_FILE, STUDY_FILE, WRITE_UP
from tests.made_up_results import store

SAMPLE = Path(__file__).parents[1] / "samples" / "results-v1.json"
RUNG_RESULT = "results/one/primes/rung/stop-at-root.json"


def generated_files(project):
    paths = [*(project.path / "docs").rglob("*.*"), *(project.path / "site").rglob("*.*")]
    return {path: path.read_bytes() for path in paths}


def test_the_changelog_gives_the_reduction(project):
    store(project, {"a": (4000, 1000), "b": (1000, 1500), "c": (None, 20), "d": (1e9, 10)})
    project.perflab("report")
    text = project.read(WRITE_UP)

    assert "| Test | ns/iter (± spread) | Change |" in text
    assert "| a | 1,005 (± 5) | 75.0% (75.0 to 75.0) | faster |" in text
    assert "| −50.0% (−50.0 to −50.0) | slower |" in text
    assert "| c | 20.1 (± 0.1) | N/A | newly in reach |" in text
    assert "| 99.999999" in text
    assert "divisions 4,000 → 1,000" in text
    assert text.index("### baseline") < text.index("### stop-at-root") < text.index("Divisors come")


def test_a_study_with_a_rate_shows_millions_a_second(project):
    project.edit(STUDY_FILE, "summary =", 'rate = "size"\nsummary =')
    project.append(STUDY_FILE, '[surveys.s]\ntitle = "S"\nvariants = ["baseline", "shipped"]\n')
    for kind, name in (("rung", "stop-at-root"), ("survey", "s")):
        store(project, {"a": (40, 10), "b": (None, 4)}, kind=kind, name=name)
    project.perflab("report")
    text = project.read(WRITE_UP)

    assert "| a | 10.0 (± 0.05) | 75.0% (75.0 to 75.0) | faster | 99.5 |" in text
    assert r"| 2\. `baseline` |  | 24.9 | out of reach |" in text
    assert r"| 1\. `stop-at-root` | 4.00× as fast | 99.5 | 498 |" in text


@pytest.mark.parametrize("times", [(80, 15), (44, 40)])
def test_a_survey_within_one_power_of_ten_labels_its_times(project, times):
    project.append(STUDY_FILE, '[surveys.s]\ntitle = "S"\nvariants = ["baseline", "shipped"]\n')
    store(project, {"a": times}, kind="survey", name="s")
    project.perflab("report")

    chart = ET.fromstring(project.read("site/primes/survey-s.svg"))
    assert sum(text.endswith(" ns") for text in chart.itertext()) >= 2


def test_the_same_results_give_the_same_bytes(project):
    project.append(STUDY_FILE, '[surveys.s]\ntitle = "S"\nvariants = ["baseline", "shipped"]\n')
    for kind, name in (("rung", "stop-at-root"), ("survey", "s"), ("ablation", "stop_at_root")):
        store(project, {"a": (4000, 1000), "b": (None, 9000)}, kind=kind, name=name)

    project.perflab("report", PYTHONHASHSEED="1")
    first = generated_files(project)
    assert {"ladder.svg", "ablation.svg", "survey-s.svg", "index.html"} <= {p.name for p in first}

    shutil.rmtree(project.path / "docs")
    shutil.rmtree(project.path / "site")
    project.perflab("report", PYTHONHASHSEED="2")
    assert generated_files(project) == first


def test_check_fails_when_the_text_is_outdated(project):
    store(project, {"a": (4000, 1000)})
    assert project.json("report", "--check", status=1)["outdated"] == [WRITE_UP]

    project.perflab("report")
    assert project.json("report", "--check")["current"]

    store(project, {"a": (4000, 2000)})
    assert not project.json("report", "--check", status=1)["current"]


def test_a_rung_whose_code_has_changed_is_marked(project):
    store(project, {"a": (4000, 1000)})
    project.perflab("report")
    assert "Changed since" not in project.read(WRITE_UP)

    project.append(CORE_FILE, "int more();\n")
    assert project.json("report", "--check")["changed_since_measured"] == ["primes/stop-at-root"]

    project.perflab("report")
    assert "Changed since it was measured" in project.read(WRITE_UP)
    assert "Some rungs are out of date" in project.read(WRITE_UP).split("\n## ")[0]


def test_a_set_without_rungs_is_not_ranked_beside_the_others(project):
    store(project, {"a": (4000, 1000)}, "one")
    store(project, {"a": (4000, 1000)}, "two", kind="comparison", name="peer")
    project.perflab("report")

    assert "Across machines" not in project.read(WRITE_UP)
    assert "Other comparisons" in project.read(WRITE_UP)


def test_every_machine_that_wrote_to_a_set_is_named(project):
    store(project, {"a": (4000, 1000)}, "one")
    store(project, {"a": (4000, 1000)}, "one", kind="comparison", name="peer")
    record = json.loads(project.read(RUNG_RESULT))
    first, record["machine"]["cpu"] = record["machine"]["cpu"], "Another processor"
    project.write(RUNG_RESULT, json.dumps(record))
    project.perflab("report")

    assert "| one | Another processor, " in project.read(WRITE_UP)
    assert f"| one | {first}, " in project.read(WRITE_UP)


def test_sets_stand_side_by_side_and_flips_are_bold(project):
    store(project, {"a": (4000, 1000), "b": (1000, 250)}, "one")
    store(project, {"a": (8e6, 1e6), "b": (1e6, 2e6)}, "two")
    project.perflab("report")

    assert "| **stop-at-root** | 4.00× as fast | 2.00× as fast, mixed | **b** |" in project.read(
        WRITE_UP
    )


def test_users_text_stays_text(project):
    hostile = "<script>alert(1)</script> | $x^{$ [a](b)"
    project.edit(STUDY_FILE, "Primes", hostile)
    project.edit(RUNG_FILE, "Stop at the square root", hostile)
    project.append(STUDY_FILE, '[surveys.s]\ntitle = "S"\nvariants = ["baseline", "shipped"]\n')
    project.write("experiments/primes/baseline/note.md", "<img src=x onerror=alert(1)>")
    store(project, {"<b>$x^{$|": (4000, 1000)}, kind="survey", name="s")
    project.perflab("report")

    page = project.read("site/primes.html")
    assert ">&lt;script&gt;alert(1)&lt;/script&gt; | $x^{$ [a](b)</td>" in page
    assert not any(tag in page for tag in ("<script>alert", "<img src=x", "http"))

    chart = ET.fromstring(project.read("site/primes/survey-s.svg"))
    assert "<b>$x^{$|" in "".join(chart.itertext())


def test_a_damaged_file_is_named_and_nothing_is_written(project):
    store(project, {"a": (4000, 1000)})
    project.write(RUNG_RESULT, project.read(RUNG_RESULT)[:-40])

    assert f"{RUNG_RESULT} is damaged" in project.refusal("report")
    assert generated_files(project) == {}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 3', "version 3.*update perflab"),
        ("perflab-results", "other", "not a perflab-results file"),
        ('"layouts": 4', '"layouts": "4"', r"damaged.*layouts"),
        ("[1000, ", "[-1000, ", "damaged.*positive"),
        ('"time": 4019.9999999999995', '"time": null', "damaged.*no time"),
        ("[1000, ", "[NaN, ", "damaged"),
    ],
)
def test_each_kind_of_damage_is_named(project, old, new, message):
    store(project, {"a": (4000, 1000)})
    project.edit(RUNG_RESULT, old, new)
    with pytest.raises(InputError, match=message):
        results.load(project.path / RUNG_RESULT)


def test_a_write_up_says_where_no_answer_was_checked(project):
    store(project, {"a": (4000, 1000)})
    project.perflab("report")
    assert "No answer was checked" not in project.read(WRITE_UP)

    store(project, {"a": (4000, 1000)}, answer=None)
    project.perflab("report")
    assert "No answer was checked" in project.read(WRITE_UP)


def test_a_version_1_file_opens_whole(tmp_path):
    record = results.load(SAMPLE)
    assert record.method == "fastest"
    assert {row.verdict for row in rows_of(record)} == {"faster", "out_of_reach"}

    results.save(tmp_path / "again.json", record)
    assert results.load(tmp_path / "again.json") == record
    assert holds(*(json.loads(path.read_text()) for path in (tmp_path / "again.json", SAMPLE)))


def holds(new, old):
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items() if key != "version")
    return (
        all(map(holds, new, old)) and len(new) == len(old) if isinstance(old, list) else new == old
    )


def test_a_version_2_file_opens_whole(tmp_path):
    sample = SAMPLE.with_name("results-v2.json")
    record = results.load(sample)
    assert record.method == "mean"

    results.save(tmp_path / "again.json", record)
    assert holds(*(json.loads(path.read_text()) for path in (tmp_path / "again.json", sample)))


def test_each_result_says_which_method_measured_it(project):
    store(project, {"a": (4000, 1000)})
    project.write("results/one/primes/rung/baseline.json", SAMPLE.read_text())
    project.perflab("report")

    text = project.read(WRITE_UP)
    assert all(f"method *{name}*" in text and about in text for name, about in METHODS.items())


def test_work_that_a_slot_never_touches_does_not_dilute_its_bar():
    def row(case, verdict, contender=1.0):
        return SimpleNamespace(case=case, verdict=verdict, baseline=1.0, contender=contender)

    searches = [row("exact/small", "same"), row("exact/large", "out_of_reach", contender=None)]
    assert affected_rows([*searches, row("knuth/small", "unresolved")]) == searches
    assert affected_rows([searches[0], row("knuth/small", "slower")])[0].case == "knuth/small"
    assert affected_rows(searches[:1]) == searches[:1]
