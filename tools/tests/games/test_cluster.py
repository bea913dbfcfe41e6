"""`perflab solve` with a real scheduler and real workers, all on loopback."""

import asyncio
import http.client
import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import distributed
import psutil
import pytest

from perflab import __version__
from perflab.mastermind import Rules
from perflab.mastermind.cluster import connection, tasks
from perflab.mastermind.cluster.messages import IMPOSSIBLE, Inquiry
from perflab.mastermind.cluster.solving import goal_of
from tests.helpers import PERFLAB, REPOSITORY

ON_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PATIENCE = 60

# Ville, 2013.
SEVEN_COLORS = ("solve", "--colors", "7")
SEVEN_COLORS_TOTAL = 11228


@dataclass
class Cluster:
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]
    client: distributed.Client

    @property
    def option(self):
        return "--scheduler", self.client.scheduler.address


@contextmanager
def running(*command, **options):
    with subprocess.Popen([str(word) for word in command], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def solving(folder, *arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return running(*PERFLAB, *arguments, "--json", cwd=folder.path, **pipes, **options)


def answer_of(process, status=0):
    printed, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == status, printed + errors
    assert "Traceback" not in errors, errors
    return json.loads(printed)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_findings(process, journal):
    assert process.poll() is None, process.communicate()
    return journal.exists() and journal.read_bytes().count(b"\n") > 1


@pytest.fixture
def dask(tmp_path):
    def program(name, *arguments):
        shared = (*ON_LOOPBACK, "--scheduler-file", tmp_path / "scheduler.json")
        module = f"distributed.cli.dask_{name}"
        return stack.enter_context(running(sys.executable, "-m", module, *shared, *arguments))

    with ExitStack() as stack:
        scheduler = program("scheduler", "--port", "0")
        workers = [program("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]

        file = str(tmp_path / "scheduler.json")
        client = distributed.Client(scheduler_file=file, timeout=PATIENCE, set_as_default=False)
        stack.enter_context(client).wait_for_workers(2, PATIENCE)
        yield Cluster(scheduler, workers, client)


@contextmanager
def half_way(folder, dask):
    """One worker is frozen with a task in hand, so the search cannot end before the test acts."""
    arguments = (*SEVEN_COLORS, *dask.option, "--journal", "journal", "--out", "best.json")
    dask.workers[0].send_signal(signal.SIGSTOP)

    with solving(folder, *arguments) as process:
        wait_until(lambda: has_findings(process, folder.path / "journal"))
        assert any(dask.client.processing().values())
        assert process.poll() is None
        yield process, arguments


def test_a_killed_worker_costs_only_its_task(folder, dask):
    with half_way(folder, dask) as (process, _):
        dask.workers[0].kill()
        answer = answer_of(process)

    assert (answer["total"], answer["proved_optimal"]) == (SEVEN_COLORS_TOTAL, True)
    assert answer["counters"]["most_workers"] == 2
    assert folder.mastermind("verify", "best.json")["total"] == SEVEN_COLORS_TOTAL


def test_a_killed_client_resumes_from_its_journal(folder, dask):
    with half_way(folder, dask) as (process, arguments):
        process.kill()
    dask.workers[0].send_signal(signal.SIGCONT)

    answer = folder.json(*arguments)
    assert (answer["total"], answer["proved_optimal"]) == (SEVEN_COLORS_TOTAL, True)
    assert answer["resumed"]
    assert answer["counters"]["tasks"] > 0
    assert folder.mastermind("verify", "best.json")["total"] == SEVEN_COLORS_TOTAL

    assert folder.json(*arguments)["counters"]["tasks"] == 0


def test_a_lost_scheduler_is_named(folder, dask):
    with half_way(folder, dask) as (process, _):
        dask.scheduler.kill()
        assert "the scheduler is lost" in answer_of(process, status=1)["error"]


def test_a_dropped_task_frees_its_worker(dask):
    rules = Rules(5, 10, repeats=False)
    goal = goal_of(rules, None, None)
    job = tasks.Job("endless", goal, threads=1, memory=2**27, version=__version__)
    worker = next(iter(dask.client.nthreads()))

    inquiry = Inquiry("12345", (0, 2), rules.codes(), IMPOSSIBLE)
    future = dask.client.submit(tasks.run, job, inquiry, 1e9, workers=[worker])
    wait_until(lambda: dask.client.run(lambda: len(tasks._provers))[worker])

    future.release()
    assert dask.client.submit(abs, -1, workers=[worker]).result(PATIENCE) == 1


def test_a_local_cluster_listens_on_loopback_and_ctrl_c_keeps_the_best(folder):
    arguments = (
        "solve",
        "--colors",
        "11",
        "--workers",
        "2",
        "--journal",
        "j",
        "--out",
        "best.json",
    )
    with solving(folder, *arguments, start_new_session=True) as process:
        wait_until(lambda: has_findings(process, folder.path / "j"))
        children = psutil.Process(process.pid).children(recursive=True)
        addresses = []
        for each in (psutil.Process(process.pid), *children):
            # A worker runs uname as it starts.
            with suppress(psutil.NoSuchProcess):
                sockets = each.net_connections()
                addresses += [one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN]

        os.killpg(process.pid, signal.SIGINT)
        answer = answer_of(process, status=3)

    assert len(addresses) >= 3
    assert set(addresses) == {"127.0.0.1"}
    assert psutil.wait_procs(children, PATIENCE)[1] == []

    assert (answer["stopped"], answer["proved_optimal"]) == (True, False)
    assert (
        answer["lower_bound"] < answer["total"] == folder.mastermind("verify", "best.json")["total"]
    )


def test_the_usual_journal_stays_only_while_it_is_needed(folder):
    stopped = folder.json("solve", "--max-depth", "5", "--time-limit", "0", status=3)
    assert (stopped["feasible"], stopped["total"]) == (None, None)
    assert Path(stopped["journal"]).exists()

    assert "5,626 for 1,296 secrets" in folder.perflab("solve", "--max-depth", "5").stdout
    assert not Path(stopped["journal"]).exists()


def test_a_depth_that_no_strategy_meets_exits_with_1(folder):
    answer = folder.json("solve", "--max-depth", "4", "--workers", "1", status=1)
    assert (answer["feasible"], answer["proved_optimal"]) == (False, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--pegs 6 --colors 8", "at most 65536"),
        ("--first 1237", "7"),
        ("--out plan.pdf", "format"),
        ("--time-limit soon", "such as 90"),
        ("--memory 1K --workers 1", "MiB"),
        ("--journal .", "not a file"),
        ("--scheduler tcp://127.0.0.1:1 --workers 2", "drop it"),
    ],
)
def test_bad_input_gets_one_line(folder, arguments, cause):
    refused = folder.perflab("solve", *arguments.split(), status=2)
    [line] = refused.stderr.splitlines()
    assert cause in line


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ValueError, match="cannot reach"), connection.connect(address):
            pass


def assert_strangers_are_refused(client):
    no_key = ssl.create_default_context()
    no_key.check_hostname, no_key.verify_mode = False, ssl.CERT_NONE
    own, other_key = (
        each.get_connection_args("client")["ssl_context"]
        for each in (client.security, distributed.Security.temporary())
    )
    other_key.check_hostname, other_key.verify_mode = False, ssl.CERT_NONE

    async def greet(address, context, timeout=0.5):
        arguments = {"ssl_context": context}
        async with distributed.rpc(address, timeout=timeout, connection_args=arguments) as other:
            return await asyncio.wait_for(other.identity(), PATIENCE)

    for address in (client.scheduler.address, *client.nthreads()):
        assert asyncio.run(greet(address, own, PATIENCE))["type"] in ("Scheduler", "Worker")
        plain = address.replace("tls://", "tcp://")
        for attempt in ((address, other_key), (address, no_key), (plain, None)):
            with pytest.raises((OSError, distributed.comm.tcp.FatalCommClosedError)):
                asyncio.run(greet(*attempt))

    port = client.scheduler_info()["services"]["dashboard"]
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as web:
        web.request("GET", "/json/identity.json")
        assert web.getresponse().status == 404


def test_the_local_cluster_lets_in_only_its_own_client(monkeypatch):
    monkeypatch.setattr("dask.system.CPU_COUNT", 1)
    with connection.local_cluster() as client:
        assert len(client.nthreads()) == 1
        assert_strangers_are_refused(client)


def test_the_slurm_recipe_lets_in_only_its_own_client(folder):
    recipe = (REPOSITORY / "docs/cluster.md").read_text()
    settings = recipe[recipe.index("keys=$(mktemp") : recipe.index("address=tls")]
    lines = folder.run("bash", "-ec", f"{settings}\ntrap - EXIT; env", HOME=str(folder.path)).stdout
    variables = dict(line.split("=", 1) for line in lines.splitlines() if line.startswith("DASK_"))

    def program(name, *arguments):
        module = (sys.executable, "-m", f"distributed.cli.dask_{name}")
        shared = (*ON_LOOPBACK, "--protocol", "tls", "--scheduler-file", file)
        return running(*module, *shared, *arguments, env=os.environ | variables)

    file = str(folder.path / "scheduler.json")
    [key] = map(str, folder.path.glob("*/key.pem"))
    assert Path(key).parent.stat().st_mode & 0o077 == 0

    certificate = key.replace("key.pem", "cert.pem")
    security = distributed.Security(
        tls_ca_file=certificate, tls_client_cert=certificate, tls_client_key=key
    )
    with (
        program("scheduler", "--port", "0"),
        program("worker", "--nthreads", "1", "--no-nanny"),
        distributed.Client(
            scheduler_file=file, security=security, timeout=PATIENCE, set_as_default=False
        ) as client,
    ):
        client.wait_for_workers(1, PATIENCE)
        scheduler = ("--scheduler", client.scheduler.address)
        assert folder.json("solve", "--colors", "3", *scheduler, **variables)["total"] == 246
        assert_strangers_are_refused(client)
