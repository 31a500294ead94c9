"""The play view."""

import pytest

from board import IS_STATIC, PHONE

OVERLINE = "a1 a9 b1 b9 c1 c9 e1 e8 f1 f8 d1"


def test_a_whole_game_with_undo_hint_and_reload(board):
    board.start("black", size="9")
    board.point("c5")
    board.expect_stones(2)
    assert board.marked(".stone.black") == ["c5"]
    assert board.marked(".last") == board.marked(".stone.white")

    board.point("a9")
    board.expect_stones(4)
    board.click("#undo")
    board.expect_stones(2)
    board.expect("#counter").to_have_text("2 / 2")

    board.click("#hint")
    board.expect("#board .hint").to_have_count(3)
    (best,) = board.marked(".hint.best")
    board.locator("#hints button").first.click()
    board.expect_stones(4)
    game = board.marked()
    assert game[2] == best

    board.refresh()
    assert board.marked() == game

    points = [f"{column}{row}" for row in range(1, 10) for column in "acegibdfh"]
    while board.text_content("#status") == "Your move":
        game = board.marked()
        board.point(next(point for point in points if point not in game))
        board.expect_stones(len(game) + 2)
        board.await_verdict()
    board.expect("#status").to_have_text("White wins · five in a row")
    assert len(board.marked(".winning.white")) >= 5
    board.expect("#rate").to_have_text("Black 0%")


def test_a_move_in_the_past_starts_a_branch(board):
    board.start("both")
    board.play("j3 i3 k3 a10 l3")
    board.locator("#moves button").nth(1).click()
    board.play("b2")
    board.expect_moves("j3 i3 b2")
    board.click("#study")
    board.expect_moves("j3 i3 b2 k3 a10 l3")


def test_undo_acts_on_what_is_shown(board):
    board.paste("j3 i3 k3 a10 l3 a12")
    board.start("black", "#apply")
    board.press("[ [ u")
    board.expect("#counter").to_have_text("2 / 6")
    board.expect("#status").to_have_text("Your move")
    board.play("b2")
    board.expect("#counter").to_have_text("4 / 4")


def test_rows_count_from_the_bottom_until_the_visitor_turns_them(board):
    assert board.spot("a1")[1] > board.spot("a2")[1]
    board.paste("b1")
    assert ";B[bo]" in board.save().read_text()
    board.click("#origin")
    board.refresh()
    board.expect_moves("b15")
    assert board.marked() == ["b15"]
    assert board.spot("a1")[1] < board.spot("a2")[1]


def test_a_forbidden_point_is_marked_and_its_foul_named(board):
    board.paste("h6 a1 i6 c1 j7 e1 j8 g1")
    board.start("black", "#apply", rule="renju")
    board.expect("#board .forbidden").to_have_attribute("data-point", "j6")
    board.point("j6")
    board.expect("#notice").to_have_text("j6 is forbidden to Black: double three")
    board.expect_stones(8)


def test_the_game_ends_when_only_forbidden_points_are_left(visit):
    stones = "black=a1b1c1e1f1c2d2a3b3e3f3c4d4a5b5e5f5c6d6&white=a2b2e2f2c3d3a4b4e4f4c5d5a6b6e6f6"
    board = visit(f"#rule=renju&size=6&{stones}&turn=black")
    board.expect("#status").to_have_text("White wins · only forbidden points are left")
    board.expect("#rate").to_have_text("Black 0%")


def test_another_rule_gives_its_own_result(board):
    board.paste(f'{{"version":1,"result":"black","moves":{_pairs(OVERLINE)}}}')
    board.expect("#status").to_have_text("Black wins · five in a row")
    for rule, status in [("standard", "White to move"), ("renju", "White wins · overline foul")]:
        board.start("both", "#apply", rule=rule)
        board.expect("#status").to_have_text(status)


def _pairs(names):
    return [[ord(name[0]) - ord("a"), int(name[1:])] for name in names.split()]


def test_a_game_may_have_ended_earlier_under_another_rule(board):
    board.paste("h6 a1 i6 c1 j7 e1 j8 g1 j6 a3 k6")
    board.start("both", "#apply", rule="renju")
    board.expect("#status").to_have_text("White wins · double-three foul")
    board.expect("#counter").to_have_text("9 / 11")


def test_a_double_click_on_a_dialog_or_its_button_acts_once(board):
    board.click("#new")
    board.check("[name=side][value=both]")
    board.dblclick("#start")
    board.play("a1")
    assert board.marked() == ["a1"]

    # The second click of this one lands on Start.
    board.click("#new")
    box = board.locator("#start").bounding_box()
    board.mouse.move(box["x"] + 9, box["y"] + 9)
    board.mouse.down(click_count=2)
    board.mouse.up(click_count=2)
    board.dblclick("#new-dialog .cancel")
    board.play("a2")
    assert board.marked() == ["a1", "a2"]


def test_enter_in_the_dialog_keeps_a_running_game_and_start_offers_the_way_back(board):
    board.paste("h8 i9")
    board.press("n Enter")
    board.expect("#new-dialog").to_be_hidden()
    board.expect_stones(2)
    board.start("both")
    board.expect_stones(0)
    board.click("#offer")
    board.expect_stones(2)


def test_the_keyboard_starts_plays_steps_and_undoes(board):
    board.press("n Enter")
    board.expect("#board").to_be_focused()
    board.press("ArrowUp ArrowRight ArrowRight Enter")
    board.expect_stones(2)
    assert board.marked(".stone.black") == ["j9"]
    for key, count in (("[", 1), ("Home", 0), ("]", 1), ("End", 2), ("u", 0)):
        board.press(key)
        board.expect_stones(count)


