"""Games under an opening rule."""

import re

import pytest


def press(board, name):
    board.locator("#opening").get_by_text(name, exact=True).click()


def turn(board, prompt, points="", declare=None, confirm=False):
    board.expect("#prompt").to_contain_text(prompt)
    board.point(points)
    if declare:
        board.select_option("#declare", declare)
    if confirm:
        board.click("#confirm")


def test_soosyrv_step_by_step_with_slips_and_reloads(board):
    board.start("both", opening="soosyrv-8")
    board.expect("#opening-rule").to_have_text("Soosyrv-8")
    turn(board, "Place stone 1, a black one. It goes on the centre.", "a1")
    board.expect("#notice").to_contain_text("marked square")
    board.point("h8 h9 h8 i9 j10")
    board.expect_stones(0)
    board.point("h8 i9")
    board.click("#undo")
    turn(board, "Place stone 2, a white one. It goes in the central 3×3.", "h9")
    board.expect("#confirm").to_be_disabled()
    board.refresh()
    turn(board, "Place stone 3", "h10", confirm=True)
    board.expect("#prompt").to_have_text("Place stone 4, a white one. That gives up the swap.")
    board.expect(".player.active").to_have_id("white-player")
    press(board, "Swap, and take Black")
    board.expect("#prompt").to_have_text("Place stone 4, a white one.")
    turn(board, "Place stone 4", "h7", declare="2", confirm=True)

    turn(board, "0 of 2 chosen", "g9 i9")
    board.refresh()
    board.expect("#prompt").to_have_text("g9 and i9 are mirror twins. Change one.")
    assert board.marked(".twin") == ["g9", "i9"]
    board.expect("#confirm").to_be_disabled()
    board.point("i9 i8")
    assert (board.marked(".offer"), board.marked(".twin")) == (["g9", "i8"], [])
    board.click("#confirm")
    board.expect(".player.active").to_have_id("white-player")
    turn(board, "Keep one", "a1 i8")
    board.expect("#opening").to_be_hidden()
    board.play("a1")
    board.expect_moves("h8 h9 h10 h7 i8 a1")


def test_every_step_can_be_taken_back(board):
    board.start("both", opening="taraguchi-10")
    turn(board, "stone 1", "h8")
    press(board, "Swap, and take Black")
    for number, point in [(2, "h9"), (3, "i9"), (4, "j7")]:
        turn(board, f"stone {number}", point)
    turn(board, "That gives up the swap and the offer of fifth moves.")
    press(board, "Offer 10 fifth moves")
    turn(board, "0 of 10", " ".join(f"{column}1" for column in "abcdefghij"), confirm=True)
    turn(board, "Keep one", "c1")
    board.expect("#status").to_have_text("White to move")
    board.refresh()
    offers = [f"{count} of 10" for count in range(9, -1, -1)]
    stones = ["stone 5, a black one. It", "stone 4", "stone 3", "3×3.", "the swap", "stone 1"]
    for prompt in ["Keep one", "Confirm", *offers, *stones]:
        board.press("u")
        turn(board, prompt)
    board.expect("#undo").to_be_disabled()
    board.expect("#save").to_be_disabled()


def test_undo_takes_back_a_declaration_and_the_engines_swap(board):
    board.start("black", opening="yamaguchi")
    turn(board, "stone 1", "h8 h9 i9")
    turn(board, "Declare how many", declare="1")
    with board.advised(swap=True):
        board.click("#confirm")
        board.expect("#prompt").to_contain_text("wuzi took Black. You play White.")
    board.press("u")
    board.expect("#black-player b").to_have_text("You")
    board.expect("#declare").to_have_value("1")
    board.press("u")
    turn(board, "Declare how many")


@pytest.mark.parametrize(
    ("advice", "told", "own"),
    [
        ({"swap": False, "place": ["a1"]}, "wuzi took White. You play Black.", "black"),
        ({"swap": True}, "wuzi took Black. You play White.", "white"),
    ],
)
def test_swap2_says_which_colour_the_engine_took(board, advice, told, own):
    board.start("white", opening="swap2", size="20")
    press(board, "Add two stones")
    free = [point for point in ("a1", "t20", "a20", "t1", "j1") if point not in board.marked()]
    with board.advised(**advice):
        turn(board, "Place stone 4, a white one. That gives up the choice of colour.", free[0])
        turn(board, "Place stone 5, a black one.", free[1], confirm=True)
        board.expect("#prompt").to_have_text(told)
    board.expect(f"#{own}-player b").to_have_text("You")
    board.expect("#status").to_have_text("Your move")


def test_swap2_says_when_the_engine_adds_two(board):
    board.start("black", opening="swap2")
    with board.advised(place=["a1", "o15"]):
        turn(board, "stone 1", "h8 h9 c3", confirm=True)
        turn(board, "wuzi added two stones. Choose your colour.")
    board.expect(".player.active b").to_have_text("You")
    press(board, "Take White")
    board.expect("#white-player b").to_have_text("You")
    board.play("f6")


def test_the_engine_swaps_into_a_won_opening_and_a_rematch_changes_seats(board):
    board.start("black", opening="swap2")
    turn(board, "stone 1", "h8 a1 i8", confirm=True)
    board.expect("#prompt").to_have_text("wuzi took Black. You play White.")
    board.point("g8")
    board.expect_stones(5)
    board.click("#resign")
    board.click("#rematch")
    board.expect("#choices button").to_have_count(3)
    press(board, "Take Black")
    board.expect_stones(4)
    board.expect("#black-player b").to_have_text("You")


def test_apply_during_an_opening_gives_the_side_that_it_shows(board):
    board.start("both", opening="rif")
    turn(board, "stone 1", "h8 h9 i9", confirm=True)
    press(board, "Swap, and take Black")
    board.start("white", "#apply")
    board.expect("#white-player b").to_have_text("You")
    turn(board, "Place stone 4, a white one.")
    board.start("black", "#apply")
    turn(board, "0 of 2 chosen")
    board.expect("#black-player b").to_have_text("You")
    board.start("black", "#apply", opening="")
    board.play("a1")


@pytest.mark.static
def test_a_hint_leads_through_every_step(board):
    board.start("both", opening="rif")
    steps = []
    while not steps or steps[-1] != "keep":
        board.click("#hint")
        board.expect("#advice").not_to_be_empty()
        step, what = re.match(r"Hint: (\w+) (.*)\.", board.text_content("#advice")).groups()
        steps.append(step)
        if step == "take":
            press(board, f"Swap, and take {what}")
            continue
        assert board.marked(".hint") == what.split(", ")
        board.point(what.replace(",", ""))
        if "," in what:
            board.click("#confirm")
    assert [step for step in steps if step != "take"] == ["place", "place", "offer", "keep"]
    board.expect_stones(5)


@pytest.mark.parametrize("rule", ["swap2", "soosyrv-8", "taraguchi-10", "yamaguchi"])
def test_the_engine_plays_both_seats(board, rule):
    board.start("watch", opening=rule)
    board.expect("#board .stone >> nth=5").to_be_attached()
    board.expect("#opening:not(.over)").to_have_count(0)
