"""The code that a rung changes, read from the sources so that it cannot drift."""

import functools
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from perflab.common.errors import InputError
from perflab.harness.pipeline.jobs import rung_variants
from perflab.harness.record.fingerprint import files_of
from perflab.harness.report import markdown
from perflab.harness.report.definitions import Source
from perflab.harness.tree import git
from perflab.harness.tree.file_kinds import SOURCE, is_code, is_paperwork
from perflab.harness.variant.model import Experiment, Slot, Study
from perflab.harness.variant.settings import values_of

MOST_LINES = 50
MOST_PLACES = 3

# The user's own settings of git must not change a write-up.
GIT_DIFF = (
    *("-c", "core.quotePath=false", "diff", "--relative", "--unified=3", "--no-color"),
    *("--no-ext-diff", "--no-textconv", "--diff-algorithm=myers", "--dst-prefix=b/"),
)
FILE_IN_A_DIFF = re.compile(
    r"^--- (?:a/)?([^\t\n]*).*\n\+\+\+ (?:b/)?([^\t\n]*).*\n"
    r"((?:(?!--- .*\n\+\+\+ |-- $)(?:[-+ @\\].*)?\n)+)",
    re.MULTILINE,
)
IS_ASIDE = re.compile(r"(?i)test|bench|example|third_party|vendor|extern")


@dataclass(frozen=True)
class Listing:
    lead: str
    """Markdown, which the file's name follows."""

    file: str
    lines: Sequence[str]
    language: str = "cpp"
    marked: Sequence[str] = ()
    """The site marks the lines that have one of these words."""

    def __str__(self) -> str:
        text, more = "\n".join(self.lines[:MOST_LINES]), len(self.lines) - MOST_LINES
        fenced = markdown.fenced(text, " ".join([self.language, *self.marked]))
        rest = f"\n\nIt goes on for {more:,} more lines." if more > 0 else ""
        return f"{self.lead} {markdown.code(self.file)}:\n\n{fenced}{rest}"


class Listings:
    def __init__(self, study: Study) -> None:
        self._study = study

    def of(self, experiment: Experiment) -> str:
        """As Markdown."""
        if experiment.code_before or experiment.code_after:
            return _joined(list(self._named(experiment)))

        parts = [*self._diffs(experiment), *self._switches(experiment)]
        if not parts and experiment.build and experiment.builds_on:
            return "The sources are those of the rung below; only their build differs."
        return "\n\n".join(parts)

    @functools.cached_property
    def _sources(self) -> list[Source]:
        """The project's own code comes before its tests and what it has from others."""
        root = self._study.root
        files = {os.path.relpath(file, root): file for file in files_of(self._study)}
        names = sorted(filter(is_code, files), key=_order)
        return [Source(name, files[name].read_bytes()) for name in names]

    def _named(self, experiment: Experiment) -> Iterator[Listing]:
        is_pair = bool(experiment.code_before)
        for key, names, lead in (
            ("code_before", experiment.code_before, "**Before**, in"),
            ("code_after", experiment.code_after, "**After**, in" if is_pair else "In"),
        ):
            for text in names:
                file, _, name = text.rpartition(":")
                found = self._definitions(name, file, experiment.folder)
                if len({source.name for source, _ in found}) != 1:
                    files = ", ".join(dict.fromkeys(source.name for source, _ in found))
                    path = experiment.folder.relative_to(self._study.root) / "experiment.toml"
                    problem = (
                        f"is defined in {files}; write FILE:NAME" if found else "is not defined"
                    )
                    raise InputError(f"{path}: {key}: {text} {problem}")

                source, lines = max(found, key=lambda each: len(each[1]))
                yield _listing(lead, source, lines, self._words_of(experiment))

    def _definitions(self, name: str, file: str, folder: Path) -> list[tuple[Source, range]]:
        """Those in the experiment's own folder hide the others."""
        found = [
            (source, lines)
            for source in self._sources
            if not file or f"/{source.name}".endswith(f"/{file}")
            for lines in source.definitions(name)
        ]
        return [it for it in found if (self._study.root / it[0].name).parent == folder] or found

    def _words_of(self, experiment: Experiment) -> list[str]:
        slots = (self._study.slots[name] for name in experiment.slots)
        macros = (it for kind in ("define", "option") for it in values_of(experiment.build, kind))
        words = [*(it.subject or it.name for it in slots), *(it.split("=")[0] for it in macros)]
        return [word for word in words if word.isidentifier()]

    def _diffs(self, experiment: Experiment) -> Iterator[str]:
        root = self._study.root
        for patch in values_of(experiment.build, "patch"):
            yield _of_diff((root / patch).read_text("utf-8-sig", "replace"))

        if experiment.rev and experiment.builds_on:
            ends = [each.rev or "" for each in rung_variants(self._study, experiment.tag, {})]
            text = git.ask(root, *GIT_DIFF, "--end-of-options", *ends, "--")
            lack = f"This clone lacks {markdown.code(experiment.rev)}, so its diff is not shown."
            yield lack if text is None else _of_diff(os.fsencode(text).decode(errors="replace"))

    def _switches(self, experiment: Experiment) -> Iterator[str]:
        below = self._study.settings_of(experiment.builds_on) if experiment.builds_on else {}
        for name, choice in experiment.slots.items():
            slot = self._study.slots[name]
            pair = self._alternatives(slot, below.get(name, slot.naive), choice, experiment.folder)
            yield _joined(pair) if pair else self._uses(_spelling_of(slot))

        for kind in ("define", "option"):
            for text in values_of(experiment.build, kind):
                yield self._uses(text.partition("=")[0])

    def _alternatives(self, slot: Slot, before: str, after: str, folder: Path) -> list[Listing]:
        """Where both choices are names, each of one function or type."""
        listings = []
        for lead, choice in (("**Before**, in", before), ("**After**, in", after)):
            name = slot.choices[choice].code.rpartition("::")[2]
            found = self._definitions(name, "", folder) if name.isidentifier() else []
            if len(found) != 1:
                return []
            listings.append(_listing(lead, *found[0], ()))
        return listings

    def _uses(self, word: str) -> str:
        places = [(source, lines) for source in self._sources for lines in source.uses(word)]
        if not places:
            return f"No source of the project names {markdown.code(word)}."

        marked = [name for name in word.split("::")[-1:] if name.isidentifier()]
        lead = f"{markdown.code(word)} decides in"
        shown = _joined([_listing(lead, *place, marked) for place in places[:MOST_PLACES]])
        return shown + _naming("It is used again in", [it.name for it, _ in places[MOST_PLACES:]])


