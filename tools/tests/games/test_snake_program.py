"""The snake-bot program, as users meet it. The C++ tests check its answers in depth."""

import json
import signal
import subprocess
import time

import pytest

from tests.helpers import REPOSITORY, SNAKE

DUEL = REPOSITORY / "docs/examples/duel.json"


def test_perft_reads_a_file_however_it_was_saved(folder):
    text = DUEL.read_text().replace("\n", "\r\n").replace("standard", "Standard")
    (folder.path / "saved.json").write_bytes(text.encode("utf-8-sig"))
    assert folder.snake("perft", "saved.json", "--depth", 4)["perft"] == [16, 100, 484, 3136]


def test_a_map_that_is_not_simulated_is_named(folder):
    request = json.loads(DUEL.read_text())
    request["game"]["map"] = "snail_mode"
    folder.write("snail.json", json.dumps(request))

    assert "snail_mode" in folder.run(SNAKE, "move", "snail.json", "--depth", 1).stderr
    assert "snail_mode" in folder.snake("perft", "snail.json", "--depth", 1, status=2)["error"]
    moves = ("--moves", "a=up,b=left")
    assert "snail_mode" in folder.snake("step", "snail.json", *moves, status=2)["error"]


def test_a_step_gives_a_request_for_the_next(folder):
    folder.write("1.json", json.dumps(folder.snake("step", DUEL, "--moves", "a=up, B = L")))
    second = folder.snake("step", "1.json", "--moves", "a=left", "--moves", "b=right")

    [survivor] = second["board"]["snakes"]
    assert (second["turn"], survivor["id"], survivor["health"]) == (2, "a", 100)
    assert second["you"]["length"] == 4
    assert second["board"]["food"] == [{"x": 8, "y": 10}, {"x": 5, "y": 5}]

    drawn = folder.run(SNAKE, "step", "1.json", "--moves", "a=left,b=right").stdout
    assert "\nA < . ." in drawn
    assert drawn.endswith("B is out: own-body\n")


def test_a_drawings_letter_outranks_an_id_in_another_case(folder):
    request = json.loads(DUEL.read_text())
    request["board"]["snakes"].reverse()
    folder.write("swapped.json", json.dumps(request))

    by_letters = folder.snake("step", "swapped.json", "--moves", "A=up, B=left")
    assert by_letters == folder.snake("step", "swapped.json", "--moves", "b=up,a=left")


def test_only_a_seed_spawns_food(folder):
    request = json.loads(DUEL.read_text())
    request["board"]["food"] = []
    folder.write("bare.json", json.dumps(request))

    step = ("step", "bare.json", "--moves", "a=up,b=up")
    assert folder.snake(*step)["board"]["food"] == []
    assert len(folder.snake(*step, "--seed", 3)["board"]["food"]) == 1


def test_a_move_comes_with_its_main_line(folder):
    answer = folder.snake("move", DUEL, "--depth", 4, "--you", "b")
    assert (answer["depth"], len(answer["line"]), answer["verdict"]) == (4, 4, "open")
    assert answer["line"][0]["b"] == answer["move"]

    drawn = folder.run(SNAKE, "move", DUEL, "--depth", 4, "--draw").stdout
    assert "Turn 4" in drawn
    assert max(map(len, drawn.splitlines())) <= 80
    assert folder.snake("move", DUEL, "--searcher", "MCTS", "--nodes", "2K")["nodes"] == 2000


def test_users_text_stays_text(folder):
    request = json.loads(DUEL.read_text())
    request["board"]["snakes"][1]["name"] = "\x1b[2Jwipe"
    request["game"]["ruleset"]["name"] = "\x1b[2Jsquad"
    folder.write("odd.json", json.dumps(request))

    done = folder.run(SNAKE, "move", "odd.json", "--depth", 1, "--draw")
    assert "played as standard" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr


def test_the_arena_repeats_on_any_number_of_threads(folder):
    match = ("arena", "alpha-beta,depth=2", "random", "--games", 12, "--ruleset", "royale")
    answer = folder.snake(*match, "--threads", 1)
    assert answer == folder.snake(*match, "--threads", 2)
    assert answer != folder.snake(*match, "--seed", 2)
    assert answer["conclusion"] == "alpha-beta,depth=2 leads"


@pytest.mark.parametrize(
    ("command", "key"),
    [
        (("perft", DUEL, "--depth", 30), "perft"),
        (("move", DUEL, "--depth", 60), "move"),
        (("arena", "mcts", "auto", "--time-ms", 5000), "players"),
    ],
)
def test_a_signal_gives_the_result_so_far(command, key):
    with subprocess.Popen([SNAKE, *map(str, command), "--json"], stdout=subprocess.PIPE) as process:
        time.sleep(0.7)
        process.send_signal(signal.SIGINT)
        answer = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, answer["stopped"]) == (3, True)
    assert answer[key]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("perft", DUEL), "--depth is required"),
        (("perft", DUEL, "--depth", 0), "from 1 to 64"),
        (("perft", "/dev/zero", "--depth", 1), "longer than"),
        (("move", "missing.json"), "cannot read"),
        (("move", DUEL, "--time-ms", 0), "--time-ms"),
        (("move", DUEL, "--you", "c"), "the ids are"),
        (("step", DUEL, "--moves", "a=up"), "no move for"),
        (("step", DUEL, "--moves", "a=up,b=north"), "not a move"),
        (("step", DUEL, "--moves", "a=up,a=down"), "twice"),
        (("step", DUEL, "--moves", "up,down"), "ID=up"),
        (("serve", "--port", 65536), "--port"),
        (("serve", "--searcher", "mcts", "--depth", 3), "no fixed depth"),
        (("arena", "mcts"), "2 to 16 players"),
        (("arena", "random", "random", "--width", 26), "7 to 25"),
        (("arena", "random", "random", "--ruleset", "squad"), "no ruleset"),
    ],
)
def test_bad_input_gets_one_line(folder, command, cause):
    [line] = folder.run(SNAKE, *command, status=2).stderr.splitlines()
    assert cause in line
