"""Runs steps on an event loop."""

import asyncio
import math
from collections.abc import Callable, Generator
from contextvars import Context
from weakref import WeakKeyDictionary

from wuzi._output import Output
from wuzi._steps import Result, Signal, Steps


class _Waiter:
    """What a task awaits: see `asyncio.isfuture`. A `Future` takes one more turn of the loop."""

    _asyncio_future_blocking = True
    _resume: Callable[["_Waiter"], object] | None = None

    def __init__(self, loop: asyncio.AbstractEventLoop, awaited: Signal | Output) -> None:
        self._loop, self.awaited = loop, awaited

    def __await__(self) -> Generator["_Waiter", None, None]:
        yield self

    def add_done_callback(self, resume: Callable[["_Waiter"], object], *, context: Context) -> None:
        self._resume, self._context = resume, context
        if isinstance(self.awaited, Signal):
            self.awaited.call(self.wake_soon)

    def wake(self) -> None:
        """Only a callback of the loop may call this."""
        resume, self._resume = self._resume, None
        if resume:
            self._context.run(resume, self)

    def wake_soon(self) -> None:
        try:
            self._loop.call_soon_threadsafe(self.wake)
        except RuntimeError:  # The loop has closed.
            return

    def cancel(self, msg: object = None) -> bool:
        """If this declines, the task raises the cancellation itself when it wakes."""
        self.wake_soon()
        return False

    def result(self) -> None:
        """The task asks for it on waking."""


class _Porter:
    """Wakes a loop's waiters. Its timer and its readers outlast them, being slow to set up."""

    def __init__(self) -> None:
        self.deadlines: dict[_Waiter, float] = {}
        # For each descriptor that the loop watches, the waiter if there is one.
        self.readers: dict[int, _Waiter | None] = {}
        self._due = math.inf

    def add(self, waiter: _Waiter, deadline: float) -> None:
        self.deadlines[waiter] = deadline
        if deadline < self._due:
            self._due = deadline
            asyncio.get_running_loop().call_at(deadline, self._ring, deadline)
        if isinstance(output := waiter.awaited, Output):
            if output.descriptor not in self.readers:
                asyncio.get_running_loop().add_reader(output.descriptor, self._on_readable, output)
            self.readers[output.descriptor] = waiter

    def remove(self, waiter: _Waiter) -> None:
        del self.deadlines[waiter]
        if isinstance(waiter.awaited, Signal):
            waiter.awaited.forget(waiter.wake_soon)
        elif self.readers.get(waiter.awaited.descriptor) is waiter:
            self.readers[waiter.awaited.descriptor] = None

    def _ring(self, due: float) -> None:
        if due == self._due:
            self._due = math.inf
            for waiter, deadline in sorted(self.deadlines.items(), key=lambda pair: pair[1]):
                if deadline <= due:
                    waiter.wake_soon()
                else:
                    self._due = deadline
                    asyncio.get_running_loop().call_at(deadline, self._ring, deadline)
                    return

    def _on_readable(self, output: Output) -> None:
        if waiter := self.readers[output.descriptor]:
            waiter.wake()
        else:
            del self.readers[output.descriptor]
            asyncio.get_running_loop().remove_reader(output.descriptor)


_porters: WeakKeyDictionary[asyncio.AbstractEventLoop, _Porter] = WeakKeyDictionary()


async def run_async(steps: Steps[Result]) -> Result:
    loop = asyncio.get_running_loop()
    porter = _porters.get(loop) or _porters.setdefault(loop, _Porter())
    try:
        while True:
            awaited, seconds = next(steps)
            waiter = _Waiter(loop, awaited)
            porter.add(waiter, loop.time() + seconds)
            try:
                await waiter
            finally:
                porter.remove(waiter)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        steps.close()
