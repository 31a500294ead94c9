"""Two copies of the engine play renju under an opening rule. Prints how each seat scores.

The engine refuses to advise on an opening that breaks the rule, so every step is checked by the
other copy.
"""

import argparse
import json
import subprocess
from collections import Counter
from typing import Any

OPENING_STONES = 6
DRAW_AT = 200


class Player:
    def __init__(self, binary: str, seed: int) -> None:
        command, pipe = [binary, "--rule=renju", f"--seed={seed}"], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, op: str, **fields: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"op": op, **fields}), file=self.process.stdin, flush=True)
        reply: dict[str, Any] = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise SystemExit(f"{reply['error']}: {fields}")
        return reply


def play(seats: list[Player], flags: argparse.Namespace) -> tuple[str, str]:
    """Returns the colour and the seat that won."""
    moves: list[str] = []
    said: dict[str, Any] = {}
    # Each turn of an opening, a swap included, hands over to the other seat.
    turn = 0
    while len(moves) < OPENING_STONES:
        limits = {"opening_rule": flags.opening_rule, "nodes": flags.opening_nodes}
        advice = seats[turn].ask("advise", moves=moves, **limits, **said)
        moves += filter(None, [advice["keep"], *advice["place"]])
        declared = said.get("declared") or advice["declare"]
        said = {"declared": declared, "offers": advice["offer"], "swapped": advice["swap"]}
        turn = 1 - turn
    winners = {"black": turn, "white": 1 - turn}
    while not (outcome := seats[turn].ask("status", moves=moves)["outcome"]):
        if len(moves) >= DRAW_AT:
            return "draw", "draw"
        moves.append(seats[turn].ask("move", moves=moves, nodes=flags.nodes)["move"])
        turn = 1 - turn
    return outcome["winner"], ("first", "second")[winners[outcome["winner"]]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("binary", help="the wuzi binary")
    add("--opening-rule", default="soosyrv-8", help="any of renju's")
    add("--games", type=int, default=100)
    add("--opening-nodes", type=int, default=300_000, help="nodes for each piece of advice")
    add("--nodes", type=int, default=10_000, help="nodes for each later move")
    flags = parser.parse_args()

    players = [Player(flags.binary, seed) for seed in (1, 2)]
    results = [play(players, flags) for _ in range(flags.games)]
    for player in players:
        player.process.communicate()
    for column, names in enumerate([("black", "white"), ("first", "second")]):
        wins = Counter(result[column] for result in results)
        score = (wins[names[0]] + wins["draw"] / 2) / max(1, flags.games)
        counts = "-".join(str(wins[name]) for name in (names[0], "draw", names[1]))
        print(f"{names[0]} against {names[1]}: {counts}, {score:.1%}")


if __name__ == "__main__":
    main()
