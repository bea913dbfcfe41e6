"""The site of our own studies in Chromium, on a phone and on a desktop."""

import re

import pytest
from selenium.webdriver import ActionChains

from perflab.harness.commands.report import files_of, texts_of
from perflab.harness.report import flamegraph
from perflab.harness.variant.project import Project
from tests.helpers import REPOSITORY

PHONE, DESKTOP = 390, 1280
PAGES = ("index", "mastermind", "mastermind.answers", "poker", "snake", "snake.answers", "tetris")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root, project = tmp_path_factory.mktemp("site"), Project(REPOSITORY)
    for path, content in files_of(project, texts_of(project)).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(content)
    return root / "site"


def test_no_page_is_cut_off_and_its_charts_can_be_read(browser, site):
    for name in PAGES:
        for width in (PHONE, DESKTOP):
            browser.visit(site / f"{name}.html", width)
            browser.ask("document.querySelectorAll('details').forEach((it) => (it.open = true))")
            too_wide = browser.ask(
                "[...document.querySelectorAll('html, table')]"
                ".filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.innerText)"
            )
            assert [text[:80] for text in too_wide] == [], (name, width)

            scales = browser.ask("[...document.images].map((it) => it.width / it.naturalWidth)")
            assert all(scale > 0.85 for scale in scales), (name, width)


def test_every_link_leads_somewhere(browser, site):
    texts = {page.name: page.read_text() for page in site.glob("*.html")}
    assert texts.keys() == {f"{name}.html" for name in PAGES}
    for name, text in texts.items():
        anchors = re.findall(r' id="([^"]*)"', text)
        assert len(anchors) == len(set(anchors))
        for file, anchor in re.findall(r'<a [^>]*href="(?!https:)([^"#]*)#?([^"]*)"', text):
            assert f' id="{anchor}"' * bool(anchor) in texts[file or name], (name, file, anchor)

    browser.visit(site / "index.html")
    browser.one("main a[href^='poker.html#']").click()
    assert browser.is_in_view(browser.one(".rung[open] h3"))


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_contents_open_a_rung_with_its_code(browser, site, width):
    browser.visit(site / "mastermind.html", width)
    assert not any(each.is_displayed() for each in browser.every("pre")[:5])
    if width == PHONE:
        browser.one("nav summary").click()
    browser.one("nav a[href='#eager-abort']").click()

    assert browser.is_in_view(browser.one("#eager-abort"))
    assert "early_out" in browser.one(".rung[open] pre .hll").text
    assert "faster" in browser.one(".rung[open] table").text

    browser.one("#eager-abort").click()
    assert browser.every(".rung[open]") == []


def test_the_theme_follows_the_system(browser, site):
    for theme, is_bright in (("light", True), ("dark", False)):
        for path, paint in (
            ("poker.html", "getComputedStyle(document.body).backgroundColor"),
            ("poker/ladder.svg", "getComputedStyle(document.querySelector('path')).fill"),
        ):
            browser.visit(site / path, theme=theme)
            assert (int(re.findall(r"\d+", browser.ask(paint))[0]) > 128) == is_bright


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_a_flamegraph_zooms_and_searches(browser, folder, width):
    folder.write("flame.svg", flamegraph.draw("run;Parse;read 20\nrun;Parse 10\nrun;z 70\n", "T"))
    folder.write("page.html", '<object data="flame.svg" style="width: 100%"></object>')
    browser.visit(folder.path / "page.html", width)
    browser.switch_to.frame(browser.one("object"))

    def frame(name):
        return browser.find_element(
            "xpath", f"//*[local-name()='text'][.='{name}']/preceding::*[1]"
        )

    whole = frame("run").rect["width"]
    assert width - 40 < whole < width
    frame("Parse").click()
    assert frame("read").rect["width"] == pytest.approx(whole * 2 / 3, abs=2)
    assert not frame("z").is_displayed()
    browser.one("#reset").click()
    assert frame("read").rect["width"] == pytest.approx(whole / 5, abs=2)

    ActionChains(browser).click(browser.one("#search")).send_keys("pARSE").perform()
    assert browser.one("#status").text == "Matches have 30.0% of the time."
    assert len(browser.every(".match")) == 1
    ActionChains(browser).send_keys("(").perform()
    assert browser.one("#status").text == "Nothing matches “pARSE(”."
