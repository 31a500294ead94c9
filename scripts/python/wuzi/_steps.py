"""Work that waits, written once for threads and for asyncio.

Such work is a generator, which yields whenever it has to wait. `run` and `run_async` do the
waiting. If they are interrupted or cancelled, they close the generator, so that it can clean up.
"""

import asyncio
import time
from collections.abc import Generator
from concurrent import futures
from contextlib import closing
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Signal(futures.Future[None]):
    """Raised once, from any thread. A waiter that gives up does not cancel it for the others."""

    def __init__(self) -> None:
        super().__init__()
        self.set_running_or_notify_cancel()


Steps = Generator[tuple[Signal, float], None, Result]
"""Yields a signal to wait for, and the most seconds to wait."""


def run(steps: Steps[Result]) -> Result:
    with closing(steps):
        while True:
            try:
                signal, seconds = next(steps)
            except StopIteration as finished:
                result: Result = finished.value
                return result
            futures.wait([signal], seconds)


def run_for(steps: Steps[None], most_seconds: float) -> None:
    """Gives the work up if it is not done in time."""
    deadline = time.monotonic() + most_seconds
    with closing(steps):
        for signal, seconds in steps:
            if (left := deadline - time.monotonic()) <= 0:
                return
            futures.wait([signal], min(seconds, left))


async def run_async(steps: Steps[Result]) -> Result:
    with closing(steps):
        while True:
            try:
                signal, seconds = next(steps)
            except StopIteration as finished:
                result: Result = finished.value
                return result
            waiter = asyncio.wrap_future(signal)
            try:
                # Unlike wait_for before Python 3.12, this never swallows a cancellation.
                await asyncio.wait([waiter], timeout=seconds)
            finally:
                waiter.cancel()
