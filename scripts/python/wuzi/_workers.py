"""Several engine processes, each lent to one question at a time."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from wuzi._channel import Channel
from wuzi._connection import GRACE_MS, Connection
from wuzi._errors import BusyError
from wuzi._fork import watch_forks
from wuzi._game import MAX_LEVEL
from wuzi._inbox import Json, Question
from wuzi._steps import LONGEST_WAIT, Signal, Steps

_Kind = Literal["long", "analysis", "quick"]
# A search with any of these limits takes milliseconds.
_QUICK_LIMITS = {"level": MAX_LEVEL - 0.01, "depth": 2, "nodes": 10_000, "time_ms": 10}
QUICK_POSITIONS = 128
_QUICK_TREE = 1000
_QUICK_TEXT = 20_000
# How often a waiting analysis looks whether a running one has had its turn.
_GLANCE_SECONDS = 0.05


@dataclass(eq=False)
class _Job:
    """A question's place in the queue, and then its hold on a process."""

    kind: _Kind
    admitted: Signal = field(default_factory=Signal)
    connection: Connection | None = None
    since: float = 0.0
    question: Question | None = None


class Workers(Channel):
    """Slow questions never hold the last process, so a quick one waits only for other quick ones.

    An analysis, which is a question that gives way, does so at once for a long question, and after
    `turn_ms` for another analysis. A process that lies idle for `idle_ms` is ended.
    """

    def __init__(
        self,
        connections: Sequence[Connection],
        *,
        most_analyses: int,
        turn_ms: int,
        wait_ms: int | None,
        idle_ms: int | None = None,
    ) -> None:
        self._all = connections
        self._most_analyses = most_analyses
        self._turn = turn_ms / 1000
        self._wait = math.inf if wait_ms is None else wait_ms / 1000
        self._idle_ms = idle_ms
        self._after_fork()
        watch_forks(self)

    def _after_fork(self) -> None:
        """A child has none of its parent's questions or threads."""
        self._lock = threading.RLock()
        # The one last used is lent first, so that the others can fall idle.
        self._free = [(connection, time.monotonic()) for connection in self._all]
        # Quick ones come last, since they have a process anyway and could starve the others.
        kinds: list[_Kind] = ["long", "analysis", "quick"]
        self._waiting = {kind: deque[_Job]() for kind in kinds}
        # The oldest comes first.
        self._running: list[_Job] = []
        self._closed = threading.Event()
        self._reaper: threading.Thread | None = None

    def pose(self, request: Json, time_ms: float, gives_way: bool = False) -> Steps[Question]:
        job = _Job("analysis" if gives_way else "quick" if _is_quick(request) else "long")
        try:
            connection = yield from self._admit(job)
            job.question = yield from connection.pose(request, time_ms)
            if gives_way:
                self._dispatch()  # Only now can it be stopped for one that came meanwhile.
            return job.question
        except BaseException:
            self._end(job)
            self._dispatch()
            raise

    def wait(self, question: Question, is_news: Callable[[], bool]) -> Steps[None]:
        if (job := self._job_of(question)) and job.connection:
            yield from job.connection.wait(question, is_news)

    def stop(self, question: Question) -> None:
        if job := self._job_of(question):
            self._end(job)
            self._dispatch()

    def use_flags(self, flags: Sequence[str]) -> None:
        for connection in self._all:
            connection.use_flags(flags)

    def rest(self) -> None:
        for connection in self._all:
            connection.rest()

    def close(self) -> None:
        self._closed.set()
        for connection in self._all:
            connection.close()

    def _job_of(self, question: Question) -> _Job | None:
        with self._lock:
            return next((job for job in self._running if job.question is question), None)

    def _admit(self, job: _Job) -> Steps[Connection]:
        patience = max(self._wait, GRACE_MS / 1000) if job.kind == "quick" else self._wait
        deadline = time.monotonic() + patience
        with self._lock:
            if self._idle_ms and not self._reaper:
                self._reaper = threading.Thread(
                    target=self._end_idle, args=[self._idle_ms / 1000], daemon=True
                )
                self._reaper.start()
            self._waiting[job.kind].append(job)
        while True:
            self._dispatch()
            if job.connection:
                return job.connection
            if (left := deadline - time.monotonic()) <= 0:
                raise BusyError("every engine is busy: try again in a moment")
            pause = _GLANCE_SECONDS if job.kind == "analysis" else LONGEST_WAIT
            yield job.admitted, min(left, pause)

    def _dispatch(self) -> None:
        with self._lock:
            for kind, queue in self._waiting.items():
                while queue and (kind == "quick" or self._make_room(kind)) and self._free:
                    job = queue.popleft()
                    job.connection, job.since = self._free.pop()[0], time.monotonic()
                    self._running.append(job)
                    job.admitted.set()

    def _make_room(self, kind: _Kind) -> bool:
        """Whether another slow question may run, if need be in place of the oldest analysis."""
        slow = [job for job in self._running if job.kind != "quick"]
        analyses = [job for job in slow if job.kind == "analysis"]
        has_share = kind == "long" or len(analyses) < self._most_analyses
        if has_share and len(slow) < len(self._all) - 1:
            return True
        for job in analyses:
            if job.question and (kind == "long" or time.monotonic() - job.since >= self._turn):
                self._end(job)
                return True
        return False

    def _end(self, job: _Job) -> None:
        with self._lock:
            if job.connection and job in self._running:
                if job.question:
                    job.connection.stop(job.question)
                self._running.remove(job)
                self._free.append((job.connection, time.monotonic()))
            elif job in self._waiting[job.kind]:
                self._waiting[job.kind].remove(job)

    def _end_idle(self, seconds: float) -> None:
        while not self._closed.wait(seconds / 4):
            with self._lock:
                for connection, since in self._free:
                    if time.monotonic() - since > seconds:
                        connection.rest()


def _is_quick(request: Json) -> bool:
    """The web server's requests come unchecked, so a field may have any type."""
    match request:
        case {"op": "move" | "analyze"}:
            return any(
                isinstance(limit := request.get(name), (int, float)) and limit <= most
                for name, most in _QUICK_LIMITS.items()
            )
        case {"op": "evaluate", "positions": list(positions)}:
            return len(positions) <= QUICK_POSITIONS
        case {"op": "write", "record": {"tree": list(tree)}}:
            return len(tree) <= _QUICK_TREE
        case {"op": "read", "text": str(text)} | {"op": "read", "base64": str(text)}:
            return len(text) <= _QUICK_TEXT
    return request["op"] in ("status", "choices", "book", "write")
