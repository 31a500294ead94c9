"""The study view."""

import json
import os
import re
import subprocess

import pytest

from board import Board

TREE = "(;C[all];B[hh](;W[hg];B[ig])(;W[ig]C[slanted];B[gg])(;W[aa]))"


def test_branches_are_made_walked_promoted_deleted_and_restored(board):
    board.paste(TREE)
    board.expect("#study").to_have_attribute("aria-pressed", "true")
    board.expect_moves("h8 h9 i9 g9 a15 i9")
    board.press("ArrowRight")
    assert board.marked(".branch") == ["h9", "i9", "a15"]
    board.play("c3")
    for key, last in [("ArrowDown", "h9"), ("ArrowDown", "i9"), ("ArrowRight", "g9")]:
        board.press(key)
        assert board.marked(".last") == [last]
    board.press("p")
    board.expect_moves("h8 i9 h9 i9 a15 c3 g9")
    board.press("ArrowLeft Delete")
    board.expect_moves("h8 h9 a15 c3 i9")
    board.click("#offer")
    board.expect_moves("h8 i9 h9 i9 a15 c3 g9")
    board.press("Control+z " * 4)
    board.expect_moves("h8 h9 i9 g9 a15 i9")
    board.click("#redo")
    board.refresh()
    board.expect_moves("h8 h9 i9 g9 a15 c3 i9")


def test_a_node_takes_a_comment_and_labels(board):
    board.paste(TREE)
    board.expect("#comment-text").to_have_value("all")
    board.click("#forward")
    board.locator("#comment-text").press_sequentially("a [plan]")
    board.click("#label")
    board.point("a1 b1 c1 b1")
    board.fill("#label-text", "好")
    board.point("h8")
    board.expect("#board .tag").to_have_text(["A", "C", "好"])
    saved = board.save().read_text("utf-8")
    assert ";B[hh]C[a \\[plan\\]]LB[ao:A][co:C][hh:好]" in saved
    assert "C[slanted]" in saved
    board.click("#back")
    board.expect("#board .tag").to_have_count(0)


def test_a_tree_of_100000_nodes_opens_with_few_elements_and_loses_no_edit(board, tmp_path):
    def forks(rows):
        moves = (f"(;{'BW'[len(rows) % 2 == 0]}[{x}{rows[0]}]" for x in "abcdefghij")
        later = forks(rows[1:]) if rows[1:] else ""
        return "".join(f"{move}{later})" for move in moves)

    (tmp_path / "large.sgf").write_text(f"(;SZ[15]{forks('acegi')})")
    board.load_file(tmp_path / "large.sgf")
    board.press("] ArrowUp " * 5)
    assert board.marked() == ["j15", "j13", "j11", "j9", "j7"]
    board.expect("#moves [aria-current=true]").to_be_in_viewport()
    assert board.locator("#moves .move").count() < 100
    board.await_storage()
    # An endless transaction holds up the write until the tab has closed.
    board.evaluate("""async () => {
        const { result, transact } = await import("./static/storage/database.js");
        transact(async (games) => { for (;;) await result(games.count()) });
    }""")
    board.fill("#comment-text", "last words")
    url = board.url
    with board.expect_event("close"):
        board.close(run_before_unload=True)
    board = Board.open(board.context, url)
    board.expect("#comment-text").to_have_value("last words")
    assert board.save().read_text().count(";") == 111_111


def test_live_analysis_follows_the_cursor_deepens_previews_and_adds_lines(board):
    board.paste("h8 i9 a1 o15")
    board.click("#study")
    board.click("#analyse")
    board.expect("#board .hint").to_have_count(3)
    board.expect("#effort").to_have_text(re.compile(r"Depth \d\d"))
    board.expect("#lines span >> nth=2").to_have_text(re.compile(r"\d+%"))

    board.play("i8 a15 j8 o1 k8 g8")
    board.expect("#lines b >> nth=0").to_have_text("l8")
    board.expect("#lines span >> nth=0").to_have_text("wins in 1")
    board.press("[ [")
    board.expect("#lines li >> nth=0").to_contain_text("wins in 2")
    board.hover("#lines button >> nth=0")
    board.expect("#board .preview >> nth=2").to_have_text("3")
    board.click("#lines button >> nth=0")
    board.expect_stones(9)
    board.click("#analyse")
    board.expect("#board :is(.hint, .preview)").to_have_count(0)
    board.press("End")
    board.expect("#status").to_have_text("Black wins · five in a row")


