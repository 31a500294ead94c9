"""A bounded set of engines, lent out for one question at a time."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from wuzi._connection import Connection
from wuzi._errors import WuziError
from wuzi._fork import watch_forks


class BusyError(WuziError):
    """No engine came free in time."""


@dataclass(eq=False)
class Loan:
    """A borrower's place in the queue, and then its hold on an engine."""

    is_analyst: bool
    since: float = 0.0


class Pool:
    """Serves players in order of arrival, then analysts, and ends the processes that lie idle.

    An analyst's work has no set end. So analysts hold at most half of the engines, and must ask
    `is_recalled` as they go.
    """

    def __init__(self, connections: Sequence[Connection], wait_ms: int, idle_ms: int) -> None:
        self._all = connections
        self._wait = wait_ms / 1000
        self._idle = idle_ms / 1000
        self._reset()
        watch_forks(self)

    def _reset(self) -> None:
        # The one last used is lent first, so that the others can fall idle.
        self._free = [(connection, time.monotonic()) for connection in self._all]
        self._queue: list[Loan] = []
        # The oldest comes first.
        self._analysts: list[Loan] = []
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._reaper = threading.Thread(target=self._end_idle, name="wuzi-pool", daemon=True)

    def _after_fork(self) -> None:
        """A server that forks its workers leaves the borrowers and the reaper behind."""
        self._reset()

    @contextmanager
    def borrow(self, loan: Loan | None = None) -> Iterator[Connection]:
        loan = loan or Loan(is_analyst=False)
        connection = self._take(loan)
        try:
            yield connection
        finally:
            with self._changed:
                self._analysts = [other for other in self._analysts if other is not loan]
                self._free.append((connection, time.monotonic()))
                self._changed.notify_all()

    def is_recalled(self, loan: Loan, turn_ms: int) -> bool:
        """An analyst gives way to a waiting player at once, and to an analyst after `turn_ms`."""
        with self._changed:
            players = sum(not waiting.is_analyst for waiting in self._queue)
            has_had_turn = time.monotonic() - loan.since > turn_ms / 1000
            wanted = players - len(self._free)
            if has_had_turn:
                wanted = max(wanted, len(self._queue) - players)
            return loan in self._analysts[: max(wanted, 0)]

    def close(self) -> None:
        self._closed.set()
        for connection in self._all:
            connection.close()

    def _take(self, loan: Loan) -> Connection:
        with self._changed:
            if self._reaper.ident is None:
                self._reaper.start()
            self._queue.append(loan)
            try:
                if self._changed.wait_for(lambda: self._is_next(loan), self._wait):
                    loan.since = time.monotonic()
                    self._analysts += [loan] * loan.is_analyst
                    return self._free.pop()[0]
            finally:
                self._queue.remove(loan)
                self._changed.notify_all()
        raise BusyError("every engine is busy: try again in a moment")

    def _is_next(self, loan: Loan) -> bool:
        has_room = not loan.is_analyst or len(self._analysts) < max(1, len(self._all) // 2)
        first = min(self._queue, key=lambda waiting: waiting.is_analyst)
        return bool(self._free) and has_room and first is loan

    def _end_idle(self) -> None:
        while not self._closed.wait(self._idle / 4):
            with self._changed:
                for connection, since in self._free:
                    if time.monotonic() - since > self._idle:
                        connection.rest()
