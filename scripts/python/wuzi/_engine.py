"""The client for programs that wait for each answer."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Concatenate

from wuzi import _calls as calls
from wuzi._analysis import Watch, opener
from wuzi._client import Client
from wuzi._results import Candidate
from wuzi._steps import Arguments, Result, Steps, run

if TYPE_CHECKING:
    from typing_extensions import Self


def _blocking(
    call: Callable[Concatenate[Client, Arguments], Steps[Result]],
) -> Callable[Concatenate[BlockingClient, Arguments], Result]:
    def method(
        self: BlockingClient, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        with self._lock:
            return run(call(self, *args, **kwargs))

    functools.update_wrapper(method, call)
    return method


class Analysis(Watch["BlockingClient"]):
    """A context manager and an iterator: see `Engine.analysis`."""

    def __enter__(self) -> Self:
        with self._engine._lock:
            run(self._start())
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> list[Candidate]:
        if ranked := run(self._next()):
            return ranked
        raise StopIteration


class BlockingClient(Client):
    """What `Engine` and `Pool` share."""

    go = _blocking(calls.go)
    best = _blocking(calls.best)
    status = _blocking(calls.status)
    analyze = _blocking(calls.analyze)
    analysis = opener(Analysis)
    evaluate = _blocking(calls.evaluate)
    review = _blocking(calls.review)
    solve = _blocking(calls.solve)
    puzzles = _blocking(calls.puzzles)
    verify = _blocking(calls.verify)
    advise = _blocking(calls.advise)
    book_moves = _blocking(calls.book_moves)
    record = _blocking(calls.record)
    diagram = _blocking(calls.diagram)
    read_record = _blocking(calls.read_record)
    read_records = _blocking(calls.read_records)
    write_record = _blocking(calls.write_record)
    write_library = _blocking(calls.write_library)

    def close(self) -> None:
        """Ends every process, at once even if another thread is waiting for its move."""
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _begin(self) -> None:
        self.status("")  # An engine that cannot start should fail here, not at the first move.


class Engine(BlockingClient):
    """A game against the engine. Points are `(row, col)`, counted from 0 at the top left.

    A call that raises leaves the game as it was. An engine that has died is started again, with
    the same game. Threads may share an `Engine`: their calls take turns. After a fork, the child
    has a copy of the game and gets its own process.
    """

    play = _blocking(calls.play)
    undo = _blocking(calls.undo)
    new_game = _blocking(calls.new_game)
    set_position = _blocking(calls.set_position)

    def _make_lock(self) -> None:
        # A generator that `evaluate` reads may itself call the engine.
        self._lock = threading.RLock()
