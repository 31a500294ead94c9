"""Tunes the search's numbers by SPSA, with an engine built with `--features tune`.

For each pair of games, every number is moved a step up for one player and a step down for the
other, at random. Then all of them drift a little towards the winner's.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

Setting = dict[str, int]
# Plays a pair of games, and returns the first setting's wins less its losses.
Contest = Callable[[Setting, Setting], int]

REPORT_PAIRS = 100
# Pairs queued for each worker, so that none waits for another's long game.
QUEUED = 4


@dataclass
class Tunable:
    """A number being tuned, and how far each player is moved from it."""

    name: str
    value: float
    step: float


def parse_tunable(text: str) -> Tunable:
    """Reads NAME=VALUE:STEP."""
    parts = re.fullmatch(r"(\w+)=(-?\d+):([1-9]\d*)", text)
    if not parts:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE:STEP, as in razor_base=40:30")
    return Tunable(parts[1], int(parts[2]), int(parts[3]))


def tune(
    tunables: list[Tunable], contest: Contest, pairs: int, concurrency: int, rate: float, seed: int
) -> Iterator[Setting]:
    """Yields the numbers after each pair of games. The rate falls to half."""
    chance = random.Random(seed)

    def moved(signs: list[int], side: int) -> Setting:
        return {
            tunable.name: round(tunable.value + side * sign * tunable.step)
            for tunable, sign in zip(tunables, signs, strict=True)
        }

    trials: deque[tuple[list[int], Future[int]]] = deque()
    pool = ThreadPoolExecutor(concurrency)
    try:
        for done in range(pairs):
            while len(trials) < min(QUEUED * concurrency, pairs - done):
                signs = [chance.choice((-1, 1)) for _ in tunables]
                trials.append((signs, pool.submit(contest, moved(signs, 1), moved(signs, -1))))
            signs, lead = trials.popleft()
            drift = rate * (1 - done / pairs / 2) * lead.result()
            for tunable, sign in zip(tunables, signs, strict=True):
                tunable.value += drift * sign * tunable.step
            yield {tunable.name: round(tunable.value) for tunable in tunables}
    finally:
        pool.shutdown(cancel_futures=True)


def overrides(setting: Setting) -> str:
    """The setting as WUZI_TUNE takes it."""
    return ",".join(f"{name}={value}" for name, value in setting.items())


def match_contest(wuzi: str, openings: list[str], nodes: int) -> Contest:
    """Has `wuzi match` play each pair, from a random opening."""

    def play(*settings: Setting) -> int:
        players = [f'WUZI_TUNE={overrides(setting)} "{wuzi}"' for setting in settings]
        with tempfile.TemporaryDirectory() as folder:
            opening = Path(folder, "opening.txt")
            opening.write_text(random.choice(openings))
            terms = ["--games=2", f"--nodes={nodes}", "--draw-after=120", f"--openings={opening}"]
            command = [wuzi, "match", *players, *terms, "--json"]
            match = subprocess.run(command, capture_output=True, text=True, check=False)
        result = json.loads(match.stdout) if match.returncode == 0 else None
        if result is None or any(result["forfeits"]):
            sys.exit(f"a match failed: {match.stderr.strip()}")
        return int(result["wins"] - result["losses"])

    return play


def reads_overrides(wuzi: str) -> bool:
    """Whether the engine is a tuning build, which refuses an unknown name."""
    command = [wuzi, "bench", "--depth=1"]
    trial = subprocess.run(command, env={"WUZI_TUNE": "?"}, capture_output=True, check=False)
    return b"tunable" in trial.stderr


def main() -> None:
    """Tunes, and prints the numbers as they move."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wuzi", help="the path of the engine")
    parser.add_argument("openings", type=Path, help="a file from `wuzi openings`")
    parser.add_argument("tunables", type=parse_tunable, nargs="+", metavar="NAME=VALUE:STEP")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--nodes", type=int, default=10_000, help="nodes for a move")
    parser.add_argument("--concurrency", type=int, default=1, help="pairs of games at once")
    parser.add_argument("--rate", type=float, default=0.008, help="steps to drift for each win")
    args = parser.parse_args()
    if min(args.games, args.nodes, args.concurrency) < 1:
        parser.error("--games, --nodes and --concurrency must be at least 1")
    try:
        lines = args.openings.read_text(encoding="utf-8-sig").splitlines()
        if not reads_overrides(args.wuzi):
            parser.error(f"{args.wuzi} was not built with --features tune")
    except (OSError, UnicodeError) as error:
        parser.error(str(error))
    openings = [line for line in lines if line.partition("#")[0].strip()]
    if not openings:
        parser.error(f"{args.openings} has no openings")

    contest = match_contest(args.wuzi, openings, args.nodes)
    pairs = max(1, args.games // 2)
    settings = tune(args.tunables, contest, pairs, args.concurrency, args.rate, seed=0)
    for done, setting in enumerate(settings, 1):
        if done % REPORT_PAIRS == 0 or done == pairs:
            print(f"{2 * done} games: {overrides(setting)}", flush=True)


if __name__ == "__main__":
    main()
