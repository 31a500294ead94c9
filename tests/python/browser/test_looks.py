"""Languages, small screens and accessibility."""

from pathlib import Path

import pytest

from board import PHONE

AXE = Path(__file__).resolve().parents[3] / "scripts/js/node_modules/axe-core/axe.min.js"
GAME = "(;RU[renju]C[all];B[hh]BM[2](;W[hg]BM[1];B[ig]MW[1])(;W[ig]))"
DIALOGS = ["new", "save", "load", "games", "link"]


def tour(board):
    """Shows each view and dialog in turn."""
    board.paste(GAME)
    board.press("End a")
    board.click("#label")
    board.expect("#lines li").to_have_count(3)
    yield "study"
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


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, lacking, scheme):
    if not AXE.exists():
        lacking("the accessibility check needs `scripts/dev/test-platform js` to have run")
    board = visit(color_scheme=scheme, reduced_motion="reduce")
    board.evaluate(AXE.read_text("utf-8"))
    for view in tour(board):
        found = board.evaluate("axe.run({ preload: false }).then(({ violations }) => violations)")
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert [(it["id"], it["nodes"][0]["html"]) for it in serious] == [], view


@pytest.mark.parametrize(
    ("width", "height", "locale"), [(320, 568, "en"), (568, 320, "zh"), (740, 360, "en")]
)
def test_a_small_screen_fits_the_board_and_has_legible_text(visit, width, height, locale):
    board = visit(locale=locale, **{**PHONE, "viewport": {"width": width, "height": height}})
    overflowing = """all => all.filter(it => it.clientWidth && it.scrollWidth > it.clientWidth + 1)
        .map(it => it.id || it.tagName)"""
    for view in tour(board):
        assert board.eval_on_selector_all("html, #panel, dialog, header", overflowing) == [], view
    box = board.locator("#board").bounding_box()
    assert 0.85 * min(width, height) < box["width"] < min(width, height)
    assert board.locator("#board .label").first.bounding_box()["height"] >= 11


def test_both_languages_have_every_text_and_the_choice_is_kept(board):
    board.click("#language")
    board.refresh()
    board.expect("#status").to_have_text("轮到你了")
    en, zh = (
        board.evaluate(f"import('./static/text/{name}.js').then(it => it.{name})")
        for name in ("en", "zh")
    )
    for key, text in en.items():
        shape = list if isinstance(text, dict) else lambda text: text.count("{}")
        assert shape(text) == shape(zh[key]), key
        assert "--" not in str(text)
    used = "all => all.map(it => it.dataset.text ?? it.dataset.label)"
    assert set(board.eval_on_selector_all("[data-text], [data-label]", used)) <= en.keys()
