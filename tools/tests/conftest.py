import os
import random
import sys
import tempfile
from pathlib import Path

import pytest

from perflab.harness.process import instructions
from perflab.harness.samples import group, scheduler
from perflab.harness.verdict import contest, summing_up
from tests.helpers import REPOSITORY, Workspace
from tests.sample_project import Sample
from tests.simulation import Machine


@pytest.fixture(autouse=True)
def private_state(tmp_path_factory, monkeypatch):
    """Each test has its own journals, lock and git settings. Only ccache is shared."""
    state = tmp_path_factory.mktemp("state")
    ccache = os.environ.get("CCACHE_DIR", tmp_path_factory.getbasetemp() / "ccache")

    monkeypatch.setattr(tempfile, "tempdir", str(state))
    for name, value in {
        "XDG_CACHE_HOME": state,
        "TMPDIR": state,
        "CCACHE_DIR": ccache,
        "MPLCONFIGDIR": tmp_path_factory.getbasetemp() / "matplotlib",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_AUTHOR_NAME": "test",
        "GIT_AUTHOR_EMAIL": "test@example.invalid",
        "GIT_COMMITTER_NAME": "test",
        "GIT_COMMITTER_EMAIL": "test@example.invalid",
    }.items():
        monkeypatch.setenv(name, str(value))

    for programs in (Path(sys.executable).parent, REPOSITORY / "tools/bin"):
        monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(REPOSITORY / "tools"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.delenv("PERFLAB_SIMD", raising=False)


@pytest.fixture
def machine(monkeypatch):
    """Runs the programs of a comparison, and keeps its time."""
    machine = Machine()
    random.seed(1)
    monkeypatch.setattr(group, "run_orders", machine.run_orders)
    monkeypatch.setattr(instructions, "can_count", lambda: False)
    for module in (contest, scheduler, summing_up):
        monkeypatch.setattr(module, "time", machine)
    return machine


@pytest.fixture
def folder(tmp_path):
    """An empty folder outside the checkout, with a space in its path."""
    (tmp_path / "my work").mkdir()
    return Workspace(tmp_path / "my work")


@pytest.fixture
def project(folder):
    """A user's own project, as `perflab new` makes it."""
    folder.create_study("primes")
    return folder


@pytest.fixture
def repository(project):
    project.git("init", "--quiet", "--initial-branch=main")
    project.commit("Start")
    return project


@pytest.fixture
def sample(request, tmp_path, monkeypatch):
    """A committed project with an untracked perflab.toml. The parameter is its kind of build."""
    sample = Sample(tmp_path / "my work", getattr(request, "param", "make"))
    sample.git("init", "--quiet", "--initial-branch=main")
    sample.commit("Start")
    sample.write(".git/info/exclude", "perflab.toml\n")
    sample.adopt()
    monkeypatch.chdir(sample.path)
    return sample
