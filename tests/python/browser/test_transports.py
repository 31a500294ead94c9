"""What is particular to the server, and to the static build."""

import os
import re
import subprocess

import pytest

from web_server import serve

BUSY = {"status": 503, "json": {"message": "busy"}}


def test_the_page_answers_while_the_engine_thinks_and_a_double_click_plays_once(board):
    held = []
    board.intercept("move", lambda route: held.append(route))
    with board.expect_op("move"):
        board.mouse.dblclick(*board.spot("h8"))
    board.expect("#status").to_have_text("wuzi is thinking…")
    board.point("a1")
    board.click("#numbers")
    board.expect("#board .number").to_have_text(["1"])
    board.click("#undo")
    board.expect_stones(0)
    held[0].continue_()
    board.unroute_all()
    board.point("c3")
    board.expect_stones(2)
    assert board.marked(".stone.black") == ["c3"]


@pytest.mark.parametrize(
    ("fail", "notice"),
    [(lambda route: route.fulfill(**BUSY), "is busy"), (lambda route: None, "does not answer")],
)
def test_a_busy_or_silent_server_is_asked_again(board, fail, notice):
    def trouble(op, act, where):
        board.intercept(op, fail)
        with board.expect_op(op):
            act()
        board.clock.fast_forward(5000)
        board.expect(where).to_have_text(f"The server {notice}. Trying again…")
        board.unroute_all()

    board.clock.install()
    trouble("move", lambda: board.point("h8"), "#notice")
    board.expect_stones(2)
    trouble("read", lambda: board.offer("a1"), "#load-dialog .problem")
    board.load()
    trouble("write", lambda: board.click("#save"), "#save-dialog .problem")
    board.expect("#left-out").to_have_text("This format keeps everything.")
    board.expect("#save-dialog .problem").to_be_empty()


def test_cancel_while_loading_changes_nothing(board):
    held = []
    board.intercept("read", lambda route: held.append(route))
    with board.expect_op("read"):
        board.offer("a1")
    board.click("#load-dialog .primary")
    board.expect("#load-dialog [aria-busy=true]").to_be_visible()
    with board.expect_event("requestfailed", lambda request: request == held[0].request):
        board.click("#load-dialog .cancel")
    board.expect("#load-dialog").to_be_hidden()
    board.point("h8")
    board.expect_stones(2)
    assert board.marked(".stone.black") == ["h8"]


def test_both_ends_of_a_jump_in_the_graph_get_a_longer_search(board):
    asked = []
    board.on("request", lambda request: asked.append(request.post_data_json or {}))
    with board.expect_request(lambda it: (it.post_data_json or {}).get("time_ms") == 1000):
        board.paste("(;AB[hh][ih][jh][kh]AW[gh][aa][ab][ac][ad]PL[B];B[oo])")
    assert [request["time_ms"] for request in asked if "time_ms" in request][:3] == [150, 150, 1000]


def test_the_servers_book_is_shown(visit, tmp_path):
    (tmp_path / "lines.sgf").write_text("(;B[hh](;W[hg]C[direct])(;W[ig]))")
    command = [os.environ["WUZI_BINARY"], "book", "import", "club.book", "lines.sgf"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with serve("--book", tmp_path / "club.book") as server:
        board = visit("#rule=freestyle&size=15&moves=h8", server.url)
        board.locator("#book-moves button", has_text="direct").first.click()
        assert board.marked() == ["h8", "h9"]
        board.expect("#book").to_be_hidden()
        board.close()


def test_a_page_opened_as_a_file_may_use_the_shared_game(browser, host, tmp_path):
    (tmp_path / "old.html").write_text("<p>An old page</p>")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "old.html").as_uri())
        get = "url => fetch(url).then(answer => answer.json())"
        for path in ("start_game", "send_message?message=7 7", "ai1_change_to_json"):
            answer = page.evaluate(get, f"{host.url}/{path}")
    assert re.fullmatch(r"\d+ \d+", answer["message"])


# It ends the module's host, so it comes last.
@pytest.mark.static_only
def test_the_static_build_plays_with_its_host_gone(board, host):
    board.evaluate("navigator.serviceWorker.ready.then(() => {})")
    host.stop()
    board.context.new_cdp_session(board.page).send("Network.clearBrowserCache")
    for path in ("", "index.html?from=mail#rule=renju&size=9"):
        board.goto(f"{host.url}/{path}")
        board.ready()
    board.click("#play-on")
    board.point("e5")
    board.expect_stones(2)
