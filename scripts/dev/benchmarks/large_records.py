"""Measures the time and peak memory of opening large libraries and listing a database. Linux only.

The files are random, and are written to a temporary folder.
"""

import argparse
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

POINTS = [(x, y) for x in range(15) for y in range(15)]
HAS_SIBLING, IS_LEAF, HAS_COMMENT, IS_EXTENDED = 0x80, 0x40, 0x08, 0x01
PLAYERS = 8000


def library(nodes: int, choices: random.Random) -> Iterator[bytes]:
    """A tree like a proof's: each node has a label, and one in a thousand a comment in GBK."""

    def below(count: int, free: list[tuple[int, int]]) -> Iterator[bytes]:
        moves = choices.sample(free, min(count, choices.randint(1, 4)))
        for index, (x, y) in enumerate(moves):
            size = (count + index) // len(moves)
            comment = "黑棋必胜\0\0".encode("gbk") if choices.random() < 0.001 else b""
            flags = IS_EXTENDED | HAS_COMMENT * bool(comment) | IS_LEAF * (size == 1)
            flags |= HAS_SIBLING * (index + 1 < len(moves))
            yield bytes([16 * y + x + 1, flags, 0, 1]) + comment + b"a\0"
            if size > 1:
                taken = free.index((x, y))
                yield from below(size - 1, free[:taken] + free[taken + 1 :])

    yield b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
    yield from below(nodes, POINTS)


def database(games: int, choices: random.Random) -> Iterator[bytes]:
    """Renju games of 20 to 60 moves near the centre. Some go on after a five, and are skipped."""
    yield b'<database><rules><rule id="1" name="RIF" category="1"/></rules><players>\n'
    for player in range(PLAYERS):
        yield f'<player id="{player}" name="Player" surname="{player}" country="1"/>\n'.encode()
    yield b'</players><tournaments><tournament id="1" name="Cup" start="2020-01-01"/>'
    yield b"</tournaments><games>\n"
    names = [f"{column}{row}" for column in "bcdefghijklmn" for row in range(2, 15)]
    names = [name for name in names if name not in ("h8", "h9", "i9")]
    for game in range(games):
        black, white = choices.sample(range(PLAYERS), 2)
        moves = " ".join(choices.sample(names, choices.randint(17, 57)))
        yield (
            f'<game id="{game}" publisher="1" tournament="1" round="1" rule="1" black="{black}" '
            f'white="{white}" bresult="0.5" opening="4" alt="a1" swap="R">\n'
            f"<move>h8 h9 i9 {moves}</move>\n</game>\n"
        ).encode()
    yield b"</games></database>\n"


def measure(title: str, path: Path, command: list[str]) -> None:
    """Prints the best time of three runs."""
    runs = []
    for _ in range(3):
        started, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen([*command, str(path)], stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"{' '.join(command)} failed on {title}")
        runs.append((time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6))
    seconds, peak_mb = min(runs)
    print(f"{title} ({path.stat().st_size / 1e6:.0f} MB): {seconds:.2f} s, {peak_mb:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wuzi")
    parser.add_argument("--nodes", type=int, nargs="*", default=[1_000_000, 10_000_000])
    parser.add_argument("--games", type=int, nargs="*", default=[160_000])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "record")
        for make, counts, noun, command in (
            (library, args.nodes, "nodes", ["show", "--tree"]),
            (database, args.games, "games", ["games"]),
        ):
            for count in counts:
                # A child's peak memory includes ours, so the file is never held whole.
                with path.open("wb") as file:
                    file.writelines(make(count, random.Random(1)))
                measure(f"{count:,} {noun}", path, [args.wuzi, *command])


if __name__ == "__main__":
    main()
