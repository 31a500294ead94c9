"""The board in a real headless Chromium, with a real server behind it."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from processes import PATIENCE
from web_server import serve

DATA = Path(__file__).resolve().parents[1] / "data"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    names = [os.environ["WUZI_BROWSER"]] if os.environ.get("WUZI_BROWSER") else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("WUZI_REQUIRE_BROWSER") else pytest.skip
        give_up("the browser tests need Chromium or Chrome, on PATH or named by WUZI_BROWSER")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def server(browser):
    with serve("--allow-origin", "null", nodes=3000) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens the board as a new visitor. Script errors and requests elsewhere fail the test."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            faults.append(request.url)

    def open_board(**options):
        contexts.append(browser.new_context(**{"locale": "en-US", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", note_request)
        page.goto(server.url)
        expect(page.locator("#hint")).to_be_enabled()
        return page

    yield open_board
    for context in contexts:
        context.close()
    assert faults == []


def spot(page, name):
    """Where a point is on the screen, going by the labels at the board's edge."""
    page.locator("#board").scroll_into_view_if_needed()
    labels = page.locator("#board .label")
    column, row = (
        labels.get_by_text(text, exact=True).bounding_box() for text in (name[0], name[1:])
    )
    return column["x"] + column["width"] / 2, row["y"] + row["height"] / 2


def click(page, name):
    page.mouse.click(*spot(page, name))


def marked(page, selector=".stone"):
    return page.eval_on_selector_all(f"#board {selector}", "all => all.map(it => it.dataset.point)")


def expect_stones(page, count):
    expect(page.locator("#board .stone")).to_have_count(count)


def choose(page, side, button="#start", **selections):
    page.click("#new")
    page.check(f"[name=side][value={side}]")
    page.fill("[name=level]", "10")
    for name, value in selections.items():
        page.select_option(f"[name={name}]", value)
    page.click(button)


def paste(page, record):
    page.click("#load")
    page.fill("#load-dialog textarea", record)
    page.click("#load-dialog .primary")


def test_a_whole_game_with_undo_hint_and_reload(visit):
    page = visit()
    choose(page, "black", size="9")
    click(page, "c5")
    expect_stones(page, 2)
    assert marked(page, ".stone.black") == ["c5"]
    assert marked(page, ".last") == marked(page, ".stone.white")

    click(page, "a9")
    expect_stones(page, 4)
    page.click("#undo")
    expect_stones(page, 2)

    page.click("#hint")
    expect(page.locator("#board .hint")).to_have_count(3)
    (best,) = marked(page, ".hint.best")
    page.locator("#hints button").first.click()
    expect_stones(page, 4)
    game = marked(page)
    assert game[2] == best

    page.reload()
    expect_stones(page, 4)
    assert marked(page) == game

    status = page.locator("#status")
    points = [f"{column}{row}" for row in range(1, 10) for column in "acegibdfh"]
    while status.text_content() == "Your move":
        game = marked(page)
        click(page, next(point for point in points if point not in game))
        expect(page.locator("#board .stone").nth(len(game))).to_be_attached()
        expect(status).to_have_text(re.compile("Your move|win|Draw"))
    expect(status).to_have_text("White wins · five in a row")
    assert len(marked(page, ".winning.white")) >= 5
    expect(page.locator("#rate")).to_have_text("Black 0%")


def test_a_loaded_record_is_shown_as_text_stepped_through_and_saved(visit, tmp_path):
    name, comment = "<img src=x onerror=alert(1)>", "<b>bold</b> & <script>alert(2)</script>"
    record = tmp_path / "game.sgf"
    record.write_text(f"(;GM[4]SZ[13]PB[{name}]PW[白];B[cg];W[dh]C[{comment}];B[ei])", "utf-8")
    page = visit()
    page.click("#load")
    page.set_input_files("[name=file]", record)
    expect_stones(page, 3)
    assert marked(page) == ["c7", "d8", "e9"]
    expect(page.locator(".player b")).to_have_text([name, "白"])

    page.click("#back")
    expect_stones(page, 2)
    expect(page.locator("#comment")).to_have_text(comment)
    assert page.locator("main img, main script, #comment *").count() == 0
    page.click("#first")
    expect(page.locator("#counter")).to_have_text("0 / 3")
    expect(page.locator("#rate")).to_contain_text("%")
    page.click("#last")
    page.click("#numbers")
    expect(page.locator("#board .number")).to_have_text(["1", "2", "3"])

    page.click("#save")
    with page.expect_download() as download:
        page.click("#save-dialog .primary")
    saved = download.value.path().read_text("utf-8")
    assert all(part in saved for part in ("SZ[13]", name, comment, "B[ei]"))

    paste(page, "h8 h8")
    expect(page.locator("#load-dialog .problem")).to_contain_text("occupied")
    expect_stones(page, 3)


def test_a_doubtful_reading_is_told(visit):
    page = visit()
    paste(page, "7,7 6,6")
    expect(page.locator("#notice")).to_contain_text("offsets")


