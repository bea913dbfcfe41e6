"""What the user's own Meson build folder says about a study's benchmark."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from perflab.common.errors import InputError
from perflab.harness.build.steps import CODE_FLAG
from perflab.harness.build.toolchain import compiler_version


@dataclass(frozen=True)
class BuildFolder:
    path: Path

    def program(self, study: str) -> Path:
        targets = [each for each in self._read("targets") if each["name"] == f"{study}-bench"]
        if not targets:
            raise InputError(f"the build has no program {study}-bench; see docs/studies.md")
        return Path(targets[0]["filename"][0])

    def compiler(self, study: str) -> str:
        return compiler_version(tuple(self._compilation(study)["compiler"]))

    def flags(self, study: str) -> str:
        flags = self._compilation(study)["parameters"]
        return " ".join(flag for flag in flags if CODE_FLAG.fullmatch(flag))

    def options(self) -> dict[str, Any]:
        return {option["name"]: option["value"] for option in self._read("buildoptions")}

    def _compilation(self, study: str) -> Any:
        """How the benchmark is compiled. Meson 1.0 names the compiler nowhere else."""
        targets = {each["name"]: each for each in self._read("targets")}
        target = targets.get(f"{study}-cases") or targets[f"{study}-bench"]
        return next(each for each in target["target_sources"] if "compiler" in each)

    def _read(self, topic: str) -> Any:
        try:
            return json.loads((self.path / "meson-info" / f"intro-{topic}.json").read_text())
        except (OSError, ValueError) as error:
            raise InputError(f"{self.path} is no Meson build folder; run meson setup") from error
