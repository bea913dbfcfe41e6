"""perflab.mastermind, as a script uses it."""

import copy
import itertools
import lzma
import os
import pickle
import signal
import sys
import threading
from collections import Counter
from pathlib import Path

import numpy as np
import pandas
import pytest

from perflab import mastermind
from perflab.mastermind import Position, Reply, Rules, Strategy, solve
from tests.helpers import REPOSITORY

SAMPLES = Path(__file__).parents[1] / "samples"

# No test waits for the end of these.
ENDLESS = {
    "exact": lambda **options: solve(Rules(4, 11), **options),
    "heuristic": lambda **options: solve(Rules(7, 9), "entropy", **options),
}


def reply_by_definition(secret, guess):
    black = sum(first == second for first, second in zip(secret, guess, strict=True))
    hits = (Counter(secret) & Counter(guess)).total()
    return black, hits - black


def pairs_of(replies):
    return list(zip(replies.black.ravel().tolist(), replies.white.ravel().tolist(), strict=True))


def test_rules_list_and_read_their_codes():
    rules = Rules(3, alphabet="rgby", repeats=False)
    assert (rules.colors, rules.code_count, rules.alphabet) == (4, 24, "RGBY")
    assert rules.codes() == ["".join(code) for code in itertools.permutations("RGBY", 3)]
    assert rules.from_array(rules.to_array(["y b, g", "RGB"])) == ["YBG", "RGB"]
    assert rules.code_array()[0].tolist() == [1, 2, 3]
    assert rules.reply("1A2B") == rules.reply(np.array([1, 2])) == Reply(black=1, white=2)
    assert Rules(np.int64(4), 6) == Rules() == pickle.loads(pickle.dumps(Rules()))
    assert Rules().openings() == ["1111", "1112", "1122", "1123", "1234"]


def test_one_score_takes_any_symbols():
    assert mastermind.score("1234", "1122") == (1, 1)
    assert mastermind.score("rgby", "Y G Z 0") == (1, 1)
    assert mastermind.score("01234567", "89ABCDEF") == (0, 0)


@pytest.mark.parametrize(
    ("pegs", "lowest", "highest"), [(1, 1, 2), (4, 0, 5), (5, 0, 14), (8, 1, 15)]
)
def test_arrays_have_the_replies_of_the_definition(pegs, lowest, highest):
    random = np.random.default_rng(pegs)
    secrets = random.integers(lowest, highest + 1, (3, pegs))
    guesses = np.asfortranarray(random.integers(lowest, highest + 1, (8400, pegs), np.int8))[::2]

    expected = [reply_by_definition(s, g) for s in secrets.tolist() for g in guesses.tolist()]
    table = mastermind.score_table(secrets, guesses)
    assert table.black.shape == (3, 4200)
    assert pairs_of(table) == expected
    assert pairs_of(mastermind.score_pairs(secrets[:, None], guesses)) == expected
    assert pairs_of(mastermind.score_pairs(secrets[0], guesses)) == expected[:4200]
    assert pairs_of(mastermind.score_pairs(secrets, guesses[0])) == expected[::4200]
    assert mastermind.score_table(secrets[:0], guesses).white.shape == (0, 4200)
    assert mastermind.score_pairs(secrets[0], guesses[0]).black.shape == ()


@pytest.mark.parametrize("instruction_set", ["scalar", "sse4", "neon", "avx2"])
def test_the_table_is_the_same_on_every_instruction_set(folder, instruction_set):
    script = (
        "from perflab.mastermind import *; codes = Rules(5, 4).code_array();"
        "print(all((a == b).all() for a, b in"
        " zip(score_table(codes, codes), score_pairs(codes[:, None], codes))))"
    )
    assert folder.run(sys.executable, "-c", script, PERFLAB_SIMD=instruction_set).stdout == "True\n"


def test_a_position_knows_what_its_turns_leave():
    position = Position().after("1122", (1, 0)).after("1344", "0,1")
    fitting = [
        code
        for code in Rules().codes()
        if (reply_by_definition(code, "1122"), reply_by_definition(code, "1344"))
        == ((1, 0), (0, 1))
    ]

    assert position == Position(Rules(), ["1122:1,0", "1344=w"]) == copy.deepcopy(position)
    assert position.secrets == fitting
    assert position.remaining == 44
    assert position.partition("3526") == Counter(reply_by_definition(s, "3526") for s in fitting)
    assert not position.solved
    assert position.after(fitting[0], "win").solved

    contradiction = position.after("1122", (0, 0))
    assert (contradiction.remaining, contradiction.partition("1111")) == (0, {})


