"""The quick commands that the manual shows, and its links."""

import os
import re
import shlex

import pytest

from tests.helpers import MASTERMIND, REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]

# The harness's other commands build variants. test_loop.py runs those on a small study.
PROGRAMS = "mastermind|poker|tetris-pc|snake-bot|python -c|perflab list|perflab compare --command"
COMMAND = re.compile(rf"^(?:tools/run )?((?:{PROGRAMS})(?: .*)?)$", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)\s]+)\)")

# These wait for a person, or take more than a few seconds.
NOT_QUICK = re.compile(
    r" play| serve|--time-limit|--width 4|--colors 9|arena (auto|alpha-beta mcts)"
)


def quick_commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    commands = COMMAND.findall("".join(blocks))
    return [command for command in commands if not NOT_QUICK.search(command.partition("#")[0])]


@pytest.mark.parametrize("page", list(filter(quick_commands, PAGES)), ids=lambda page: page.name)
def test_the_quick_commands_run_in_their_order(folder, monkeypatch, page):
    monkeypatch.setenv("PATH", str(MASTERMIND.parent), prepend=os.pathsep)
    for name in ("docs", "experiments", "meson.build"):
        (folder.path / name).symlink_to(REPOSITORY / name)

    for command in quick_commands(page):
        assert folder.run(*shlex.split(command, comments=True)).stdout, command


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_within_the_manual_leads_somewhere():
    links = [
        (page, target)
        for page in PAGES
        for target in LINK.findall(re.sub(r"`[^`\n]+`", "", page.read_text()))
    ]
    assert len(links) > 50

    for page, target in links:
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), (page.name, target)
        assert not anchor or anchor in anchors_of(file), (page.name, target)
