"""The poker program, as users meet it. The C++ tests check its figures in depth."""

import json
import signal
import subprocess

import pytest

from tests.helpers import POKER

ENDLESS = ("equity", "random", "random", "random", "random")


@pytest.mark.parametrize(
    "words", [["KsKh6s6cTc3d2d"], ["2d", "6S", "6c", "3d", "10c", "K♠", "k♥"], ["KsKh, 6s6c Tc"]]
)
def test_rank_reads_cards_as_people_type_them(folder, words):
    hand = folder.poker("rank", *words)
    assert (hand["category"], hand["best_five"]) == ("two_pair", ["Ks", "Kh", "6s", "6c", "Tc"])
    assert "kings and sixes" in folder.run(POKER, "rank", *words).stdout


def test_count_gives_the_textbook_numbers(folder):
    five = folder.poker("count", "--cards", "5")
    assert (five["hands"], five["distinct"]) == (2_598_960, 7462)
    assert five["categories"]["full_house"] == 3744
    assert "133,784,560" in folder.run(POKER, "count").stdout


def test_exact_equity_counts_each_showdown(folder):
    answer = folder.poker("equity", "AhAs", "KdKc")
    aces, kings = answer["players"]

    assert answer["exact"]
    assert aces["wins"] + kings["wins"] + aces["ties"] == answer["total"] == 1_712_304
    assert aces["equity"] == pytest.approx((aces["wins"] + aces["ties"] / 2) / answer["total"])
    assert "81.255%" in folder.run(POKER, "equity", "AhAs", "KdKc").stdout


def test_options_may_stand_before_the_ranges(folder):
    after = folder.poker("equity", "AK", "QQ", "--board", "Qh7h2c", "--dead", "As")
    assert folder.poker("equity", "--board", "Qh 7h 2c", "--dead", "As", "AK", "QQ") == after
    assert [player["combos"] for player in after["players"]] == [12, 3]


def test_samples_follow_the_seed_and_nothing_else(folder):
    job = ("equity", "AK", "22+:0.5", "random", "--board", "Th7d2s")
    sampled = folder.poker(*job, "--samples", "200k", "--seed", "3")
    first = sampled["players"][0]

    assert (sampled["total"], sampled["exact"], sampled["seed"]) == (200_000, False, 3)
    error = first["equity"] - folder.poker(*job)["players"][0]["equity"]
    assert abs(error) < first["high"] - first["low"] < 0.005
    assert folder.poker(*job, "--samples", "200k", "--seed", "4") != sampled

    again = (*job, "--samples", "200000", "--seed", "3", "--threads", "1")
    assert folder.poker(*again, PERFLAB_SIMD="scalar") == sampled


def test_a_long_job_says_so_at_once_and_ctrl_c_gives_an_estimate(folder):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([POKER, *ENDLESS, "--json"], text=True, **pipes) as process:
        assert "--samples" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        answer = json.loads(process.communicate()[0])

    assert (process.returncode, answer["stopped"], answer["exact"]) == (3, True, False)
    assert "Stopped early" in folder.run(POKER, *ENDLESS, "--time-limit", "0.1", status=3).stdout


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("rank AsKsQsJsAs", "As"),
        ("rank AsKsQsJs", "4"),
        ("rank AsKsQsJs1x", "1x"),
        ("count --cards 8", "8"),
        ("equity AA", "2 to 9"),
        ("equity" + " random" * 10, "2 to 9"),
        ("equity QQ+,AKx,JJ random", "'AKx'"),
        ("equity AA KK:2", "player 2"),
        ("equity AhAs AhKd", "Ah"),
        ("equity AA KK --board AhAdAc", "'AA'"),
        ("equity AA KK --board 2h3h4h --dead 2h", "2h"),
        ("equity AA KK --board 2h3h4h5h6h7h", "board"),
        ("equity AA KK --board Th 7d 2s", "--board Th7d2s"),
        ("equity AA AA AA --samples 10", "cannot deal"),
        ("equity AA KK --samples 0", "samples"),
        ("equity" + " random" * 9, "--samples"),
    ],
)
def test_bad_input_is_named_in_one_line(folder, command, named):
    done = folder.run(POKER, *command.split(), "--json", status=2)
    [line] = done.stderr.splitlines()
    assert named in line


def test_brackets_are_not_more_players(folder):
    answer = folder.poker("equity", "[AA,KK]", "QQ", "--board=[Qs 9h 2h]", "--board", "[5c]")
    assert ([each["range"] for each in answer["players"]], answer["total"]) == (
        ["[AA,KK]", "QQ"],
        1584,
    )
