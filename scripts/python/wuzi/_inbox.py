"""The replies of one engine process, sorted by the question that they answer."""

import json
import math
import threading
from dataclasses import dataclass
from typing import Any

from wuzi._errors import EngineDiedError, ProtocolError, WuziError
from wuzi._fork import watch_forks
from wuzi._output import Output
from wuzi._steps import Signal

Json = dict[str, Any]
_decode = json.JSONDecoder().raw_decode


@dataclass(slots=True)
class Question:
    """A request, and what has come of it."""

    id: int
    line: str
    patience: float
    """The seconds that its final reply may take."""
    is_brief: bool
    """Whether it gets one short reply, which can lie in the pipe until its caller waits."""
    deadline: float = math.inf
    attempts: int = 0
    inbox: "Inbox | None" = None
    source: Output | None = None
    """Where its caller must fetch the reply, since no thread will."""
    reply: Json | None = None
    """Only the newest is kept, so a slow reader builds up no backlog."""
    is_answered: bool = False
    is_stopped: bool = False


class Inbox:
    """To miss no change, take `changed` first, then look at the state, and only then wait."""

    def __init__(self) -> None:
        self.changed = Signal()
        # The parts of an exception: one that had been raised would keep its callers alive.
        self.failure: tuple[type[WuziError], str] | None = None
        self._unanswered: dict[int, Question] = {}
        self._last_was_brief = False
        self._lock = threading.Lock()
        watch_forks(self)

    def needs_no_reader(self) -> bool:
        """A brief question tends to be followed by another."""
        return self._last_was_brief and not self._unanswered

    def expect(self, question: Question) -> bool:
        """Whether it is the only one that is owed a reply."""
        self._last_was_brief = question.is_brief
        question.inbox = self
        self._unanswered[question.id] = question
        return len(self._unanswered) == 1

    def on_line(self, line: str) -> None:
        if self.failure:
            return
        try:
            reply, _ = _decode(line)
            question = self._unanswered.get(reply["id"])
        except (ValueError, KeyError, TypeError, RecursionError):
            self.fail(ProtocolError, f"cannot read the engine's answer {line[:300]!r}")
            return
        if question:
            question.reply = reply
            if "done" in reply:
                del self._unanswered[question.id]
                question.is_answered = True
            if not question.source:
                self.announce()

    def on_exit(self, how: str) -> None:
        self.fail(EngineDiedError, how)

    def fail(self, kind: type[WuziError], message: str) -> None:
        """Says that no more replies will come. The first cause is kept."""
        self.failure = self.failure or (kind, message)
        self.announce()

    def announce(self) -> None:
        with self._lock:
            signal, self.changed = self.changed, Signal()
        signal.set()

    def _after_fork(self) -> None:
        self._lock, self.changed = threading.Lock(), Signal()
        self.failure = EngineDiedError, "the engine belongs to the parent process"