def test_the_figures_are_the_published_ones_and_the_programs(folder):
    assert solve().total == 5625
    assert solve(max_depth=5).total == 5626
    assert solve(objective="depth").max_depth == 5
    assert solve(Rules(consistent=True)).total == 5660
    assert solve(strategy="knuth").total == 5801

    for name in ("optimal", *mastermind.HEURISTICS):
        solution = solve(Rules(3, 5), name, first="112")
        printed = folder.mastermind(
            *f"solve --pegs 3 --colors 5 --first 112 --strategy {name}".split()
        )
        for key in ("total", "max_depth", "first_guess", "method", "proved_optimal"):
            assert solution.as_record()[key] == printed[key]


def test_a_position_in_mid_game_is_solved_from_there():
    whole = solve().strategy
    branch = whole.after((1, 1))
    again = solve(branch.position)

    assert (again.total, again.proved_optimal) == (branch.total, True)
    assert whole.total == 1296 + sum(each.total for each in whole.branches.values())
    for name in ("optimal", "knuth"):
        assert (
            mastermind.next_guess(branch.position, name) == solve(branch.position, name).first_guess
        )


def test_a_solution_says_what_it_lacks():
    infeasible = solve(max_depth=4)
    assert (infeasible.found, infeasible.feasible, infeasible.lower_bound) == (None, False, None)
    with pytest.raises(ValueError, match="max_depth"):
        _ = infeasible.total

    narrow = solve(Rules(4, 7), width=1)
    assert (narrow.method, narrow.proved_optimal) == ("narrow-search", False)
    assert narrow.lower_bound < 11228 <= narrow.total

    stopped = ENDLESS["exact"](time_limit="0.1s")
    assert (stopped.method, stopped.stopped, stopped.proved_optimal) == (
        "stopped-search",
        True,
        False,
    )
    assert stopped.lower_bound < stopped.total

    frame = pandas.DataFrame(each.as_record() for each in (infeasible, narrow, stopped))
    assert frame["colors"].tolist() == [6, 7, 11]


def test_a_strategy_can_be_walked():
    strategy = solve(Rules(3, 4)).strategy
    games = [strategy.play(secret) for secret in strategy.rules.codes()]

    assert Counter(map(len, games)) == Counter(strategy.depth_histogram)
    assert [game[-1].guess for game in games] == strategy.rules.codes()

    visited = {tuple(game[:turn]) for game in games for turn in range(len(game))}
    assert Counter(node.position.history for node in strategy.walk()) == Counter(visited)


@pytest.mark.parametrize("ending", ["json", "knuth", "braces"])
def test_a_saved_strategy_loads_and_the_program_accepts_it(folder, ending):
    strategy = solve(Rules(3, alphabet="RGBY")).strategy
    path = folder.path / f"plan é.{ending}"
    strategy.save(path)

    assert Strategy.load(path, strategy.rules) == strategy
    assert folder.mastermind("verify", path, "--alphabet", "RGBY")["total"] == 206


def test_a_strategy_from_mid_game_keeps_its_turns(tmp_path):
    branch = solve().strategy.after("1,1").after("0,2")
    branch.save(tmp_path / "rest.json")

    assert Strategy.load(tmp_path / "rest.json") == branch == pickle.loads(pickle.dumps(branch))
    assert Strategy.load(tmp_path / "rest.json").position == branch.position
    with pytest.raises(ValueError, match=r"only a \.json file"):
        branch.save(tmp_path / "rest.csv")


def test_a_ban_on_a_leading_zero_lasts_through_a_pickle():
    rules = Rules(2, alphabet="012", repeats=False, leading_zero=False)
    assert rules.codes() == ["10", "12", "20", "21"]
    assert pickle.loads(pickle.dumps(mastermind.solve(rules).strategy)).rules == rules


def test_stored_pickles_and_kept_strategies_open():
    solution = pickle.loads((SAMPLES / "solution-v1.pickle").read_bytes())
    assert (solution.position.rules, solution.total, solution.method) == (Rules(2, 3), 8, "optimal")
    assert solution.strategy.position == solution.position
    assert solution.as_record()["leading_zero"]

    [kept] = REPOSITORY.glob("results/*/mastermind/table/7-4.strategy.json.xz")
    assert Strategy.load(kept).total == 11228


@pytest.mark.parametrize("ending", ["json", "knuth", "braces"])
def test_a_packed_strategy_reads_like_a_plain_one(tmp_path, ending):
    plain, packed = tmp_path / f"plan.{ending}", tmp_path / "plan.XZ"
    solve(Rules(2, 3)).strategy.save(plain)

    text = "\n" + plain.read_text().lower()
    packed.write_bytes(lzma.compress(text.replace("\n", "\r\n").encode("utf-8-sig")))
    assert Strategy.load(packed) == Strategy.load(plain)


def test_a_strategy_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    text = solve(Rules(2, 2)).strategy.to_json().ljust(1001)
    (tmp_path / "plan.xz").write_bytes(lzma.compress(text.encode()))

    monkeypatch.setattr("perflab.mastermind.strategy.MOST_BYTES", 1000)
    with pytest.raises(ValueError, match="limit of 1000 bytes"):
        Strategy.load(tmp_path / "plan.xz")