@pytest.mark.static
def test_a_review_marks_mistakes_and_adds_the_better_line(board):
    board.paste("(;AB[hh][ih][jh][kh]AW[gh][aa][ab][ac][ad]PL[B];B[oo];W[ae])")
    board.click("#study")
    board.click("#review")
    board.expect("#notice").to_have_text("Review done. Moves marked: 1.")
    board.expect("#graph .fault.missed_win").to_have_count(1)
    board.expect("#moves .move:has(.missed_win) .name").to_have_text("o1")
    board.expect("#moves .variation .name").to_have_text("l8")
    board.expect("#counter").to_have_text("2 / 2")


def test_a_review_is_written_as_the_command_writes_it_and_replaces_the_last(board, tmp_path):
    stale = "BM[2]WUZI[BM]C[mine\nblack's win rate 12.3%];W[ae])(;B[bb]WUZI[10])(;B[cc])"
    game = f"(;AB[hh][ih][jh][kh]AW[gh][aa][ab][ac][ad]PL[B](;B[oo]{stale})"
    command = [os.environ["WUZI_BINARY"], "review", game, "--origin=bottom", "--nodes=500"]
    subprocess.run([*command, "--sgf", tmp_path / "g.sgf"], check=True, capture_output=True)
    board.paste(game)
    board.click("#review")
    board.expect("#notice").to_contain_text("Review done")
    saved = board.save().read_text("utf-8")
    assert saved == (tmp_path / "g.sgf").read_text("utf-8")
    assert (saved.count("win rate"), "B[bb]" in saved, "B[cc]" in saved) == (2, False, True)


def test_a_long_review_covers_every_move(visit):
    # Each side could make five at every turn, so no verdict depends on the search's depth.
    moves = ["o1", "c1", "o3", "c3", "o5", "c5"]
    position = "rule=freestyle&size=15&black=h8i8j8k8&white=g8a1a2a3a4&turn=black"
    board = visit(f"#{position}&moves={''.join(moves)}")
    board.click("#review")
    board.expect("#notice").to_contain_text("Review done")
    board.click("#play")
    board.expect("#moves .move:has(.missed_win) .name").to_have_text(moves)


def test_a_proof_answers_any_defence(visit):
    board = visit("#rule=freestyle&size=15&black=i8j8h9h10&white=a1a15o1o15&turn=black")
    board.click("#prove")
    board.expect("#proof-text").to_have_text("Proved: Black wins. Try any defence.")
    for selector in (".defence", ".star"):
        board.expect_stones(9)
        while "five" not in board.text_content("#status"):
            stones = board.marked()
            marks = [*board.marked(selector), "b2", "b4", "b6"]
            board.point(next(point for point in marks if point not in stones))
            board.expect_stones(len(stones) + 2)
            board.await_verdict()
        board.expect("#proof-text").to_contain_text("That defence failed")
        board.click("#retry")
    board.press("[")
    board.play("c3")
    board.expect("#proof-text").to_contain_text("outside the proof")
    with board.expect_download() as download:
        board.click("#save-proof")
    assert json.loads(download.value.path().read_text())["result"] == "win"


@pytest.mark.static
def test_a_lost_position_is_proved_and_a_search_can_be_stopped(visit):
    board = visit("#rule=freestyle&size=15&moves=h8a1i8a3j8a5k8")
    board.click("#prove")
    board.expect("#proof-text").to_have_text("Proved: Black wins. Try any defence.")
    board.point("g8")
    board.expect("#status").to_have_text("Black wins · five in a row")
    board.click("#prove")
    board.press("Home")
    board.click("#prove")
    board.expect("#proof-text").to_contain_text("Looking for a proof")
    board.click("#prove")
    board.click("#analyse")
    board.expect("#board .hint.best").to_have_count(1)


def test_the_editor_sets_stones_turn_rule_and_size(board):
    board.paste("a15 o1")
    board.click("#study")
    board.click("#edit")
    board.select_option("#editor [name=size]", "9")
    board.select_option("#editor [name=rule]", "renju")
    board.point("c5 d5 e3 e4 i9")
    board.check("[name=tool][value=white]")
    board.point("b1 a9")
    board.refresh()
    board.check("[name=tool][value=erase]")
    board.point("i9")
    board.select_option("[name=to_move]", "black")
    board.click("#finish-edit")
    board.expect("#summary").to_have_text("Renju · 9×9")
    board.expect("#board .forbidden").to_have_attribute("data-point", "e5")
    assert sorted(board.marked(".white.stone")) == ["a9", "b1"]
    board.click("#offer")
    assert board.marked() == ["a15", "o1"]


def test_the_editor_refuses_two_winners(visit):
    board = visit("#rule=freestyle&size=15&black=a1b1c1d1&white=a3b3c3d3e3&turn=black")
    board.click("#edit")
    board.point("e1")
    board.click("#finish-edit")
    board.expect("#notice").to_have_text("Both sides have a winning row.")
    board.click("#cancel-edit")
    board.expect_stones(9)


