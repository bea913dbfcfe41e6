"""perflab.poker, as a script uses it."""

import os
import signal
import threading
import warnings

import numpy as np
import pandas
import pytest

from perflab import poker

ENDLESS = ("random", "random", "random", "random")


def seeded_cards(*shape):
    decks = np.broadcast_to(np.arange(52), (*shape[:-1], 52))
    return np.random.default_rng(1).permuted(decks, axis=-1)[..., : shape[-1]]


@pytest.mark.parametrize("size", [5, 6, 7])
def test_a_batch_agrees_with_single_hands(size):
    cards = seeded_cards(777, size)
    hands = [poker.rank(poker.DECK[index] for index in row) for row in cards]
    ranks = poker.rank_cards(cards)

    assert ranks.tolist() == [hand.rank for hand in hands]
    categories = [poker.CATEGORIES[index] for index in poker.category_indices(ranks)]
    assert categories == [hand.category for hand in hands]


def test_any_shape_order_and_whole_type_will_do():
    cards = seeded_cards(6, 9, 7)
    ranks = poker.rank_cards(cards)
    masks = poker.to_masks(cards)

    assert ranks.shape == (6, 9)
    for same in (cards.astype(np.uint8), cards.astype(">i2"), np.asfortranarray(cards)):
        assert (poker.rank_cards(same) == ranks).all()
    for same in (masks.astype(np.int64), masks.astype(">u8"), masks.tolist()):
        assert (poker.rank_masks(same) == ranks).all()
    assert (poker.rank_masks(masks.T[::2]) == ranks.T[::2]).all()
    assert poker.rank_masks(masks[0, 0]) == ranks[0, 0]
    assert poker.rank_cards(np.empty((0, 7), int)).shape == poker.rank_masks([]).shape == (0,)


def test_cards_convert_both_ways():
    assert poker.to_mask("2c") == 1
    assert poker.to_mask(["A♠"]) == 1 << 60
    assert poker.card_indices("2d as") == [51, 1]
    assert poker.to_mask(poker.from_mask(0x1001_0000_0030)) == 0x1001_0000_0030


def test_hands_compare_by_rank_alone():
    assert poker.rank("AsKsQhJh9c") == poker.rank("AdKdQcJc9h2s3s")
    assert poker.rank("As2d3c4h5s") < poker.rank("2d3c4h5s6s")


def test_the_module_agrees_with_the_program(folder):
    assert poker.count(6).categories == folder.poker("count", "--cards", "6")["categories"]

    found = poker.equity({"QQ+": 1, "AKs": 0.5}, "JTs", board=["Th", "7d", "2s"], dead="Ac")
    printed = folder.poker("equity", "QQ+:1,AKs:0.5", "JTs", "--board", "Th7d2s", "--dead", "Ac")
    frame = pandas.DataFrame(found.as_records())
    assert frame.drop(columns=["total", "exact"]).to_dict("records") == printed["players"]


def test_a_range_lists_its_weights():
    weights = poker.parse_range("AA, AK:0.25, AKo:0")
    assert sorted(weights.values()) == [0.25] * 4 + [1] * 6
    assert poker.parse_range(weights) == weights


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: poker.rank("AsAs2c3c4c"), "As"),
        (lambda: poker.rank(12), "a card"),
        (lambda: poker.rank_cards([[0, 1, 2, 3, 4], [0, 1, 2, 3, 3]]), r"cards\[1\].*2s"),
        (lambda: poker.rank_cards([[0, 1, 2, 3, 52]]), r"cards\[0, 4\] is 52"),
        (lambda: poker.rank_cards([[0, 1, 2, 3, 260]]), "260"),
        (lambda: poker.rank_cards([[0, 1, 2, 3]]), "5, 6 or 7"),
        (lambda: poker.rank_cards([[0.5] * 5]), "whole numbers"),
        (lambda: poker.rank_masks([31] * 100 + [15]), r"masks\[100\]"),
        (lambda: poker.rank_masks([31 << 10]), r"masks\[0\]"),
        (lambda: poker.rank_masks([-1]), r"masks\[0\]"),
        (lambda: poker.from_mask(1 << 13), "no cards"),
        (lambda: poker.category_indices([0]), "from 1"),
        (lambda: poker.count(4), "5"),
        (lambda: poker.equity("AA", "KQx"), "KQx"),
        (lambda: poker.equity("AA", {"KK,QQ": 0.5}), "one term"),
        (lambda: poker.equity("AA", "KK", samples=0), "samples"),
        (lambda: poker.equity("AA", "KK", board="KsKhKd"), "'KK'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_long_job_warns_and_the_warning_can_end_it():
    with pytest.warns(poker.LongJobWarning, match="samples="):
        assert poker.equity(*ENDLESS, time_limit=0.05).stopped

    with warnings.catch_warnings(action="error"), pytest.raises(poker.LongJobWarning):
        poker.equity(*ENDLESS)


@pytest.mark.filterwarnings("ignore::perflab.poker.LongJobWarning")
def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_work():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            poker.equity(*ENDLESS)
    finally:
        signal.signal(signal.SIGINT, previous)
