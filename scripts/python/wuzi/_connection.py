"""Questions to an engine process, in the JSON protocol."""

import itertools
import json
import math
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from wuzi._errors import REFUSALS, EngineDiedError, EngineTimeoutError, ProtocolError, WuziError
from wuzi._fork import watch_forks
from wuzi._inbox import Inbox, Json, Question
from wuzi._process import Process
from wuzi._steps import Result, Steps

GRACE_MS = 10_000
_ATTEMPTS = 3
_SEARCHES = ("move", "analyze", "review", "solve", "verify", "advise")
# A long record gets more time than the grace.
_BYTES_PER_MS = 1000
# Locks refuse very long timeouts.
_LONGEST_WAIT = 3600


class Connection:
    """Each question carries its whole position, so any process can answer it, a new one too.

    Any thread may call any method. A search stops the one that was posed before it, which may be
    endless, so callers of `ask` must take turns.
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

    def ask(
        self, request: Json, parse: Callable[[Json], Result], time_ms: float = 0
    ) -> Steps[Result]:
        """The parsed final reply to a request that may think for `time_ms`."""
        question = self.pose(request, time_ms)
        try:
            yield from self.wait(question, lambda: False)
        finally:
            self.stop(question)
        return read_reply(question, parse)

    def pose(self, request: Json, time_ms: float = math.inf) -> Question:
        """Sends a request. The caller must `stop` it if it loses interest."""
        number = next(self._ids)
        line = json.dumps({"id": number, **request})
        patience_ms = time_ms + self._grace_ms + len(line) / _BYTES_PER_MS
        question = Question(number, line, patience_ms / 1000)
        with self._lock:
            if request["op"] in _SEARCHES:
                if self._search:
                    self.stop(self._search)
                self._search = question
            self._send(question)
        return question

    def wait(self, question: Question, is_news: Callable[[], bool]) -> Steps[None]:
        """Waits until the question is answered or stopped, or has a report that `is_news`."""
        while True:
            inbox = question.inbox
            assert inbox
            changed, failure = inbox.changed, inbox.failure
            if question.is_answered or question.is_stopped or is_news():
                return
            if failure:
                self._recover(question, *failure)
            elif (seconds := question.deadline - time.monotonic()) > 0:
                yield changed, min(seconds, _LONGEST_WAIT)
            else:
                inbox.fail(EngineTimeoutError, "the engine did not answer in time, and was ended")

    def stop(self, question: Question) -> None:
        """Has the engine give up a question, and does not wait for that."""
        with self._lock:
            if question.is_answered or question.is_stopped:
                return
            question.is_stopped = True
            if self._process and question.inbox is self._inbox:
                self._process.send(json.dumps({"op": "stop", "target": question.id}))
                self._inbox.announce()

    def use_flags(self, flags: Sequence[str]) -> None:
        """Sees that the next question goes to a process with these flags."""
        with self._lock:
            if flags != self._flags:
                self._flags = flags
                self.rest()

    def rest(self) -> None:
        """Ends the process. The next question starts another."""
        with self._lock:
            if self._process:
                self._inbox.fail(EngineDiedError, "the engine was ended")
                self._process.end()
            self._process = None

    def close(self) -> None:
        """Ends the process for good, even in the middle of a search."""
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
            self._inbox = inbox = Inbox()
            self._process = Process(self._binary, self._flags, inbox.on_line, inbox.on_exit)
        question.attempts += 1
        question.deadline = time.monotonic() + question.patience
        self._inbox.expect(question)
        self._process.send(question.line)

    def _recover(self, question: Question, kind: type[WuziError], message: str) -> None:
        """Puts the question to a new process, or raises the failure of the old one."""
        with self._lock:
            if question.inbox is self._inbox:
                self.rest()
            if kind is not EngineDiedError or (question.attempts >= _ATTEMPTS and not self._closed):
                raise kind(message)
            if not question.is_stopped:
                self._send(question)


def read_reply(question: Question, parse: Callable[[Json], Result]) -> Result:
    """Parses the newest reply, or raises the refusal that it holds."""
    reply = question.reply
    assert reply
    if "error" in reply:
        raise REFUSALS.get(str(reply.get("code")), ProtocolError)(reply["error"])
    try:
        return parse(reply)
    except (ValueError, LookupError, TypeError) as error:
        shown = json.dumps(reply)[:300]
        raise ProtocolError(f"cannot read the engine's answer {shown}: {error!r}") from error