def test_a_study_is_played_on_against_the_engine(board):
    board.paste("h8 h9 i9 a1")
    board.expect("#summary").to_have_text("Freestyle · 15×15 · Kagetsu 花月")
    board.click("#study")
    board.press("[")
    board.click("#play-on")
    board.point("g7")
    board.expect_stones(5)
    assert board.marked(".white.stone") == ["h9", "g7"]


def test_a_line_that_breaks_the_rules_is_shown_as_such(board):
    board.paste("(;B[hh](;W[hg])(;W[hh];B[aa]))")
    board.press("] ] ArrowDown")
    board.expect("#status").to_have_text("This line breaks the rules")


def test_the_lines_are_counted_and_a_preview_ends_with_its_position(board):
    board.paste("h8 i9 a1 o15")
    board.click("#study")
    board.press("[ [ a")
    board.select_option("#line-count", "5")
    board.expect("#lines li").to_have_count(5)
    board.hover("#lines button >> nth=0")
    board.expect("#board .preview >> nth=0").to_be_attached()
    for key in ["End", "["]:
        board.press(key)
        board.expect("#board .hint").to_have_count(5)
        assert board.marked(".preview") == []


def test_a_proof_keeps_to_fours_or_to_threats(visit):
    board = visit("#rule=freestyle&size=15&black=i8j8h9h10&white=a1a15o1o15&turn=black")
    board.click("#prove")
    board.select_option("#only", "vcf")
    board.expect("#proof-text").to_have_text("There is no win by fours.")
    board.select_option("#only", "vct")
    board.expect("#proof-text").to_contain_text("Proved: Black wins.")


def test_branches_fold_and_a_search_of_the_comments_opens_them(board):
    board.paste(TREE.replace("B[gg]", "B[gg]C[A <b>Slanted</b> three]"))
    board.click("#moves .fold")
    board.expect_moves("h8 h9 i9 a15 i9")
    board.click("#moves .fold")
    board.expect_moves("h8 h9 i9 g9 a15 i9")
    board.click("#fold-all")
    board.expect_moves("h8 h9 i9 a15 i9")
    board.press("/")
    board.keyboard.type("slant")
    board.expect("#matches small").to_have_text(["slanted", "A <b>Slanted</b> three"])
    board.click("#matches button >> nth=1")
    assert board.marked() == ["h8", "i9", "g9"]
    board.expect_moves("h8 h9 i9 g9 a15 i9")


def test_the_board_turns_and_points_keep_their_names(board):
    board.paste("(;B[bo](;W[aa])(;W[bb]))")
    board.press("]")
    places = {name: board.spot(name) for name in ["a14", "o14", "o13"]}
    for tool, name in [("#rotate", "a14"), ("#mirror", "o14")]:
        board.click(tool)
        board.refresh()
        box = board.locator(".stone .body").bounding_box()
        centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert centre == pytest.approx(places[name], abs=3)
    board.mouse.click(*places["o13"])
    board.expect_moves("b1 a15 b14 c1")


@pytest.mark.parametrize(
    ("clicks", "notice"), [("g7 i9 h8", "another order"), ("g9 i7 h8", "turned")]
)
def test_a_position_is_found_in_any_order_and_orientation(board, clicks, notice):
    board.paste("(;B[hh](;W[aa])(;W[ig](;B[gi]C[found];W[bb])(;B[cc])))")
    moves = board.locator("#moves .name").all_text_contents()
    places = [board.spot(name) for name in clicks.split()]
    for count, place in enumerate(places, 1):
        board.mouse.click(*place)
        board.expect_stones(count)
    board.expect("#comment-text").to_have_value("found")
    board.expect_moves(" ".join(moves))
    board.expect("#notice").to_contain_text(notice)
    board.click("#offer")
    board.expect("#moves .name").not_to_have_count(len(moves))


def test_the_players_event_and_date_are_shown_and_edited(board):
    board.paste("(;PB[Ada]EV[Cup]DT[2026-01];B[hh](;W[hg])(;W[aa]))")
    board.expect("#details").to_have_text("Ada – ? · Cup · 2026-01")
    board.click("#details")
    board.fill("[name=PW]", "<i>白</i>")
    board.fill("[name=EV]", "")
    board.press("Enter")
    board.expect("#details").to_have_text("Ada – <i>白</i> · 2026-01")
    assert "PB[Ada]PW[<i>白</i>]DT[2026-01]" in board.save().read_text("utf-8")
