"""`perflab tag`: marks a commit with a git tag, and makes a rung that is pinned to it."""

from argparse import Namespace

from perflab.common.errors import InputError
from perflab.common.outcome import Outcome
from perflab.harness.report import terminal
from perflab.harness.tree import git
from perflab.harness.variant import scaffold
from perflab.harness.variant.model import Study
from perflab.harness.variant.project import Project


def run(options: Namespace) -> Outcome:
    study, tag = Project.here().study_and_name(options.target)
    if not tag:
        raise InputError("name the new rung, as in STUDY/TAG")

    commit = git.commit_of(study.root, options.rev or "HEAD")
    if options.rev is None and git.has_edits(study.root):
        raise InputError("the tag would lack your uncommitted edits; commit them, or give --rev")

    git_tag = f"perflab/{study.name}/{tag}"
    if git.find_commit(study.root, f"refs/tags/{git_tag}"):
        raise InputError(f"the git tag {git_tag} exists; choose another name")

    title = options.title or git.git(study.root, "log", "-1", "--format=%s", commit) or tag
    pins = {"rev": git_tag, "rev_before": _revision_before(study, commit, options.against)}
    files = scaffold.experiment_files(study, tag, title, options.builds_on, pins)

    # A failure here must leave no rung without its tag, and one below no tag without its rung.
    git.git(study.root, "tag", "--annotate", f"--message={title}", git_tag, commit)
    try:
        scaffold.create(study.root, files)
    except InputError:
        git.git(study.root, "tag", "--delete", git_tag)
        raise

    def show() -> None:
        terminal.say(f"Tagged {commit[:12]} as {git_tag}, to be compared with {pins['rev_before']}")
        for name in files:
            terminal.say(f"Made {name}")
        terminal.say(f"Next, run: perflab ladder {study.name}/{tag} && perflab report")
        terminal.say("Share it with: git push --follow-tags")

    return Outcome({"git_tag": git_tag, "commit": commit, "files": list(files)}, show)


def _revision_before(study: Study, commit: str, against: str | None) -> str:
    if against:
        return git.commit_of(study.root, against)[:12]

    parent = git.find_commit(study.root, f"{commit}~1")
    if parent is None:
        raise InputError("this clone has no earlier commit to compare with; give --against REV")
    return parent[:12]
