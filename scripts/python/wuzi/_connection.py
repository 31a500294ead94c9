"""Questions to an engine process, in the JSON protocol."""

import itertools
import json
import threading
import time
from collections.abc import Callable, Sequence
from numbers import Real
from pathlib import Path

from wuzi._channel import Channel
from wuzi._errors import EngineDiedError, EngineTimeoutError, WuziError
from wuzi._fork import watch_forks
from wuzi._inbox import Inbox, Json, Question
from wuzi._process import Process
from wuzi._steps import LONGEST_WAIT, Steps

GRACE_MS = 10_000
_ATTEMPTS = 3
_SEARCHES = ("move", "analyze", "evaluate", "review", "solve", "verify", "puzzles", "advise")
_BRIEF = ("move", "status")
# A caller that watches the pipe notices nothing else, so it soon leaves that to the thread.
_GLANCE_SECONDS = 0.01
# A long record gets more time than the grace.
_BYTES_PER_MS = 1000


def _listed(value: object) -> object:
    """Lets in NumPy's arrays and numbers, wherever they lie in a request."""
    listed = value.tolist() if hasattr(value, "tolist") else value
    if type(listed) is not type(value):
        return listed
    if isinstance(value, Real):  # Such as a `longdouble`, which has no twin in Python.
        return float(value)
    raise TypeError(f"the engine cannot be sent {value!r:.40}")


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_listed).encode


class Connection(Channel):
    """Each question carries its whole position, so any process can answer it, a new one too.

    A search stops the one that was posed before it, which may be endless, so callers of `ask` must
    take turns.
    """

    def __init__(self, binary: Path, flags: Sequence[str] = (), grace_ms: int = GRACE_MS) -> None:
        self._binary = binary
        self._flags = flags
        self._grace_ms = grace_ms
        self._lock = threading.RLock()
        self._ids = itertools.count(1)
        self._process: Process | None = None
        self._inbox = Inbox()
        self._search: Question | None = None
        self._closed = False
        watch_forks(self)

    def pose(self, request: Json, time_ms: float, gives_way: bool = False) -> Steps[Question]:
        yield from ()
        number = next(self._ids)
        line = _encode({"id": number, **request})
        patience_ms = time_ms + self._grace_ms + len(line) / _BYTES_PER_MS
        is_brief = request["op"] in _BRIEF and not ("report_ms" in request or "infinite" in request)
        question = Question(number, line, patience_ms / 1000, is_brief)
        with self._lock:
            if request["op"] in _SEARCHES:
                if self._search and not self._search.is_answered:
                    self.stop(self._search)
                self._search = question
            self._send(question)
        return question

    def wait(self, question: Question, is_news: Callable[[], bool]) -> Steps[None]:
        while True:
            inbox = question.inbox
            assert inbox
            if (source := question.source) and not inbox.failure:
                yield source, _GLANCE_SECONDS
                source.read()
                question.source = None
                if question.is_answered:
                    return
                source.rouse()
            changed, failure = inbox.changed, inbox.failure
            if question.is_answered or question.is_stopped or is_news():
                return
            if failure:
                self._recover(question, *failure)
            elif (seconds := question.deadline - time.monotonic()) > 0:
                yield changed, min(seconds, LONGEST_WAIT)
            else:
                inbox.fail(EngineTimeoutError, "the engine did not answer in time, and was ended")

    def stop(self, question: Question) -> None:
        if question.is_answered:
            return
        with self._lock:
            if question.is_stopped:
                return
            question.is_stopped = True
            if self._process and question.inbox is self._inbox:
                self._process.send(json.dumps({"op": "stop", "target": question.id}))
                self._inbox.announce()

    def use_flags(self, flags: Sequence[str]) -> None:
        with self._lock:
            if flags != self._flags:
                self._flags = flags
                self.rest()

    def rest(self) -> None:
        with self._lock:
            if self._process:
                self._inbox.fail(EngineDiedError, "the engine was ended")
                self._process.end()
            self._process = None

    def close(self) -> None:
        self._closed = True
        self.rest()

    def _after_fork(self) -> None:
        self._lock = threading.RLock()
        self._process = None

    def _send(self, question: Question) -> None:
        if self._closed:
            raise WuziError("the engine is closed")
        if not self._process or self._inbox.failure:
            self.rest()
            self._inbox = Inbox()
            self._process = Process(self._binary, self._flags, self._inbox)
        question.attempts += 1
        question.deadline = time.monotonic() + question.patience
        is_drained, output = self._inbox.expect(question), self._process.output
        question.source = output if question.is_brief and is_drained and output.is_resting else None
        if not question.source:
            output.rouse()
        self._process.send(question.line, is_drained=is_drained)

    def _recover(self, question: Question, kind: type[WuziError], message: str) -> None:
        """Puts the question to a new process, or raises the failure of the old one."""
        with self._lock:
            if question.inbox is self._inbox:
                self.rest()
            if kind is not EngineDiedError or (question.attempts >= _ATTEMPTS and not self._closed):
                raise kind(message)
            if not question.is_stopped:
                self._send(question)
