"""solution-finder's commands, pasted as they are. The counts are those of its version 1.43."""

import csv
import shlex

import pytest

from tests.helpers import TETRIS

PCO = "v115@9gD8DeF8CeG8BeH8CeC8JeAgH"
BOX = "v115@9gzhFezhFezhFezhPeAgH"
TWO_SETUPS = "v115@vhFRQJUGJKJJvMJTNJGBJ v115@vhFRQJPGJKJJGMJTNJ0BJ"


def pasted(folder, command, status=0):
    return folder.run(TETRIS, *shlex.split(command), status=status)


def rows_of(folder, name):
    return list(csv.reader(folder.read(name).splitlines()))


@pytest.mark.parametrize(
    "flags",
    [
        f"-t {PCO} -p *p4 -c 4 -H use -d softdrop -K @srs -P 1 -th -1",
        f"--tetfu={PCO} --patterns *p4 --clear-line 4 --hold use --kicks default --threads 2",
        "-fp field.txt -pp patterns.txt",
    ],
)
def test_short_and_long_flags_mean_the_same(folder, flags):
    folder.write("field.txt", PCO)
    folder.write("patterns.txt", "*p4")
    assert folder.tetris("percent", *flags.split())["successes"] == 514


def test_its_default_inputs_serve_only_its_own_commands(folder):
    folder.write("input/field.txt", "4\nXXXX____XX\nXXXX___XXX\nXXXX__XXXX\nXXXX___XXX\n")
    folder.write("input/patterns.txt", "*p4")
    assert folder.tetris("percent", "-H", "avoid")["successes"] == 36
    assert "pattern" in folder.tetris("percent", "--hold", "avoid", status=2)["error"]


def test_percent_shows_a_tree_and_failures_and_keeps_a_log(folder):
    text = pasted(folder, f"percent -t {PCO} -p *p4 -td 2 -fc 3 -lp output/log.txt").stdout
    assert "  T: 85.83% (103/120)\n    TI: 100.00% (20/20)\n" in text
    assert "326 queues fail; the first 3" in text
    assert folder.read("output/log.txt") == text


def test_path_writes_its_files(folder):
    pasted(folder, f"path -t {PCO} -p *p4")
    assert "16 of 18 solutions" in folder.read("output/path_minimal.html")
    assert "18 solutions" in folder.read("output/path_unique.html")

    pasted(folder, f"path -t {PCO} -p *p4 -f csv -k pattern")
    heading, *queues = rows_of(folder, "output/path.csv")
    assert (heading[0], len(queues), sum(row[1] != "0" for row in queues)) == ("ツモ", 840, 514)
    assert ["STZL", "2", "TSZ", "L"] in [row[:4] for row in queues]

    pasted(folder, f"path -t {PCO} -p *p4 --format csv --key solution -s yes -o a/b.csv")
    assert ["TIL", "3", "3", "64"] in [row[1:5] for row in rows_of(folder, "a/b.csv")]
    assert "\nILZ,1,64," in pasted(folder, f"path -t {PCO} -p *p4 -f csv -k use -o -").stdout


def test_cover_takes_several_fumens_and_a_priority(folder):
    flags = ("cover", "-t", *TWO_SETUPS.split(), "-p", "*p7")
    plain = folder.tetris(*flags, "-m", "no", "-s", "success", "-a", "yes")
    first_only = folder.tetris(*flags, "-P", "yes")
    assert plain["targets"][-1]["any_so_far"] == plain["successes"] == first_only["successes"]
    assert sum(target["successes"] for target in first_only["targets"]) == plain["successes"]

    folder.run(TETRIS, *flags, "--mirror", "yes")
    heading, *queues = rows_of(folder, "output/cover.csv")
    assert (heading[0], len(heading), len(queues)) == ("sequence", 5, 5040)


def test_setup_tells_its_colour_from_a_field(folder):
    pasted(folder, f"setup -t {BOX} -p [^T]p4 -f cyan -fo csv")
    assert len(rows_of(folder, "output/setup.csv")) == 1 + 24
    assert folder.tetris("setup", "-f", "**________/**________", "-p", "O")["count"] == 1


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (f"path -t {PCO} -p *p4 -r yes", "--reserved"),
        (f"path -t {PCO} -p *p4 -so no", "--specified-only"),
        (f"path -t {PCO} -p *p4 -cb 8", "--cached-bit"),
        (f"path -t {PCO} -p *p4 -k use", "--key"),
        (f"percent -t {PCO} -p *p4 -d tsoft", "tsoft"),
        ("percent -fp missing.txt -p *p4", "missing.txt"),
        (f"setup -t {BOX} -p *p7 -f I -e holes", "--exclude"),
        (f"setup -t {BOX} -p *p7 -f I -op 'T-Reverse(7,2)' 'clear()'", "--operate"),
        (f"cover -t {TWO_SETUPS} -p *p7 -mc 1", "max-clearline"),
        (f"cover -t {TWO_SETUPS} -p *p7 -P maybe", "--priority"),
    ],
)
def test_a_flag_that_cannot_be_followed_is_named(folder, command, named):
    assert named in pasted(folder, command, status=2).stderr
