"""A client for a cluster on this machine, or for one that is running somewhere."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import dask
import dask.system
import distributed

from perflab.common import checks

LOOPBACK = "127.0.0.1"
SECONDS_TO_CONNECT = 10

LOCAL_SETTINGS = {
    "distributed.worker.multiprocessing-method": "forkserver",
    # Its sampling would take the GIL a hundred times a second, and sees no native code.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    # Dask's web pages have no TLS of their own, and would show the work to any user.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


class ClusterError(RuntimeError):
    """The cluster cannot go on. What was journalled is kept."""


@contextmanager
def local_cluster(workers: int | None = None) -> Iterator[distributed.Client]:
    """Starts worker processes, by default one for each core that this one may use.

    All listen on loopback, and let in only those who have this cluster's temporary TLS key.
    As with multiprocessing, a script must call this under `if __name__ == "__main__":`.
    """
    count = checks.optional_whole_number("workers", workers) or dask.system.CPU_COUNT

    with (
        dask.config.set(LOCAL_SETTINGS),
        # Workers import from their folder, so it must not be one that other users may write in.
        tempfile.TemporaryDirectory(prefix="perflab-") as folder,
        distributed.LocalCluster(
            n_workers=count,
            threads_per_worker=1,
            host=LOOPBACK,
            protocol="tls://",
            security=distributed.Security.temporary(),
            local_directory=folder,
            dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            # A prover has nothing that Dask could spill, and a paused worker would never go on.
            memory_limit=0,
            silence_logs=logging.CRITICAL,
            # Ctrl-C goes to the terminal's whole process group, and only the client should get it.
            preload=["import os\nos.setpgrp()"],
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@contextmanager
def connect(scheduler: str) -> Iterator[distributed.Client]:
    """Connects to a running scheduler, such as "tls://head-node:8786", and leaves it running."""
    address = checks.text("scheduler", scheduler).strip()
    try:
        if not address:
            raise ValueError("the address is empty")
        client = distributed.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        cause = " ".join(str(error).split())
        raise ValueError(
            f"cannot reach a Dask scheduler at {address!r} ({cause}); "
            "start one, or check the address"
        ) from error

    with client:
        yield client