@pytest.mark.static
def test_a_second_hint_is_answered_while_the_first_runs(board):
    board.paste("h8 a1 i8 a3 j8 a5 k8 g8")
    held = []
    if not IS_STATIC:
        board.intercept(
            "analyze",
            lambda it: it.fallback() if it.request.post_data_json["moves"] else held.append(it),
        )
    board.press("Home h End h")
    board.expect("#board .hint.best").to_have_attribute("data-point", "l8")
    board.expect("#hints small >> nth=0").to_have_text("makes five")


def test_a_watcher_pauses_and_takes_over(visit):
    player, watcher = visit(), visit()
    player.start("white")
    watcher.start("watch")
    watcher.expect("#board .stone >> nth=1").to_be_attached()
    watcher.click("#pause")
    watcher.expect("#pause").to_have_text("Resume")
    watcher.press("Home ]")
    watcher.click("#take-over")
    watcher.expect("#status").to_have_text("Your move")
    watcher.expect("#white-player b").to_have_text("You")
    player.expect_stones(1)


@pytest.mark.parametrize("row", [2, 14])
def test_a_phone_aims_with_one_tap_and_plays_with_another(visit, row):
    board = visit(locale="zh-CN", **{**PHONE, "viewport": {"width": 320, "height": 480}})
    board.expect("#status").to_have_text("轮到你了")
    x, y = board.spot(f"h{row}")
    board.touchscreen.tap(x, y)
    board.expect("#board .ghost").to_have_attribute("data-point", f"h{row}")
    board.expect("#status").to_have_text(f"再点一次 h{row} 落子")
    board.expect_stones(0)
    board.touchscreen.tap(x, y)
    board.expect_stones(2)


def test_a_taps_aim_ends_with_the_game(visit):
    board = visit(**PHONE)
    board.touchscreen.tap(*board.spot("d4"))
    board.expect("#board .sight.touch").to_have_count(1)
    board.start("black")
    board.expect("#board .sight.touch").to_have_count(0)
    # Any sooner, and the browser counts the two taps as one double tap.
    board.wait_for_timeout(600)
    board.touchscreen.tap(*board.spot("d4"))
    board.expect("#status").to_contain_text("Tap d4 again")


def test_the_graph_has_no_spike_that_later_searches_refute(board):
    script = """async ratings => {
        const { backedUp } = await import("./static/game/rates.js");
        const color = (ply) => (ply % 2 ? "black" : "white");
        const node = ([rate, best], ply) =>
            ({ point: "a1", color: color(ply), rating: { rate, best } });
        return backedUp(ratings.map(node));
    }"""
    for spike in (0.1, 0.9):
        followed = [[rate, "a1"] for rate in (0.5, 0.5, spike, 0.5, 0.5)]
        assert board.evaluate(script, followed) == [0.5] * 5
    # White errs and Black does not punish it: that spike is the game's own.
    slips = [0.5, 0.5, 0.9, 0.5, 0.5]
    assert board.evaluate(script, [[rate, "b2"] for rate in slips]) == slips


def test_the_win_rate_is_hidden_until_it_is_asked_for(board):
    board.point("h8")
    board.expect_stones(2)
    board.expect("#graph").to_be_hidden()
    board.expect("#rate").to_be_empty()
    board.click("#rates")
    board.expect("#rate").to_contain_text("%")
    board.expect("#graph").to_be_visible()


def test_a_clock_runs_gains_its_increment_is_kept_and_falls(board):
    board.clock.install(time=0)
    board.clock.pause_at(1000)
    board.reload()
    board.start("both", clock="3+2")
    board.play("h8")
    board.clock.fast_forward(10_000)
    board.play("h9")
    board.clock.fast_forward(30_000)
    board.refresh()
    board.expect(".player time").to_have_text(["2:30", "2:52"])
    board.clock.fast_forward(150_000)
    board.expect("#status").to_have_text("White wins · on time")
    assert "RE[W+T]" in board.save().read_text()


def test_resigning_is_followed_by_a_review_or_a_rematch(board):
    board.start("black", clock="5+3")
    board.expect("#resign").to_be_hidden()
    board.point("h8")
    board.expect_stones(2)
    board.click("#resign")
    board.click("#offer")
    board.expect("#status").to_have_text("Your move")
    board.click("#resign")
    board.expect("#status").to_have_text("White wins · by resignation")
    board.click("#review-game")
    board.expect("#notice").to_contain_text("Review done")
    board.click("#play")
    board.click("#rematch")
    board.expect_stones(1)
    board.expect(".player b").to_have_text(["wuzi", "You"])
    board.expect("#black-player time").to_have_text("5:00")


def test_a_game_ends_where_it_stands_though_it_was_studied_further(board):
    board.start("both")
    board.play("h8 h9")
    board.click("#study")
    board.play("a1")
    board.press("[")
    board.click("#play")
    board.click("#draw")
    board.expect("#status").to_have_text("Draw")
    saved = board.save().read_text().replace("\n", "")
    assert saved.endswith("RE[0];B[hh](;W[hg])(;W[hg];B[ao]))")


def test_the_engine_takes_a_draw_only_if_it_cannot_win(board):
    for moves, where, answer in [
        ("a1 h8 a3 i8 a5 j8 a7 k8", "#notice", "wuzi declines the draw."),
        ("h8 a1 i8 a3 j8 a5 k8 a7", "#status", "Draw"),
    ]:
        board.paste(moves)
        board.start("black", "#apply")
        board.click("#draw")
        board.expect(where).to_have_text(answer)
    assert "RE[0]" in board.save().read_text()
