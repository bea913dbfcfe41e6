"""The heuristics, the assistant and the strategy formats, as users call them."""

import contextlib
import csv
import json
import os
import pty
import re
import shutil
import subprocess
from collections import Counter

import pytest

from tests.helpers import MASTERMIND

SMALL = ("--pegs", "3", "--colors", "4", "--strategy", "knuth")


def reply_to(secret, guess):
    black = sum(left == right for left, right in zip(secret, guess, strict=True))
    return black, (Counter(secret) & Counter(guess)).total() - black


def play(lines, *arguments, status=0):
    done = subprocess.run(
        [MASTERMIND, "play", *arguments, "--json"],
        input="\r\n".join(lines),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout), done.stderr


def on_a_terminal(*arguments, **environment):
    screen, terminal = pty.openpty()
    subprocess.run(
        [MASTERMIND, *arguments],
        stdout=terminal,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
        check=True,
    )
    os.close(terminal)

    # The text arrives in pieces, and its end is an error.
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as output, contextlib.suppress(OSError):
        while piece := output.read(4096):
            shown += piece
    return shown.decode()


def test_a_heuristic_claims_no_proof(folder):
    solved = folder.mastermind("solve", "--strategy", "Most-Parts")
    assert (solved["total"], solved["first_guess"], solved["method"]) == (
        5668,
        "1123",
        "most-parts",
    )
    assert not solved["proved_optimal"]
    assert solved["lower_bound"] <= 5625

    too_deep = folder.mastermind("solve", "--strategy", "most-parts", "--max-depth", "5", status=1)
    assert "needs 6 guesses" in too_deep["message"]


def test_first_best_tries_each_opening(folder):
    solved = folder.mastermind("solve", "--strategy", "expected-size", "--first", "best")
    totals = {row["first_guess"]: row["total"] for row in solved["openings"]}

    assert list(totals) == ["1111", "1112", "1122", "1123", "1234"]
    assert solved["total"] == totals[solved["first_guess"]] == min(totals.values())
    for first, total in totals.items():
        alone = folder.mastermind("solve", "--strategy", "expected-size", "--first", first)
        assert alone["total"] == total


def test_first_best_keeps_to_the_depth(folder):
    output = folder.run(MASTERMIND, "solve", "--first", "best", "--max-depth", "5").stdout
    assert re.search(r"1111 +no strategy fits", output)
    assert re.search(r"1123 +4.3410 +5,626 +5 +best", output)


def test_best_stays_a_code_where_it_is_one(folder):
    solved = folder.mastermind("solve", "--alphabet", "BEST", "--first", "best")
    assert solved["first_guess"] == "BEST"
    assert "openings" not in solved


def test_next_is_optimal_on_the_classic_game(folder):
    advice = folder.mastermind("next")
    assert (advice["guess"], advice["remaining"], advice["proved_optimal"]) == ("1123", 1296, True)
    assert advice["average_guesses"] == pytest.approx(5625 / 1296)


def test_next_answers_in_the_largest_game(folder):
    secret = "81726354"
    guesses = ("11223344", "55667788", "12345678", "87654321", "13572468")
    turns = ["{}:{},{}".format(guess, *reply_to(secret, guess)) for guess in guesses]

    advice = folder.mastermind("next", "--colors", "8", *turns, "--show", "100000")
    assert (advice["method"], advice["proved_optimal"]) == ("entropy", False)
    assert secret in advice["secrets"]
    assert len(advice["secrets"]) == advice["remaining"]

    parts = Counter(reply_to(left, advice["guess"]) for left in advice["secrets"])
    assert (advice["parts"], advice["largest_part"]) == (len(parts), max(parts.values()))


@pytest.mark.parametrize(
    "turns", ["1122:1 2 1213:1,1", "1122: bww, 1213=1w1b", "1122:1A2B 1213:11"]
)
def test_next_takes_turns_as_the_shell_splits_them(folder, turns):
    expected = folder.mastermind("next", "1122:1,2", "1213:1,1")
    assert folder.mastermind("next", *turns.split()) == expected
    assert folder.mastermind("next", turns) == expected


def test_next_takes_turns_from_a_file_saved_on_windows(folder):
    expected = folder.mastermind("next", "1122:1,2", "1213:1,1")
    for text in ("\ufeff1122:1,2,\r\n1213:1,1\r", "\ufeff\r\n\r\n1122:BWW\r\n\r\n1213:1,1\r"):
        assert folder.mastermind("next", *text.split("\n")) == expected
        assert folder.mastermind("next", text) == expected


