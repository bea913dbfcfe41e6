"""The little that the harness asks of git."""

import subprocess
import tempfile
from pathlib import Path

from perflab import progress
from perflab.errors import InputError


def git(root: Path, *arguments: str) -> str:
    """The command's output. Raises InputError with git's own words if it fails."""
    try:
        done = subprocess.run(
            ["git", "-C", str(root), "--no-optional-locks", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="surrogateescape",
            check=False,
        )
    except FileNotFoundError as error:
        raise InputError("git is not installed; install it") from error

    if done.returncode != 0:
        raise InputError(f"git {arguments[0]}: {' '.join(done.stderr.split()) or 'it failed'}")
    return done.stdout.strip()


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


def has_edits(root: Path) -> bool:
    """Whether the tree differs from HEAD, other than in results and write-ups."""
    paths = (".", ":!results", ":!docs", ":!*.md")
    return bool(ask(root, "status", "--porcelain", "--", *paths))


def describe_head(root: Path) -> str:
    commit = find_commit(root, "HEAD")
    return commit[:12] + ("-dirty" if has_edits(root) else "") if commit else ""


def export(root: Path, commit: str, destination: Path) -> None:
    """Copies a commit's files out. Unlike a worktree, this leaves no trace in the repository."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        archive, tree = Path(scratch, "tree.tar"), Path(scratch, "tree")
        git(root, "archive", f"--output={archive}", commit)
        tree.mkdir()

        command = ["tar", "-xf", str(archive), "-C", str(tree)]
        done = subprocess.run(command, capture_output=True, check=False)
        if done.returncode != 0:
            cause = done.stderr.decode(errors="replace").partition("\n")[0] or "tar failed"
            raise InputError(f"cannot unpack {commit[:12]} in {destination.parent}: {cause}")
        tree.rename(destination)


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
