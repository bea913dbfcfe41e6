"""The `mastermind` program, as users call it."""

import json

import pytest

from tests.helpers import BUILD, MASTERMIND


def test_a_solution_is_saved_and_verified(folder):
    solved = folder.mastermind("solve", "--max-depth", "5", "--out", "classic.json")
    assert (solved["total"], solved["lower_bound"], solved["max_depth"]) == (5626, 5626, 5)
    assert solved["proved_optimal"]
    assert sum(solved["depth_histogram"].values()) == solved["secrets"] == 1296

    verified = folder.mastermind("verify", "classic.json")
    assert (verified["valid"], verified["total"], verified["max_depth"]) == (True, 5626, 5)
    assert not folder.mastermind("verify", "classic.json", "--consistent", status=1)["valid"]


def test_people_see_the_figures_and_the_tree(folder):
    game = ("--pegs", "2", "--alphabet", "rg", "--first", "rg")
    output = folder.run(MASTERMIND, "solve", *game, "--tree").stdout

    assert "no strategy that opens with RG has a smaller average" in output
    assert "Average      2.0000 guesses (8 for 4 secrets)" in output
    assert "Worst case   3 guesses" in output
    assert "RG  (4 left)\n  1,0 -> RR  (2 left)\n    0,0 -> GG\n  0,2 -> GR\n" in output


@pytest.mark.parametrize("flags", [(), ("--alphabet", "rgb"), ("--first", "best")])
def test_the_tree_in_json_is_the_saved_one_on_one_line(folder, flags):
    game = ("--pegs", "3", "--colors", "3", *flags)
    output = folder.run(MASTERMIND, "solve", *game, "--tree", "--json", "--out", "tree.json").stdout
    answer = json.loads(output)

    assert answer["strategy"] == json.loads(folder.read("tree.json"))
    assert answer["total"] == 73
    assert ("openings" in answer) == ("best" in flags)
    assert output.count("\n") == 1


def test_an_impossible_depth_exits_with_1_and_keeps_the_old_file(folder):
    folder.write("kept.json", "earlier work")
    assert not folder.mastermind("solve", "--max-depth", "4", "--out", "kept.json", status=1)[
        "feasible"
    ]
    assert folder.read("kept.json") == "earlier work"


def test_score_takes_its_pegs_from_the_secret(folder):
    assert folder.mastermind("score", "11223", "21213") == {"black": 3, "white": 2}


def test_the_first_guess_may_have_separators_like_any_code(folder):
    assert folder.mastermind("solve", "--pegs", "3", "--first", "1, 2-3")["first_guess"] == "123"


def test_a_leading_zero_is_not_octal(folder):
    assert folder.mastermind("solve", "--pegs", "01", "--colors", "010")["secrets"] == 10


@pytest.mark.parametrize("ending", ["json", "knuth", "braces"])
def test_a_file_keeps_the_ban_on_a_leading_zero(folder, ending):
    game = ("--pegs", "3", "--alphabet", "012345", "--no-repeats", "--no-leading-zero")
    solved = folder.mastermind("solve", *game, "--out", f"plan.{ending}")
    verified = folder.mastermind("verify", f"plan.{ending}")
    assert (verified["secrets"], verified["total"]) == (5 * 5 * 4, solved["total"])


def test_flags_say_which_game_without_a_leading_zero_a_bare_count_means(folder):
    game = ("--no-repeats", "--no-leading-zero")
    folder.mastermind("solve", "--pegs", "3", *game, "--out", "plan.knuth")
    folder.write("bare.knuth", folder.read("plan.knuth").partition("\n")[2])
    assert folder.mastermind("verify", "bare.knuth", *game)["secrets"] == 100


def test_the_instruction_set_can_be_capped(folder):
    assert folder.mastermind("--version", PERFLAB_SIMD="Scalar")["instruction_set"] == "scalar"
    assert "PERFLAB_SIMD" in folder.run(MASTERMIND, "solve", status=2, PERFLAB_SIMD="mmx").stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve --pegs 9", "1 to 8"),
        ("solve --pegs four", "--pegs"),
        ("solve --pegs 8 --colors 15", "at most 65536"),
        ("solve --alphabet RGB --colors 4", "names 3 colours"),
        ("solve --first 1237", "only 123456"),
        ("solve --first 1123 --no-repeats", "repeats a colour"),
        ("solve --objective speed", "--objective"),
        ("solve --out tree.xyz", ".json"),
        ("solve --out missing/tree.json", "No such file"),
        ("score 1234 123", "3 peg"),
        ("verify missing.json", "No such file"),
        ("verify /dev/null", "empty"),
        ("solve --strategy best", "--strategy"),
        ("solve --strategy knuth --pegs 8 --colors 9", "the limit is 16777216"),
        ("solve --strategy knuth --max-depth 0", "at least 1"),
        ("next 1122", "GUESS:BLACK,WHITE"),
        ("next 1122:1,1 123:0,0", "turn 2: '123' has 3 peg"),
        ("next RGBY:1,1", "--alphabet"),
        ("next 1122:1,1,1213:0,1", "several turns"),
        ("next 1122:3,1", "cannot occur"),
        ("next 1122:1,1 --no-repeats", "repeats a colour"),
        ("next 0472:1,1 --alphabet 0123456789 --no-leading-zero", "allow a leading zero"),
        ("next --pegs 8 --colors 15", "the limit is"),
        ("next --pegs 7 --strategy optimal", "at most 65536"),
        ("next --follow missing.json", "No such file"),
        ("play --as codemaker --secret 1234", "drop --secret"),
        ("convert missing.json tree.pdf", ".html"),
        ("", "name a command"),
    ],
)
def test_bad_input_gets_one_line(folder, arguments, words):
    done = folder.run(MASTERMIND, *arguments.split(), status=2)
    [line] = done.stderr.splitlines()
    assert words in line
    assert not done.stdout


def test_the_benchmark_checks_and_repeats_its_work(folder):
    def run(min_time):
        flags = ("--benchmark_filter=total/5.4", f"--benchmark_min_time={min_time}")
        done = folder.run(BUILD / "bench/mastermind-bench", *flags, "--benchmark_format=json")
        [row] = json.loads(done.stdout)["benchmarks"]
        return row["label"], row["nodes"], row["memo_hits"]

    # A later iteration that profited from an earlier one's memo would do less work.
    assert run(1e-9) == run(0.1)
    assert run(1e-9)[0] == "answer=2463"
