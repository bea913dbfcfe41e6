"""The files of a new study or experiment."""

import contextlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.common.files import write_file
from perflab.harness.tree import git
from perflab.harness.variant.model import SHIPPED, Study
from perflab.harness.variant.project import Project
from perflab.harness.variant.settings import SWITCH_KEYS, Settings, slots_in, values_of
from perflab.harness.variant.toml_table import NAME, NAME_RULE
from perflab.harness.variant.variant import check_settings, is_named_in

TEMPLATES = Path(__file__).with_name("templates")

# The content of each file, by its path from the project's root.
Files = dict[str, str | bytes]

# The rung that a project's first experiment is measured against.
FOOT = "baseline"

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

    # A project that ignores its program by name also ignores a study of that name.
    if ignored := git.ask(root, "check-ignore", "--", *files):
        first = ignored.splitlines()[0]
        progress.note(f"git ignores {first}; to keep it, change .gitignore or the study's name.")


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
        raise InputError(
            "this folder is no perflab project, and is not empty; run `perflab init` here first, "
            "or use an empty one"
        )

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
    if is_named_in(study, tag):
        raise InputError(f"{study.name}/{tag} exists already; choose another name")
    if "simd" in settings:
        raise InputError("an experiment cannot set simd; use `perflab ladder --with simd=`")

    top = study.top_rung()
    base = builds_on.rpartition("/")[2].lower() if builds_on and builds_on != SHIPPED else top
    is_first = top is None and base in (None, FOOT) and not study.binding and tag != FOOT
    below = None if is_first or base is None else study.experiment(base)

    slots = slots_in({key: value for key, value in settings.items() if key != "rev_before"})
    check_settings(study, study.settings_of(below.tag if below else SHIPPED) | slots)

    keys: dict[str, object] = {"title": title or _title_from(tag)}
    keys |= {"builds_on": FOOT if is_first else base, "side": bool(below) and base != top}
    keys |= _build_keys(settings)
    keys["cases"] = list((below.cases if below and base != top else ()) or study.cases)

    text = toml_of({key: value for key, value in keys.items() if value or key in settings})
    if study.slots and (slots or not settings):
        hint = f'# name = "choice", as `perflab list {study.name}` shows them\n'
        text += f"\n[slots]\n{toml_of(slots) or hint}"
    elif not settings:
        text += '# What it changes, such as define = ["NAME=VALUE"], patch = "idea.diff" or flags\n'

    files = _rung_files(study, tag, text) | _copies_of_patches(study, tag, settings)
    return _rung_files(study, FOOT, 'title = "Baseline"\n') | files if is_first else files


def toml_of(keys: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_toml_text(value)}\n" for key, value in keys.items())


def _rung_files(study: Study, tag: str, text: str) -> Files:
    folder = f"experiments/{study.name}/{tag}"
    return {
        f"{folder}/experiment.toml": text,
        f"{folder}/note.md": "<!-- The idea and why it should work, with no figures. -->\n",
    }


def _build_keys(settings: Settings) -> dict[str, object]:
    single = ("cxx", "flags", *SWITCH_KEYS, "rev", "rev_before")
    return {key: settings[key] for key in single if key in settings} | {
        "define": values_of(settings, "define"),
        "option": values_of(settings, "option"),
        "patch": [Path(path).name for path in values_of(settings, "patch")],
    }


def _copies_of_patches(study: Study, tag: str, settings: Settings) -> Files:
    paths = [study.root / name for name in values_of(settings, "patch")]
    if len({path.name for path in paths}) < len(paths):
        raise InputError("two patches have the same name; rename one")
    return {f"experiments/{study.name}/{tag}/{path.name}": path.read_bytes() for path in paths}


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
    files: Files = {}
    for path in sorted(folder.rglob("*.in")):
        name = str(path.relative_to(folder).with_suffix("")).replace("STUDY", values["study"])
        files[name] = Template(path.read_text()).substitute(values)
    return files


def _toml_text(value: object) -> str:
    """TOML's strings have JSON's escapes, and also forbid a bare DEL."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
