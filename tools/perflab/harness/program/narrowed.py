"""One family of a program's cases, under names that another family has too."""

import dataclasses
import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.process.run import Finished, Launch
from perflab.harness.program.executable import Executable
from perflab.harness.program.protocol import Effort, Facts, Layout, Program, Readings


@dataclass
class Narrowed:
    """It has the cases that start with `family`, and writes a * in the place of that."""

    program: Program
    family: str

    def __post_init__(self) -> None:
        if not self._originals:
            names = (name.rpartition("/")[0] or name for name in self.program.cases())
            known = ", ".join(dict.fromkeys(names))
            raise InputError(
                f"{self.program.facts.name} has no case {self.family!r}; choose from: {known}"
            )

    @property
    def facts(self) -> Facts:
        facts = self.program.facts
        return dataclasses.replace(facts, name=f"{self.family} in {facts.name}", code="")

    @property
    def kind(self) -> str:
        return self.program.kind

    @property
    def executable(self) -> Executable | None:
        return self.program.executable

    def cases(self) -> Mapping[str, str]:
        return {case: case for case in self._originals}

    def obeys_effort(self, group: str) -> bool:
        return self.program.obeys_effort(self._own_group(group))

    def launch(self, group: str, effort: Effort, layout: Layout, scratch: Path) -> Launch:
        return self.program.launch(self._own_group(group), effort, layout, scratch)

    def launch_for(self, group: str, seconds: float) -> Launch:
        return self.program.launch_for(self._own_group(group), seconds)

    def read(self, group: str, effort: Effort, finished: Finished, scratch: Path) -> Readings:
        readings = self.program.read(self._own_group(group), effort, finished, scratch)
        return {group: readings[self._originals[group]]}

    def check(self, command: str, limit: float) -> str | None:
        return self.program.check(command, limit)

    def _own_group(self, case: str) -> str:
        return self.program.cases()[self._originals[case]]

    @functools.cached_property
    def _originals(self) -> dict[str, str]:
        starts = (f"{self.family}/", f"{self.family} #")
        own = [name for name in self.program.cases() if f"{name}/".startswith(starts)]
        return {"*" + name.removeprefix(self.family): name for name in own}
