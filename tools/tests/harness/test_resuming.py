"""A stopped comparison keeps a finished case only while nothing that it depends on has changed."""

import os
import shutil
import subprocess

import pytest

from perflab.harness.pipeline.comparison import Plan, compare
from perflab.harness.program.executable import Executable
from perflab.harness.program.google_benchmark import GoogleBenchmark
from perflab.harness.program.protocol import Facts
from perflab.harness.record.journal import Journal, resumable
from tests.helpers import fake_benchmark_words

PLAN = Plan(["sort/6^4", "sort/(big)/real_time"], time_cap=60, budget=1e-9, has_sequel=True)

pytestmark = pytest.mark.skipif(
    not shutil.which("strace") or subprocess.call(["strace", "-o", os.devnull, "true"]) != 0,
    reason="strace is missing, or may not trace",
)


@pytest.fixture
def measure(folder, monkeypatch):
    """Gives the ratios, and how many cases were timed. A stopped run has kept one already."""
    monkeypatch.chdir(folder.path)
    monkeypatch.delenv("SHELL", raising=False)  # as under cron
    folder.write("microseconds", "50")
    shutil.copy(fake_benchmark_words()[-1], "script.py")
    words = [*fake_benchmark_words()[:-1], "script.py"]
    add = Journal.add

    def measure(is_stopped=False):
        monkeypatch.delenv("PYTEST_CURRENT_TEST", raising=False)
        timed = []

        def add_and_stop(journal, key, entry):
            add(journal, key, entry)
            timed.append(key)
            if is_stopped:
                raise KeyboardInterrupt

        monkeypatch.setattr(Journal, "add", add_and_stop)
        programs = [
            GoogleBenchmark(Facts(flag), Executable(words[:1], [*words[1:], flag]))
            for flag in ("--us=100", "--data=microseconds")
        ]
        with resumable("job") as journal:
            cases = compare(programs, PLAN, journal).cases
        return [case.series[1].ratio.value for case in cases], len(timed)

    with pytest.raises(KeyboardInterrupt):
        measure(is_stopped=True)
    return measure


def test_a_finished_case_is_kept_once(measure):
    assert measure() == ([0.5, 0.5], 1)
    assert measure() == ([0.5, 0.5], 2)


def test_changed_data_is_measured_again_whatever_its_date(folder, measure):
    before = (folder.path / "microseconds").stat()
    folder.write("microseconds", "25")
    os.utime(folder.path / "microseconds", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert measure() == ([0.25, 0.25], 2)


def test_a_changed_script_is_measured_again(folder, measure):
    folder.edit("script.py", '"us", 100', '"other", 200')
    assert measure() == ([0.25, 0.25], 2)


def test_a_changed_environment_is_measured_again(measure, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "77")
    assert measure() == ([0.5, 0.5], 2)
