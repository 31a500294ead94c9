"""The client for asyncio."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Concatenate

from wuzi import _calls as calls
from wuzi._analysis import Watch, opener
from wuzi._async_steps import run_async
from wuzi._client import Client
from wuzi._results import Candidate
from wuzi._steps import Arguments, Result, Steps

if TYPE_CHECKING:
    from typing_extensions import Self


def _awaited(
    call: Callable[Concatenate[Client, Arguments], Steps[Result]],
) -> Callable[Concatenate[AsyncClient, Arguments], Coroutine[Any, Any, Result]]:
    async def method(
        self: AsyncClient, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        async with self._lock:
            return await run_async(call(self, *args, **kwargs))

    functools.update_wrapper(method, call)
    return method


class AsyncAnalysis(Watch["AsyncClient"]):
    """An asynchronous context manager and iterator: see `AsyncEngine.analysis`."""

    async def __aenter__(self) -> Self:
        async with self._engine._lock:
            await run_async(self._start())
        return self

    async def __aexit__(self, *_: object) -> None:
        self.stop()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> list[Candidate]:
        if ranked := await run_async(self._next()):
            return ranked
        raise StopAsyncIteration


class AsyncClient(Client):
    """What `AsyncEngine` and `AsyncPool` share."""

    go = _awaited(calls.go)
    best = _awaited(calls.best)
    status = _awaited(calls.status)
    analyze = _awaited(calls.analyze)
    analysis = opener(AsyncAnalysis)
    evaluate = _awaited(calls.evaluate)
    review = _awaited(calls.review)
    solve = _awaited(calls.solve)
    puzzles = _awaited(calls.puzzles)
    verify = _awaited(calls.verify)
    advise = _awaited(calls.advise)
    book_moves = _awaited(calls.book_moves)
    record = _awaited(calls.record)
    diagram = _awaited(calls.diagram)
    read_record = _awaited(calls.read_record)
    read_records = _awaited(calls.read_records)
    write_record = _awaited(calls.write_record)
    write_library = _awaited(calls.write_library)

    async def close(self) -> None:
        """Ends every process, at once even if another task is waiting for its move."""
        self._channel.close()

    async def __aenter__(self) -> Self:
        try:
            await self.status("")
        except BaseException:
            self._channel.rest()  # Nobody will leave a block that was not entered.
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _begin(self) -> None:
        """A constructor cannot await the engine's first answer."""


class AsyncEngine(AsyncClient):
    """`Engine` for asyncio, with the same arguments and methods. Tasks' calls take turns.

    Cancelling a call stops its search, and leaves the game as it was and the engine ready. The
    process starts with `async with`, or else at the first call.
    """

    play = _awaited(calls.play)
    undo = _awaited(calls.undo)
    new_game = _awaited(calls.new_game)
    set_position = _awaited(calls.set_position)

    def _make_lock(self) -> None:
        self._lock = asyncio.Lock()
