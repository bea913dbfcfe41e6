"""`perflab report`: results/ as write-ups in docs/write-ups/, and as a site in site/."""

import itertools
from argparse import Namespace
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import ExitCode
from perflab.common.files import read_text, write_file
from perflab.common.outcome import Outcome
from perflab.harness.report import charts, flamegraph, ownership, site, terminal
from perflab.harness.report.findings import Findings
from perflab.harness.report.write_up import pages_of, without_marks
from perflab.harness.variant.project import Project

WRITE_UPS = Path("docs", "write-ups")
SITE = Path("site")

Pages = dict[str, str]


def run(options: Namespace) -> Outcome:
    project = Project.here()

    # All results are read before anything is written, so a damaged file changes nothing.
    texts = texts_of(project)
    changed = [
        f"{each.study.name}/{tag}"
        for each in texts
        for tag, founds in each.rungs.items()
        if each.has_changed(founds[0].record.programs)
    ]
    if changed:
        names = ", ".join(changed[:3]) + (", ..." if len(changed) > 3 else "")
        progress.note(
            f"The code of {len(changed)} rung(s) has changed since it was measured: {names}"
        )

    if options.check:
        return _check(project, texts, changed)

    _write_all(project, files_of(project, texts))

    files = [str(_path_of(name)) for pages in texts.values() for name in pages]
    answer = {"write_ups": files, "site": "site/index.html", "changed_since_measured": changed}
    return Outcome(answer, lambda: terminal.say(f"Wrote {', '.join(files)} and site/index.html"))


def texts_of(project: Project) -> dict[Findings, Pages]:
    studies = map(Findings, project.studies.values())
    return {each: pages_of(each, charts.all_charts(each)) for each in studies}


def _path_of(page: str) -> Path:
    return WRITE_UPS / f"{page}.md"


def _check(project: Project, texts: dict[Findings, Pages], changed: list[str]) -> Outcome:
    def is_current(path: Path, text: str) -> bool:
        return path.exists() and without_marks(read_text(path)) == without_marks(text)

    outdated = [
        str(_path_of(name))
        for pages in texts.values()
        for name, text in pages.items()
        if not is_current(project.root / _path_of(name), text)
    ]

    message = "The write-ups are current."
    if outdated:
        message = f"Outdated: {', '.join(outdated)}. Run `perflab report`."
    return Outcome(
        {"current": not outdated, "outdated": outdated, "changed_since_measured": changed},
        lambda: terminal.say(message),
        ExitCode.CHECK_FAILED if outdated else ExitCode.DONE,
    )


def files_of(project: Project, texts: dict[Findings, Pages]) -> dict[Path, str]:
    """By their paths from the root."""
    files = {SITE / "index.html": site.index(list(texts))}
    for findings, pages in texts.items():
        files |= _pictures_of(findings)
        study = findings.study
        for name, text in pages.items():
            files[_path_of(name)] = text
            files[SITE / f"{name}.html"] = site.page(
                study.title, text, list(project.studies.values()), study.experiments
            )
    return files


def _write_all(project: Project, files: dict[Path, str]) -> None:
    ownership.require_replaceable(project.root / path for path in files)
    for path, content in files.items():
        write_file(project.root / path, ownership.marked(content))

    for name, folder in itertools.product(project.studies, (WRITE_UPS, SITE)):
        for pattern in (f"{name}/*.svg", f"{name}.answers.*"):
            for path in (project.root / folder).glob(pattern):
                if path.relative_to(project.root) not in files and ownership.is_ours(path):
                    path.unlink()


def _pictures_of(findings: Findings) -> dict[Path, str]:
    drawings = charts.all_charts(findings)
    pictures = {name: charts.render(draw) for name, draw in drawings.items()}
    for profile in findings.profiles:
        pictures[f"flame-{profile.name}.svg"] = flamegraph.draw(
            profile.folded, profile.record.title
        )

    study = findings.study.name
    files = {top / study / name: pictures[name] for top in (WRITE_UPS, SITE) for name in pictures}
    for name, draw in drawings.items():
        files[SITE / study / name.replace(".svg", site.NARROW)] = charts.render(draw, charts.NARROW)
    return files