def test_next_defends_a_guess_that_cannot_win(folder):
    output = folder.run(MASTERMIND, "next", "1234:3,0", "1235:3,0").stdout
    assert "4 secrets are left:\n  1231  1232  1233  1236" in output
    assert "cannot be the secret" in output
    assert "finishes in 2.250 guesses" in output
    assert "1231, the best possible secret, finishes in 2.500" in output


def test_next_names_the_reply_to_change(folder):
    output = folder.run(MASTERMIND, "next", "1111:1,1", status=1).stdout
    assert "If reply 1, to 1111, was 1,0 and not 1,1, 500 secrets are left" in output
    assert "counts only once" in output

    hopeless = folder.mastermind("next", "1111:4,0", "2222:4,0", "3333:4,0", status=1)
    assert (hopeless["remaining"], hopeless["corrections"]) == (0, [])


def test_next_follows_a_saved_strategy_to_the_win(folder):
    folder.mastermind("solve", *SMALL, "--alphabet", "RGBY", "--out", "saved.knuth")
    folder.mastermind("convert", "saved.knuth", "saved.csv")
    [game] = [row for row in csv.reader(folder.read("saved.csv").splitlines()) if row[0] == "YGY"]

    turns = []
    while not (advice := folder.mastermind("next", *turns, "--follow", "saved.knuth"))["solved"]:
        assert advice["guess"] == game[2 + 2 * len(turns)]
        turns.append("{}:{},{}".format(advice["guess"], *reply_to("YGY", advice["guess"])))
    assert (advice["guess"], len(turns)) == ("YGY", int(game[1]))


def test_only_a_valid_strategy_is_followed(folder):
    folder.mastermind("solve", *SMALL, "--out", "saved.json")
    refusal = folder.mastermind("next", "--follow", "saved.json", "--consistent", status=2)
    assert "cannot be followed" in refusal["error"]


def test_play_goes_on_after_leaving_a_saved_strategy(folder):
    folder.mastermind("solve", *SMALL, "--out", "saved.json")
    game = ("--as", "codemaker", "--follow", folder.path / "saved.json")

    result, screen = play(["112:0", "334:1,2", "win"], *game)
    assert "has left the saved strategy" in screen
    assert (result["solved"], result["guesses"]) == (True, 3)


def test_a_codebreaker_can_slip_undo_and_ask():
    lines = ["1122", "12", "hint", "undo", "undo", "", "3 4 5 6", "1111"]
    result, screen = play(lines, "--secret", "3456")

    assert result == {
        "solved": True,
        "guesses": 1,
        "turns": "3456:4,0",
        "remaining": 1,
        "secret": "3456",
    }
    assert "Sorry, '12' has 2 peg(s)" in screen
    assert "(proved optimal)" in screen
    assert "nothing to undo" in screen


def test_a_line_that_is_too_long_is_refused_whole():
    lines = ["\ufeff" + "1122".ljust(200), "3456".ljust(200) + "7", "1" * 100_000, "1111"]
    result, screen = play(lines, "--secret", "3456")

    assert result["turns"] == "1122:0,0 1111:0,0"
    assert screen.count("limit of 200 characters") == 2


def test_a_seed_repeats_the_secret():
    secrets = [play(["quit"], "--seed", seed)[0]["secret"] for seed in "1123"]
    assert secrets[0] == secrets[1]
    assert len(set(secrets)) == 3


def test_a_command_that_is_also_a_code_needs_a_slash():
    result, _ = play(["undo", "nnnn", "/undo"], "--alphabet", "UNDO", "--secret", "DODO")
    assert result["turns"] == "UNDO:2,0"


def test_a_codemaker_can_mend_a_contradiction():
    game = ("--as", "codemaker", "--strategy", "knuth")
    stuck, _ = play(["bw", "1111:0"], *game)
    assert (stuck["turns"], stuck["solved"]) == ("1122:1,1 1111:0,0", False)

    _, screen = play(["bbw", "2222:0", "1111:0", "1,0"], *game, status=1)
    assert "One changed reply would explain it" in screen
    assert "no guess to reply to" in screen

    mended, _ = play(["bbw", "2222:0", "1111:0", "fix 1 0", "3456:4A0B"], *game)
    assert (mended["solved"], mended["secret"], mended["guesses"]) == (True, "3456", 4)