def test_a_move_in_the_past_replaces_what_followed(visit):
    page = visit()
    paste(page, "j3 i3 k3 a10 l3")
    page.locator("#moves button").nth(1).click()
    page.click("#flipped")
    assert spot(page, "b1")[1] > spot(page, "b2")[1]
    click(page, "b2")
    expect(page.locator("#counter")).to_have_text("3 / 3")
    assert marked(page) == ["j3", "i3", "b2"]


def test_forbidden_points_are_marked_and_refused(visit):
    page = visit()
    paste(page, "h6 a1 i6 c1 j7 e1 j8 g1")
    expect_stones(page, 8)
    choose(page, "black", "#apply", rule="renju")
    expect(page.locator("#board .forbidden")).to_have_attribute("data-point", "j6")
    click(page, "j6")
    expect(page.locator("#notice")).to_have_text("j6 is forbidden to Black")
    expect_stones(page, 8)


def test_the_page_answers_while_the_engine_thinks_and_a_double_click_plays_once(visit):
    page = visit()
    held = []
    page.route("**/api/go", lambda route: held.append(route))
    with page.expect_request("**/api/go"):
        page.mouse.dblclick(*spot(page, "h8"))
    expect(page.locator("#status")).to_have_text("wuzi is thinking…")
    click(page, "a1")
    page.click("#numbers")
    expect(page.locator("#board .number")).to_have_text(["1"])
    page.click("#undo")
    expect_stones(page, 0)
    (late,) = held
    late.continue_()
    page.unroute("**/api/go")
    click(page, "c3")
    expect_stones(page, 2)
    assert marked(page, ".stone.black") == ["c3"]


def test_a_busy_server_is_asked_again(visit):
    page = visit()
    page.route("**/api/go", lambda route: route.fulfill(status=503, json={"message": "busy"}))
    click(page, "h8")
    expect(page.locator("#notice")).to_have_text("The server is busy. Trying again…")
    page.unroute("**/api/go")
    expect_stones(page, 2)


def test_visitors_have_their_own_games_and_the_engine_takes_either_side_or_both(visit):
    player, watcher = visit(), visit()
    choose(player, "white")
    # The fifth move never comes, so the game cannot end before it is paused.
    watcher.route(
        "**/api/go",
        lambda it: it.continue_() if len(it.request.post_data_json["moves"]) < 4 else None,
    )
    choose(watcher, "watch")
    expect_stones(watcher, 4)
    watcher.click("#pause")
    expect(watcher.locator("#pause")).to_have_text("Resume")
    expect(watcher.locator("#status")).to_have_text("Black to move")
    player.reload()
    expect(player.locator("#status")).to_have_text("Your move")
    assert len(marked(player)) == 1


def test_the_keyboard_plays_steps_and_undoes(visit):
    page = visit()
    for key in ("Tab", "Tab", "ArrowUp", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_stones(page, 2)
    assert marked(page, ".stone.black") == ["j7"]
    for key, count in (("[", 1), ("Home", 0), ("]", 1), ("End", 2), ("u", 0)):
        page.keyboard.press(key)
        expect_stones(page, count)


def test_a_chinese_phone_aims_with_one_tap_and_plays_with_the_next(visit):
    page = visit(locale="zh-CN", **PHONE)
    expect(page.locator("#status")).to_have_text("轮到你了")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.touchscreen.tap(*spot(page, "d4"))
    expect(page.locator("#board .ghost")).to_have_attribute("data-point", "d4")
    expect_stones(page, 0)
    page.touchscreen.tap(*spot(page, "d4"))
    expect_stones(page, 2)
    page.tap("#language")
    page.reload()
    expect(page.locator("#status")).to_have_text("Your move")


def test_a_page_opened_as_a_file_may_use_the_shared_game(browser, server, tmp_path):
    (tmp_path / "old.html").write_text("<p>An old page</p>")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "old.html").as_uri())
        get = "url => fetch(url).then(answer => answer.json())"
        for path in ("start_game", "send_message?message=7 7", "ai1_change_to_json"):
            answer = page.evaluate(get, f"{server.url}/{path}")
    assert re.fullmatch(r"\d+ \d+", answer["message"])


def test_both_languages_have_every_text(visit):
    page = visit()
    texts = page.evaluate("import('./static/text.js').then(module => module.TEXTS)")
    assert texts["en"].keys() == texts["zh"].keys()
    used = "all => all.map(it => it.dataset.text ?? it.dataset.label)"
    assert set(page.eval_on_selector_all("[data-text], [data-label]", used)) <= texts["en"].keys()


def test_a_game_kept_in_version_1_opens_and_a_damaged_one_gives_way(visit):
    kept = (DATA / "browser-storage-v1.json").read_text()
    page = visit()
    for text, stones in ((kept, ["c5", "e5"]), (kept[:-20], []), (json.dumps({"game": 1}), [])):
        page.evaluate("text => { sessionStorage.clear(); localStorage.wuzi = text }", text)
        page.reload()
        expect(page.locator("#hint")).to_be_enabled()
        assert marked(page) == stones
