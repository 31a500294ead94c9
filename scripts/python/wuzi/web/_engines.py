"""What the routes ask of the binary, within the server's bounds."""

import math
import os
from collections.abc import Generator
from functools import partial

from wuzi import _requests as requests
from wuzi._binary import find_binary
from wuzi._connection import Connection
from wuzi._errors import IllegalMoveError
from wuzi._game import Point, Position, check_range
from wuzi._inbox import Json, Question
from wuzi._numbers import plain
from wuzi._positions import of_game
from wuzi._results import Status
from wuzi._steps import run, run_for
from wuzi._workers import Workers
from wuzi.web._settings import Settings

_PLAIN_OPS = ("status", "choices", "book", "evaluate")
RECORD_OPS = ("read", "write")
_TIMED_OPS = ("move", "advise", "analyze")
_LONG_OPS = ("review", "solve", "verify", "puzzles")
_HEARTBEAT_SECONDS = 0.2
_RECALLED = {"error": "someone else needs the engine", "code": "busy", "done": True}


class Engines:
    def __init__(self, settings: Settings) -> None:
        binary = find_binary()
        self._max_time_ms = settings.max_time_ms
        book = [f"--book={os.fspath(settings.book)}"] if settings.book else []
        self._workers = Workers(
            [Connection(binary, book) for _ in range(settings.max_engines)],
            most_analyses=max(1, (settings.max_engines - 1) // 2),
            turn_ms=settings.max_time_ms,
            wait_ms=settings.wait_ms,
            idle_ms=settings.idle_ms,
        )
        if book:
            # A bad book is told now, and not at each request.
            run(self._workers.ask({"op": "book"}, dict))
            self._workers.rest()

    def converse(self, request: Json) -> Generator[Json | None, None, None]:
        """The replies to a request of the JSON protocol. Closing this stops the search.

        It gives None once it has an engine, and again whenever that has been silent for a moment.
        """
        op = request.get("op")
        if op not in (ops := _PLAIN_OPS + RECORD_OPS + _TIMED_OPS + _LONG_OPS):
            raise ValueError(f"op must be one of {', '.join(ops)}")
        is_endless = op == "analyze" and request.get("infinite") is True
        gives_way = is_endless or op in _LONG_OPS
        asked = {name: it for name, it in request.items() if name != "id" and it is not None}
        time_ms = math.inf if gives_way else 0
        if op in _TIMED_OPS and not is_endless:
            time_ms = check_range("time_ms", plain(asked.get("time_ms", 1000)), 1, 2**53)
            time_ms = asked["time_ms"] = min(time_ms, self._max_time_ms)
        question, sent = run(self._workers.pose(asked, time_ms, gives_way)), None
        try:
            yield None
            while not (sent and "done" in sent):
                news = self._workers.wait(question, partial(_is_news, question, sent))
                run_for(news, _HEARTBEAT_SECONDS)
                reply = question.reply
                # A search that was cut short has a final reply too, which must not pass for whole.
                if question.is_stopped:
                    reply = _RECALLED
                yield {**reply, "id": request.get("id")} if reply and reply is not sent else None
                sent = reply
        finally:
            self._workers.stop(question)

    def status(self, position: Position) -> Status:
        return run(requests.status(self._workers, of_game(position)))

    def play(self, position: Position, point: Point) -> Position:
        """The position after a person's move. A foul is refused, since it is sure to be a slip."""
        status = run(requests.open_status(self._workers, position))
        if position.to_move == "black" and point in status.forbidden:
            raise IllegalMoveError(f"row {point[0]}, column {point[1]} is forbidden to Black")
        return position.with_stone(point)

    def choose(self, position: Position, time_ms: int, level: int) -> Point:
        limits = {"time_ms": min(time_ms, self._max_time_ms), "level": level}
        return run(requests.choose(self._workers, of_game(position), limits))

    def close(self) -> None:
        self._workers.close()


def _is_news(question: Question, sent: Json | None) -> bool:
    return question.reply is not sent
