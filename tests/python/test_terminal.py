"""Play by hand: the binary with a terminal for its stdin and stderr."""

import contextlib
import os
import subprocess

import pytest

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


def stones(screen):
    rows = [line for line in screen.splitlines() if line[:2].strip().isdigit()]
    return sum(row.count("X") + row.count("O") for row in rows)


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


def test_the_swap_is_offered_and_can_be_undone():
    screens, _ = play("go", "a1", "swap", "undo", "swap")
    assert "type swap" in screens[2]
    assert [stones(screen) for screen in screens] == [0, 1, 3, 4, 3, 4]


def test_the_result_is_announced():
    screens, stdout = play(*(f"{letter}{row}" for row in (1, 15, 4) for letter in "adgjmo"))
    assert "Game over: white wins" in screens[-1]
    assert stdout[-1] == "-1 -1"


def test_colour_is_used_unless_refused():
    assert "\x1b[" in play(NO_COLOR="")[0][0]
    assert "\x1b[" not in play()[0][0]
