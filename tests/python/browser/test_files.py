"""Load, Save and links."""

import pytest

RENJU_PUZZLE = "f13f14d12g14f12g13g12h13g11h12d10h11f10e10g10e9h10h9h8i9"


def test_a_record_is_shown_as_text_stepped_through_and_saved(board, tmp_path):
    name, comment = "<img src=x onerror=alert(1)>", "<b>bold</b> & <script>alert(2)</script>"
    record = tmp_path / "game.sgf"
    text = f"(;GM[4]SZ[13]PB[{name}]PW[白]C[whole];B[cg];W[dh]C[{comment}];B[ei])"
    record.write_text(text, "utf-16")
    board.click("#load")
    board.set_input_files("[name=file]", record)
    board.expect("#load-dialog [name=size]").to_have_value("13")
    board.load()
    assert board.marked() == ["c7", "d6", "e5"]
    board.expect(".player b").to_have_text([name, "白"])

    for said in ["", comment, "", "whole"]:
        board.expect("#comment").to_have_text(said)
        assert board.locator("main img, main script, #comment *").count() == 0
        board.press("[")
    board.expect("#counter").to_have_text("0 / 3")
    board.expect("#rate").to_contain_text("%")
    board.click("#last")
    board.click("#numbers")
    board.expect("#board .stone .number").to_have_text(["1", "2", "3"])
    saved = board.save().read_text("utf-8")
    assert all(part in saved for part in ("SZ[13]", name, comment, "B[ei]"))


@pytest.mark.parametrize(
    ("record", "cause"),
    [("h9 h9", "h9 is occupied"), ("t20", "off the 15x15"), ("(;RU[x];B[aa])", "rule"), ("?", "?")],
)
def test_a_bad_record_is_explained_without_flags(board, record, cause):
    board.offer(record)
    board.click("#load-dialog .primary")
    board.expect("#load-dialog .problem").to_contain_text(cause)
    assert "--" not in board.text_content("#load-dialog .problem")
    board.expect_stones(0)


def test_a_draw_may_follow_a_side(board):
    board.paste("(;RE[B+Draw];B[hh];W[hg])")
    board.expect("#status").to_have_text("Draw")


def test_a_doubtful_reading_is_told(board):
    board.paste("h8i9g7\tM5")
    board.expect("#notice").to_contain_text("label")


def test_a_pasted_puzzle_keeps_the_present_rule(board):
    board.start("both", rule="renju")
    board.paste(RENJU_PUZZLE)
    board.expect("#summary").to_contain_text("Renju")
    board.expect("#board .forbidden[data-point=g9]").to_be_attached()
    board.click("#hint")
    board.expect("#board .hint.best").to_have_count(1)
    assert "g9" not in board.marked(".hint")


@pytest.mark.static
def test_the_rule_and_size_are_shown_and_can_be_changed(board):
    board.offer("(;RU[standard];B[ss])")
    board.expect("#load-dialog .problem").not_to_be_empty()
    board.select_option("#load-dialog [name=size]", "20")
    board.expect("#load-dialog [name=rule]").to_have_value("standard")
    board.select_option("#load-dialog [name=rule]", "caro")
    board.load()
    board.expect("#summary").to_have_text("Caro · 20×20")
    assert board.marked() == ["s2"]


def test_one_of_many_games_is_chosen(board):
    board.offer("".join(f"(;PB[p{number}];B[aa])" for number in range(1, 204)))
    board.click("#later-games")
    board.select_option("[name=game]", label="202. p202 – ? · 1 move")
    board.load()
    board.expect("#black-player b").to_have_text("p202")


def test_save_says_what_a_format_leaves_out(board):
    board.paste("(;SZ[20]RU[renju];B[aa]C[corner])")
    assert board.save("pos").read_text() == "a20\n"
    told = "This format leaves out 1 comment, the rule (renju), the size (20)."
    board.expect("#left-out").to_have_text(told)
    board.click("#language")
    board.save("pos")
    board.expect("#left-out").to_have_text("此格式无法保存：1 条注释、规则、棋盘大小。")


@pytest.mark.parametrize("format", ["sgf", "lib", "json"])
def test_a_tree_comes_back_from_a_file(board, format):
    board.paste("(;RU[renju];B[hh](;W[hg]C[直])(;W[ig];B[gg]))")
    saved = board.save(format)
    board.press("] Delete")
    board.load_file(saved)
    board.expect_moves("h8 h9 i9 g9")
    board.press("End")
    board.expect("#comment-text").to_have_value("直")


@pytest.mark.static
def test_a_link_holds_the_position_with_its_rule_and_size(visit):
    board = visit()
    board.paste("(;SZ[9]RU[renju]AB[aa]AW[ba][ca]PL[W];W[dd];W[ee];B[ff];W[];B[gg])")
    board.press("[ [")
    board.click("#link")
    link = board.input_value("#link-dialog textarea")
    other = visit(link[link.index("#") :])
    other.expect("#summary").to_have_text("Renju · 9×9")
    other.expect("#status").to_have_text("White to move")
    for color in (".black.stone", ".white.stone"):
        assert other.marked(color) == board.marked(color)
    other.play("a1")
    other.refresh()
    other.expect_stones(7)

    other.evaluate("location.hash = '#rule=renju&size=9&moves=a1a1'")
    other.expect("#notice").to_contain_text("a1 is occupied")
    other.expect_stones(7)
