"""`perflab report`: results/ as write-ups in docs/write-ups/, and as a site in site/."""

from argparse import Namespace
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import ExitCode, InputError
from perflab.common.files import read_text, write_file
from perflab.common.outcome import Outcome
from perflab.harness.profile import flamegraph
from perflab.harness.report import charts, ownership, site, terminal
from perflab.harness.report.findings import Findings
from perflab.harness.report.write_up import without_marks, write_up
from perflab.harness.variant.project import Project

WRITE_UPS = Path("docs", "write-ups")
SITE = Path("site")


def run(options: Namespace) -> Outcome:
    project = Project.here()

    # All results are read before anything is written, so a damaged file changes nothing.
    studies = [Findings(study) for study in project.studies.values()]
    texts = {each: write_up(each, charts.all_charts(each)) for each in studies}
    changed = [
        f"{each.study.name}/{tag}"
        for each in studies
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

    _write_all(project, texts)

    files = [str(_path_of(each)) for each in studies]
    answer = {"write_ups": files, "site": "site/index.html", "changed_since_measured": changed}
    return Outcome(answer, lambda: terminal.say(f"Wrote {', '.join(files)} and site/index.html"))


def _path_of(findings: Findings) -> Path:
    return WRITE_UPS / f"{findings.study.name}.md"


def _check(project: Project, texts: dict[Findings, str], changed: list[str]) -> Outcome:
    def is_current(path: Path, text: str) -> bool:
        return path.exists() and without_marks(read_text(path)) == without_marks(text)

    outdated = [
        str(_path_of(findings))
        for findings, text in texts.items()
        if not is_current(project.root / _path_of(findings), text)
    ]

    message = "The write-ups are current."
    if outdated:
        message = f"Outdated: {', '.join(outdated)}. Run `perflab report`."
    return Outcome(
        {"current": not outdated, "outdated": outdated, "changed_since_measured": changed},
        lambda: terminal.say(message),
        ExitCode.CHECK_FAILED if outdated else ExitCode.DONE,
    )


def _write_all(project: Project, texts: dict[Findings, str]) -> None:
    files: dict[Path, str] = {}
    for findings, text in texts.items():
        files |= _files_of(project, findings, text)

    index = project.root / SITE / "index.html"
    ownership.require_replaceable([*files, index])
    for path, content in files.items():
        write_file(path, content)

    for name in project.studies:
        for folder in (WRITE_UPS, SITE):
            for path in (project.root / folder / name).glob("*.svg"):
                if path not in files and ownership.is_ours(path):
                    path.unlink()
    write_file(index, ownership.marked(site.index(list(project.studies.values()))))


def _files_of(project: Project, findings: Findings, text: str) -> dict[Path, str]:
    study = findings.study
    pictures = {name: charts.render(draw) for name, draw in charts.all_charts(findings).items()}
    pictures |= _flamegraphs(findings, project.root / WRITE_UPS / study.name)

    page = site.page(study.title, text, list(project.studies.values()))
    files = {_path_of(findings): text, SITE / f"{study.name}.html": ownership.marked(page)}
    for name, picture in pictures.items():
        for folder in (WRITE_UPS, SITE):
            files[folder / study.name / name] = ownership.marked(picture)
    return {project.root / path: content for path, content in files.items()}


def _flamegraphs(findings: Findings, folder: Path) -> dict[str, str]:
    """Without flamegraph.pl, those that are drawn already stay."""
    profiles = {f"flame-{profile.name}.svg": profile for profile in findings.profiles}
    try:
        return {name: flamegraph.draw(p.folded, p.record.title) for name, p in profiles.items()}
    except InputError as error:
        progress.note(f"The flamegraphs are not redrawn: {error}")
        return {name: read_text(folder / name) for name in profiles if (folder / name).exists()}
