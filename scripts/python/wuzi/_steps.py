"""Work that waits, written once for threads and for asyncio.

Such work is a generator, which yields whenever it has to wait. `run` and `run_async` do the
waiting. If they are interrupted or cancelled, they close the generator, so that it can clean up.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from contextvars import Context
from typing import ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Locks refuse very long timeouts.
LONGEST_WAIT = 3600


class Signal:
    """Raised once, from any thread. A `Future` in its place would cost as much as a tiny search."""

    def __init__(self) -> None:
        self._is_raised = False
        self._wakers: list[Callable[[], object]] = []

    def set(self) -> None:
        self._is_raised = True
        while self._wakers:
            try:
                wake = self._wakers.pop()
            except IndexError:  # Another thread took the last.
                return
            wake()

    def wait(self, seconds: float) -> None:
        gate = threading.Lock()
        gate.acquire()
        self.call(gate.release)
        if not gate.acquire(timeout=seconds):
            self.forget(gate.release)

    def call(self, wake: Callable[[], object]) -> None:
        """Calls `wake` once, when the signal is raised."""
        self._wakers.append(wake)
        if self._is_raised:
            self.set()

    def forget(self, wake: Callable[[], object]) -> None:
        if not self._is_raised:
            with suppress(ValueError):
                self._wakers.remove(wake)


Steps = Generator[tuple[Signal, float], None, Result]
"""Yields a signal to wait for, and the most seconds to wait."""


def run(steps: Steps[Result]) -> Result:
    try:
        while True:
            signal, seconds = next(steps)
            signal.wait(seconds)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        steps.close()


def run_for(steps: Steps[None], most_seconds: float) -> None:
    """Gives the work up if it is not done in time."""
    deadline = time.monotonic() + most_seconds
    with closing(steps):
        for signal, seconds in steps:
            if (left := deadline - time.monotonic()) <= 0:
                return
            signal.wait(min(seconds, left))


class _Waiter:
    """What a task awaits: see `asyncio.isfuture`.

    Another thread can wake it in one turn of the loop, where a `Future` would take two.
    """

    _asyncio_future_blocking = True

    def __init__(self, loop: asyncio.AbstractEventLoop, signal: Signal) -> None:
        self._loop, self._signal = loop, signal

    def __await__(self) -> Generator["_Waiter", None, None]:
        yield self

    def add_done_callback(self, resume: Callable[["_Waiter"], object], *, context: Context) -> None:
        self._sleepers = [(resume, context)]
        self._signal.call(self.wake)

    def wake(self) -> None:
        try:
            resume, context = self._sleepers.pop()
            self._loop.call_soon_threadsafe(resume, self, context=context)
        except (IndexError, RuntimeError):  # It is awake already, or the loop has closed.
            return

    def cancel(self, msg: object = None) -> bool:
        """If this declines, the task raises the cancellation itself when it wakes."""
        self.wake()
        return False

    def result(self) -> None:
        """The task asks for it on waking."""


class _Alarm:
    """One timer for all of a loop's waiters. A timer for each is a tenth of a tiny search."""

    def __init__(self) -> None:
        self.deadlines: dict[_Waiter, float] = {}
        self._due = math.inf

    def add(self, waiter: _Waiter, deadline: float) -> None:
        self.deadlines[waiter] = deadline
        if deadline < self._due:
            self._due = deadline
            asyncio.get_running_loop().call_at(deadline, self._ring, deadline)

    def _ring(self, due: float) -> None:
        if due == self._due:
            self._due = math.inf
            for waiter, deadline in sorted(self.deadlines.items(), key=lambda pair: pair[1]):
                if deadline <= due:
                    waiter.wake()
                else:
                    self.add(waiter, deadline)


_alarms: WeakKeyDictionary[asyncio.AbstractEventLoop, _Alarm] = WeakKeyDictionary()


async def run_async(steps: Steps[Result]) -> Result:
    loop = asyncio.get_running_loop()
    alarm = _alarms.get(loop) or _alarms.setdefault(loop, _Alarm())
    try:
        while True:
            signal, seconds = next(steps)
            waiter = _Waiter(loop, signal)
            alarm.add(waiter, loop.time() + seconds)
            try:
                await waiter
            finally:
                del alarm.deadlines[waiter]
                signal.forget(waiter.wake)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        steps.close()
