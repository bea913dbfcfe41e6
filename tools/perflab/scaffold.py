"""The files of a new study or experiment."""

import contextlib
import json
import re
from pathlib import Path
from string import Template

from perflab.errors import InputError
from perflab.files import write_file
from perflab.studies.model import SHIPPED, Settings, Study
from perflab.studies.project import Project
from perflab.studies.toml_table import NAME, NAME_RULE
from perflab.studies.variant import make_variant

TEMPLATES = Path(__file__).with_name("templates")

# The content of each file, by its path from the project's root.
Files = dict[str, str]

# Keys of experiment.toml that stand outside [slots].
BUILD_KEYS = ("cxx", "flags", "rev", "rev_before")

# A study's name is also a folder beside these, and part of a Meson target's name.
RESERVED = ("common", "calibration", SHIPPED)


def create(root: Path, files: Files) -> None:
    """Writes all the files, or none if any would replace another or cannot be written."""
    for name in files:
        if (root / name).exists():
            raise InputError(f"{name} exists already; choose another name, or move it away")

    # In reverse order, each folder follows what it holds.
    paths = {root / part for name in files for part in (Path(name), *Path(name).parents)}
    new_paths = sorted((path for path in paths if not path.exists()), reverse=True)

    try:
        for name, content in files.items():
            write_file(root / name, content)
    except BaseException:
        for path in new_paths:
            _remove(path)
        raise


def study_files(folder: Path, name: str, title: str | None) -> tuple[Path, Files]:
    """The project's root and the new files. Outside a project, `folder` becomes one."""
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or name in RESERVED:
        raise InputError(
            f"{name!r} cannot name a study; start with a letter, {NAME_RULE}, "
            f"and avoid {', '.join(RESERVED)}"
        )

    values = {
        "study": name,
        "namespace": f"{name.replace('-', '_')}_study",
        "title": _toml_text(title or _title_from(name)),
    }
    files = _render(TEMPLATES / "study", values)

    if project := Project.around(folder):
        return project.root, files

    if any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError("this folder is no perflab project, and is not empty; use an empty one")

    own = _render(TEMPLATES / "project", values)
    own[".gitignore"] = own.pop("gitignore")
    if (folder / ".gitignore").exists():
        del own[".gitignore"]
    return folder, own | files


def experiment_files(
    study: Study, tag: str, title: str | None, builds_on: str | None, settings: Settings
) -> Files:
    """The experiment builds on the top of the ladder, unless `builds_on` names another rung."""
    if not NAME.fullmatch(tag) or tag == SHIPPED:
        raise InputError(f"{tag!r} cannot name an experiment; {NAME_RULE}, and not {SHIPPED!r}")
    if tag in study.experiments:
        raise InputError(f"{study.name}/{tag} exists already; choose another name")
    if "simd" in settings:
        raise InputError("an experiment cannot set simd; use `perflab ladder --with simd=`")

    top = study.top_rung()
    base = builds_on.rpartition("/")[2] if builds_on and builds_on != SHIPPED else top
    slots = {key: value for key, value in settings.items() if key not in BUILD_KEYS}
    chosen = make_variant(study, base or SHIPPED, slots).overrides

    lines = [f"title = {_toml_text(title or _title_from(tag))}"]
    if base:
        lines.append(f"builds_on = {_toml_text(base)}")
    if base != top:
        lines.append("side = true")
    lines += [f"{key} = {_toml_text(settings[key])}" for key in BUILD_KEYS if key in settings]

    cases = (study.experiment(base).cases if base and base != top else ()) or study.cases
    lines += [f"cases = {json.dumps(cases, ensure_ascii=False)}", "", "[slots]"]
    lines += [f"{slot} = {_toml_text(choice)}" for slot, choice in chosen.items()]
    if not settings:
        lines.append(f'# name = "choice", as `perflab list {study.name}` shows them')

    folder = f"experiments/{study.name}/{tag}"
    return {
        f"{folder}/experiment.toml": "\n".join(lines) + "\n",
        f"{folder}/note.md": "<!-- The idea and why it should work, with no figures. -->\n",
    }


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()


def _title_from(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()


def _render(folder: Path, values: dict[str, str]) -> Files:
    """Templates end in .in, so that no tool takes them for sources."""
    files = {}
    for path in sorted(folder.rglob("*.in")):
        name = str(path.relative_to(folder).with_suffix("")).replace("STUDY", values["study"])
        files[name] = Template(path.read_text()).substitute(values)
    return files


def _toml_text(text: str) -> str:
    """TOML's strings have JSON's escapes, and also forbid a bare DEL."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
