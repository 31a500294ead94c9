"""Work that waits, written once for threads and for asyncio.

Such work is a generator, which yields whenever it has to wait. `run` and `run_async` do the
waiting. If they are interrupted or cancelled, they close the generator, so that it can clean up.
"""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import ParamSpec, TypeVar

from wuzi._output import Output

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


Steps = Generator[tuple[Signal | Output, float], None, Result]
"""Yields a signal or an output to wait for, and the most seconds to wait."""


def run(steps: Steps[Result]) -> Result:
    try:
        while True:
            awaited, seconds = next(steps)
            awaited.wait(seconds)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        steps.close()


def run_for(steps: Steps[None], most_seconds: float) -> None:
    """Gives the work up if it is not done in time."""
    deadline = time.monotonic() + most_seconds
    with closing(steps):
        for awaited, seconds in steps:
            if (left := deadline - time.monotonic()) <= 0:
                return
            awaited.wait(min(seconds, left))
