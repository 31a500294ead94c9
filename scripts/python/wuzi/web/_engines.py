"""What the routes ask of the binary, within the server's bounds."""

import math
import os
from collections.abc import Generator
from functools import partial

from wuzi import _requests as requests
from wuzi._binary import find_binary
from wuzi._connection import GRACE_MS, Connection
from wuzi._errors import IllegalMoveError
from wuzi._game import Point, Position, check_range
from wuzi._inbox import Json, Question
from wuzi._numbers import plain
from wuzi._results import Status
from wuzi._steps import run, run_for
from wuzi.web._pool import Loan, Pool
from wuzi.web._settings import Settings

_QUICK_OPS = ("status", "choices", "book")
RECORD_OPS = ("read", "write")
_TIMED_OPS = ("move", "advise", "analyze")
_LONG_OPS = ("review", "solve", "verify")
_HEARTBEAT_SECONDS = 0.2
_RECALLED = {"error": "someone else needs the engine", "code": "busy", "done": True}


class Engines:
    def __init__(self, settings: Settings) -> None:
        binary = find_binary()
        self._max_time_ms = settings.max_time_ms
        patience = settings.wait_ms, settings.idle_ms
        book = [f"--book={os.fspath(settings.book)}"] if settings.book else []
        searchers = [Connection(binary, book) for _ in range(settings.max_engines - 1)]
        self._searchers = Pool(searchers, *patience)
        # One engine never searches, so that a person's stone appears at once on a busy server.
        referee = Connection(binary, ["--hash-mb", "1", *book])
        self._referee = Pool([referee], max(settings.wait_ms, GRACE_MS), settings.idle_ms)
        if book:
            # A bad book is told now, and not at each request.
            run(referee.ask({"op": "book"}, dict))
            referee.rest()

    def converse(self, request: Json) -> Generator[Json | None, None, None]:
        """The replies to a request of the JSON protocol. Closing this stops the search.

        It gives None once it has an engine, and again whenever that has been silent for a moment.
        """
        op = request.get("op")
        if op not in (ops := _QUICK_OPS + RECORD_OPS + _TIMED_OPS + _LONG_OPS):
            raise ValueError(f"op must be one of {', '.join(ops)}")
        is_endless = op == "analyze" and request.get("infinite") is True
        loan = Loan(is_analyst=is_endless or op in _LONG_OPS)
        asked = {name: value for name, value in request.items() if name != "id"}
        time_ms = math.inf if loan.is_analyst else 0
        if op in _TIMED_OPS and not is_endless:
            time_ms = check_range("time_ms", plain(asked.get("time_ms", 1000)), 1, 2**53)
            time_ms = asked["time_ms"] = min(time_ms, self._max_time_ms)
        pool = self._referee if op in _QUICK_OPS else self._searchers
        with pool.borrow(loan) as engine:
            question, sent = engine.pose(asked, time_ms), None
            try:
                yield None
                while not (sent and "done" in sent):
                    news = engine.wait(question, partial(_is_news, question, sent))
                    run_for(news, _HEARTBEAT_SECONDS)
                    reply = question.reply
                    if not question.is_answered and pool.is_recalled(loan, self._max_time_ms):
                        reply = _RECALLED
                    yield (
                        {**reply, "id": request.get("id")} if reply and reply is not sent else None
                    )
                    sent = reply
            finally:
                engine.stop(question)

    def status(self, position: Position) -> Status:
        with self._referee.borrow() as engine:
            return run(requests.status(engine, position))

    def play(self, position: Position, point: Point) -> Position:
        """The position after a person's move. A foul is refused, since it is sure to be a slip."""
        with self._referee.borrow() as engine:
            status = run(requests.open_status(engine, position))
        if position.to_move == "black" and point in status.forbidden:
            raise IllegalMoveError(f"row {point[0]}, column {point[1]} is forbidden to Black")
        return position.with_stone(point)

    def choose(self, position: Position, time_ms: int, level: int) -> Point:
        limits = {"time_ms": min(time_ms, self._max_time_ms)}
        with self._searchers.borrow() as engine:
            return run(requests.choose(engine, position, limits, level))

    def close(self) -> None:
        self._searchers.close()
        self._referee.close()


def _is_news(question: Question, sent: Json | None) -> bool:
    return question.reply is not sent
