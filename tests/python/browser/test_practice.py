"""Learning from mistakes, and puzzles."""

import json

import pytest

# Black wins by k8, which makes a four and a three.
FOUR_THREE = "#rule=freestyle&size=15&black=h8i8j8k9k10&white=g8a1a15o1o15&turn=black"
DEFENCE = "#rule=freestyle&size=15&black=h8i10f9g7j7g12e12&white=i8g9g10h9g11f11h11&turn=black"


def open_puzzle(board):
    """Opens the one puzzle of the game that is shown."""
    board.evaluate("localStorage['wuzi.settings'] = JSON.stringify({ ownPuzzles: true })")
    board.refresh()
    board.click("#puzzles")
    board.expect("#task-note").to_contain_text("your level 5")
    board.await_verdict()


def test_each_mistake_asks_for_a_better_move(visit):
    position = "rule=freestyle&size=15&black=h8i8j8k8&white=g8a1a2a3a4&turn=black"
    board = visit(f"#{position}&moves=o1c1")
    board.click("#review")
    board.expect("#finding").to_have_text(
        "Missed win: c1 misses five. Better is a5 (100%), which makes five."
    )
    before = board.save().read_text()
    board.click("#learn")
    board.expect("#task-text").to_have_text("Black played o1 here. Find a better move.")
    board.try_move("o3")
    board.expect("#status").to_have_text("That is not it")
    board.expect("#task-text").to_have_text("o3 misses five.")
    board.click("#again")
    board.try_move("l8")
    board.expect("#status").to_have_text("Solved")

    board.click("#next")
    board.expect("#task-note").to_have_text("Mistake 2 of 2")
    board.click("#hint")
    board.expect("#task-text").to_contain_text("Hint: a5 makes five.")
    assert board.marked(".hint") == ["a5"]
    board.click("#next")
    board.click("#language")
    board.expect("#finding").to_contain_text("c1 错过了连五。更好的是 a5")
    board.expect("#comment-text").to_have_value("")
    assert board.save().read_text() == before


@pytest.mark.static
def test_a_puzzle_from_ones_own_game_is_played_out_and_raises_the_level(visit):
    board = visit(FOUR_THREE)
    open_puzzle(board)
    board.expect("#task-text").to_have_text("Black wins by fours, in 3 moves.")
    board.try_move("k8")
    board.expect("#task-text").to_contain_text("Right so far")
    assert board.marked(".last") == ["l8"]
    board.try_move("k7")
    board.try_move("k6" if "k11" in board.marked() else "k11")
    board.expect("#status").to_have_text("Solved")
    board.click("#next")
    board.expect("#status").to_have_text("No puzzle was found")
    assert json.loads(board.evaluate("localStorage['wuzi.settings']"))["puzzleLevel"] == 5.5


def test_a_wrong_attack_is_answered_and_the_proof_meets_any_defence(visit):
    board = visit(FOUR_THREE)
    open_puzzle(board)
    board.try_move("l8")
    board.expect("#status").to_have_text("That is not it")
    assert board.marked(".last") == ["k8"]
    board.click("#hint")
    board.expect("#task-text").to_contain_text("Hint: k8 makes a four-three")
    board.click("#examine")
    board.expect("#proof-text").to_have_text("Proved: Black wins. Try any defence.")
    board.point("c3")
    board.expect("#status").to_have_text("Black wins · five in a row")


def test_a_wrong_defence_is_refuted(visit):
    board = visit(DEFENCE)
    open_puzzle(board)
    board.expect("#task-text").to_have_text("Black has only one defence. Find it.")
    for point in ["a1", "o1"]:
        board.try_move(point)
    board.expect("#status").to_have_text("That is not it")
    assert len(board.marked(".winning.white")) == 5
    board.click("#again")
    board.try_move("i11")
    board.expect("#status").to_have_text("Solved")
    board.click("#next")
    assert json.loads(board.evaluate("localStorage['wuzi.settings']"))["puzzleLevel"] == 4.5


def test_a_new_puzzle_is_served_and_the_game_waits(board):
    board.paste("h8 i9")
    board.evaluate("localStorage['wuzi.settings'] = JSON.stringify({ puzzleLevel: 2 })")
    board.refresh()
    small = {"count": 1, "nodes": 300, "seed": 1}
    board.intercept(
        "puzzles", lambda it: it.continue_(post_data={**it.request.post_data_json, **small})
    )
    board.click("#puzzles")
    board.expect("#task-note").to_contain_text("your level 2")
    board.click("#hint")
    board.expect("#board .hint").to_have_count(1)
    board.try_move(*board.marked(".hint"))
    board.expect("#status").not_to_have_class("failed")
    board.click("#play")
    assert board.marked() == ["h8", "i9"]


def test_the_puzzle_nearest_to_the_level_comes_first(board):
    script = """async () => {
        const { Supply, keyOf } = await import("./static/session/puzzles.js");
        const made = [1, 9, 2, 6].map((it) => ({ difficulty: it, black: [`a${it}`], white: [] }));
        const ask = async () => ({ puzzles: made.splice(0, 2) });
        const supply = new Supply("renju");
        const first = await supply.next(ask, 5.5, []);
        return [first, await supply.next(ask, 6, [keyOf(first)])].map((it) => it.difficulty);
    }"""
    assert board.evaluate(script) == [6, 9]
