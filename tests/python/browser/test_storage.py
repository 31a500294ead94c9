"""The games that the browser keeps."""

import json
from pathlib import Path

import pytest

from board import Board
from processes import wait_until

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


def test_games_are_listed_renamed_opened_deleted_and_restored(board, tmp_path):
    board.start("white")
    board.click("#resign")
    (tmp_path / "cup.sgf").write_text("(;PB[Ada](;B[aa];W[bb])(;B[cc]))")
    board.load_file(tmp_path / "cup.sgf")
    board.click("#games")
    board.expect("#game-list b").to_have_text(["cup.sgf", "White against level 10"])
    board.expect("#game-list b + small").to_have_text(
        ["Ada – ? · 2 moves · 3 with variations", "Black wins · by resignation · 1 move"]
    )
    board.expect(".thumbnail .white >> nth=0").to_have_attribute("d", "M1,1h0")
    for index, name in enumerate(["<b>mine", "lost"]):
        board.click(f"#game-list .edit >> nth={index}")
        board.keyboard.type(f"{name}\n")
        board.expect(f"#game-list b >> nth={index}").to_have_text(name)
    board.refresh()

    board.click("#games")
    board.expect("#game-list b").to_have_text(["<b>mine", "lost"])
    board.click("#game-list .delete:enabled")
    board.click("#game-list .restore")
    board.click("#game-list .open:has-text('lost')")
    board.expect_stones(1)
    board.click("#games")
    board.click("#game-list .delete:enabled")
    board.expect("#game-list .restore").to_be_focused()
    board.refresh()
    board.click("#games")
    board.expect("#game-list b").to_have_text(["lost"])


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


def stored(version):
    return json.loads((DATA / f"browser-storage-v{version}.json").read_text())


@pytest.mark.parametrize("version", [2, 3])
def test_the_samples_of_later_versions_open_and_the_last_is_what_is_written(board, version):
    board.evaluate(WRITE_ALL, stored(version))
    for _ in range(2):
        board.refresh()
        board.expect_moves("e5 e4 f4")
        assert board.marked() == ["e5", "f4"]
        board.expect("#comment-text").to_have_value("slanted")
        board.expect("#board .tag").to_have_attribute("data-point", "a1")
        board.expect("#rate").to_have_text("Black 60%")
        board.expect("#details").to_have_text("Ada – ?")
    for written in board.evaluate(READ_ALL):
        assert written.keys() == stored(3)["games"][0].keys()


@pytest.mark.parametrize(
    ("way", "prompt", "stones"), [("restart", "Place stone 1", 0), ("abandon", "", 4)]
)
def test_a_stored_opening_that_is_stuck_has_a_way_out(board, way, prompt, stones):
    sample = stored(2)
    moves = [("black", [7, 6]), ("white", [8, 6]), ("black", [9, 5])]
    nodes = [{"parent": at, "color": it[0], "move": it[1]} for at, it in enumerate(moves)]
    sample["trees"]["sample"] = [{"parent": None}, *nodes]
    (game,) = sample["games"]
    game |= {"size": 15, "view": "play", "players": [None, None], "ply": 3, "ratings": []}
    game["line"] = game["tip"] = [0, 0, 0]
    game["terms"]["side"] = "black"
    game["opening"] = {"rule": "soosyrv-8", "isPersons": False, "swapped": False, "offers": []}
    board.evaluate(WRITE_ALL, sample)
    board.refresh()
    board.expect("#prompt").to_have_text("These stones break the rule.")
    board.click(f"#{way}-opening")
    board.expect("#status").to_have_text("Your move")
    board.expect("#prompt").to_contain_text(prompt)
    board.expect_stones(stones)


def test_a_failed_write_is_told_and_made_up_for(board):
    board.paste("h8")
    board.await_storage()
    board.evaluate("""() => {
        const { put } = IDBObjectStore.prototype;
        window.mend = () => { IDBObjectStore.prototype.put = put };
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
    }""")
    board.play("a1 a2")
    board.expect("#trouble").to_be_visible()
    board.evaluate("mend()")
    board.expect("#trouble").to_be_hidden()
    assert [game["moves"] for game in board.evaluate(READ_ALL) if game["moves"]] == [3]


def test_the_game_is_stored_anew_once_the_sites_data_is_cleared(board):
    board.evaluate("() => { navigator.storage.persist = async () => { window.asked = true } }")
    board.paste("h8")
    board.play("a1")
    wait_until(lambda: board.evaluate("window.asked"))
    origin = {"origin": board.evaluate("location.origin"), "storageTypes": "all"}
    board.context.new_cdp_session(board.page).send("Storage.clearDataForOrigin", origin)
    board.play("a2")
    board.refresh()
    board.expect_moves("h8 a1 a2")
    assert len(board.evaluate(READ_ALL)) == 1


def test_a_game_whose_write_failed_outlives_the_stored_copy(board):
    board.paste("h8")
    board.await_storage()
    board.evaluate("""() => import("./static/storage/shelf.js").then(async (shelf) => {
        for (const { id } of await shelf.entries()) await shelf.discard(id);
        IDBDatabase.prototype.transaction = () => { throw new DOMException("", "AbortError") };
    })""")
    board.play("a1")
    board.expect("#trouble").to_be_visible()
    board.reload()
    board.expect_moves("h8 a1")


def test_a_browser_without_storage_says_so_and_plays(board):
    board.add_init_script("indexedDB.open = () => { throw new DOMException('denied') }")
    board.reload()
    board.point("h8")
    board.expect_stones(2)
    board.expect("#trouble").to_be_visible()
    board.expect("#trouble").to_contain_text("cannot keep your games")
