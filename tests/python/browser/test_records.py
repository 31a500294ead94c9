"""No ordinary step loses or falsifies a record."""

import pytest

RESIGNED = "(;PB[Ada]PW[Bo]RE[W+R];B[hh];W[hg];B[aa];W[ig];B[oo];W[gg])"


def reopened(board, format="sgf"):
    """Saves the game, and loads the file."""
    board.load_file(board.save(format))


def test_a_trial_in_a_loaded_game_is_a_variation(board):
    board.paste(RESIGNED)
    board.expect("#status").to_have_text("White wins · by resignation")
    board.press("[ [ [ [")
    board.play("c3")
    board.expect("#notice").to_contain_text("variation")
    board.expect(".player b").to_have_text(["You", "You"])
    saved = board.save().read_text().replace("\n", "")
    assert "PB[Ada]PW[Bo]RE[W+R]" in saved
    assert saved.endswith(";B[hh];W[hg](;B[aa];W[ig];B[oo];W[gg])(;B[cm]))")


@pytest.mark.parametrize("result", ["RE[W+R]", ""])
def test_playing_on_from_the_end_of_a_reviewed_game_adds_nothing_to_it(board, result):
    board.paste(f"(;PB[Ada]{result};B[hh];W[hg])")
    board.click("#study")
    board.click("#review")
    board.expect("#notice").to_contain_text("Review done")
    board.click("#play-on")
    board.point("c3")
    board.expect_stones(4)
    assert result in board.save().read_text()
    assert board.save("pos").read_text() == "h8h9\n"


def test_a_finished_game_keeps_its_line(board):
    board.start("both")
    board.play("a1 a3 b1 b3 c1 c3 d1 d3 e1")
    board.expect("#status").to_have_text("Black wins · five in a row")
    board.press("u")
    board.play("o15 e3")
    board.expect("#status").to_have_text("White wins · five in a row")
    assert "RE[B+]" in board.save().read_text()
    assert board.save("pos").read_text() == "a1a3b1b3c1c3d1d3e1\n"


def test_a_result_stays_with_the_line_that_earned_it(board):
    def expect_end(status):
        board.press("Home End")
        board.expect("#status").to_have_text(status)

    board.paste(RESIGNED)
    board.click("#study")
    board.press("Delete")
    expect_end("White to move")
    assert "RE[" not in board.save().read_text()
    board.press("Control+z")
    expect_end("White wins · by resignation")

    board.press("[ [ [")
    board.play("c3")
    board.press("p")
    reopened(board)
    expect_end("Black to move")
    board.press(". End")
    board.expect("#status").to_have_text("White wins · by resignation")
    board.press("p")
    assert "PW[Bo]RE[W+R]" in board.save().read_text()


def test_a_librarys_comment_is_replaced_and_cleared(board):
    board.paste("(;B[hh]N[old title]C[old text](;W[hg]N[gone])(;W[ig]))")
    reopened(board, "lib")
    for old, new in [("old title\nold text", "mine"), ("gone", "")]:
        board.click("#forward")
        board.expect("#comment-text").to_have_value(old)
        board.fill("#comment-text", new)
    reopened(board, "lib")
    for text in ["mine", ""]:
        board.click("#forward")
        board.expect("#comment-text").to_have_value(text)


def test_restore_brings_a_branch_back_after_other_edits(board):
    board.paste("(;B[hh](;W[hg];B[ig])(;W[aa]))")
    board.press("] ] Delete")
    board.fill("#comment-text", "kept")
    board.click("#offer")
    board.expect_moves("h8 h9 a15 i9")
    board.press("[")
    board.expect("#comment-text").to_have_value("kept")


def test_a_second_review_replaces_the_first(board):
    board.paste("(;AB[hh][ih][jh][kh]AW[gh][aa][ab][ac][ad]PL[B];B[oo]C[mine];W[ae])")
    board.click("#study")
    saved = []
    for _ in range(2):
        board.click("#review")
        board.expect("#review").to_have_attribute("aria-pressed", "false")
        saved.append(board.save().read_text())
        # The second review names every point otherwise.
        board.click("#origin")
    board.expect_moves("o1 l8 a11")
    assert ("allows" in saved[1], saved[1].count("missed win"), saved[1].count("MW[")) == (
        False,
        1,
        1,
    )
    assert len(saved[0]) == len(saved[1])
    board.press("[")
    board.expect("#comment-text").to_have_value("mine")


def test_a_list_of_moves_is_saved_and_loaded_with_its_rows_named(board):
    board.paste("b1")
    board.click("#origin")
    assert board.save("pos").read_text() == "b15\n"
    board.click("#save")
    board.expect("#save-rows :checked").to_contain_text("From the top")
    board.select_option("#save-rows select", "bottom")
    with board.expect_download() as download:
        board.click("#save-dialog .primary")
    assert download.value.path().read_text() == "b1\n"

    board.offer("c1")
    board.select_option("#load-dialog [name=origin]", "bottom")
    board.load()
    board.expect_moves("c15")
