"""The tetris-pc program, as users meet it. The C++ tests check its answers in depth."""

import csv
import html.parser
import json
import re
import shlex
import signal
import socket
import subprocess
import time

import pytest

from tests.helpers import REPOSITORY, TETRIS

PCO = "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"
ON_PCO = ("--field", PCO, "--pattern", "*p4")
FULL_ROW = ("--field", "XXXXXX____/XXXXXXXXXX/XXXXXX____", "--height", "3", "--pattern", "OO")
LONG = ("--pattern", "*p7,*p3", "--no-hold", "--threads", "1")


def test_percent_lists_the_queues_that_fail(folder):
    answer = folder.tetris("percent", *ON_PCO, "--failing")
    assert (answer["successes"], answer["total"], len(answer["failing"])) == (514, 840, 326)

    folder.write("failing.txt", "\ufeff" + "\r\n".join(answer["failing"]).lower())
    again = folder.tetris("percent", "--field", PCO, "--pattern-file", "failing.txt")
    assert (again["successes"], again["total"]) == (0, 326)

    rows = csv.DictReader(folder.run(TETRIS, "percent", *ON_PCO, "--format=csv").stdout.split())
    assert [row["queue"] for row in rows if row["success"] == "0"] == answer["failing"]
    assert "61.19% (514/840)" in folder.run(TETRIS, "percent", *ON_PCO).stdout


def test_a_fumen_brings_its_queue_and_a_file_its_height(folder):
    link = "https://fumen.zui.jp/?v115@9gF8DeF8CeG8BeH8CeA8JeAgWEAa+VWC"
    assert folder.tetris("path", "--field", link)["count"] == 2

    folder.write("field.txt", "# Two lines\n2\nXXXXXX____\nXXXXXX____\n")
    assert folder.tetris("percent", "-f", "field.txt", "-p", "[OI]", "-p", "T", status=2)["error"]
    assert folder.tetris("percent", "-f", "field.txt", "-p", "[OI][OI]")["successes"] == 2


def test_a_full_row_stays_where_it_was_drawn(folder):
    (solution,) = folder.tetris("path", *FULL_ROW)["solutions"]
    assert solution["field"] == ["XXXXXXOOOO", "XXXXXXXXXX", "XXXXXXOOOO"]
    assert solution["placements"][0]["cells"] == [[6, 0], [7, 0], [6, 2], [7, 2]]

    assert folder.tetris("fumen", "decode", solution["fumen"])["pages"][0]["field"][1] == "X" * 10
    steps = folder.tetris("fumen", "decode", solution["steps"])["pages"]
    assert [len(page["field"]) for page in steps] == [3, 2, 2]
    assert "XXXXXXOOOO\nXXXXXXXXXX\nXXXXXXOOOO" in folder.run(TETRIS, "path", *FULL_ROW).stdout


