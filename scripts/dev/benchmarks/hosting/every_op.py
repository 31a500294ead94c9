"""Every op that the clients offer, on a small and a large input."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import wuzi
from hosting.pipe import Game, Pipe

SECONDS_A_CASE = 0.1
# With a seed, each client asks for the same work.
SEARCH: dict[str, Any] = {"nodes": 200, "seed": 1}

Case = tuple[str, dict[str, Any], Callable[[], object] | None]
"""An op, its fields, and the same call in Python."""


def cases(pipe: Pipe, engine: wuzi.Engine, games: list[Game], is_large: bool) -> Iterator[Case]:
    longest = max(games, key=len)
    # A forced move would leave a search nothing to do.
    end = len(longest) if is_large else 3
    while end > 3 and pipe.ask(op="move", moves=longest[:end], **SEARCH)["nodes"] < SEARCH["nodes"]:
        end -= 1
    moves = "".join(longest[:end])
    at, searched = {"moves": moves}, {"moves": moves, **SEARCH}
    yield "status", at, partial(engine.status, moves)
    yield "move", searched, partial(engine.best, moves, **SEARCH)
    top = 20 if is_large else 1
    yield (
        "analyze",
        {**searched, "top": top},
        partial(engine.analyze, top, position=moves, **SEARCH),
    )
    yield "review", searched, partial(engine.review, moves, **SEARCH)
    yield "solve", searched, partial(engine.solve, moves, **SEARCH)
    positions = [moves] * (256 if is_large else 1)
    yield "evaluate", {"positions": positions}, partial(engine.evaluate, positions)
    won = "h8a1i8a15i9o1" if is_large else "h8a1i8a3j8a5"
    proof = pipe.ask(op="solve", moves=won, proof=True, nodes=1_000_000)["proof"]
    yield "verify", {"proof": proof}, partial(engine.verify, proof)
    opening = "".join(longest[: 5 if is_large else 3])
    stage = {"moves": opening, "opening_rule": "swap2"}
    yield "advise", stage | SEARCH, partial(engine.advise, "swap2", position=opening, **SEARCH)
    yield "choices", stage, None
    yield "book", at, partial(engine.book_moves, moves)
    text = sgf(games if is_large else [longest[:3]])
    yield "read", {"text": text}, partial(engine.read_record, text)
    stored, record = pipe.ask(op="read", text=text)["record"], engine.read_record(text)
    yield "write", {"record": stored}, partial(engine.write_record, record)
    yield "write", {**at, "format": "svg"}, partial(engine.diagram, moves)


def sgf(games: list[Game]) -> str:
    """One tree, with a variation for each game."""

    def node(index: int, name: str) -> str:
        return f";{'BW'[index % 2]}[{name[0]}{chr(ord('a') + int(name[1:]) - 1)}]"

    lines = ("".join(node(*move) for move in enumerate(game)) for game in games)
    return f"(;GM[4]({')('.join(lines)}))"


def median_ms(call: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 3 or sum(times) < SECONDS_A_CASE:
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def in_javascript(package: Path, asked: list[Case]) -> list[float | None]:
    if not (package / "dist").is_dir():
        return [None] * len(asked)
    task = {"seconds": SECONDS_A_CASE, "requests": [case[:2] for case in asked]}
    command = ["node", str(package / "time-ops.js")]
    return list(json.loads(subprocess.check_output(command, input=json.dumps(task).encode())))


def compare(binary: Path, games: list[Game], package: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book")
        imported = Path(folder, "games.sgf")
        imported.write_text(sgf(games))
        subprocess.run([binary, "book", "import", book, imported], check=True, capture_output=True)
        # Only `book` is to use the book.
        with (
            Pipe(binary) as pipe,
            Pipe(binary, f"--book={book}") as reader,
            wuzi.Engine(binary=binary) as engine,
        ):
            print(f"{'Median ms':20}{'pipe':>10}{'Python':>10}{'JavaScript':>12}")
            for size in ("small", "large"):
                asked = list(cases(pipe, engine, games, size == "large"))
                for (op, fields, call), js in zip(
                    asked, in_javascript(package, asked), strict=True
                ):
                    engine.book = book if op == "book" else None
                    raw = median_ms(
                        partial((reader if op == "book" else pipe).ask, op=op, **fields)
                    )
                    python, script = (
                        "-" if ms is None else f"{ms:.2f}"
                        for ms in (median_ms(call) if call else None, js)
                    )
                    name = f"{fields.get('format', op)}, {size}"
                    print(f"  {name:18}{raw:10.2f}{python:>10}{script:>12}")
