"""The pages that the programs write, in Chromium."""

from selenium.webdriver import ActionChains

from tests.helpers import TETRIS, wait_until

SMALL = ("--pegs", "3", "--colors", "4", "--strategy", "knuth")


def rows_on_the_board(browser):
    return len(browser.every("#board .row"))


def test_a_strategy_is_walked_to_the_win(browser, folder):
    folder.mastermind("solve", *SMALL, "--out", "tree.html")
    browser.visit(folder.path / "tree.html", anchor="#00-30")
    assert "64 secrets in 3.3750 guesses on average" in browser.one("#summary").text
    assert browser.one("#question").text == "Solved in 2 guesses."


def test_a_double_click_enters_one_reply(browser, folder):
    folder.mastermind("solve", *SMALL, "--out", "tree.html")
    browser.visit(folder.path / "tree.html")
    ActionChains(browser).double_click(browser.one("#replies a")).perform()
    wait_until(lambda: rows_on_the_board(browser) > 1)
    assert browser.current_url.endswith("#00")


def test_the_next_guess_comes_into_view_on_a_phone(browser, folder):
    folder.mastermind("solve", "--out", "tree.html")
    browser.visit(folder.path / "tree.html", width=390)
    browser.ask("scrollTo(0, document.body.scrollHeight)")
    assert not browser.is_in_view(browser.one(".current"))

    browser.every("#replies a")[-3].click()
    wait_until(lambda: rows_on_the_board(browser) > 1)
    assert browser.is_in_view(browser.one(".current"))


def test_tetris_says_what_is_saved_and_that_groups_repeat(browser, folder):
    question = ("--field", "v115@9gD8DeF8CeG8BeH8CeC8JeAgH", "--pattern", "*p4")
    folder.run(TETRIS, "path", *question, "--group", "save", "--out", "page.html")
    browser.visit(folder.path / "page.html", width=390)

    text = browser.one("main").text
    assert "saves one of " in text
    assert "It is repeated in the group of each piece" in text
    assert browser.ask("document.documentElement.scrollWidth") <= 390
