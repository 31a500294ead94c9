"""The games that the browser keeps."""

import json
from pathlib import Path

import pytest

from board import Board

DATA = Path(__file__).resolve().parents[2] / "data"
READ_ALL = """() => new Promise((done) => {
    indexedDB.open("wuzi").onsuccess = ({ target }) => {
        const all = target.result.transaction("games").objectStore("games").getAll();
        all.onsuccess = () => done(all.result);
    };
})"""
WRITE_ALL = """({ settings, games, trees }) => new Promise((done) => {
    localStorage["wuzi.settings"] = JSON.stringify(settings);
    sessionStorage["wuzi.game"] = JSON.stringify(games[0].id);
    indexedDB.open("wuzi").onsuccess = ({ target }) => {
        const transaction = target.result.transaction(["games", "trees"], "readwrite");
        for (const game of games) transaction.objectStore("games").put(game);
        for (const id in trees) transaction.objectStore("trees").put(trees[id], id);
        transaction.oncomplete = () => done();
    };
})"""


def test_games_are_listed_opened_deleted_and_restored(board):
    board.paste("(;PB[Ada];B[aa])")
    board.paste("h8 i9")
    board.refresh()
    board.click("#games")
    board.expect("#game-list b").to_have_text(["2 moves", "Ada – ? · 1 move"])
    board.click("#game-list .remove")
    board.click("#game-list .restore")
    board.click("#game-list .open:has-text('Ada')")
    board.expect_moves("a15")
    board.click("#games")
    board.click("#game-list .remove")
    board.expect("#game-list .restore").to_be_focused()
    board.refresh()
    board.click("#games")
    board.expect("#game-list b").to_have_text(["Ada – ? · 1 move"])


def test_two_tabs_never_overwrite_each_others_game(board):
    board.paste("h8")
    board.refresh()
    second = Board.open(board.context, board.url)
    second.play("a1")
    board.click("#games")
    while board.locator("#game-list li").count() < 2:
        board.press("Escape g")
    board.refresh()
    board.expect_moves("h8")
    board.play("o15")
    for tab, moves in [(board, "h8 o15"), (second, "h8 a1")]:
        tab.refresh()
        tab.expect_moves(moves)


@pytest.mark.parametrize("flipped", [False, True])
def test_version_1_opens_as_it_looked(board, flipped):
    kept = json.loads((DATA / "browser-storage-v1.json").read_text())
    kept["settings"]["flipped"] = flipped
    kept["game"] |= {"moves": [[1, 2], [4, 4]], "comments": ["first"], "black": "Ada"}
    kept["ply"] = 1
    board.evaluate("text => { localStorage.wuzi = text }", json.dumps(kept))
    for _ in range(2):
        board.refresh()
        assert board.marked() == ["c2"]
        assert (board.spot("a1")[1] > board.spot("a2")[1]) == flipped
        board.expect_moves("c2 e5")
        board.expect("#summary").to_have_text("Renju · 9×9")
        board.expect("#comment").to_have_text("first")
        board.expect(".player b").to_have_text(["Ada", "wuzi"])


def test_the_sample_of_version_1_opens_and_a_damaged_one_is_left_alone(board):
    kept = (DATA / "browser-storage-v1.json").read_text()
    for text, stones in ((kept[:-20], []), (json.dumps({"game": 1}), []), (kept, ["c5", "e5"])):
        board.evaluate("text => { localStorage.wuzi = text }", text)
        board.refresh()
        assert board.marked() == stones
        assert board.evaluate("localStorage.wuzi") == (None if stones else text)


def test_the_sample_of_version_2_opens_and_is_what_is_written(board):
    sample = json.loads((DATA / "browser-storage-v2.json").read_text())
    (written,) = board.evaluate(READ_ALL)
    assert written.keys() == sample["games"][0].keys()
    board.evaluate(WRITE_ALL, sample)
    board.refresh()
    board.expect_moves("e5 e4 f4")
    assert board.marked() == ["e5", "f4"]
    board.expect("#comment-text").to_have_value("slanted")
    board.expect("#board .tag").to_have_attribute("data-point", "a1")
    board.expect("#rate").to_have_text("Black 60%")


def test_a_browser_without_storage_says_so_and_plays(board):
    board.add_init_script("indexedDB.open = () => { throw new DOMException('denied') }")
    board.reload()
    board.expect("#notice").to_contain_text("cannot keep your games")
    board.point("h8")
    board.expect_stones(2)
