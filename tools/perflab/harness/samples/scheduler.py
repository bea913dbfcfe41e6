"""Shares a budget of time among the groups of a comparison."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from perflab.common import progress

# A gate that is unsure may go on until this many times the budget is spent.
OVERTIME_FACTOR = 10

# A longer wait than was foreseen is announced if it is this many times as long, and this long.
SURPRISE_FACTOR = 1.5
SURPRISE_SECONDS = 3.0


class Task(Protocol):
    """The measuring of one group."""

    @property
    def name(self) -> str: ...

    @property
    def is_finished(self) -> bool: ...

    @property
    def is_ready(self) -> bool:
        """Whether it has enough rounds to be stopped."""

    @property
    def setback(self) -> str:
        """Why it needs longer than it first seemed to, if it does."""

    @property
    def has_failed_a_gate(self) -> bool: ...

    def seconds_to_ready(self) -> float: ...

    def step(self) -> None:
        """Runs a round, and finishes whatever that decides."""

    def call_time(self) -> None:
        """Finishes all but what a gate is unsure of."""

    def give_up(self) -> None: ...


class Scheduler:
    def __init__(self, budget: float, is_asked_for: bool, allowances: Mapping[str, float]) -> None:
        """Unless the user has named the budget, an open task gets its allowance even past it."""
        self._budget = budget
        self._is_asked_for = is_asked_for
        self._allowances = {} if is_asked_for else allowances
        self._started = time.monotonic()
        self._deadline = budget
        self._foreseen = budget
        self._tasks: Sequence[Task] = []
        self._spent: dict[str, float] = {}
        self._needed: dict[str, float] = {}

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def is_overdue(self, seconds_left: float) -> bool:
        """Whether a user who waited for a better estimate would have waited too long."""
        return self.elapsed > SURPRISE_SECONDS and seconds_left > self._budget

    def foresee(self, seconds_left: float, cause: str = "") -> None:
        """Says so at once if the least that must be done takes far longer than was foreseen."""
        total = self.elapsed + seconds_left
        if total <= max(SURPRISE_FACTOR * self._foreseen, SURPRISE_SECONDS):
            return

        self._foreseen = total
        excess = f", past the budget of {self._budget:g} s" if self._is_asked_for else ""
        cause = cause or "each case needs a long run of each program, and a few more"
        progress.note(f"This takes at least {progress.duration(total)}{excess}: {cause}.")

    def run(self, tasks: Sequence[Task], on_finish: Callable[[Task], None]) -> None:
        self._tasks, self._on_finish = tasks, on_finish
        self._spent = dict.fromkeys((task.name for task in tasks), 0.0)
        self._needed = {task.name: task.seconds_to_ready() for task in tasks}

        self._measure_until(self._budget)
        self._spend_allowances()
        self._end_each(lambda task: task.call_time())

        # One failed gate settles the outcome.
        if self._open() and not any(task.has_failed_a_gate for task in tasks):
            self._foreseen = OVERTIME_FACTOR * max(self._budget, self.elapsed / 2)
            names = ", ".join(task.name for task in self._open())
            most = progress.duration(self._foreseen - self.elapsed)
            progress.note(f"The gate is unsure of {names}; measuring for up to {most} more.")
            self._measure_until(self._foreseen, or_until_a_gate_fails=True)
        self._end_each(lambda task: task.give_up())
        progress.status("")

    def _open(self) -> list[Task]:
        return [task for task in self._tasks if not task.is_finished]

    def _measure_until(self, deadline: float, or_until_a_gate_fails: bool = False) -> None:
        """Every task gets what it must have. The rest goes to the open ones, in equal shares."""
        self._deadline = deadline
        for task in self._open():
            self._make_ready(task)

        while self._open() and self.elapsed < deadline:
            if or_until_a_gate_fails and any(task.has_failed_a_gate for task in self._tasks):
                return
            self._step(min(self._open(), key=lambda task: self._spent[task.name]))

    def _spend_allowances(self) -> None:
        """The rounds that a slow task must have may take the whole budget."""
        self._deadline = self.elapsed + sum(map(self._allowance_left, self._open()))
        for task in self._open():
            while not task.is_finished and self._allowance_left(task):
                self._step(task)

    def _allowance_left(self, task: Task) -> float:
        return max(0.0, self._allowances.get(task.name, 0.0) - self._spent[task.name])

    def _end_each(self, end: Callable[[Task], None]) -> None:
        for task in self._open():
            self._make_ready(task)
            if not task.is_finished:
                end(task)
                self._note_progress(task)

    def _make_ready(self, task: Task) -> None:
        while not task.is_ready and not task.is_finished:
            self._step(task)

    def _step(self, task: Task) -> None:
        least = sum(self._needed.values())
        self.foresee(least, task.setback and f"on {task.name}, {task.setback}")

        left = progress.duration(max(least, self._deadline - self.elapsed))
        bound = "about" if 2 * least > self._deadline - self.elapsed else "at most"
        progress.status(f"Timing {task.name}: {len(self._open())} to decide, {bound} {left} left")

        started = time.monotonic()
        task.step()
        self._spent[task.name] += time.monotonic() - started
        self._note_progress(task)

    def _note_progress(self, task: Task) -> None:
        self._needed[task.name] = 0 if task.is_finished else task.seconds_to_ready()
        if task.is_finished:
            self._on_finish(task)