def _order(name: str) -> tuple[bool, bool, str]:
    return not SOURCE.search(name), bool(IS_ASIDE.search(name)), name


def _spelling_of(slot: Slot) -> str:
    return f"Slots::{slot.member}" if slot.is_bound else slot.subject


def _listing(lead: str, source: Source, lines: range, marked: Sequence[str]) -> Listing:
    language = "cpp" if SOURCE.search(source.name) else "text"
    texts = source.lines[lines.start : lines.stop]
    margins = [re.split(r"\S", it)[0] for it in texts if it and not it.startswith("#")]
    margin = "" if texts[0].startswith("#") else os.path.commonprefix(margins)
    return Listing(lead, source.name, [it.removeprefix(margin) for it in texts], language, marked)


def _joined(listings: Sequence[Listing]) -> str:
    """Neighbours from one file make one listing, as long as that stays short."""
    joined: list[Listing] = []
    for each in listings:
        last = joined[-1] if joined else None
        lines = [*last.lines, "", *each.lines] if last else []
        if last and (last.lead, last.file) == (each.lead, each.file) and len(lines) <= MOST_LINES:
            joined[-1] = Listing(each.lead, each.file, lines, each.language, each.marked)
        else:
            joined.append(each)
    return "\n\n".join(map(str, joined))


def _of_diff(text: str) -> str:
    files = {
        old if new == "/dev/null" else new: hunks.rstrip("\n").split("\n")
        for old, new, hunks in FILE_IN_A_DIFF.findall(text.replace("\r\n", "\n") + "\n")
    }
    names = sorted((name for name in files if not is_paperwork(name)), key=_order)
    main = [name for name in names if _order(name)[:2] == _order(names[0])[:2]]
    main = sorted(main, key=lambda name: -len(files[name]))[:MOST_PLACES]

    shown = _joined([Listing("The change in", name, files[name], "diff") for name in main])
    return shown + _naming("It also changes", [name for name in names if name not in main])


def _naming(lead: str, files: Sequence[str]) -> str:
    names = list(map(markdown.code, dict.fromkeys(files)))
    more = f" and {len(names) - 5:,} more files" if len(names) > 5 else ""
    return f"\n\n{lead} {', '.join(names[:5])}{more}." if names else ""
