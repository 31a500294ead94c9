"""Languages, small screens and accessibility."""

import re
from pathlib import Path

import pytest

from board import PHONE

AXE = Path(__file__).resolve().parents[3] / "scripts/js/node_modules/axe-core/axe.min.js"
GAME = "(;RU[renju]C[all];B[hh]BM[2](;W[hg]BM[1];B[ig]MW[1])(;W[ig]))"
MISSED = "(;AB[hh][ih][jh][kh]AW[gh][aa][ab][ac][ad]PL[B];B[oo])"
NAMES = {"wuzi", "English", "Swap", "SGF", "RenLib", "Piskvork", "playok", "Gomocup"}
NAMES |= {"sgf", "lib", "psq", "txt", "json"}
DIALOGS = ["new", "save", "load", "games", "link"]


def tour(board):
    """Shows each view and dialog in turn."""
    board.paste(GAME)
    board.press("End a")
    board.click("#label")
    board.expect("#lines li").to_have_count(3)
    yield "study"
    for name in ["details", "search"]:
        board.click(f"#{name}")
        yield name
        board.press("Escape")
    board.click("#edit")
    yield "editor"
    board.click("#play")
    board.click("#hint")
    board.expect("#hints li").to_have_count(3)
    yield "play"
    for name in DIALOGS:
        board.click(f"#{name}")
        yield name
        board.press("Escape")
    board.start("white", opening="swap2")
    board.expect("#choices button").to_have_count(3)
    yield "opening"
    board.click("#resign")
    yield "end"
    board.paste(MISSED)
    board.click("#study")
    board.click("#review")
    board.click("#learn")
    yield "practice"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, lacking, scheme):
    if not AXE.exists():
        lacking("the accessibility check needs `scripts/dev/test-platform js` to have run")
    board = visit(color_scheme=scheme)
    board.evaluate(AXE.read_text("utf-8"))
    for view in tour(board):
        found = board.evaluate("axe.run({ preload: false }).then(({ violations }) => violations)")
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert [(it["id"], it["nodes"][0]["html"]) for it in serious] == [], view


@pytest.mark.parametrize(
    ("width", "height", "locale"), [(320, 568, "en"), (568, 320, "zh"), (740, 360, "en")]
)
def test_a_small_screen_fits_the_board_and_has_large_buttons_and_one_language(
    visit, width, height, locale
):
    board = visit(locale=locale, **{**PHONE, "viewport": {"width": width, "height": height}})
    overflowing = """all => all.filter(it => it.clientWidth && it.scrollWidth > it.clientWidth + 1)
        .map(it => it.id || it.tagName)"""
    small = """all => all.filter(it => it.clientWidth)
        .filter(it => Math.min(it.offsetWidth, it.offsetHeight) < 44)
        .map(it => it.id || it.className)"""
    for view in tour(board):
        assert (
            board.eval_on_selector_all("html, main, #panel, dialog, header", overflowing) == []
        ), view
        assert board.eval_on_selector_all("button, select", small) == [], view
        if locale == "zh":
            assert set(re.findall("[A-Za-z]{3,}", board.inner_text("body"))) <= NAMES, view
    box = board.locator("#board").bounding_box()
    assert 0.85 * min(width, height) < box["width"] < min(width, height)
    assert board.locator("#board .label").first.bounding_box()["height"] >= 11


@pytest.mark.parametrize(("width", "height"), [(360, 740), (740, 360)])
def test_a_phone_has_undo_and_the_analysis_in_view_and_no_control_under_a_notice(
    visit, width, height
):
    board = visit(**{**PHONE, "viewport": {"width": width, "height": height}})
    scroller = board.locator("main" if width < height else "#panel")
    board.paste("h8 i9")
    board.start("white", opening="swap2")
    board.expect("#choices button").to_have_count(3)
    page, notice = scroller.bounding_box(), board.locator("#toast.shown").bounding_box()
    assert page["y"] + page["height"] <= notice["y"] <= height - notice["height"]
    for selector in ["#board", "#undo", "#offer"]:
        board.expect(selector).to_be_in_viewport(ratio=0.99)
    board.click("#offer")
    board.click("#study")
    board.press("a")
    for selector in ["#board", "#revert", "#lines li >> nth=2"]:
        board.expect(selector).to_be_in_viewport(ratio=0.99)


def test_both_languages_have_every_text_and_the_choice_is_kept(board):
    board.click("#language")
    board.refresh()
    board.expect("#status").to_have_text("轮到你了")
    en, zh = (
        board.evaluate(f"import('./static/text/{name}.js').then(it => it.{name})")
        for name in ("en", "zh")
    )

    def shape(text):
        return (
            text.count("{}") if isinstance(text, str) else {key: shape(text[key]) for key in text}
        )

    for key, text in en.items():
        assert shape(text) == shape(zh[key]), key
        assert "--" not in str(text)
    used = "all => all.map(it => it.dataset.text ?? it.dataset.label)"
    assert set(board.eval_on_selector_all("[data-text], [data-label]", used)) <= en.keys()
