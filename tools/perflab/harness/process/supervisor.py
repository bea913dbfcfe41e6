"""The parent of every program that perflab runs. It is a process of its own, which outlasts a kill
of perflab for as long as it takes to end them all.

It reads a request from each line of its input, and answers with one line. `run.py` has the other
end, and explains the fields. This file is run as a script, so it imports nothing of perflab.
"""

import contextlib
import ctypes
import json
import os
import signal
import sys
import time
from pathlib import Path
from typing import Any

PR_SET_PDEATHSIG = 1
PR_SET_CHILD_SUBREAPER = 36
LIBC = ctypes.CDLL(None)

ENDINGS = {signal.SIGTERM, signal.SIGHUP, signal.SIGINT}
MOST_OUTPUT_BYTES = 1 << 30
SECONDS_BETWEEN_OUTPUT_CHECKS = 0.25

Fields = dict[str, Any]


class Child:
    """A program that stands ready, stopped, until it is resumed."""

    def __init__(self, job: Fields) -> None:
        self.job = job
        self.pid = _start_stopped(job)
        self.is_running = False
        self.status: int | None = None

        self._at_start = _main_thread(self.pid)
        self._resumed_at = 0.0
        self._stops = 0
        self.usage: Fields = {
            "wall_seconds": 0.0,
            "cpu_seconds": -self.cpu_seconds(),
            "peak_bytes": 0,
            "written_bytes": 0,
            "main_thread": None,
            "sleeping_turns": 0,
            "lost_output": False,
        }

    def cpu_seconds(self) -> float:
        clock = ctypes.c_int()
        LIBC.clock_getcpuclockid(self.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def progress(self) -> float:
        """From 0 at the start of its timed part, to 1 at its expected end."""
        turns = self.job["turns"]
        return float((self.cpu_seconds() - turns["lead"]) / turns["span"])

    def resume(self) -> None:
        self.is_running = True
        self._resumed_at = time.perf_counter()
        os.kill(self.pid, signal.SIGCONT)

    def stop(self) -> None:
        self._stops += 1
        self.usage["sleeping_turns"] += _is_asleep(self.pid)
        os.kill(self.pid, signal.SIGSTOP)

    def note_halt(self) -> None:
        now = time.perf_counter()
        self.usage["wall_seconds"] += now - self._resumed_at
        self._resumed_at = now
        self.is_running = False

    def reap(self, pid: int) -> None:
        """For the program itself, or for a descendant that it left behind."""
        self.note_halt()
        if pid == self.pid and (at_end := _main_thread(pid)) and self._at_start:
            used = {name: at_end[name] - self._at_start[name] for name in at_end}
            self.usage["main_thread"] = used | {"waits": used["waits"] - self._stops}

        written = _written_bytes()
        _, status, usage = os.wait4(pid, 0)
        self.usage["written_bytes"] += _written_bytes() - written
        self.usage["cpu_seconds"] += usage.ru_utime + usage.ru_stime
        self.usage["peak_bytes"] = max(self.usage["peak_bytes"], 1024 * usage.ru_maxrss)
        if pid == self.pid:
            self.status = os.waitstatus_to_exitcode(status)

    def drop_excess_output(self) -> None:
        for path in (self.job["output"], self.job["errors"]):
            with contextlib.suppress(OSError):
                if Path(path).stat().st_size > MOST_OUTPUT_BYTES:
                    os.truncate(path, 0)
                    self.usage["lost_output"] = True


class Run:
    """The programs of one request."""

    def __init__(self, request: Fields) -> None:
        self._awaits_descendants = request["jobs"][0]["awaits_descendants"]
        self._children = [Child(job) for job in request["jobs"]]
        self._deadline = time.perf_counter() + request["limit"]
        self._next_output_check = time.perf_counter() + SECONDS_BETWEEN_OUTPUT_CHECKS

    def freely(self) -> None:
        for child in self._children:
            child.resume()
        while self._is_unfinished() and self._wait(self._deadline):
            pass

    def in_turns(self) -> None:
        """On one core, and always the one that is furthest behind."""
        core = {LIBC.sched_getcpu()}
        for child in self._children:
            os.sched_setaffinity(child.pid, core)

        # On their core, this process would wake too late to end a short turn.
        os.sched_setaffinity(0, os.sched_getaffinity(0) - core or core)

        while self._unfinished() and time.perf_counter() < self._deadline:
            child = min(self._unfinished(), key=Child.progress)
            child.resume()
            self._wait_for_halt(child, time.perf_counter() + child.job["turns"]["seconds"])
            if child.is_running:
                child.stop()
                self._wait_for_halt(child, self._deadline)

    def answer(self) -> list[Fields]:
        has_stragglers = self._awaits_descendants and _has_children()
        return [
            child.usage | {"status": None if has_stragglers else child.status}
            for child in self._children
        ]

    def _unfinished(self) -> list[Child]:
        return [child for child in self._children if child.status is None]

    def _is_unfinished(self) -> bool:
        return _has_children() if self._awaits_descendants else bool(self._unfinished())

    def _wait_for_halt(self, child: Child, until: float) -> None:
        while child.is_running and self._wait(until):
            pass

    def _wait(self, until: float) -> bool:
        """Sleeps until something happens. Gives False once the time has come."""
        now = time.perf_counter()
        if now >= self._next_output_check:
            self._next_output_check = now + SECONDS_BETWEEN_OUTPUT_CHECKS
            for child in self._children:
                child.drop_excess_output()

        seconds = max(0, min(until, self._next_output_check) - now)
        received = signal.sigtimedwait({signal.SIGCHLD, *ENDINGS}, seconds)
        if received and received.si_signo in ENDINGS:
            sys.exit()
        if received:
            self._collect_events()
        return time.perf_counter() < until

    def _collect_events(self) -> None:
        by_pid = {child.pid: child for child in self._children}
        while event := _next_event():
            heir = self._children[0] if self._awaits_descendants else None
            child = by_pid.get(event.si_pid, heir)
            if event.si_code == os.CLD_STOPPED:
                os.waitid(os.P_PID, event.si_pid, os.WSTOPPED | os.WNOHANG)
                if child:
                    child.note_halt()
            elif child:
                child.reap(event.si_pid)
            else:
                os.waitpid(event.si_pid, 0)


def _start_stopped(job: Fields) -> int:
    """The job's words run setsid, which forks, and then bash, which stops itself.

    Without that fork, the program would inherit this process's peak memory as its own.
    """
    writing = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    os.chdir(job["folder"])
    launcher = os.posix_spawn(
        job["words"][0],
        job["words"],
        job["environment"],
        file_actions=[
            (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, job["output"], writing, 0o600),
            (os.POSIX_SPAWN_OPEN, 2, job["errors"], writing, 0o600),
        ],
        setpgroup=0,
        setsigmask=(),
        setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
    )
    os.waitpid(launcher, 0)

    event = os.waitid(os.P_ALL, 0, os.WSTOPPED | os.WEXITED)
    if event is None or event.si_code != os.CLD_STOPPED:
        raise OSError(f"bash did not start: {Path(job['errors']).read_text(errors='replace')}")
    return event.si_pid


def _next_event() -> os.waitid_result | None:
    """Leaves the process as it is, so that /proc still has its figures."""
    try:
        return os.waitid(os.P_ALL, 0, os.WEXITED | os.WSTOPPED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return None


def _has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _main_thread(pid: int) -> dict[str, float]:
    """Nothing, where the kernel keeps no such figures."""
    try:
        running, queued, _ = Path(f"/proc/{pid}/schedstat").read_text().split()
        waits = _field(f"/proc/{pid}/status", b"voluntary_ctxt_switches")
    except (OSError, ValueError):
        return {}
    return {"cpu_seconds": int(running) / 1e9, "queued_seconds": int(queued) / 1e9, "waits": waits}


def _is_asleep(pid: int) -> bool:
    return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].startswith((b"S", b"D"))


def _written_bytes() -> int:
    """By this process and by all that it has reaped."""
    try:
        return _field("/proc/self/io", b"wchar")
    except (OSError, ValueError):
        return 0


def _field(path: str, name: bytes) -> int:
    return int((b"\n" + Path(path).read_bytes()).partition(b"\n" + name + b":")[2].split()[0])


def _end_descendants() -> None:
    """The children of a killed child become ours, so this reaches even a daemon."""
    while _has_children():
        children = [pid for pid in _all_processes() if _parent_of(pid) == os.getpid()]
        if not [pid for pid in children if _kill(pid)]:
            return


def _all_processes() -> list[int]:
    return [int(path.name) for path in Path("/proc").iterdir() if path.name.isdigit()]


def _parent_of(pid: int) -> int | None:
    try:
        return _field(f"/proc/{pid}/status", b"PPid")
    except (OSError, IndexError):
        return None


def _kill(pid: int) -> bool:
    """Gives False for a process that has become another user's."""
    with contextlib.suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    try:
        os.kill(pid, signal.SIGKILL)
    except PermissionError:
        return False
    os.waitpid(pid, 0)
    return True


def _serve(request: Fields) -> Fields:
    cores = os.sched_getaffinity(0)
    try:
        run = Run(request)
        if request["jobs"][0]["turns"]:
            run.in_turns()
        else:
            run.freely()
        return {"finished": run.answer()}
    except OSError as error:
        return {"error": str(error)}
    finally:
        _end_descendants()
        os.sched_setaffinity(0, cores)


def main() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD, *ENDINGS})
    LIBC.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    LIBC.prctl(PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)

    # perflab may have died before that call.
    if os.getppid() == int(sys.argv[1]):
        with contextlib.suppress(BrokenPipeError):
            for line in sys.stdin:
                os.write(1, json.dumps(_serve(json.loads(line))).encode() + b"\n")


if __name__ == "__main__":
    main()
