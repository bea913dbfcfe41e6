"""Recorded results as records for pandas."""

import json
import statistics
from pathlib import Path

import pandas
import pytest

from perflab import recorded
from tests.helpers import REPOSITORY

SAMPLE = Path(__file__).parents[1] / "samples" / "results-v1.json"


def test_rows_hold_what_the_file_does():
    document = json.loads(SAMPLE.read_text())
    timings = pandas.DataFrame(recorded.timings(SAMPLE)).set_index(["case", "program"])
    samples = pandas.DataFrame(recorded.samples(SAMPLE)).groupby(["case", "program"])

    assert len(timings) == len(document["cases"]) * len(document["programs"])
    for case in document["cases"]:
        for program, series in zip(document["programs"], case["series"], strict=True):
            key = case["name"], program["name"]
            row = timings.loc[key]
            if series is None:
                assert row["rounds"] == 0
                continue

            assert samples.get_group(key)["nanoseconds"].tolist() == series["nanoseconds"]
            assert row["median_ns"] == statistics.median(series["nanoseconds"])
            assert all(row[f"counters.{name}"] == n for name, n in series["counters"].items())

            if program != document["programs"][0] and case["series"][0]:
                pairs = zip(series["nanoseconds"], case["series"][0]["nanoseconds"], strict=True)
                ratio = statistics.median(own / baseline for own, baseline in pairs)
                assert row["low"] <= row["ratio"] == pytest.approx(ratio, rel=0.01)


def test_the_checkouts_results_are_flat_rows():
    timings, answers = (
        read(REPOSITORY / "results") for read in (recorded.timings, recorded.answers)
    )
    plain = str | int | float | bool | None
    assert all(isinstance(value, plain) for row in timings + answers for value in row.values())

    assert {"rung", "ablation", "comparison"} <= set(pandas.DataFrame(timings)["kind"])
    classic = pandas.DataFrame(answers).set_index("name").loc["6-4"]
    assert (classic["study"], classic["total"]) == ("mastermind", 5625)


def test_bad_paths_and_files_are_value_errors(tmp_path):
    with pytest.raises(ValueError, match="there is no"):
        recorded.timings(tmp_path / "missing")

    (tmp_path / "rung").mkdir()
    (tmp_path / "rung/new.json").write_text(
        SAMPLE.read_text().replace('"version": 1', '"version": 3')
    )
    with pytest.raises(ValueError, match="version 3"):
        recorded.samples(tmp_path)