class Tags(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def test_every_format_has_every_solution(folder):
    names = ["a.solutions", "a.json", "a.csv", "a.fumen", "a.html", "a.txt"]
    outs = [word for name in names for word in ("--out", name)]
    assert folder.tetris("path", *ON_PCO, "--count-only", *outs)["solutions"] == []

    listed = json.loads(folder.read("a.json"))
    assert folder.tetris("query", "a.solutions") == listed
    fields = [solution["field"] for solution in listed["solutions"]]
    assert len(fields) == listed["count"] == 18

    assert [
        row["field"].split("/") for row in csv.DictReader(folder.read("a.csv").split())
    ] == fields
    assert [
        page["field"] for page in folder.tetris("fumen", "decode", "a.fumen")["pages"]
    ] == fields
    assert "18. " in folder.read("a.txt")

    tags = Tags(folder.read("a.html")).found
    assert [own["aria-label"].split("/") for _, own in tags if "aria-label" in own] == fields
    assert {own["href"][1:] for tag, own in tags if tag == "use"} == {
        own["id"] for tag, own in tags if tag == "g"
    }


def test_a_patterns_comment_reaches_no_page(folder):
    page = folder.run(TETRIS, "path", "-f", PCO, "-p", "*p4 # <script>", "--format", "html").stdout
    assert "script" not in page


def test_a_minimum_cover_says_so_and_an_approximate_one_does_not(folder):
    fewest = folder.tetris("path", *ON_PCO, "--minimal", "--out", "fewest.fumen")
    assert fewest["cover"]["proved_minimum"]
    assert fewest["count"] == fewest["cover"]["lower_bound"] < 18
    assert folder.tetris("cover", "fewest.fumen", "--pattern", "*p4")["successes"] == 514

    assert not folder.tetris("path", *ON_PCO, "--approximate")["cover"]["proved_minimum"]
    assert "approximate" in folder.run(TETRIS, "path", *ON_PCO, "--minimal", "--approximate").stdout


def test_a_solution_is_in_the_group_of_each_save(folder):
    answer = folder.tetris("path", *ON_PCO, "--group", "save")
    for group in answer["groups"]:
        assert group["solutions"] == [s for s in answer["solutions"] if group["name"] in s["saves"]]
    assert sum(group["count"] for group in answer["groups"]) > answer["count"]


def test_setup_takes_marks_or_colours(folder):
    marks = folder.tetris("setup", "-f", "..________/****______/****______", "-p", "*p7")
    colors = ("-f", "OO________/IIII______/IIII______", "--fill", "i", "--margin", "o")
    assert folder.tetris("setup", *colors, "-p", "*p7") == marks
    assert marks["count"] == 0
    assert folder.tetris("setup", "-f", "****______/****______", "-p", "[LJOI][LJOI]")["count"] == 4


def test_queue_tools(folder):
    assert folder.run(TETRIS, "expand", "[SZ]").stdout == "S\nZ\n"
    assert folder.tetris("expand", "*!*!*!", "--count-only")["count"] == 5040**3
    assert folder.tetris("hold", "TIL")["queues"] == ["TIL", "TLI", "ITL", "ILT"]
    assert folder.tetris("unhold", "TIL")["queues"] == ["TIL", "TLI", "ITL", "LTI"]


def test_encode_reads_what_decode_prints(folder):
    fumen = "v115@HhB8HeC8CeH8AeD8KeFLYBABBAAAvhC5oBAAPBACBA?AAAAPAA"
    folder.write("pages.json", json.dumps(folder.tetris("fumen", "decode", fumen)))
    assert folder.tetris("fumen", "encode", "pages.json")["fumen"] == fumen

    assert (
        folder.tetris("fumen", "encode", PCO, "--comment", "[SZ]")["pages"][0]["comment"] == "[SZ]"
    )

    noisy = folder.tetris("fumen", "encode", PCO, "--comment", "é\x1b[2J")
    assert noisy["pages"][0]["comment"] == "é\x1b[2J"
    assert "\x1b" not in folder.run(TETRIS, "fumen", "decode", noisy["fumen"]).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("percent", "--field", PCO), "give a pattern"),
        (("percent", "--field", "missing.txt", "-p", "T"), "cannot read 'missing.txt'"),
        (("percent", "--field", "/dev/null", "-p", "T"), "is empty"),
        (("percent", *ON_PCO, "--drop", "180"), "jstris"),
        (("percent", *ON_PCO, "--kicks", "ars"), "'ars'"),
        (("percent", "-p", "*" * 11), "the limit is"),
        (("expand", "*" * 11), "the limit is"),
        (("path", *LONG, "--out", "a.pdf"), "must end in"),
        (("path", *LONG, "--out", "a.solutions", "--checkpoint", "./a.solutions"), "overwrite"),
        (("path", *LONG, "--group", "colour"), "pieces or save"),
        (("path", *LONG, "--out", "a.txt", "--pattern-file", "a.txt"), "overwrite"),
        (("setup", "-f", "****______", "-p", "IT", "--group", "save"), "by pieces"),
        (("setup", "-f", PCO, "-p", "*p4"), "no cell to fill"),
        (("fumen", "encode", '{"pages": [{"field": [1]}]}'), "page 1"),
        (("fumen", "encode", "[" * 50_000), "nested"),
    ],
)
def test_bad_input_gets_one_line(folder, arguments, cause):
    (line,) = folder.run(TETRIS, *arguments, status=2).stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        (lambda: [{}] * 100_001, "over 100,000 pages"),
        (lambda: [{}] * 1_000_000, "more objects"),
        (lambda: [dict.fromkeys(map(str, range(300_000)))], "no key of a page"),
        (lambda: [{"comment": "a" * 1_000_000}, *[{}] * 100], "32 MiB"),
        (lambda: [{}, {"operation": {"type": "I", "x": 0, "y": 0}}], "page 2"),
    ],
)
def test_large_or_faulty_json_is_refused_with_its_cause(folder, pages, cause):
    folder.write("pages.json", json.dumps(pages()))
    assert cause in folder.run(TETRIS, "fumen", "encode", "pages.json", status=2).stderr


def test_decode_skips_a_fumen_in_a_comment(folder):
    folder.write("a.fumen", "# v115@vhAAgH\n#\nv115@9gD8DeF8CeG8BeH8CeC8JeAgH\n")
    assert folder.tetris("fumen", "decode", "a.fumen")["pages"][0]["field"] == PCO.split("/")


@pytest.mark.parametrize(
    ("search", "done"),
    [(("percent", *LONG), "examined"), (("path", "-p", "*" * 10, "--threads", "1"), "count")],
)
def test_a_killed_search_keeps_its_checkpoint_and_a_stopped_one_goes_on(folder, search, done):
    job = [TETRIS, *search, "--checkpoint", "state", "--limit", "0", "--json"]
    with subprocess.Popen(job, cwd=folder.path, stdout=subprocess.PIPE) as running:
        while not (folder.path / "state").exists() and running.poll() is None:
            time.sleep(0.05)
        running.kill()
    kept = json.loads(folder.run(*job, "--time-limit", "0", status=3).stdout)
    assert kept["stopped"]
    assert kept[done] > 0

    saved = (folder.path / "state").stat().st_mtime_ns
    with subprocess.Popen(job, cwd=folder.path, stdout=subprocess.PIPE) as running:
        while (folder.path / "state").stat().st_mtime_ns == saved and running.poll() is None:
            time.sleep(0.05)
        running.send_signal(signal.SIGINT)
        assert json.loads(running.communicate()[0])[done] > kept[done]
    assert running.returncode == 3


def test_the_manuals_commands_run(folder):
    page = (REPOSITORY / "docs/tetris.md").read_text()
    commands = re.findall(r"^tetris-pc (.*)$", page, flags=re.MULTILINE)
    assert len(commands) > 8
    for command in commands:
        assert "\n0 solutions" not in folder.run(TETRIS, *shlex.split(command)).stdout


def test_standard_input_may_be_a_socket():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(PCO.encode())
        ours.shutdown(socket.SHUT_WR)
        job = [TETRIS, "percent", "-f", "-", "-p", "*p4", "--json"]
        assert json.loads(subprocess.check_output(job, stdin=theirs))["successes"] == 514
