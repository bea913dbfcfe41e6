"""One commit of one repository: its files, and the commits of its submodules."""

import hashlib
import posixpath
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from perflab.common import progress
from perflab.common.errors import InputError
from perflab.common.files import cache_folder
from perflab.harness.tree import git

SUBMODULE_MODE = "160000"

# A scratch index must hold every file, and must leave nothing in the repository.
PLAIN_INDEX = [
    word
    for name in ("sparseCheckout", "splitIndex", "fsmonitor", "untrackedCache")
    for word in ("-c", f"core.{name}=false")
]


@dataclass(frozen=True)
class Entry:
    name: str
    mode: str
    id: str


@dataclass(frozen=True)
class Commit:
    repository: Path
    """Its git folder."""

    id: str

    @classmethod
    def in_checkout(cls, folder: Path, commit: str) -> "Commit":
        common = git.git(folder, "rev-parse", "--git-common-dir")
        return cls((folder / common).resolve(), commit)

    def entries(self) -> Iterator[Entry]:
        for record in git.records(self._git("ls-tree", "-r", "-z", "--full-tree", self.id)):
            facts, _, name = record.partition("\t")
            mode, _, identity = facts.split()
            yield Entry(name, mode, identity)

    def write_files(self, names: Sequence[str], folder: Path) -> None:
        """As a checkout would, through the repository's filters, but with no trace in it."""
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="perflab-") as scratch:
            variables = {"GIT_INDEX_FILE": f"{scratch}/index"}
            where = [f"--git-dir={self.repository}", "--work-tree=.", *PLAIN_INDEX]
            git.git(folder, *where, "read-tree", self.id, variables=variables)

            given = "".join(f"{name}\0" for name in names)
            checkout = ("checkout-index", "--force", "-z", "--stdin")
            git.git(folder, *where, *checkout, given=given, variables=variables)

    def lend_history(self, folder: Path) -> None:
        """Makes the folder a repository that borrows the objects, for builds that ask git."""
        own = folder / ".git"
        shutil.rmtree(own, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        hashing = "sha1" if len(self.id) == 40 else "sha256"
        git.git(folder, "init", "--quiet", "--template=", f"--object-format={hashing}")

        tags = self._git("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
        (own / "packed-refs").write_text(tags and f"{tags}\n", errors="surrogateescape")
        (own / "objects/info/alternates").write_bytes(bytes(self.repository / "objects") + b"\n")
        (own / "HEAD").write_text(f"{self.id}\n")
        if (self.repository / "shallow").exists():
            shutil.copy(self.repository / "shallow", own)

        # The submodules are in place, so a build's `git submodule update` must find none to do.
        files = [each for each in self.entries() if each.mode != SUBMODULE_MODE]
        given = "".join(f"{each.mode} {each.id}\t{each.name}\0" for each in files)
        git.git(folder, *PLAIN_INDEX, "update-index", "-z", "--index-info", given=given)

    def submodule(self, entry: Entry, checkout: Path) -> "Commit | None":
        """Fetches it if need be. Gives None for one that the user's checkout can do without."""
        settings = self._submodule_settings(entry.name)
        is_checked_out = (checkout / ".git").exists()
        if settings.get("update") == "none" and not is_checked_out:
            return None

        url = self._whole_url(settings.get("url", ""))
        fetched = cache_folder() / "submodules" / hashlib.sha256(url.encode()).hexdigest()[:16]
        places = [self.repository / "modules" / settings.get("name", entry.name), fetched]
        if is_checked_out:
            places.insert(0, Commit.in_checkout(checkout, entry.id).repository)

        for commit in (Commit(place, entry.id) for place in places):
            if commit._exists():
                return commit

        try:
            return Commit(fetched, entry.id)._fetch(url, entry.name)
        except InputError as error:
            problem = f"cannot get {entry.id[:12]} of the submodule {entry.name}: {error}"
            if is_checked_out:
                raise InputError(f"{problem}; run git fetch in that folder") from error
            progress.note_once(f"Going on without a submodule, as your checkout does: {problem}")
            return None

    def _exists(self) -> bool:
        return self.repository.is_dir() and self._ask("cat-file", "-e", self.id) is not None

    def _fetch(self, url: str, name: str) -> "Commit":
        if not url:
            raise InputError(".gitmodules has no address for it")

        progress.note_once(f"Fetching the submodule {name}...")
        self.repository.mkdir(parents=True, exist_ok=True)
        git.git(self.repository, "init", "--quiet", "--bare", "--template=")
        self._git("config", "remote.origin.url", url)

        # Not every server gives out a commit by its hash.
        fetch = ("-c", "protocol.ext.allow=never", "fetch", "--quiet", "--tags", "--force", "--")
        self._git(*fetch, url, "+refs/heads/*:refs/heads/*")
        if not self._exists():
            self._git(*fetch, url, f"{self.id}:refs/pinned/{self.id}")
        return self

    def _submodule_settings(self, path: str) -> dict[str, str]:
        """Those of .gitmodules. The repository's own address for it comes first, as for git."""
        listing = self._ask("config", "-z", "--list", f"--blob={self.id}:.gitmodules") or ""
        by_name: dict[str, dict[str, str]] = {}
        for name, key, value in re.findall(r"submodule\.([^\n]+)\.(\w+)\n([^\0]*)\0", listing):
            by_name.setdefault(name, {"name": name})[key] = value

        found = next((each for each in by_name.values() if each.get("path") == path), {})
        own_url = found and self._ask("config", "--get", f"submodule.{found['name']}.url")
        return found | ({"url": own_url} if own_url else {})

    def _whole_url(self, url: str) -> str:
        """A relative one starts from the address of the repository, or else from its folder."""
        if not url.startswith(("./", "../")):
            return url

        base = self._ask("config", "--get", "remote.origin.url") or str(self.repository.parent)
        host = re.match(r"\w+://[^/]*|[^/]+:|", base)
        assert host
        return host[0] + posixpath.normpath(posixpath.join(base[host.end() :], url))

    def _git(self, *arguments: str) -> str:
        # A submodule's own work tree may be gone.
        return git.git(self.repository, "--git-dir=.", "--work-tree=.", *arguments)

    def _ask(self, *arguments: str) -> str | None:
        return git.ask(self.repository, "--git-dir=.", "--work-tree=.", *arguments)
