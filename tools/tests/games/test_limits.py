"""Work past a limit is refused by its cause, within a small cap on memory and on CPU time."""

import json
import resource
import shlex
import subprocess

import pytest

from tests.helpers import BUILD, REPOSITORY

MIB = 2**20
DUEL = json.loads((REPOSITORY / "docs/examples/duel.json").read_text())
KICKS = "tetris-pc percent --pattern TILJS --height 2 --kicks FILE"


def duel_with(**board):
    return json.dumps({**DUEL, "board": {**DUEL["board"], **board}})


def snake_of(length, name="a"):
    return {"id": name, "health": 100, "body": [{"x": 0, "y": 0}] * length}


# A command, the content of its FILE or else that file's size, and a part of the refusal.
PAST_A_LIMIT = [
    ("mastermind solve --pegs 9", "", "1 to 8"),
    ("mastermind solve --colors 16", "", "2 to 15"),
    ("mastermind solve --pegs 6 --colors 7", "", "at most 65536"),
    ("mastermind solve --pegs 8 --colors 15 --strategy knuth", "", "limit is 16777216"),
    ("mastermind next --pegs 8 --colors 15", "", "limit is 16777216"),
    ("mastermind play --pegs 8 --colors 15", "", "limit is 16777216"),
    ("mastermind solve --memory 1M", "", "MiB of memory"),
    ("mastermind solve --threads 4097", "", "4096"),
    ("mastermind verify FILE", 2048 * MIB + 1, "longer than the limit"),
    ("mastermind verify FILE", '{"root":' + '{"a":' * 10**6, "100 guesses"),
    ("mastermind verify FILE", "{AB:{00:" * 10**6, "100 guesses"),
    ("mastermind verify FILE", "9" + "(12:1" * 10**6, "100 guesses"),
    ("mastermind solve --checkpoint FILE", 2048 * MIB, "no mastermind-checkpoint"),
    ("poker equity" + " random" * 10, "", "2 to 9"),
    ("poker equity" + " random" * 9, "", "sample instead"),
    ("poker equity AA KK --samples 1000000000000001", "", "10^15"),
    ("tetris-pc percent --pattern *!,*!,*! --height 8", "", "limit is 268435456"),
    ("tetris-pc path --pattern *p7 --height 13", "", "1 to 12"),
    ("tetris-pc expand " + "T" * 65, "", "64 pieces"),
    ("tetris-pc expand --pattern-file FILE", "[" * MIB, "no piece"),
    ("tetris-pc path --pattern *! --field FILE", 16 * MIB + 1, "longer than the limit"),
    ("tetris-pc path --pattern *! --field /dev/zero", "", "longer than the limit"),
    ("tetris-pc path --pattern *! --field FILE", "XXXXXXXXX_\n" * 10**6, "23 rows"),
    ("tetris-pc fumen decode FILE", "v115@" + "vhAAgH" * 100_001, "100,000"),
    ("tetris-pc fumen encode FILE", "[" * MIB, "nested"),
    ("tetris-pc fumen encode FILE", "[" + "{}," * MIB, "100,000"),
    ("tetris-pc query FILE", 2048 * MIB, "no tetris-solutions"),
    (KICKS, MIB + 1, "longer than the limit"),
    (KICKS, "T.NE=" + "(0,0)" * 17, "16 kicks"),
    (KICKS, "T.NE=(10,0)", "9 cells"),
    ("snake-bot move FILE", MIB + 1, "longer than the limit"),
    ("snake-bot move FILE", "[" * 10**6, "32 deep"),
    ("snake-bot move FILE", duel_with(width=2**31 - 1), "1 to 25"),
    ("snake-bot move FILE", duel_with(snakes=[snake_of(2001)]), "1 to 2000"),
    ("snake-bot move FILE", duel_with(snakes=[snake_of(1, str(n)) for n in range(17)]), "to 16"),
    ("snake-bot perft FILE --depth 65", duel_with(), "1 to 64"),
    ("snake-bot arena random random --width 26", "", "7 to 25"),
]


def set_caps():
    resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB, 256 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))


@pytest.mark.parametrize(
    ("command", "content", "cause"), PAST_A_LIMIT, ids=[row[0][:40] for row in PAST_A_LIMIT]
)
def test_it_is_refused_in_one_line(tmp_path, command, content, cause):
    with (tmp_path / "FILE").open("w") as file:
        if isinstance(content, int):
            file.truncate(content)
        else:
            file.write(content)

    program, *arguments = shlex.split(command)
    done = subprocess.run(
        [BUILD / "tools/cli" / program, *arguments],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=set_caps,
    )

    assert done.returncode == 2, done.stderr
    [line] = done.stderr.splitlines()
    assert cause in line
