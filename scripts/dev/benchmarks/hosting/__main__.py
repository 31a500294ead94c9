"""Measures what a host pays for the Python and JavaScript clients, beside raw JSON in a pipe.

It needs psutil. JavaScript is timed if scripts/js/dist has been built.
"""

import argparse
import sys
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[3]
sys.path[:0] = [str(SCRIPTS / "python"), str(SCRIPTS / "dev/benchmarks")]

from hosting import every_op, loads  # noqa: E402
from hosting.pipe import sample_games  # noqa: E402

PARTS = ["moves", "batches", "games", "ops"]

parser = argparse.ArgumentParser(prog="hosting", description=__doc__)
parser.add_argument("binary", type=Path, help="the wuzi binary")
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="the parts to run")
parser.add_argument("--games", type=int, default=1000, help="how many games the pool plays")
parser.add_argument("--seed", type=int, default=1, help="chooses the positions")
flags = parser.parse_args()
binary = flags.binary.absolute()

games = sample_games(binary, flags.seed)
if "moves" in flags.only:
    loads.tiny_moves(binary, games)
if "batches" in flags.only:
    loads.batches(binary, games)
if "games" in flags.only:
    loads.many_games(binary, games, flags.games)
if "ops" in flags.only:
    every_op.compare(binary, games, SCRIPTS / "js")
