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
from functools import partial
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


class _Alarm:
    """One timer for all of a loop's waiters. A timer for each is a tenth of a tiny search."""

    def __init__(self) -> None:
        self.deadlines: dict[asyncio.Future[None], float] = {}
        self._due = math.inf

    def add(self, waiter: "asyncio.Future[None]", deadline: float) -> None:
        self.deadlines[waiter] = deadline
        if deadline < self._due:
            self._due = deadline
            waiter.get_loop().call_at(deadline, self._ring, deadline)

    def _ring(self, due: float) -> None:
        if due == self._due:
            self._due = math.inf
            for waiter, deadline in sorted(self.deadlines.items(), key=lambda pair: pair[1]):
                if deadline <= due:
                    _wake(waiter)
                else:
                    self.add(waiter, deadline)


_alarms: WeakKeyDictionary[asyncio.AbstractEventLoop, _Alarm] = WeakKeyDictionary()


async def run_async(steps: Steps[Result]) -> Result:
    loop = asyncio.get_running_loop()
    alarm = _alarms.get(loop) or _alarms.setdefault(loop, _Alarm())
    try:
        while True:
            signal, seconds = next(steps)
            waiter = loop.create_future()
            wake = partial(_wake_from_afar, loop, waiter)
            alarm.add(waiter, loop.time() + seconds)
            signal.call(wake)
            try:
                await waiter
            finally:
                del alarm.deadlines[waiter]
                signal.forget(wake)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        steps.close()


def _wake(waiter: "asyncio.Future[None]") -> None:
    if not waiter.done():
        waiter.set_result(None)


def _wake_from_afar(loop: asyncio.AbstractEventLoop, waiter: "asyncio.Future[None]") -> None:
    try:
        loop.call_soon_threadsafe(_wake, waiter)
    except RuntimeError:  # The loop has closed.
        return
