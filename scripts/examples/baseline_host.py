"""A host in a few lines, speaking the baseline protocol: two engines play each other.

Usage: python baseline_host.py [PATH_TO_WUZI]
"""

import subprocess
import sys

BINARY = sys.argv[1] if len(sys.argv) > 1 else "wuzi"
NO_STONE = "-1 -1"


def ask(engine: "subprocess.Popen[str]", line: str) -> str:
    """Every line sent gets exactly one line back."""
    assert engine.stdin and engine.stdout
    print(line, file=engine.stdin, flush=True)
    answer: str = engine.stdout.readline().strip()
    if not answer or answer.startswith("ERROR"):
        raise RuntimeError(answer or "the engine has exited")
    return answer


def start() -> "subprocess.Popen[str]":
    return subprocess.Popen([BINARY], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


# Leaving the block closes the engines' input, which ends them.
with start() as player, start() as opponent:
    print("black:", ask(player, "0"))  # The player id is answered with a name.
    print("white:", ask(opponent, "1"))
    move = ask(player, NO_STONE)  # On an empty board, this asks for the opening move.
    while move != NO_STONE:  # As an answer, it means that the game is over.
        print(move)  # "row col", counted from 0
        player, opponent = opponent, player
        move = ask(player, move)
