"""perflab.tetris. The manual's session and the docstrings are tested with the other studies'."""

import json

import pytest

from perflab import tetris

PCO = "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"


def test_fields_and_patterns_come_in_several_forms(folder):
    folder.write("field.txt", PCO.replace("/", "\n"))
    fumen = tetris.encode_fumen(tetris.Page(PCO, comment="*p4"))
    for field in (PCO, PCO.split("/"), folder.path / "field.txt", fumen):
        assert tetris.percent(field, "*p4").successes == 514
    assert tetris.percent(fumen, hold=False).total == 210

    failing = tetris.percent(PCO, "*p4").failing()
    assert tetris.percent(PCO, failing) == tetris.Rate(0, 326, 326, None)


def test_solutions_are_those_of_the_program(folder):
    found = tetris.path(PCO, "*p4", drop=180, kicks="tetrio")
    printed = folder.tetris("path", "-f", PCO, "-p", "*p4", "--drop", "180", "--kicks", "tetrio")
    assert json.loads(found.render("json")) == printed
    assert [(each.order, each.saves, each.steps) for each in found] == [
        (each["order"], each["saves"], each["steps"]) for each in printed["solutions"]
    ]

    found.save(folder.path / "all.solutions")
    assert list(tetris.load(folder.path / "all.solutions")) == list(found)
    assert found._repr_html_().count("<figure>") == len(found)


def test_an_iterator_outlives_its_set():
    assert len(list(iter(tetris.path(PCO, "*p4")))) == 18


def test_a_cover_of_the_minimal_solutions_has_every_success():
    fewest = tetris.path(PCO, "*p4").minimal()
    covered = tetris.cover([each.steps for each in fewest], "*p4")

    assert [target.successes for target in covered.targets] == [each.queues for each in fewest]
    assert list(covered.any.succeeding()) == list(tetris.percent(PCO, "*p4").succeeding())


def test_queues_are_a_sequence_that_is_never_listed():
    queues = tetris.expand("*!*!*!")
    assert (len(queues), queues[-1]) == (5040**3, "OZSJLIT" * 3)
    assert "TILJSZO" * 3 in queues
    assert "T" * 21 not in queues
    assert "T*" not in tetris.expand("T*")


def test_pages_come_back_from_their_fumen():
    pages = [
        tetris.Page(("XXX___XXXX",), "é😀", tetris.Operation("T", "spawn", 4, 0), lock=False),
        tetris.Page(garbage="X_XXXXXXXX", rise=True, mirror=True),
    ]
    assert tetris.decode_fumen(tetris.encode_fumen(pages)) == pages


def test_a_time_limit_gives_what_is_found_and_an_error_in_progress_ends_the_search():
    assert tetris.percent("", "*p7,*p3", hold=False, time_limit=0.1).stopped
    with pytest.raises(TimeoutError):
        tetris.path(PCO, "*p4").minimal(time_limit=0)
    with pytest.raises(ZeroDivisionError):
        tetris.path("", "*p7,*p4", on_progress=lambda share: share / 0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tetris.percent(PCO, "*p4", height=4.0), "height must be a whole number"),
        (lambda: tetris.percent(None, "*p4"), "field must be a string"),
        (lambda: tetris.path(PCO, "*p4").grouped("colour"), "pieces or save"),
        (lambda: tetris.hold("TIL", 4), "choose from 1 to 3"),
        (
            lambda: tetris.encode_fumen(
                tetris.Page(operation=tetris.Operation("I", "spawn", 0, 0))
            ),
            "outside",
        ),
        (lambda: tetris.load("missing.solutions"), "cannot read"),
    ],
)
def test_bad_input_raises_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="no option 'no_hold'"):
        tetris.percent(PCO, "*p4", no_hold=True)
