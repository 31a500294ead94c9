"""Clients for many games at once."""

import os
from contextlib import nullcontext
from pathlib import Path

from wuzi._async_engine import AsyncClient
from wuzi._channel import Channel
from wuzi._client import Client, checked
from wuzi._connection import GRACE_MS, Connection
from wuzi._engine import BlockingClient
from wuzi._game import MAX_LEVEL, Origin, Position
from wuzi._workers import Workers

_TURN_MS = 1000


class _Pooled(Client):
    def __init__(
        self,
        workers: int | None = None,
        *,
        wait_ms: int | None = None,
        size: int = 15,
        rule: str = "freestyle",
        time_ms: int | None = None,
        level: float = MAX_LEVEL,
        nodes: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        hash_mb: int | None = 32,
        book: str | os.PathLike[str] | None = None,
        origin: Origin = "top",
        binary: str | os.PathLike[str] | None = None,
        grace_ms: int = GRACE_MS,
    ) -> None:
        """Runs `workers` long searches at once, by default one for each core.

        One more process is kept for quick calls. A long call that has waited `wait_ms` for a worker
        raises `BusyError`. The other arguments are those of `Engine`.
        """
        self._workers = (os.cpu_count() or 1) if workers is None else checked("workers", workers)
        self._wait_ms = None if wait_ms is None else checked("wait_ms", wait_ms)
        super().__init__(
            size,
            rule,
            time_ms,
            level,
            nodes=nodes,
            depth=depth,
            threads=threads,
            hash_mb=hash_mb,
            book=book,
            origin=origin,
            binary=binary,
            grace_ms=grace_ms,
        )

    def _game(self) -> Position:
        raise ValueError("a pool holds no game: give the call a position")

    def _make_channel(self, binary: Path, grace_ms: int) -> Channel:
        connections = [Connection(binary, grace_ms=grace_ms) for _ in range(self._workers + 1)]
        return Workers(
            connections, most_analyses=self._workers, turn_ms=_TURN_MS, wait_ms=self._wait_ms
        )

    def _make_lock(self) -> None:
        self._lock = nullcontext()


class Pool(_Pooled, BlockingClient):
    """An `Engine` without a game, on several processes, so that threads' calls run side by side.

    A quick call, such as a move below the top level, never waits behind a long one.
    """


class AsyncPool(_Pooled, AsyncClient):
    """`Pool` for asyncio, with the same arguments and methods."""
