"""What the routes ask of the binary, within the server's bounds."""

import os
import subprocess

from wuzi._binary import find_binary
from wuzi._connection import GRACE_MS, Connection
from wuzi._errors import EngineDiedError, EngineTimeoutError, IllegalMoveError
from wuzi._game import Candidate, Point, Position, Status
from wuzi.web._pool import Pool
from wuzi.web._settings import Settings


class Engines:
    def __init__(self, settings: Settings) -> None:
        self._binary = find_binary()
        self._max_time_ms = settings.max_time_ms
        patience = settings.wait_ms, settings.idle_ms
        searchers = [Connection(self._binary) for _ in range(settings.max_engines - 1)]
        self._searchers = Pool(searchers, *patience)
        # One engine never searches, so that a person's stone appears at once on a busy server.
        referee = Connection(self._binary, ["--hash-mb", "1"])
        self._referee = Pool([referee], max(settings.wait_ms, GRACE_MS), settings.idle_ms)

    def status(self, position: Position) -> Status:
        with self._referee.borrow() as engine:
            return engine.status(position)

    def play(self, position: Position, point: Point) -> Position:
        """The position after a person's move. A foul is refused, since it is sure to be a slip."""
        with self._referee.borrow() as engine:
            status = engine.open_status(position)
        if position.to_move == "black" and point in status.forbidden:
            raise IllegalMoveError(f"row {point[0]}, column {point[1]} is forbidden to Black")
        return position.with_stone(point)

    def choose(self, position: Position, time_ms: int, level: int) -> Point:
        with self._searchers.borrow() as engine:
            return engine.choose(position, min(time_ms, self._max_time_ms), level)

    def rank(self, position: Position, time_ms: int, top: int) -> list[Candidate]:
        with self._searchers.borrow() as engine:
            return engine.rank(position, min(time_ms, self._max_time_ms), top)

    def convert(self, record: bytes, to: str) -> tuple[bytes, str]:
        """The output and the remarks of `wuzi convert`. Its refusal is a ValueError."""
        # WUZI_SIZE and WUZI_RULE would overrule what the record says.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("WUZI_")}
        with self._searchers.borrow() as engine:
            engine.rest()  # The converter takes its place in the count of processes.
            try:
                done = subprocess.run(
                    [self._binary, "convert", "-", "--to", to],
                    env={**environment, "RUST_LOG": "off"},
                    input=record,
                    capture_output=True,
                    timeout=GRACE_MS / 1000,
                )
            except subprocess.TimeoutExpired as error:
                raise EngineTimeoutError("the record took too long to read") from error
        if done.returncode < 0:
            raise EngineDiedError(f"the converter was killed by signal {-done.returncode}")
        said = done.stderr.decode(errors="replace").strip()
        if done.returncode:
            raise ValueError(said.removeprefix("wuzi: ").removeprefix("stdin: "))
        return done.stdout, said

    def close(self) -> None:
        self._searchers.close()
        self._referee.close()