def test_only_json_has_a_history(tmp_path):
    (tmp_path / "plan.braces").write_text('{A:{00:B}} # It has no "history".')
    assert Strategy.load(tmp_path / "plan.braces").total == 3


def test_a_strategy_that_misses_a_secret_is_refused(tmp_path):
    text = solve(Rules(2, 2)).strategy.to_json()
    (tmp_path / "wrong.json").write_text(text.replace('"guess": "22"', '"guess": "21"'))
    with pytest.raises(ValueError, match=r"wrong\.json: the strategy is not valid: the secret"):
        Strategy.load(tmp_path / "wrong.json")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Rules(9), "pegs"),
        (lambda: Rules(4.0), "whole number"),
        (lambda: Rules(4, 10**30), "far smaller"),
        (lambda: Rules(4, 3, repeats=False), "repeat"),
        (lambda: Rules(4, 5, alphabet="RGB"), "drop one"),
        (lambda: Rules(repeats="no"), "True or False"),
        (lambda: Rules(8, 15).codes(), "limit"),
        (lambda: Rules().score("1234", "1237"), "7"),
        (lambda: Rules().score(1234, "1234"), "string"),
        (lambda: Rules().code("12\ud800é"), "12"),
        (lambda: Rules().to_array("1234"), "list of strings"),
        (lambda: Rules().from_array([[0, 1, 2, 3]]), "from 1 to 6"),
        (lambda: mastermind.score("123", "12"), "3 pegs"),
        (lambda: mastermind.score_pairs([1, 2], [1, 2, 3]), "same number of pegs"),
        (lambda: mastermind.score_pairs([[1]] * 2, [[1]] * 3), "broadcast"),
        (lambda: mastermind.score_table([0, 15], [1, 2]), "colours must lie"),
        (lambda: mastermind.score_table([257, 1], [1, 2]), "colours must lie"),
        (lambda: mastermind.score_table([1.5], [1]), "whole numbers"),
        (lambda: Position(history=["1122"]), "a turn"),
        (lambda: Position(history=[("1122", (3, 1))]), "3"),
        (lambda: Position().after("1122", (-1, 0)), "at least 0"),
        (lambda: solve("6^4"), "Rules"),
        (lambda: solve(Rules(6, 8)), "65536"),
        (lambda: solve(Position(history=["1111:0,0", "1111:1,0"])), "no secret"),
        (lambda: solve(strategy="best"), "choose from"),
        (lambda: solve(strategy="knuth", width=2), "takes only"),
        (lambda: solve(threads=0), "at least 1"),
        (lambda: solve(time_limit=float("nan")), "a time"),
        (lambda: solve(memory="1K"), "MiB"),
        (lambda: solve(checkpoint="a\0b"), "path"),
        (lambda: solve().strategy.after((4, 0)), "wins"),
        (lambda: solve().strategy.after((0, 0)).play("1123"), "does not fit"),
        (lambda: solve().strategy.save("plan.pdf"), "format"),
        (lambda: Strategy.load("no such file.json"), "no such file"),
        (lambda: Strategy.from_json("{"), "line 1"),
    ],
)
def test_bad_input_is_a_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS)
def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_work(work):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            work()
    finally:
        signal.signal(signal.SIGINT, previous)
    assert solve().total == 5625


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS)
def test_progress_comes_on_the_calling_thread_and_can_end_the_work(work):
    def on_progress(progress):
        raise LookupError(threading.current_thread(), progress)

    with pytest.raises(LookupError) as caught:
        work(on_progress=on_progress)
    thread, progress = caught.value.args
    assert thread is threading.current_thread()
    assert 0 <= progress.share_done < 1


def test_python_can_exit_while_a_daemon_thread_searches(folder):
    script = """
import threading, time
from perflab.mastermind import Rules, solve

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

keeps_python_finalising = SlowExit()
threading.Thread(target=solve, args=(Rules(4, 11),), daemon=True).start()
time.sleep(0.3)
"""
    assert folder.run(sys.executable, "-c", script).stderr == ""


def test_an_interrupted_search_leaves_its_checkpoint(folder):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ENDLESS["exact"](checkpoint=folder.path / "state", on_progress=interrupt)

    resumed = "solve --colors 11 --checkpoint state --time-limit 0"
    assert folder.mastermind(*resumed.split(), status=3)["resumed"]


def test_the_example_reproduces_the_published_totals(folder):
    printed = folder.run(sys.executable, REPOSITORY / "docs/examples/two_pegs.py").stdout
    rows = [line.split()[-3:] for line in printed.splitlines()[1:]]

    assert len(rows) == 20
    assert ["10", "517", "517"] in rows
    assert ["10", "451", "451"] in rows
    assert "Optimal play with two pegs" in folder.read("two-pegs.svg")
