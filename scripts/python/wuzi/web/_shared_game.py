"""The routes of the course's original host: one game, shared by all callers, without cookies."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, abort, request

from wuzi._errors import BusyError, GameOverError
from wuzi._game import MAX_LEVEL, Point, Position
from wuzi.web._engines import Engines
from wuzi.web._settings import Settings

_TIME_MS = 1000
_NO_MOVE = (-1, -1)
_PERSON = "person"
_POINT = re.compile(r"\s*(-?\d{1,9})[\s,\uff0c]+(-?\d{1,9})\s*")


class SharedGame:
    def __init__(self, engines: Engines, wait_ms: int) -> None:
        self._engines = engines
        # A page may ask for both engines' moves at once, so a whole search is worth waiting for.
        self._wait = (wait_ms + 2 * _TIME_MS) / 1000
        self._lock = threading.Lock()
        self._position = Position()
        self._movers: list[str] = []

    def restart(self) -> None:
        with self._turn():
            self._position, self._movers = Position(), []

    def play(self, point: Point) -> None:
        with self._turn():
            self._position = self._engines.play(self._position, point)
            self._movers.append(_PERSON)

    def go(self, seat: str) -> Point:
        with self._turn():
            # After a double click such a page asks twice, though its second move was refused.
            repeated = self._movers[-2:] == [_PERSON, seat]
            if repeated and not self._engines.status(self._position).outcome:
                abort(409, "the engine has answered that move: it is the person's turn")
            try:
                point = self._engines.choose(self._position, _TIME_MS, MAX_LEVEL)
            except GameOverError:
                return _NO_MOVE
            self._position = self._position.with_stone(point)
            self._movers.append(seat)
            return point

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=self._wait):
            raise BusyError("the shared game is busy: try again in a moment")
        try:
            yield
        finally:
            self._lock.release()


def shared_game(engines: Engines, settings: Settings) -> Blueprint:
    routes = Blueprint("shared_game", __name__)
    game = SharedGame(engines, settings.wait_ms)

    @routes.get("/start_game")
    @routes.get("/start_jiji")  # What the original page calls before the engine plays itself.
    def start_game() -> dict[str, str]:
        game.restart()
        return {"message": "ok"}

    @routes.get("/send_message")
    def send_message() -> dict[str, str]:
        text = request.args.get("message", "")
        if not (found := _POINT.fullmatch(text)):
            raise ValueError(f"the message must be a row and a column, like '7 7', not {text!r}")
        point = int(found[1]), int(found[2])
        game.play(point)
        return _message(point)

    @routes.get("/<any(ai0, ai1):seat>_change_to_json")
    def engine_move(seat: str) -> dict[str, str]:
        return _message(game.go(seat))

    @routes.before_request
    def refuse_head() -> None:
        # Flask would run the GET route for it, and so make a move that nobody sees.
        if request.method == "HEAD":
            abort(405)

    @routes.after_request
    def add_headers(response: Response) -> Response:
        response.cache_control.no_store = True
        return response

    return routes


def _message(point: Point) -> dict[str, str]:
    return {"message": f"{point[0]} {point[1]}"}
