"""Play by hand: the binary with a terminal for its stdin and stderr."""

import contextlib
import json
import os
import re
import select
import signal
import subprocess

import psutil
import pytest

from processes import wait_until_searching

pty = pytest.importorskip("pty", reason="needs Unix terminals", exc_type=ImportError)


def play(*typed, **variables):
    """What the terminal showed after each prompt, and the lines on stdout."""
    ours, theirs = pty.openpty()
    command = [os.environ["WUZI_BINARY"], "--nodes=3000", "--seed=1"]
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", **variables}
    screens = []
    with subprocess.Popen(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, env=env, text=True
    ) as engine:
        os.close(theirs)
        for line in [*typed, "quit"]:
            screen = b""
            with contextlib.suppress(OSError):
                while not screen.endswith(b"> ") and (chunk := os.read(ours, 65536)):
                    screen += chunk
            screens.append(screen.decode())
            os.write(ours, f"{line}\n".encode())
        stdout, _ = engine.communicate(timeout=60)
    os.close(ours)
    assert engine.returncode == 0
    return screens, stdout.splitlines()


def board(screen):
    return [line for line in screen.splitlines() if re.match(r"[ \d]\d ", line)]


def stones(screen):
    return sum(row.count("X") + row.count("O") for row in board(screen))


@pytest.mark.parametrize("first", [[], ["1"]])
def test_a_person_may_start_with_or_without_an_id(first):
    screens, stdout = play(*first, "h8")
    assert "help" in screens[0]
    assert stones(screens[-1]) == 2
    assert "(O)" in screens[-1]
    assert len(stdout) == len(first) + 1


def test_the_first_line_may_be_blank_or_the_word_board():
    screens, stdout = play("", "board", "h8")
    assert screens[1].endswith("black> ")
    assert "\n15 " in screens[2]
    assert stones(screens[3]) == 2
    assert len(stdout) == 1


def test_undo_takes_back_a_turn_and_new_clears_the_board():
    screens, _ = play("h8", "a1", "undo", "board", "undo", "undo", "go", "new")
    assert [stones(screen) for screen in screens] == [0, 2, 4, 2, 2, 0, 0, 1, 0]
    assert "no move to take back" in screens[6]


def test_words_print_nothing_on_stdout():
    screens, stdout = play("help", "hint", "", "FLIP", "swap")
    assert all(word in screens[1] for word in ["undo", "hint", "board", "new", "quit"])
    assert "Try h8" in screens[2]
    assert screens[4].index("\n15 ") < screens[4].index("\n 1 ")
    assert stdout == []


def test_a_hint_says_what_its_move_does(tmp_path):
    (tmp_path / "four.txt").write_text("h8a1i8a3j8a5k8a7")
    screens, _ = play(f"load {tmp_path / 'four.txt'}", "hint")
    assert "It makes five." in screens[2]


def test_the_swap_is_offered_and_can_be_undone():
    screens, _ = play("go", "a1", "swap", "undo", "swap")
    assert "type swap" in screens[2]
    assert [stones(screen) for screen in screens] == [0, 1, 3, 4, 3, 4]


def test_rows_may_be_counted_from_the_bottom():
    screens, stdout = play("size 20", "hint", "a1", "a1", WUZI_ORIGIN="bottom")
    assert "Try k10" in screens[2]
    assert board(screens[3])[-1].startswith(" 1  X ")
    row, col = map(int, stdout[0].split())
    assert f"The engine plays {chr(ord('a') + col)}{20 - row}." in screens[3]
    assert "19 0 (a1) is occupied" in stdout[1]


def test_the_result_is_announced():
    screens, stdout = play(*(f"{letter}{row}" for row in (1, 15, 4) for letter in "adgjmo"))
    assert "Game over: white wins" in screens[-1]
    assert stdout[-1] == "-1 -1"


