"""Each variant has a whole tree of its own, and the user's checkout stays as it was."""

import shutil

import pytest

from perflab.common.errors import InputError
from perflab.harness.tree import contents, git
from tests.helpers import Workspace
from tests.sample_project import Sample

ALLOW_FOLDERS = ("-c", "protocol.file.allow=always")


def add_vendor(sample, tmp_path):
    vendor = Workspace(tmp_path / "vendor")
    vendor.write("vendor.h", "#define EXTRA 10\n")
    vendor.git("init", "--quiet")
    vendor.commit("Start")
    sample.git(*ALLOW_FOLDERS, "submodule", "add", "../vendor", "vendor")
    sample.commit("Add a submodule")
    return vendor


def make_patch(sample, name, old, new):
    sample.edit("settings.h", old, new)
    (sample.path / name).write_text(sample.git("diff") + "\n")
    sample.git("checkout", "settings.h")


@pytest.mark.parametrize("sample", ["meson", "make"], indirect=True)
def test_a_revision_has_its_own_data_submodules_and_unexported_files(sample, tmp_path):
    sample.write(".gitattributes", "data.txt export-ignore\n")
    add_vendor(sample, tmp_path)
    sample.write("data.txt", "second\n")
    sample.write("vendor/vendor.h", "#define EXTRA 20\n")
    state = sample.git("status", "--porcelain"), sample.git("worktree", "list")

    assert sample.outputs("HEAD~1", "HEAD", "shipped") == ["1 first", "11 first", "21 second"]
    assert (sample.git("status", "--porcelain"), sample.git("worktree", "list")) == state


def test_a_plain_clone_fetches_its_submodules_elsewhere(sample, tmp_path, monkeypatch):
    add_vendor(sample, tmp_path)
    sample.git("clone", "--quiet", ".", tmp_path / "clone")
    shutil.copy(sample.path / "perflab.toml", tmp_path / "clone")
    sample.path = tmp_path / "clone"

    assert sample.values("HEAD", "shipped") == [11, 11]
    assert not list((sample.path / "vendor").iterdir())


def test_a_submodule_that_is_in_use_may_not_be_missing(sample, tmp_path):
    add_vendor(sample, tmp_path)
    sample.git("update-index", "--cacheinfo", f"160000,{'1' * 40},vendor")
    sample.git("commit", "--quiet", "--message", "Pin a commit that was never pushed")
    with pytest.raises(InputError, match="cannot get 111111111111 of the submodule vendor"):
        sample.build("HEAD")


def test_one_folder_serves_revision_after_revision(sample):
    sample.write("local.h", "#define EXTRA 10\n")
    sample.commit("Add a header")
    sample.git("rm", "--quiet", "data.txt")
    sample.write("data.txt/inner", "A folder has taken the file's place")
    sample.write("settings.h", "#define SETTING 2\n")
    sample.commit("Edit")

    revisions = ("HEAD~1", "HEAD~2", "HEAD", "HEAD~1")
    outputs = [sample.outputs(revision)[0] for revision in revisions]
    assert outputs == ["11 first", "1 first", "12 none", "11 first"]


def test_a_project_may_lie_in_a_subfolder(tmp_path, monkeypatch):
    repository, sample = Workspace(tmp_path / "all"), Sample(tmp_path / "all/libs/a", "make")
    repository.write("common/common.h", "#define EXTRA 10\n")
    sample.write("local.h", '#include "../../common/common.h"\n')
    repository.git("init", "--quiet")
    repository.commit("Start")
    repository.write("common/common.h", "#define EXTRA 20\n")
    sample.adopt()
    monkeypatch.chdir(sample.path)

    sample.write("own.diff", "--- settings.h\n+++ settings.h\n@@ -1 +1 @@\n")
    sample.append("own.diff", "-#define SETTING 1\n+#define SETTING 2")
    assert sample.values("HEAD", "shipped", "HEAD,patch=own.diff") == [11, 21, 12]
    assert git.has_edits(sample.path)


