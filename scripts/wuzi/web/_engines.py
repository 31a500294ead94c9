"""What the routes ask of the binary, within the server's bounds."""

from wuzi import _records as records
from wuzi import _requests as requests
from wuzi._binary import find_binary
from wuzi._connection import GRACE_MS, Connection
from wuzi._errors import IllegalMoveError
from wuzi._game import Point, Position
from wuzi._inbox import Json
from wuzi._records import Record
from wuzi._results import Candidate, Status
from wuzi._steps import run
from wuzi.web._pool import Pool
from wuzi.web._settings import Settings


class Engines:
    def __init__(self, settings: Settings) -> None:
        binary = find_binary()
        self._max_time_ms = settings.max_time_ms
        patience = settings.wait_ms, settings.idle_ms
        searchers = [Connection(binary) for _ in range(settings.max_engines - 1)]
        self._searchers = Pool(searchers, *patience)
        # One engine never searches, so that a person's stone appears at once on a busy server.
        referee = Connection(binary, ["--hash-mb", "1"])
        self._referee = Pool([referee], max(settings.wait_ms, GRACE_MS), settings.idle_ms)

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
        with self._searchers.borrow() as engine:
            return run(requests.choose(engine, position, self._limits(time_ms), level))

    def rank(self, position: Position, time_ms: int, top: int) -> list[Candidate]:
        with self._searchers.borrow() as engine:
            return run(requests.rank(engine, position, self._limits(time_ms), top=top))

    def read(self, record: bytes) -> Json:
        """The reply to `read`. A long record takes a while, so it is kept from the referee."""
        with self._searchers.borrow() as engine:
            return run(engine.ask(records.read_request(record, origin="top"), dict))

    def write(self, record: Record, format: str) -> str:
        asked = {"record": records.to_json(record), "origin": "top"}
        with self._referee.borrow() as engine:
            return str(run(records.write(engine, asked, format))["text"])

    def close(self) -> None:
        self._searchers.close()
        self._referee.close()

    def _limits(self, time_ms: int) -> Json:
        return {"time_ms": min(time_ms, self._max_time_ms)}
