"""A search that can be watched as it deepens."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Generic, TypeVar

from wuzi import _requests as requests
from wuzi._calls import choice_of_moves
from wuzi._channel import read_reply
from wuzi._client import Client, given
from wuzi._errors import WuziError
from wuzi._game import Points
from wuzi._inbox import Question
from wuzi._positions import PositionLike
from wuzi._results import Candidate
from wuzi._steps import Arguments, Result, Steps

Owner = TypeVar("Owner", bound=Client)


class Watch(Generic[Owner]):
    """What `Analysis` and `AsyncAnalysis` share."""

    def __init__(
        self,
        engine: Owner,
        top: int = 3,
        *,
        position: PositionLike | None = None,
        include: Points | None = None,
        exclude: Points | None = None,
        time_ms: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        seed: int | None = None,
        report_ms: int = 100,
    ) -> None:
        """Analyses the position until its block is left, or a limit that is given here is reached.

        Iterating gives up to `top` candidates, best first and deeper each time, at least
        `report_ms` apart. Another search that needs its process ends the analysis.
        """
        self._engine = engine
        self._position = position
        self._choice = top, include, exclude
        limits = given(time_ms=time_ms, nodes=nodes, depth=depth) or {"infinite": True}
        self._limits = limits | given(report_ms=report_ms, seed=seed)
        self._question: Question | None = None
        self._is_stopped = False
        self._depth = -1

    @property
    def candidates(self) -> list[Candidate]:
        """The newest ranking, without waiting."""
        if not (self._question and self._question.reply):
            return []
        return read_reply(self._question, partial(requests.candidates, self._grid))

    def stop(self) -> None:
        """Ends the search and the iteration, from any thread or task."""
        if self._question:
            self._is_stopped = True
            self._engine._channel.stop(self._question)

    def _start(self) -> Steps[None]:
        """Waits for the first ranking, so that a refusal is raised where the block is entered."""
        if self._question:
            raise WuziError("an analysis can be entered only once")
        subject = yield from self._engine._subject(self._position)
        self._grid = subject.grid
        choice = choice_of_moves(subject.grid, *self._choice)
        asked = subject.request("analyze", **choice, **self._limits)
        channel, time_ms = self._engine._connect(), requests.thinking_ms(self._limits)
        try:
            # In a pool it may have to give way before it has found anything.
            while not self._is_stopped and not (self._question and self._question.reply):
                self._question = yield from channel.pose(asked, time_ms, gives_way=True)
                yield from self._wait()
        except BaseException:
            self.stop()
            raise

    def _next(self) -> Steps[list[Candidate]]:
        """The next deeper ranking, or none at the end."""
        ranked = yield from self._wait()
        if ranked:
            self._depth = ranked[0].depth
        return ranked

    def _wait(self) -> Steps[list[Candidate]]:
        if not self._question:
            raise WuziError("an analysis runs only inside its with block")
        yield from self._engine._channel.wait(self._question, lambda: bool(self._deeper()))
        return [] if self._question.is_stopped else self._deeper()

    def _deeper(self) -> list[Candidate]:
        ranked = self.candidates
        return ranked if ranked and ranked[0].depth > self._depth else []


def opener(kind: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A kind of `Watch` as a method of its engine, with the arguments of its constructor."""

    def analysis(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return kind(*args, **kwargs)

    update_wrapper(analysis, kind, assigned=(), updated=())
    analysis.__doc__ = Watch.__init__.__doc__
    return analysis
