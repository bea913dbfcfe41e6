import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from perflab.harness.variant import scaffold
from perflab.harness.variant.project import Project

REPOSITORY = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PERFLAB_BUILD", REPOSITORY / "build"))
MASTERMIND = BUILD / "tools/cli/mastermind"
POKER = BUILD / "tools/cli/poker"
SNAKE = BUILD / "tools/cli/snake-bot"
TETRIS = BUILD / "tools/cli/tetris-pc"
PERFLAB = [sys.executable, str(REPOSITORY / "tools/bin/perflab")]

# A budget this small gives the fewest rounds that an interval needs.
QUICK = ("--budget", "0.001")

STUDY_FILE = "experiments/primes/study.toml"
RUNG_FILE = "experiments/primes/stop-at-root/experiment.toml"
CORE_FILE = "core/primes/bind.hpp"
WRITE_UP = "docs/write-ups/primes.md"


def fake_benchmark_words():
    """Its times are made up, so tests of it do not depend on the machine."""
    return [sys.executable, "-S", str(Path(__file__).with_name("fake_benchmark.py"))]


def exes(*argument_lists):
    """An --exe of the fake benchmark for each text."""
    programs = [shlex.join([*fake_benchmark_words(), *each.split()]) for each in argument_lists]
    return [word for program in programs for word in ("--exe", program)]


def wait_until(has_happened):
    deadline = time.monotonic() + 120
    while not has_happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@dataclass
class Workspace:
    path: Path

    def run(self, *command, status=0, **environment):
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.path,
            env={**os.environ, **environment},
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def perflab(self, *arguments, **options):
        return self.run(*PERFLAB, *arguments, **options)

    def start(self, *arguments):
        """With every signal on, even if the tests run under nohup."""
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = ["env", "--default-signal", *PERFLAB, *arguments]
        return subprocess.Popen(command, cwd=self.path, **silent)

    def json(self, *arguments, **options):
        return json.loads(self.perflab(*arguments, "--json", **options).stdout)

    def mastermind(self, *arguments, **options):
        return json.loads(self.run(MASTERMIND, *arguments, "--json", **options).stdout)

    def poker(self, *arguments, **options):
        return json.loads(self.run(POKER, *arguments, "--json", **options).stdout)

    def snake(self, *arguments, **options):
        return json.loads(self.run(SNAKE, *arguments, "--json", **options).stdout)

    def tetris(self, *arguments, **options):
        return json.loads(self.run(TETRIS, *arguments, "--json", **options).stdout)

    def refusal(self, *arguments, **environment):
        """The one line of a command that must exit with 2."""
        return self.perflab(*arguments, status=2, **environment).stderr.splitlines()[-1]

    def git(self, *arguments):
        return self.run("git", *arguments).stdout.strip()

    def commit(self, message):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", message)

    def create_study(self, name):
        scaffold.create(*scaffold.study_files(self.path, name, None))

    def study(self):
        return Project(self.path).study("primes")

    def read(self, name):
        return (self.path / name).read_text()

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))
