"""Questions to an engine process."""

import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from wuzi import _gomocup as gomocup
from wuzi._errors import EngineDiedError, GameOverError, ProtocolError, WuziError
from wuzi._fork import watch_forks
from wuzi._game import Candidate, Point, Position, Status
from wuzi._process import Process

Answer = TypeVar("Answer")

GRACE_MS = 10_000
_ATTEMPTS = 3


class Connection:
    """Each question carries its whole position, so any process can answer it, a new one too.

    One thread may ask at a time; any thread may `close`.
    """

    def __init__(self, binary: Path, flags: Sequence[str] = (), grace_ms: int = GRACE_MS) -> None:
        self._binary = binary
        self._flags = flags
        self._grace_ms = grace_ms
        self._lock = threading.Lock()
        self._process: Process | None = None
        self._set_up: list[str] = []
        self._closed = False
        watch_forks(self)

    def status(self, position: Position) -> Status:
        commands = gomocup.ask_status(position)
        return self._ask(position, commands, 0, lambda _, it: gomocup.parse_status(it, position))

    def open_status(self, position: Position) -> Status:
        """The status of a game that must not be over."""
        status = self.status(position)
        if status.outcome:
            raise GameOverError(f"the game is over: {status.outcome}")
        return status

    def choose(self, position: Position, time_ms: int, level: int) -> Point:
        self.open_status(position)
        commands = gomocup.ask_move(position, level)
        return self._ask(position, commands, time_ms, lambda _, it: gomocup.parse_move(it))

    def rank(self, position: Position, time_ms: int, top: int) -> list[Candidate]:
        self.open_status(position)
        commands = gomocup.ask_ranking(position, top)
        return self._ask(position, commands, time_ms, lambda it, _: gomocup.parse_candidates(it))

    def rest(self) -> None:
        """Ends the process. The next question starts another."""
        with self._lock:
            if self._process:
                self._process.end()
            self._process = None

    def close(self) -> None:
        """Ends the process for good, even in the middle of a search."""
        self._closed = True
        self.rest()

    def _after_fork(self) -> None:
        self._lock = threading.Lock()
        self._process = None

    def _ask(
        self,
        position: Position,
        commands: list[str],
        time_ms: int,
        parse: Callable[[list[str], str], Answer],
    ) -> Answer:
        attempts = 0
        while True:
            attempts += 1
            try:
                process = self._prepare(position)
                limit = [f"INFO timeout_turn {time_ms}"] if time_ms else []
                return self._exchange(process, limit + commands, time_ms, parse)
            except BaseException as error:
                # Even after Ctrl-C: a late answer would pass for that to the next question.
                self.rest()
                if not isinstance(error, EngineDiedError) or attempts == _ATTEMPTS:
                    raise

    def _prepare(self, position: Position) -> Process:
        with self._lock:
            if self._closed:
                raise WuziError("the engine is closed")
            if not self._process:
                self._process = Process(self._binary, self._flags)
                self._set_up = []
            process = self._process
        if (set_up := gomocup.set_up(position)) != self._set_up:
            self._exchange(process, set_up, 0, _expect_ok)
            self._set_up = set_up
        return process

    def _exchange(
        self,
        process: Process,
        commands: list[str],
        time_ms: int,
        parse: Callable[[list[str], str], Answer],
    ) -> Answer:
        """Sends commands that have one answer between them, and parses it with its messages."""
        deadline = time.monotonic() + (time_ms + self._grace_ms) / 1000
        process.send(commands)
        for _ in filter(gomocup.is_acknowledged, commands):
            process.read_line(deadline)
        messages = []
        while (line := process.read_line(deadline)).startswith(("MESSAGE", "DEBUG")):
            messages.append(line)
        if line.startswith(("ERROR", "UNKNOWN")):
            raise ProtocolError(f"the engine answered: {line}")
        try:
            return parse(messages, line)
        except (ValueError, KeyError, TypeError) as error:
            raise ProtocolError(f"cannot read the engine's answer {line!r}: {error}") from error


def _expect_ok(_messages: list[str], line: str) -> None:
    if line != "OK":
        raise ValueError("OK was expected")
