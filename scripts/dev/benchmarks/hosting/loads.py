"""What sites and training loops ask for: tiny moves, batches, and many games at once."""

import asyncio
import statistics
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped]

import wuzi
from hosting.pipe import Game, Pipe

ROUNDS = 3
BATCH = 256
THREADS = 4


def positions(games: list[Game]) -> list[str]:
    return ["".join(game[:end]) for game in games for end in range(3, len(game) + 1)]


def cpu_seconds(works: dict[str, Callable[[], object]]) -> dict[str, tuple[float, float]]:
    """The CPU time that a round of each work takes here, and in the engines. They take turns."""

    def read() -> tuple[float, float]:
        children = psutil.Process().children()
        return time.process_time(), sum(sum(child.cpu_times()[:2]) for child in children)

    spent = dict.fromkeys(works, (0.0, 0.0))
    for work in works.values():
        work()  # A table's pages cost time when they are first touched.
    for name, work in [*works.items()] * ROUNDS:
        before = read()
        work()
        host, engine = ((now - then) / ROUNDS for now, then in zip(read(), before, strict=True))
        spent[name] = spent[name][0] + host, spent[name][1] + engine
    return spent


def tiny_moves(binary: Path, games: list[Game]) -> None:
    asked = positions(games)[:2000]
    with ExitStack() as stack:
        pipe = stack.enter_context(Pipe(binary))
        engine = stack.enter_context(wuzi.Engine(binary=binary, depth=1))
        pool = stack.enter_context(wuzi.Pool(1, binary=binary, depth=1))
        awaited = wuzi.AsyncEngine(binary=binary, depth=1)
        stack.callback(lambda: asyncio.run(awaited.close()))

        async def await_all() -> None:
            for moves in asked:
                await awaited.go(moves)

        spent = cpu_seconds(
            {
                "raw JSON": lambda: [
                    pipe.ask(op="move", moves=it, depth=1)["move"] for it in asked
                ],
                "Engine": lambda: [engine.go(it) for it in asked],
                "AsyncEngine": lambda: asyncio.run(await_all()),
                "Pool": lambda: [pool.go(it) for it in asked],
            }
        )
    print(f"A depth-1 move, in µs of CPU ({len(asked)} positions)")
    raw = spent["raw JSON"]
    for name, (host, child) in spent.items():
        scale = 1e6 / len(asked)
        print(
            f"  {name:12}{(host + child) * scale:5.0f} = {(host + child) / sum(raw):.2f} x raw;"
            f" Python's own share {host * scale:4.0f} = {host / raw[0]:.2f} x raw"
        )


def batches(binary: Path, games: list[Game]) -> None:
    asked = positions(games)[: 8 * BATCH]
    parts = [asked[start : start + BATCH] for start in range(0, len(asked), BATCH)]

    def each(call: Callable[..., object], **options: Any) -> None:
        for part in parts:
            call(positions=part, **options)

    with Pipe(binary) as pipe, wuzi.Engine(binary=binary) as engine:
        clients = {"raw JSON": partial(pipe.ask, op="evaluate"), "Engine": partial(engine.evaluate)}
        spent = cpu_seconds(
            {
                f"{name}, {kind}": partial(each, call, policy=kind == "policy")
                for kind in ("values", "policy")
                for name, call in clients.items()
            }
        )
    print(f"evaluate in batches of {BATCH}, in positions a second of CPU")
    for name, seconds in spent.items():
        print(f"  {name:18}{len(asked) / sum(seconds):7.0f}")


def many_games(binary: Path, games: list[Game], count: int) -> None:
    """All the games are open at once, and each thread moves in the one that has waited longest."""
    waiting: deque[list[Any]] = deque(games[index % len(games)][:3] for index in range(count))
    delays: list[float] = []

    def serve(pool: wuzi.Pool) -> int:
        """Counts the answers that do not fit their game."""
        crossed = 0
        while True:
            try:
                moves = waiting.popleft()
            except IndexError:
                return crossed
            asked = time.perf_counter()
            reply = pool.best(moves)
            delays.append(1000 * (time.perf_counter() - asked))
            moves.append(reply.move)  # If it is occupied, the next call raises.
            if "five" in reply.tags:
                crossed += reply.move not in pool.status(moves).winning_row
            elif not reply.draw:
                waiting.append(moves)

    started = time.perf_counter()
    with (
        wuzi.Pool(workers=2, binary=binary, level=3) as pool,
        pool.analysis(position="h8i8k7f10") as analysis,
        ThreadPoolExecutor(THREADS) as threads,
    ):
        crossed = sum(threads.map(serve, [pool] * THREADS))
        if not next(analysis, None):
            raise SystemExit("the analysis ended early")
        processes = [psutil.Process(), *psutil.Process().children()]
        megabytes = sum(process.memory_info().rss for process in processes) / 1e6
    centiles = statistics.quantiles(delays, n=100)
    print(f"{count} games at level 3, from {THREADS} threads, in Pool(workers=2) with an analysis")
    print(f"  {len(delays)} moves in {time.perf_counter() - started:.1f} s, {crossed} crossed")
    print(f"  median {centiles[49]:.1f} ms, 99% within {centiles[98]:.1f} ms")
    print(f"  {megabytes:.0f} MB in {len(processes)} processes, Python included")