def test_a_neighbour_is_copied_and_never_written_to(sample, tmp_path):
    beside = Workspace(tmp_path / "beside")
    beside.write("outer.h", '#include "inner.h"\n')
    beside.write("inner.h", "#define EXTRA 10\n")
    sample.write("local.h", '#include "../beside/outer.h"\n')
    sample.edit("Makefile", "\t$(AR)", "\ttouch ../beside/litter\n\t$(AR)")
    sample.commit("Use a neighbour")
    assert sample.values("HEAD", "shipped") == [11, 11]

    beside.write("inner.h", "#define EXTRA 20\n")
    assert sample.values("HEAD", "shipped") == [21, 21]
    assert not (beside.path / "litter").exists()


def test_a_project_needs_no_git(sample):
    shutil.rmtree(sample.path / ".git")
    sample.run("make", "BIG=true")
    assert sample.values("shipped", "define=EXTRA=10") == [1, 11]


def test_patches_stack_and_read_the_same_as_windows_saves_them(sample):
    make_patch(sample, "a.diff", "1", "2")
    text = sample.read("a.diff").replace("SETTING 2", "SETTING 3").replace("SETTING 1", "SETTING 2")
    (sample.path / "b.diff").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))

    assert sample.values("patch=a.diff", "patch=a.diff,patch=b.diff") == [2, 3]
    with pytest.raises(InputError, match=r"b\.diff does not apply"):
        sample.build("patch=b.diff")

    sample.git("apply", "a.diff")
    with pytest.raises(InputError, match=r"applied there already.*HEAD,patch=a\.diff"):
        sample.build("patch=a.diff")


def test_an_overlay_gives_every_revision_todays_file(sample):
    sample.write("data.txt", "second\n")
    sample.adopt('overlay = ["data.txt"]\n')
    assert sample.outputs("HEAD") == ["1 second"]


def test_large_untracked_data_is_named_and_can_be_linked(sample, monkeypatch, capsys):
    monkeypatch.setattr(contents, "MOST_BYTES", 100)
    sample.write("vendor/vendor.h", "#define EXTRA 10" + " " * 100)
    assert sample.values() == [1]
    assert "vendor is untracked and too large" in capsys.readouterr().err

    sample.adopt('linked = ["vendor"]\n')
    assert sample.values("HEAD", "shipped") == [11, 11]


def test_what_a_run_leaves_in_the_tree_is_gone_for_the_next(sample):
    [program], _ = sample.build()
    folder = program.executable.folder
    (folder / "cache.bin").write_text("stale")
    (folder / "data.txt").write_text("overwritten")

    assert sample.outputs() == ["1 first"]
    assert not (folder / "cache.bin").exists()


def test_a_build_can_ask_git_and_a_hooks_variables_mislead_nothing(sample, monkeypatch):
    sample.edit("Makefile", "-O2", "-O2 -DEXTRA=$(shell git describe --tags)")
    sample.commit("Ask git")
    sample.git("tag", "10")
    sample.git("commit", "--quiet", "--allow-empty", "--message", "Later")
    sample.git("tag", "20")
    index = (sample.path / ".git/index").read_bytes()

    monkeypatch.setenv("GIT_DIR", str(sample.path / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(sample.path / ".git/index"))
    assert sample.values("HEAD~1", "HEAD") == [11, 21]
    assert sample.values("HEAD") == [21]
    assert (sample.path / ".git/index").read_bytes() == index


def test_a_tag_wins_over_a_branch_and_a_branch_keeps_its_letters(sample):
    sample.write("settings.h", "#define SETTING 2\n")
    sample.commit("Edit")
    for branch in ("idea", "Fix/Loop", "sample/old"):
        sample.git("branch", branch, "HEAD~1")
    sample.write("experiments/sample/idea/experiment.toml", 'title = "A"\ndefine = "EXTRA=10"\n')
    assert sample.values("idea", "Fix/Loop", "sample/old", "sample/Fix/Loop") == [12, 1, 1, 1]
