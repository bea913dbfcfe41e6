"""The cluster's proof and its journal, with workers that are simulated in this process."""

import itertools
import random
import resource
import shutil
import signal
from pathlib import Path

import pytest

from perflab._native import mastermind as native
from perflab.mastermind import Rules, cluster, solve
from perflab.mastermind.cluster import questions
from perflab.mastermind.cluster.dealer import deal
from perflab.mastermind.cluster.journal import open_journal
from perflab.mastermind.cluster.messages import IMPOSSIBLE, Ruling
from perflab.mastermind.cluster.proof import Proof
from perflab.mastermind.cluster.solving import goal_of, joined_strategy

SAMPLE = Path(__file__).parents[1] / "samples" / "6x3-v1.journal"
SAMPLE_GOAL = goal_of(Rules(3, 6), None, "123")
SAMPLE_TOTAL = 854


@pytest.fixture(autouse=True)
def little_is_left_to_the_survey(monkeypatch):
    monkeypatch.setattr(questions, "SMALL_PART", 2)


def findings_of(proof, lanes, chance):
    """Tasks end in any order, and some are lost. The caller passes each finding to the proof."""
    goal, running = proof.goal, []
    provers = [native.Prover(goal.game(), 1, None, lambda: None) for _ in range(2)]

    while not proof.is_finished:
        running += deal(proof, running, lanes)
        question, prover = running.pop(chance.randrange(len(running))), chance.choice(provers)
        if chance.random() < 0.1:
            continue

        if isinstance(question, str):
            yield questions.survey(prover, goal, question)
        else:
            yield from questions.rule(prover, goal, question, chance.choice([0, 10]))
        running = [each for each in running if isinstance(each, str) or proof.can_use(each)]


def games():
    sizes = [(1, 2), (1, 5), (2, 2), (2, 7), (3, 3), (3, 6), (4, 4), (4, 5), (5, 3), (6, 2)]
    for (pegs, colors), repeats, consistent in itertools.product(sizes, *[(True, False)] * 2):
        if repeats or colors >= pegs:
            yield Rules(pegs, colors, repeats=repeats, consistent=consistent)
    yield Rules(4, 4, leading_zero=False)
    yield Rules(3, 6, repeats=False, leading_zero=False)


@pytest.mark.parametrize("rules", list(games()), ids=str)
def test_the_proof_has_the_whole_searchs_total_and_true_bounds_throughout(rules):
    chance = random.Random(str(rules))
    least_depth = solve(rules, objective="depth").max_depth

    for max_depth in (None, least_depth, least_depth - 1):
        first = chance.choice([None, None, chance.choice(rules.codes())])
        expected = solve(rules, max_depth=max_depth, first=first).found
        optimum = expected.total if expected else IMPOSSIBLE

        proof = Proof(goal_of(rules, max_depth, first))
        for finding in findings_of(proof, chance.choice([1, 3, 50]), chance):
            proof.take(finding)
            assert proof.lower_bound <= optimum <= proof.upper_bound
            assert 0 <= proof.share_done() <= 1

        assert proof.lower_bound == optimum
        joined = joined_strategy(proof)
        assert (joined and joined.total) == (expected and expected.total)


def test_a_better_strategy_makes_questions_needless():
    proof = Proof(goal_of(Rules(4, 6), None, None))
    prover = native.Prover(proof.goal.game(), 1, None, lambda: None)

    proof.take(questions.survey(prover, proof.goal, "1111"))
    asked = list(proof.inquiries())
    assert asked
    assert all(map(proof.can_use, asked))

    proof.take(questions.survey(prover, proof.goal, "1123"))
    still_asked = [inquiry for inquiry in proof.inquiries() if inquiry.opening == "1111"]
    assert not all(map(proof.can_use, asked))
    assert sum(inquiry.limit for inquiry in still_asked) < sum(inquiry.limit for inquiry in asked)


def resume(path, goal=SAMPLE_GOAL):
    proof = Proof(goal)
    with open_journal(path, goal, proof.take) as journal:
        for finding in findings_of(proof, 2, random.Random(1)):
            proof.take(finding)
            journal.add([finding])
    return journal.resumed_findings, joined_strategy(proof).total


def test_the_first_format_still_opens_and_needs_no_cluster(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "journal")
    solution = cluster.solve(Rules(3, 6), first="123", journal=tmp_path / "journal")
    assert (solution.total, solution.proved_optimal, solution.counters["tasks"]) == (
        SAMPLE_TOTAL,
        True,
        0,
    )


def test_a_journal_that_is_cut_anywhere_resumes(tmp_path):
    whole = SAMPLE.read_bytes()
    for length in [0, *range(whole.index(b"\n") + 1, len(whole), len(whole) // 23)]:
        (tmp_path / "journal").write_bytes(whole[:length])
        assert resume(tmp_path / "journal") == (
            max(0, whole[:length].count(b"\n") - 1),
            SAMPLE_TOTAL,
        )

        written = (tmp_path / "journal").read_bytes()
        assert resume(tmp_path / "journal") == (written.count(b"\n") - 1, SAMPLE_TOTAL)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"floor":', b'"floor":1', "damaged at line 2"),
        (b'"version":1', b'"version":2', "version 2"),
        (b'"pegs":3', b'"pegs":4', "another search"),
        (b"mastermind-journal", b"diary", "is not a mastermind-journal"),
        pytest.param(b'"goal":', b'"goal":' + b"[" * 4000, "is not a", id="endless nesting"),
    ],
)
def test_a_damaged_or_foreign_journal_is_refused_and_left_alone(tmp_path, old, new, cause):
    content = SAMPLE.read_bytes().replace(old, new, 1)
    (tmp_path / "journal").write_bytes(content)

    with pytest.raises(ValueError, match=cause):
        resume(tmp_path / "journal")
    assert (tmp_path / "journal").read_bytes() == content


def test_two_searches_cannot_share_a_journal(tmp_path):
    with (
        open_journal(tmp_path / "journal", SAMPLE_GOAL, print),
        pytest.raises(ValueError, match="another search is using"),
    ):
        resume(tmp_path / "journal")


def test_a_full_disk_loses_no_finding(tmp_path):
    rulings = [Ruling("112", (0, 0), ["333"], lower_bound, None) for lower_bound in range(3)]
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    with open_journal(tmp_path / "journal", SAMPLE_GOAL, print) as journal:
        room = (tmp_path / "journal").stat().st_size + 30
        with pytest.warns(RuntimeWarning, match="the search goes on") as warned:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
            try:
                journal.add(rulings[:1])
                journal.add(rulings[1:2])
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        journal.add(rulings[2:])

    read = []
    with open_journal(tmp_path / "journal", SAMPLE_GOAL, read.append):
        assert (read, len(warned)) == (rulings, 1)
