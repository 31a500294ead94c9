"""Measures wuzi beside another Gomocup engine, in the same run.

`speed` compares nodes a second, and `tactics` the forced wins found. The peer must print its
search as `MESSAGE depth D-S ev V n N n/ms R tm T`, as Rapfi does in its `ucilike` mode.
"""

import argparse
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4}
REPORT = re.compile(r"ev (\S+) n ([\d.]+)([KMG]?) n/ms \d+ tm (\d+)")
UNITS = {"": 1, "K": 10**3, "M": 10**6, "G": 10**9}


@dataclass
class Search:
    """What an engine last reported of a search."""

    score: str = "0"
    nodes: float = 0
    ms: int = 0


def search(engine: str, position: str, rule: str, ms: int, threads: int = 1) -> Search:
    """Has a fresh process of the engine think about a pos string on 15x15."""
    points = re.findall(r"([a-o])(\d+)", position)
    stones = [
        f"{ord(letter) - ord('a')},{int(row) - 1},{1 + (len(points) - index) % 2}"
        for index, (letter, row) in enumerate(points)
    ]
    settings = {
        "rule": RULE_CODES[rule],
        "timeout_turn": ms,
        "timeout_match": 0,
        "max_memory": 100_000_000,
        "thread_num": threads,
    }
    infos = [f"INFO {key} {value}" for key, value in settings.items()]
    found = Search()
    pipe = subprocess.PIPE
    with subprocess.Popen(engine, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        print("START 15", *infos, sep="\n", file=process.stdin, flush=True)
        time.sleep(0.1)  # Setting up is not part of the search.
        print("BOARD", *stones, "DONE", sep="\n", file=process.stdin, flush=True)
        for line in process.stdout:
            if report := REPORT.search(line):
                score, nodes, unit, spent = report.groups()
                found = Search(score, float(nodes) * UNITS[unit], int(spent))
            elif re.fullmatch(r"\d+,\d+\s*", line):
                return found
    raise SystemExit(f"{engine} gave no move for {position}")


def speed(wuzi: str, peer: str, rows: list[list[str]], rule: str, ms: int) -> None:
    """The engines take turns, so that a change in the machine's pace meets them all alike."""
    players = {"peer": (peer, 1), "wuzi": (wuzi, 1), "wuzi, two threads": (wuzi, 2)}
    searches: dict[str, list[Search]] = {name: [] for name in players}
    for row in rows:
        for name, (engine, threads) in players.items():
            searches[name].append(search(engine, row[0], rule, ms, threads))
    previous = None
    for name, done in searches.items():
        rate = 1000 * sum(each.nodes for each in done) / sum(each.ms for each in done)
        print(f"{name}: {rate:.0f} nps" + (f", {rate / previous:.2f} times" if previous else ""))
        previous = rate


def tactics(wuzi: str, peer: str, rows: list[list[str]], rule: str, ms: int) -> None:
    """The second column says whether the side to move has a `win` or a `loss`."""
    for kind in ("win", "loss"):
        positions = [row[0] for row in rows if row[1] == kind]
        for name, engine in {"peer": peer, "wuzi": wuzi}.items():
            if kind == "win" or name == "wuzi":
                wins = sum("+M" in search(engine, each, rule, ms).score for each in positions)
                print(f"{name}: announces a win in {wins} of {len(positions)} {kind} positions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "tactics"])
    parser.add_argument("wuzi")
    parser.add_argument("peer")
    parser.add_argument("positions", type=Path, help="tab-separated, a pos string first")
    parser.add_argument("--rule", choices=RULE_CODES, default="freestyle")
    parser.add_argument("--time-ms", type=int, default=1000)
    args = parser.parse_args()
    rows = [line.split("\t") for line in args.positions.read_text().splitlines() if line.strip()]
    measure = speed if args.measure == "speed" else tactics
    measure(args.wuzi, args.peer, rows, args.rule, args.time_ms)


if __name__ == "__main__":
    main()
