"""A file to run: its layouts, its arguments, and the surroundings that it runs in."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from perflab.harness.process.run import Launch, shell, why_it_fails


@dataclass(frozen=True)
class Tree:
    """The copy of a project that a variant was built in."""

    root: Path
    home: Path
    """Holds the tree and its build."""

    variables: Mapping[str, str]
    """Those of its build."""


@dataclass(frozen=True)
class Executable:
    paths: Sequence[str]
    """One for each order of its functions."""

    arguments: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    folder: Path | None = None
    tree: Tree | None = None

    def path(self, layout: int = 0) -> str:
        return self.paths[layout % len(self.paths)]

    def launch(
        self, flags: Sequence[str], layout: int = 0, environment: Mapping[str, str] | None = None
    ) -> Launch:
        """Under the layout's own name: since 1.9.3, Google Benchmark starts `argv[0]` again."""
        return Launch(
            [self.path(layout), *self.arguments, *flags],
            {**self.environment, **(environment or {})},
            self.folder,
        )

    def shell(self, command: str, layout: int, environment: Mapping[str, str]) -> Launch:
        """A command that finds the program in $PERFLAB_PROGRAM."""
        variables = {**self.environment, **environment, "PERFLAB_PROGRAM": self.path(layout)}
        return dataclasses.replace(shell(command, variables), folder=self.folder)

    def check(self, command: str, variables: Mapping[str, str], limit: float) -> str | None:
        """Runs in the project's root, with the means to build more."""
        launch = self.shell(command, 0, {**(self.tree.variables if self.tree else {}), **variables})
        folder = self.tree.root if self.tree else None
        return why_it_fails(dataclasses.replace(launch, folder=folder), limit)
