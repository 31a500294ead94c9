"""A bounded set of engines, lent out for one question at a time."""

import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wuzi._connection import Connection
from wuzi._errors import WuziError
from wuzi._fork import watch_forks


class BusyError(WuziError):
    """No engine came free in time."""


class Pool:
    """Serves borrowers in order of arrival, and ends the processes that lie idle."""

    def __init__(self, connections: Sequence[Connection], wait_ms: int, idle_ms: int) -> None:
        self._all = connections
        self._wait = wait_ms / 1000
        self._idle = idle_ms / 1000
        self._reset()
        watch_forks(self)

    def _reset(self) -> None:
        # The one last used is lent first, so that the others can fall idle.
        self._free = [(connection, time.monotonic()) for connection in self._all]
        self._queue: deque[object] = deque()
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._reaper = threading.Thread(target=self._end_idle, name="wuzi-pool", daemon=True)

    def _after_fork(self) -> None:
        """A server that forks its workers leaves the borrowers and the reaper behind."""
        self._reset()

    @contextmanager
    def borrow(self) -> Iterator[Connection]:
        connection = self._take()
        try:
            yield connection
        finally:
            with self._changed:
                self._free.append((connection, time.monotonic()))
                self._changed.notify_all()

    def close(self) -> None:
        self._closed.set()
        for connection in self._all:
            connection.close()

    def _take(self) -> Connection:
        ticket = object()
        with self._changed:
            if self._reaper.ident is None:
                self._reaper.start()
            self._queue.append(ticket)
            try:
                if self._changed.wait_for(
                    lambda: self._free and self._queue[0] is ticket, self._wait
                ):
                    return self._free.pop()[0]
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()
        raise BusyError("every engine is busy: try again in a moment")

    def _end_idle(self) -> None:
        while not self._closed.wait(self._idle / 4):
            with self._changed:
                for connection, since in self._free:
                    if time.monotonic() - since > self._idle:
                        connection.rest()
