"""Measures lookups in a book of a million random positions, through the JSON protocol."""

import argparse
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

from json_latency import Host

STONES = 12
POINTS = [(x, y) for x in "abcdefghijklmno" for y in "abcdefghijklmno"]

Line = list[tuple[str, str]]


def sgf(lines: list[Line]) -> str:
    def variation(line: Line) -> str:
        return "".join(f";{'BW'[ply % 2]}[{x}{y}]" for ply, (x, y) in enumerate(line))

    return "(;GM[4]SZ[15]" + "".join(f"({variation(line)})" for line in lines) + ")"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the wuzi binary")
    parser.add_argument("--lines", type=int, default=100_000, help="each adds about 10 positions")
    flags = parser.parse_args()

    choices = random.Random(1)
    lines = [choices.sample(POINTS, STONES) for _ in range(flags.lines)]
    with tempfile.TemporaryDirectory() as folder:
        tree, book = Path(folder, "tree.sgf"), Path(folder, "large.book")
        tree.write_text(sgf(lines), encoding="ascii")
        subprocess.run([flags.binary, "book", "import", book, tree], check=True)
        subprocess.run([flags.binary, "book", "check", book], check=True)
        host = Host([flags.binary, f"--book={book}"])
        times = []
        for number, line in enumerate(choices.choices(lines, k=2000)):
            stones = line[: choices.randrange(STONES)]
            moves = [f"{x}{ord(y) - ord('a') + 1}" for x, y in stones]
            times.append(host.time_ms(id=number, op="book", moves=moves))
        host.process.communicate()
    print(f"the first, with the engine's start: {times[0]:.0f} ms")
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"a position and all its moves: median {median:.2f} ms, 99% within {slow:.2f} ms")


if __name__ == "__main__":
    main()