def test_colour_is_used_unless_refused():
    assert "\x1b[" in play(NO_COLOR="")[0][0]
    assert "\x1b[" not in play()[0][0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def counts(screens):
    return [stones(screen) for screen in screens[1:]]


def test_redo_plays_again_until_another_move_is_made():
    screens, stdout = play("h8", "a1", "undo", "undo", "redo", "redo", "redo", "undo", "o1", "redo")
    assert counts(screens) == [2, 4, 2, 0, 2, 4, 0, 2, 4, 0]
    assert board(screens[6]) == board(screens[2])
    assert "no move to play again" in screens[7]
    assert "no move to play again" in screens[10]
    assert len(stdout) == 3


@pytest.mark.parametrize("word", ["new", "1", "size 9", "load empty.sgf"])
def test_a_game_that_was_left_can_be_had_back(word, folder):
    (folder / "empty.sgf").write_text("(;SZ[19])")
    screens, _ = play("h8", word, "e5", "undo", "undo", "a1", "redo", "redo")
    # The move in the earlier game leaves the later one whole.
    assert counts(screens) == [2, 0, 2, 0, 2, 4, 0, 2]
    assert board(screens[5]) == board(screens[1])
    assert board(screens[8]) == board(screens[3])
    assert "another game: freestyle on 15x15" in screens[5]


@pytest.mark.parametrize("name", ["game.sgf", "Two  Spaces , \uff17\u68cb.JSON"])
def test_a_saved_game_is_loaded_with_its_rule_and_size(name, folder):
    saved, _ = play("size 9", "rule renju", "e5", "a1", f"SAVE {name}")
    assert [path.name for path in folder.iterdir()] == [name]
    screens, stdout = play(f"load '~/{name}'", "undo", "go", "undo", "undo", HOME=str(folder))
    assert board(screens[1]) == board(saved[4])
    assert "renju on 9x9" in screens[1]
    assert counts(screens) == [4, 3, 4, 3, 2]
    assert len(stdout) == 1


def test_a_move_adds_to_the_record_that_was_loaded(folder):
    file = folder / "g.sgf"
    file.write_text("(;PB[Ada]EV[Cup];B[hh]C[centre](;W[ii];B[oo]C[far])(;W[ig]C[other]))")
    play("load g.sgf", "a1", "undo", "a3", "rule renju", "save g.sgf", "yes")
    saved = re.sub(r"(W\[a[ac]\]);B\[..\]", r"\1", file.read_text().replace("\n", ""))
    assert saved.endswith(
        "RU[renju]PB[Ada]EV[Cup];B[hh]C[centre](;W[ii];B[oo]C[far](;W[ac])(;W[aa]))(;W[ig]C[other]))"
    )


def test_one_game_does_not_replace_a_collection(folder):
    games = "(;B[hh])(;B[ii])"
    (folder / "g.sgf").write_text(games)
    screens, _ = play("load g.sgf", "2", "a1", "save g.sgf")
    assert "holds several games" in screens[-1]
    assert (folder / "g.sgf").read_text() == games


def test_a_plain_list_gets_the_rule_and_the_size_in_force(folder):
    (folder / "moves").write_text("h8i9")
    assert "renju on 19x19" in play("rule renju", "size 19", "load moves")[0][-1]


def test_a_file_is_replaced_only_with_consent(folder):
    file = folder / "game.json"
    file.write_text("precious")
    screens, _ = play("h8", "save game.json", "", "save game.json", "h9")
    assert "Replace it?" in screens[2]
    assert file.read_text() == "precious"
    play("h8", "save game.json", "Yes")
    assert json.loads(file.read_text())["size"] == 15


def test_one_of_several_games_is_chosen_and_warnings_are_shown(folder):
    (folder / "games").write_text("h8\nh8i9g7\tM5\nt20\n")
    screens, _ = play("load games", "4", "load games", "2", "size 20", "load games", "3")
    assert "holds 3 games" in screens[1]
    assert "nothing was loaded" in screens[2]
    assert stones(screens[4]) == 3
    assert "Warning: line 2" in screens[4]
    assert "freestyle on 20x20" in screens[7]
    assert stones(screens[7]) == 1


def test_a_refused_word_names_the_cause_and_changes_nothing(folder):
    (folder / "broken").write_text("h8h8")
    (folder / "blank").write_text("")
    os.mkfifo(folder / "pipe.sgf")
    refusals = {
        "save": "Name a file",
        "save game.psq": "must end in .sgf or .json",
        "save nowhere/game.sgf": "cannot write nowhere/game.sgf",
        "load missing": "cannot read missing",
        "load -": "cannot read ./-",
        "load pipe.sgf": "not a regular file",
        "load broken": "h8 is occupied",
        "load blank": "holds no game",
        "level 11": "not a level from 1 to 10",
        "size 23": "not a size from 5 to 22",
        "rule go": "renju",
        "time 5": "with its unit",
        "time -1s": "with its unit",
        "time nans": "with its unit",
        "solve 1e30s": "up to a day",
    }
    screens, stdout = play("h8", *refusals, "board")
    for screen, cause in zip(screens[2:], refusals.values(), strict=False):
        assert cause in screen
    assert board(screens[-1]) == board(screens[1])
    assert len(stdout) == 1


def test_settings_are_shown_and_take_effect():
    words = ["time", "time 0.05s", "level 2.5", "level", "rule caro", "size 7", "size", "h8", "d4"]
    screens, stdout = play(*words)
    assert "limited to 3000 nodes." in screens[1]
    assert "limited to 50ms." in screens[2]
    assert "level is 2.5 of 10" in screens[4]
    assert "caro on 7x7" in screens[7]
    assert "off the 7x7 board" in stdout[0]
    assert stones(screens[-1]) == 2


def test_a_rule_applies_to_the_stones_unless_it_would_cut_the_game_short(folder):
    (folder / "foul").write_text("f8a1g8a3h6a5h7a7h8")
    (folder / "longer").write_text("f8a1g8a3h6a5h7a7h8o1")
    words = ["load foul", "rule renju", "undo", "rule", "load longer", "rule freestyle"]
    screens, _ = play(*words, "load longer", "rule renju", "rule")
    assert "double three" in screens[2]
    assert "renju" in screens[4]
    assert "set the rule first" in screens[5]
    assert "would have ended earlier" in screens[8]
    assert "freestyle" in screens[9]


def test_solve_proves_a_win_or_says_that_it_has_none(folder):
    (folder / "four").write_text("b1a1c1h8d1o15e1o1")
    screens, stdout = play("solve", "load four", "solve 60s", "go", "solve")
    assert "No proof was found" in screens[1]
    assert "A proven win for black: f1" in screens[3]
    assert "Game over: black wins" in screens[5]
    assert stdout == ["0 5"]


def edit(*keys, ponder=1):
    """What a terminal that has stdout too showed after each burst of keys, without its escapes."""
    ours, theirs = pty.openpty()
    command = [os.environ["WUZI_BINARY"], "--nodes=3000", "--seed=1", f"--ponder={ponder}"]
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
    screens = []
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as engine:
        os.close(theirs)
        try:
            for burst, awaited in keys:
                burst(engine) if callable(burst) else os.write(ours, burst)
                raw, screen = b"", ""
                while not re.search(awaited, screen, re.DOTALL):
                    assert select.select([ours], [], [], 60)[0], screen
                    raw += os.read(ours, 65536)
                    screen = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", raw.decode(errors="replace"))
                screens.append(screen)
            assert engine.wait(timeout=60) == 0
        finally:
            engine.kill()
    os.close(ours)
    return screens


def interrupt_the_search(engine):
    wait_until_searching(psutil.Process(engine.pid))
    engine.send_signal(signal.SIGINT)


def test_ctrl_c_ends_a_search_and_keeps_the_game():
    edit(
        (b"time 900s\n", "900.*black> "),
        (b"a1\r", "a1"),
        (interrupt_the_search, "plays.*black> "),
        (b"solve 900s\r", "900s"),
        (interrupt_the_search, "(No proof|A proven).*black> "),
        (b"\x04", "Unsaved, freestyle on 15x15: a1"),
        ponder=0,
    )


def test_lines_can_be_edited_recalled_and_pasted():
    screens = edit(
        (b"h8\n", "plays.*black> "),
        (b"evel 4\x01l\r", "level is 4.*black> "),
        (b"level 5\x03", "Type quit.*black> "),
        (b"\xff", "not valid UTF-8.*black> "),
        (b"\x1b[A\x1b[A\r", "occupied.*black> "),
        (b"level\rboard\r", "level is 4.*15 .*black> "),
        (b"\x04", "Unsaved, freestyle on 15x15: h8"),
    )
    assert stones(screens[5]) == 2


def test_gomocup_commands_pasted_at_the_first_prompt_all_arrive():
    edit((b"", "black> "), (b"START 15\nABOUT\nEND\n", "OK.*version="))
