"""The public client: one game, and an engine to play it."""

from __future__ import annotations

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex

from wuzi._binary import find_binary
from wuzi._connection import GRACE_MS, Connection
from wuzi._fork import watch_forks
from wuzi._game import MAX_LEVEL, MAX_SIZE, Candidate, Point, Position, Status, check_range

if TYPE_CHECKING:
    from typing_extensions import Self

_DAY_MS = 24 * 60 * 60 * 1000


class Engine:
    """A game against the engine. Points are `(row, col)`, counted from 0 at the top left.

    A call that raises leaves the game as it was. An engine that has died is started again, with
    the same game. Threads may share an `Engine`: their calls take turns. After a fork, the child
    has a copy of the game and gets its own process.

    `binary` is the program to run in place of the installed one, and `grace_ms` is how long an
    answer may take beyond the thinking time.
    """

    def __init__(
        self,
        size: int = 15,
        rule: str = "freestyle",
        time_ms: int = 1000,
        level: int = MAX_LEVEL,
        *,
        binary: str | os.PathLike[str] | None = None,
        grace_ms: int = GRACE_MS,
    ) -> None:
        self._position = Position(size, rule)
        self._time_ms = check_range("time_ms", time_ms, 1, _DAY_MS)
        self._level = check_range("level", level, 1, MAX_LEVEL)
        check_range("grace_ms", grace_ms, 1, _DAY_MS)
        self._lock = threading.Lock()
        watch_forks(self)
        path = find_binary() if binary is None else Path(binary).absolute()
        self._connection = Connection(path, grace_ms=grace_ms)
        self.status()  # An engine that cannot start should fail here, not at the first move.

    def play(self, row: int, col: int) -> None:
        """Places a stone for the side to move. A renju foul is played, and loses."""
        with self._lock:
            self._connection.open_status(self._position)
            self._position = self._position.with_stone((_plain(row), _plain(col)))

    def go(self) -> Point:
        """Has the engine play for the side to move, and returns its `(row, col)`."""
        with self._lock:
            point = self._connection.choose(self._position, self._time_ms, self._level)
            self._position = self._position.with_stone(point)
            return point

    def undo(self) -> Point:
        """Takes back the last stone, whoever played it, and returns its point."""
        with self._lock:
            before = self._position
            self._position = before.without_last_stone()
            return before.moves[-1]

    def new_game(self) -> None:
        """Clears the board."""
        with self._lock:
            self._position = Position(self._position.size, self._position.rule)

    def status(self) -> Status:
        """The moves, the side to move, the outcome, the winning row and the forbidden points."""
        with self._lock:
            return self._connection.status(self._position)

    def analyze(self, top: int = 3) -> list[Candidate]:
        """Up to `top` moves, best first, at full strength whatever the level. None is played."""
        check_range("top", top, 1, MAX_SIZE**2)
        with self._lock:
            return self._connection.rank(self._position, self._time_ms, top)

    def close(self) -> None:
        """Ends the engine's process, at once even if another thread is waiting for its move."""
        self._connection.close()

    def _after_fork(self) -> None:
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _plain(number: int) -> int:
    """Lets NumPy's integers in."""
    return int(number) if isinstance(number, SupportsIndex) else number
