"""What every client holds: the settings, the game and the channel."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from wuzi._binary import find_binary
from wuzi._channel import Channel
from wuzi._connection import GRACE_MS, Connection
from wuzi._fork import watch_forks
from wuzi._game import MAX_LEVEL, Origin, Position, check_range
from wuzi._inbox import Json
from wuzi._numbers import plain
from wuzi._positions import PositionLike, Subject, describe, of_game, of_moves
from wuzi._steps import Steps

Value = TypeVar("Value", bound=float | None)

_DEFAULT_TIME_MS = 1000
_DAY_MS = 24 * 60 * 60 * 1000
_RANGES = {
    "time_ms": (1, _DAY_MS),
    "nodes": (1, 2**53),
    "depth": (1, 1000),
    "time_left_ms": (0, 10**12),
    "increment_ms": (0, _DAY_MS),
    "report_ms": (0, _DAY_MS),
    "grace_ms": (1, _DAY_MS),
    "wait_ms": (0, _DAY_MS),
    "workers": (1, 1024),
    "threads": (1, 256),
    "hash_mb": (1, 65_536),
    "seed": (0, 2**64 - 1),
}
_FLAGS = ("--threads", "--hash-mb", "--seed", "--book")


def checked(name: str, value: object) -> int:
    return check_range(name, plain(value), *_RANGES[name])


def checked_level(value: object) -> float:
    level = plain(value)
    if not isinstance(level, (int, Real)) or not 1 <= float(level) <= MAX_LEVEL:
        raise ValueError(f"level must be a number from 1 to {MAX_LEVEL}, not {value!r}")
    return level if isinstance(level, int) else float(level)


def given(**numbers: int | None) -> Json:
    """Those that are not None, checked."""
    return {name: checked(name, value) for name, value in numbers.items() if value is not None}


class _Setting(Generic[Value]):
    """An attribute that is checked when it is assigned."""

    def __init__(self, *, is_optional: bool = True) -> None:
        self._is_optional = is_optional

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    # Without it, Python reads the attribute straight from the client.
    if TYPE_CHECKING:

        def __get__(self, client: Client | None, _: type | None = None) -> Value: ...

    def __set__(self, client: Client, value: Value) -> None:
        is_unset = value is None and self._is_optional
        vars(client)[self._name] = None if is_unset else self._checked(value)

    def _checked(self, value: object) -> float:
        return checked_level(value) if self._name == "level" else checked(self._name, value)


class Client(ABC):
    time_ms = _Setting[int | None]()
    nodes = _Setting[int | None]()
    depth = _Setting[int | None]()
    level = _Setting[float](is_optional=False)
    threads = _Setting[int | None]()
    hash_mb = _Setting[int | None]()
    seed = _Setting[int | None]()
    _position = Position(setup=0)
    _lock: Any

    def __init__(
        self,
        size: int = 15,
        rule: str = "freestyle",
        time_ms: int | None = None,
        level: float = MAX_LEVEL,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        threads: int | None = None,
        hash_mb: int | None = None,
        seed: int | None = None,
        book: str | os.PathLike[str] | None = None,
        origin: Origin = "top",
        binary: str | os.PathLike[str] | None = None,
        grace_ms: int = GRACE_MS,
    ) -> None:
        """A search ends at the first of `time_ms`, `nodes` and `depth`; with none, after a second.

        `binary` is the program to run in place of the installed one, and `grace_ms` is how long an
        answer may take beyond the thinking time. The other arguments are also attributes, and may
        be assigned.
        """
        self.size, self.rule, self.level, self.origin = size, rule, level, origin
        has_limit = given(time_ms=time_ms, nodes=nodes, depth=depth)
        self.time_ms = time_ms if has_limit else _DEFAULT_TIME_MS
        self.nodes, self.depth = nodes, depth
        self.threads, self.hash_mb, self.seed, self.book = threads, hash_mb, seed, book
        self._grace_ms = checked("grace_ms", grace_ms)
        self._binary = None if binary is None else Path(binary).absolute()
        self._attach()
        self._begin()

    def __getstate__(self) -> Json:
        """The settings and the game. A copy starts its own process, at its first call."""
        live = ("_channel", "_lock", "_flagged")
        return {name: value for name, value in vars(self).items() if name not in live}

    def __setstate__(self, state: Json) -> None:
        vars(self).update(state)
        self._attach()

    def _attach(self) -> None:
        self._channel = self._make_channel(self._binary or find_binary(), self._grace_ms)
        self._flagged: tuple[object, ...] = ()
        self._make_lock()
        watch_forks(self)

    @property
    def size(self) -> int:
        """The side of the board. The stones stay where they are, so they must fit a new one."""
        return self._position.size

    @size.setter
    def size(self, size: int) -> None:
        resized = replace(self._position, size=plain(size))
        for point in resized.moves:
            resized.grid.locate(point)
        self._position = resized

    @property
    def rule(self) -> str:
        """A new rule also applies to the stones on the board."""
        return self._position.rule

    @rule.setter
    def rule(self, rule: str) -> None:
        if rule != self.rule:
            self._position = replace(
                self._position, rule=rule, inherited=len(self._position.stones)
            )

    @property
    def book(self) -> str | os.PathLike[str] | None:
        """The file of the book that `go` plays from and `book_moves` reads."""
        return self._book

    @book.setter
    def book(self, book: str | os.PathLike[str] | None) -> None:
        # The process may be started again after a change of directory.
        self._book = None if book is None else Path(book).absolute()

    @property
    def origin(self) -> Origin:
        """The edge that has row 1 in names such as `h8`. Pairs always count from the top."""
        return self._position.origin

    @origin.setter
    def origin(self, origin: Origin) -> None:
        self._position = replace(self._position, origin=origin)

    def _connect(self) -> Channel:
        """The channel, to processes that have the present settings."""
        values = self.threads, self.hash_mb, self.seed, self._book
        if values != self._flagged:
            pairs = zip(_FLAGS, values, strict=True)
            self._channel.use_flags([f"{flag}={it}" for flag, it in pairs if it is not None])
            self._flagged = values
        return self._channel

    def _game(self) -> Position:
        return self._position

    def _subject(
        self, position: PositionLike | None, *, needs_history: bool = False
    ) -> Steps[Subject]:
        """The position that a call was given, or else the game."""
        if position is None:
            return of_game(self._game(), needs_history=needs_history)
        if isinstance(position, str):  # The usual case is spared a generator.
            return of_moves(self._position, position)
        return (yield from describe(self._connect(), self._position, position))

    def _limits(self, seed: int | None, **of_call: int | None) -> Json:
        """A call's limits if it has any. Otherwise, those of ours that it could have had."""
        ours, limits, usual = vars(self), {}, {}
        for name, value in of_call.items():
            if value is not None:
                limits[name] = checked(name, value)
            elif ours.get(name):
                usual[name] = ours[name]
        limits = limits or usual or {"time_ms": _DEFAULT_TIME_MS}
        return limits if seed is None else limits | given(seed=seed)

    def _make_channel(self, binary: Path, grace_ms: int) -> Channel:
        return Connection(binary, grace_ms=grace_ms)

    def _after_fork(self) -> None:
        self._make_lock()

    @abstractmethod
    def _make_lock(self) -> None:
        """Makes the lock by which calls take turns."""

    @abstractmethod
    def _begin(self) -> None:
        """Ends the construction."""
