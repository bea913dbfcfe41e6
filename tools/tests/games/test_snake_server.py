"""`snake-bot serve`, on a free port of this machine."""

import http.client
import json
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers import REPOSITORY, SNAKE

DUEL = (REPOSITORY / "docs/examples/duel.json").read_text()
MOVES = {"up", "down", "left", "right"}


class Server:
    def __init__(self, log, *options):
        self.log = log
        with log.open("w") as errors:
            command = [SNAKE, "serve", "--port", "0", "--json", *options]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors)
        self.address = json.loads(self.process.stdout.readline())

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.address["port"], timeout=60)
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            return response.status, json.loads(response.read())

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.communicate(timeout=60)[0] == b""
        return self.process.returncode


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    started = Server(tmp_path_factory.mktemp("server") / "log", "--depth", "3")
    yield started
    assert started.stop() == 3


def test_it_plays_a_game_on_loopback(server):
    assert server.address["host"] == "127.0.0.1"
    assert server.ask("GET", "/")[1]["apiversion"] == "1"
    assert server.ask("POST", "/start", DUEL)[0] == 200

    status, answer = server.ask("POST", "/move", DUEL)
    assert (status, answer["move"] in MOVES) == (200, True)

    ended = json.loads(DUEL)
    ended["board"]["snakes"] = []
    assert server.ask("POST", "/end", json.dumps(ended))[0] == 200


def test_games_at_once_each_get_their_own_answer(server):
    def move_from_corner(y):
        request = json.loads(DUEL)
        request["board"]["snakes"][0]["body"] = [{"x": x, "y": y} for x in range(3)]
        return server.ask("POST", "/move", json.dumps(request))[1]["move"]

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(move_from_corner, [0, 10] * 50)) == ["up", "down"] * 50


def test_a_crowd_of_sixteen_gets_a_move(tmp_path):
    request = json.loads(DUEL)
    snakes = [
        {"id": str(n), "health": 90, "body": [{"x": 1 + 2 * (n % 4), "y": 1 + 2 * (n // 4)}] * 3}
        for n in range(16)
    ]
    request["board"] |= {"snakes": snakes, "food": []}
    request["you"] = snakes[0]

    server = Server(tmp_path / "log", "--nodes", "500")
    status, answer = server.ask("POST", "/move", json.dumps(request))
    assert (status, answer["move"] in MOVES, server.stop()) == (200, True, 3)


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "reason"),
    [
        ("POST", "/move", "{", 400, "ends too soon"),
        ("POST", "/move", b"\xff\x00", 400, "not one JSON object"),
        ("POST", "/start", "", 400, "empty"),
        ("POST", "/move", "[" * 100_000, 400, "nests"),
        ("POST", "/move", DUEL.replace('"width": 11', '"width": 5'), 400, "off the 5x11 board"),
        ("POST", "/move", DUEL.replace('{"id": "a"}', '{"id": "z"}'), 400, "not on the board"),
        ("POST", "/move", DUEL + " " * 3_000_000, 413, "longer than"),
        ("POST", "/move", [b" " * 100_000] * 30, 413, "longer than"),
        ("POST", "/other", DUEL, 404, "nothing at"),
        ("GET", "/" + "a" * 7000, None, 404, "nothing at"),
        ("POST", "/" + "a" * 7000, None, 404, "nothing at"),
        ("GET", "/move", None, 405, "takes POST"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_gets_a_reason_and_it_goes_on(server, method, path, body, status, reason):
    given, answer = server.ask(method, path, body)
    assert given == status
    assert reason in answer["error"]
    assert server.ask("POST", "/move", DUEL)[0] == 200


def test_clients_that_stall_or_leave_hold_up_no_other(server):
    address = ("127.0.0.1", server.address["port"])
    stalled = [socket.create_connection(address) for _ in range(20)]
    for client in stalled:
        client.sendall(b"POST /move HTTP/1.1\r\nContent-Length: 500\r\n\r\n{")
    assert server.ask("POST", "/move", DUEL)[0] == 200

    for client in stalled:
        client.close()
    with socket.create_connection(address) as client:
        client.sendall(b"nonsense\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 400")


def test_an_unknown_ruleset_is_played_with_one_warning(server):
    for _ in range(2):
        assert server.ask("POST", "/move", DUEL.replace("standard", "squad"))[0] == 200
    assert server.log.read_text().count("played as standard") == 1


def test_a_port_that_is_taken_is_refused(folder, server):
    refusal = folder.run(SNAKE, "serve", "--port", server.address["port"], status=2).stderr
    assert "cannot listen" in refusal


def test_the_games_timeout_ends_a_search(tmp_path):
    unlimited = Server(tmp_path / "log", "--verbose")
    try:
        assert unlimited.ask("POST", "/move", DUEL.replace("500", "30"))[0] == 200
    finally:
        unlimited.stop()
    assert "turn 0" in unlimited.log.read_text()
