"""Measures the levels: how each plays, and the Elo between neighbours.

Run it after a change to the search, and adjust src/engine/level/skill.rs if a step has moved.
"""

import argparse
import json
import random
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Point = tuple[int, int]
CENTRE = (7, 7)
# A row's direction, its stones along that, and the points that block it.
SOLID = [(1, 0), (0, 1)], (-1, 0, 1), (-2, 2)
BROKEN_DIAGONAL = [(1, 1), (1, -1)], (-1, 0, 2), (-2, 1, 3)
TRIALS = 400


def name(point: Point) -> str:
    return f"{chr(ord('a') + point[0])}{point[1] + 1}"


def run(command: list[str], requests: list[dict[str, Any]]) -> list[dict[str, Any]]:
    text = "".join(json.dumps(request) + "\n" for request in requests)
    output = subprocess.check_output(command, input=text, text=True)
    return [json.loads(line) for line in output.splitlines()]


def replies(player: list[str], positions: list[list[str]]) -> list[str]:
    return [it["move"] for it in run(player, [{"op": "move", "moves": it} for it in positions])]


def near_share(player: list[str]) -> float:
    near = {name((x, y)) for x in range(5, 10) for y in range(5, 10)}
    return sum(it in near for it in replies(player, [[name(CENTRE)]] * TRIALS)) / TRIALS


def blocked_share(
    player: list[str], ways: list[Point], stones: tuple[int, ...], blocks: tuple[int, ...]
) -> float:
    """Black makes an open three, in any order, while White puts two stones near it."""
    chance = random.Random(1)
    positions, answers = [], []
    for dx, dy in chance.choices(ways, k=TRIALS):
        line = {step: name((CENTRE[0] + step * dx, CENTRE[1] + step * dy)) for step in range(-4, 5)}
        beside = [name((x, y)) for x in range(5, 10) for y in range(5, 10)]
        white = chance.sample([it for it in beside if it not in line.values()], 2)
        black = [line[step] for step in chance.sample(stones, 3)]
        positions.append([black[0], white[0], black[1], white[1], black[2]])
        answers.append([line[step] for step in blocks])
    moves = replies(player, positions)
    return sum(move in answer for move, answer in zip(moves, answers, strict=True)) / TRIALS


def step(binary: str, players: list[list[str]], flags: list[str], results: Path) -> str:
    commands = map(shlex.join, players)
    (match,) = run([binary, "match", *commands, *flags, f"--results={results}", "--json"], [])
    return "{elo:+.0f} ({elo_low:.0f} to {elo_high:.0f})".format(**match)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("binary", help="the wuzi binary")
    add("--levels", type=float, nargs="+", default=range(1, 10))
    add("--games", type=int, default=200, help="for each pair of neighbours")
    add("--rule", default="freestyle", help="of the games")
    add("--empty-board", action="store_true", help="in place of balanced openings")
    add("--nodes", type=int, default=100_000, help="a move's limit, which only level 10 reaches")
    flags = parser.parse_args()

    def player(level: float) -> list[str]:
        # Below level 10 the evaluation only scores the move, so the cheapest will do.
        evaluation = "network" if level == 10 else "patterns"
        # It has no seed, which would give every game the same luck.
        return [flags.binary, f"--level={level}", f"--eval={evaluation}", "--hash-mb=4"]

    with tempfile.TemporaryDirectory() as folder:
        rule, openings = f"--rule={flags.rule}", Path(folder, "openings.txt")
        terms = [rule, f"--games={flags.games}", f"--nodes={flags.nodes}"]
        if flags.empty_board:
            terms.append("--empty-board")
        else:
            wanted = [rule, f"--count={flags.games // 2}", "--nodes=2000"]
            openings.write_bytes(subprocess.check_output([flags.binary, "openings", *wanted]))
            terms.append(f"--openings={openings}")
        print("level  near h8  solid  broken diagonal  Elo above the level before")
        for below, level in zip([None, *flags.levels], flags.levels, strict=False):
            alone = [*player(level), f"--nodes={flags.nodes}"]
            solid, broken = (blocked_share(alone, *row) for row in (SOLID, BROKEN_DIAGONAL))
            row = f"{level:5g}  {near_share(alone):7.0%}  {solid:5.0%}  {broken:15.0%}  "
            if below is not None:
                players = [player(level), player(below)]
                row += step(flags.binary, players, terms, Path(folder, f"{level}.jsonl"))
            print(row, flush=True)


if __name__ == "__main__":
    main()
