"""Games under Swap2, Soosyrv-8 and Taraguchi-10."""

import pytest


def press(board, name):
    board.locator("#choices").get_by_text(name, exact=True).click()


def turn(board, prompt, points=""):
    board.expect("#prompt").to_contain_text(prompt)
    board.point(points)


def test_soosyrv_step_by_step(board):
    board.start("both", opening="soosyrv-8")
    turn(board, "Place 3 stones", "a1")
    board.expect("#notice").to_contain_text("marked square")
    board.point("h8 i9")
    board.click("#undo")
    board.point("h9 h10")
    press(board, "Swap, and take Black")
    board.expect("#choices button").to_have_count(0)
    turn(board, "Place a stone", "h7")
    press(board, "2")
    turn(board, "Offer 2 fifth moves", "g9 i9")
    board.expect("#notice").to_contain_text("mirror twins")
    board.point("i9 i8")
    turn(board, "to keep")
    board.refresh()
    turn(board, "to keep", "a1 i8")
    board.expect("#opening").to_be_hidden()
    board.play("a1")
    board.expect_moves("h8 h9 h10 h7 i8 a1")
    board.press("u")
    board.expect("#undo").to_be_disabled()


def test_taraguchi_offers_ten(board):
    board.start("both", opening="taraguchi-10")
    for point in ["h8", "h9", "i9", "j7"]:
        turn(board, "Place a stone", point)
    press(board, "Offer 10 fifth moves")
    turn(board, "Offer 10", " ".join(f"{column}1" for column in "abcdefghij"))
    turn(board, "to keep", "c1")
    board.expect("#status").to_have_text("White to move")
    board.expect_moves("h8 h9 i9 j7 c1")


def test_swap2_adds_two_stones(board):
    board.start("both", opening="swap2", size="20")
    turn(board, "Place 3 stones", "a1 t20 c3")
    press(board, "Add two stones")
    turn(board, "Place 2 stones", "d4 e5")
    press(board, "Take White")
    board.play("f6")
    assert board.marked(".white.stone") == ["t20", "d4", "f6"]


def test_the_engine_swaps_into_a_won_opening(board):
    board.start("black", opening="swap2")
    turn(board, "Place 3 stones", "h8 a1 i8")
    board.expect("#prompt").to_have_text("wuzi swapped colours.")
    board.expect("#white-player b").to_have_text("You")
    board.point("g8")
    board.expect_stones(5)


@pytest.mark.parametrize("rule", ["swap2", "soosyrv-8"])
def test_the_visitor_swaps_the_engines_opening(board, rule):
    board.start("white", opening=rule)
    press(board, "Swap, and take Black")
    board.expect_stones(4)
    board.expect("#status").to_have_text("Your move")
    board.expect("#black-player b").to_have_text("You")


@pytest.mark.parametrize("rule", ["swap2", "soosyrv-8", "taraguchi-10"])
def test_the_engine_plays_both_seats(board, rule):
    board.start("watch", opening=rule)
    board.expect("#board .stone >> nth=6").to_be_attached()
    board.expect("#opening").to_be_hidden()