def test_pegs_are_coloured_only_on_a_terminal_that_wants_it():
    arguments = ("next", "RRGB:4,0", "--alphabet", "RGB")
    assert "48;5;160m R " in on_a_terminal(*arguments)
    assert "the secret is RRGB" in on_a_terminal(*arguments, NO_COLOR="1")


@pytest.mark.parametrize("ending", ["json", "braces", "TXT"])
def test_a_strategy_comes_back_from_a_file_saved_on_windows(folder, ending):
    folder.mastermind("solve", *SMALL, "--out", "first.json")
    folder.mastermind("convert", "first.json", f"middle.{ending}")

    text = folder.read(f"middle.{ending}").replace("\n", "\r\n").replace(":", ":\N{NO-BREAK SPACE}")
    (folder.path / "renamed.json").write_bytes(text.encode("utf-8-sig"))
    assert folder.mastermind("convert", "renamed.json", "second.json")["total"] == 216
    assert folder.read("second.json") == folder.read("first.json")


@pytest.mark.parametrize("ending", ["knuth", "braces"])
def test_a_saved_strategy_keeps_the_rule_of_consistent_guesses(folder, ending):
    folder.mastermind("solve", *SMALL, "--consistent", "--out", "first.json")
    folder.mastermind("convert", "first.json", f"middle.{ending}")
    folder.mastermind("convert", f"middle.{ending}", "second.json")

    assert json.loads(folder.read("second.json"))["rules"]["consistent"]
    assert folder.read("second.json") == folder.read("first.json")


def test_a_deep_file_is_refused_in_the_memory_of_a_shallow_one(folder):
    # Each of these guesses leaves the same half a million secrets.
    folder.write("deep.knuth", "1000000" + "(111111: 0, 0, 0, 0, 0, 0, 531441" * 101)
    within_100_mb = ("sh", "-c", 'ulimit -d 100000 && exec "$@"', "sh")

    refused = folder.run(*within_100_mb, MASTERMIND, "verify", "deep.knuth", status=2)
    assert "100 guesses deep" in refused.stderr


def test_convert_names_the_line_of_a_fault_and_writes_nothing(folder):
    folder.write("short.braces", "{AB:{\n10:AA,\n02:BA}}\n")
    folder.write("kept.html", "earlier work")

    output = folder.run(MASTERMIND, "convert", "short.braces", "kept.html", status=1).stdout
    assert "line 2: the secret BB has no next guess after AB:1,0 AA:0,0" in output
    assert folder.read("kept.html") == "earlier work"


def test_the_table_has_each_secrets_game(folder):
    folder.mastermind("solve", *SMALL, "--out", "games.csv")
    games = list(csv.DictReader(folder.read("games.csv").splitlines(), strict=True))

    assert len({game["secret"] for game in games}) == len(games) == 64
    assert sum(int(game["guesses"]) for game in games) == 216
    for game in games:
        assert game[f"guess_{game['guesses']}"] == game["secret"]
        assert game["reply_1"] == "{}b{}w".format(*reply_to(game["secret"], game["guess_1"]))


def test_the_graph_has_a_solid_node_for_each_secret(folder):
    folder.mastermind("solve", *SMALL, "--out", "tree.dot")
    graph = folder.read("tree.dot")
    nodes = re.findall(r'^  n\d+ \[label="(\d+)[^"]*"(.*)\];', graph, re.MULTILINE)

    assert len({guess for guess, style in nodes if not style}) == 64
    assert graph.count(" -> ") == len(nodes) - 1
    if shutil.which("dot"):
        assert folder.run("dot", "-Tsvg", "tree.dot").stdout.count('class="node"') == len(nodes)


def test_the_page_holds_the_whole_tree_and_nothing_remote(folder):
    folder.mastermind("solve", *SMALL, "--out", "tree.html")
    page = folder.read("tree.html")
    root = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])["root"]

    def total(node, depth):
        if isinstance(node, str):
            return depth
        return node[1] * depth + sum(total(branch, depth + 1) for branch in node[3::2])

    assert total(root, 1) == 216
    assert not re.search(r"https?:|src=|@import", page)
