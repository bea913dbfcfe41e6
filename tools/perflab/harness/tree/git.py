"""The little that the harness asks of git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.harness.tree.file_kinds import is_code, is_paperwork

# Git sets these for its hooks. They would turn a command for any repository on that one.
REPOSITORY_VARIABLES = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"),
    *("GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"),
)


def git(
    root: Path, *arguments: str, given: str = "", variables: Mapping[str, str] | None = None
) -> str:
    """The command's output. Raises InputError with git's own words if it fails."""
    inherited = {key: text for key, text in os.environ.items() if key not in REPOSITORY_VARIABLES}
    try:
        done = subprocess.run(
            ["git", "-C", str(root), "--no-optional-locks", *arguments],
            input=os.fsencode(given),
            env={**inherited, **(variables or {})},
            capture_output=True,
            check=False,
        )
    except FileNotFoundError as error:
        raise InputError("git is not installed; install it") from error

    if done.returncode != 0:
        command = next(word for word in arguments if word[0] != "-" and "=" not in word)
        cause = " ".join(done.stderr.decode(errors="replace").split())
        raise InputError(f"git {command}: {cause or 'it failed'}")
    return os.fsdecode(done.stdout).rstrip("\n")


def records(output: str) -> list[str]:
    """Of a command with -z."""
    return output.split("\0")[:-1]


def ask(root: Path, *arguments: str) -> str | None:
    """The command's output, or None if it fails."""
    try:
        return git(root, *arguments)
    except InputError:
        return None


def find_commit(root: Path, revision: str) -> str | None:
    return ask(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")


def commit_of(root: Path, revision: str) -> str:
    if ask(root, "rev-parse", "--git-dir") is None:
        raise InputError(
            f"the revision {revision!r} needs a git repository; run git init and commit"
        )

    commit = find_commit(root, revision)
    if commit is None:
        fetch = "git fetch --tags" + (" --unshallow" if is_shallow(root) else "")
        raise InputError(f"this clone lacks the revision {revision!r}; check it, or run {fetch}")
    return commit


def is_shallow(root: Path) -> bool:
    return ask(root, "rev-parse", "--is-shallow-repository") == "true"


def top_of(root: Path) -> Path | None:
    """The top of the repository, unless that tracks nothing of the project."""
    top = ask(root, "rev-parse", "--show-toplevel")
    return Path(top) if top and (Path(top) == root.resolve() or ask(root, "ls-files")) else None


def has_edits(root: Path) -> bool:
    """Whether the repository differs from HEAD, in more than paperwork and the litter of builds."""
    top = top_of(root) or root
    changed = ask(top, "diff", "--name-only", "-z", "HEAD") or ""
    added = ask(top, "ls-files", "--others", "--exclude-standard", "-z") or ""
    names = [*records(changed), *filter(is_code, records(added))]
    return not all(is_paperwork(os.path.relpath(top / name, root.resolve())) for name in names)


def describe_head(root: Path) -> str:
    commit = find_commit(root, "HEAD")
    return commit[:12] + ("-dirty" if has_edits(root) else "") if commit else ""


def merge_base(root: Path, base: str) -> str:
    """Where HEAD left `base`. A clone that lacks the branch or the history fetches them."""
    remote, branch = _remote_and_branch(root, base)
    tracking = f"refs/remotes/{remote}/{branch}"
    refspec = f"+refs/heads/{branch}:{tracking}"

    if remote and find_commit(root, base) is None:
        progress.note(f"Fetching {branch} from {remote}...")
        depth = ["--depth=1"] if is_shallow(root) else []
        git(root, "fetch", "--no-tags", *depth, remote, refspec)
        base = tracking

    # Each step deepens the history of both sides; the last takes all of it.
    base_commit, head = commit_of(root, base), commit_of(root, "HEAD")
    for step in ("--deepen=50", "--deepen=1000", "--unshallow"):
        if ask(root, "merge-base", base_commit, head) or not (remote and is_shallow(root)):
            break
        progress.note(f"Fetching more history from {remote}...")
        if ask(root, "fetch", "--no-tags", step, remote, base_commit, head) is None:
            git(root, "fetch", "--no-tags", step, remote)

    found = ask(root, "merge-base", base_commit, head)
    if found is None:
        raise InputError(f"HEAD and {base!r} share no history; name another --base")
    return found


def _remote_and_branch(root: Path, base: str) -> tuple[str | None, str]:
    remotes = (ask(root, "remote") or "").split()
    prefix, _, rest = base.partition("/")
    if prefix in remotes:
        return prefix, rest
    return ("origin" if "origin" in remotes else next(iter(remotes), None)), base
