"""Where the questions of the JSON protocol are put: to one process, or to any of several."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from wuzi._errors import REFUSALS, ProtocolError
from wuzi._inbox import Json, Question
from wuzi._steps import Result, Steps


class Channel(ABC):
    """Any thread may call any method."""

    def ask(
        self, request: Json, parse: Callable[[Json], Result], time_ms: float = 0
    ) -> Steps[Result]:
        """The parsed final reply to a request that may think for `time_ms`."""
        question = yield from self.pose(request, time_ms)
        try:
            yield from self.wait(question, lambda: False)
        finally:
            self.stop(question)
        return read_reply(question, parse)

    @abstractmethod
    def pose(self, request: Json, time_ms: float, gives_way: bool = False) -> Steps[Question]:
        """Sends a request, which the caller must `stop` when it is done with it.

        One that `gives_way` is stopped earlier, if another search needs its process.
        """

    @abstractmethod
    def wait(self, question: Question, is_news: Callable[[], bool]) -> Steps[None]:
        """Waits until the question is answered or stopped, or has a report that `is_news`."""

    @abstractmethod
    def stop(self, question: Question) -> None:
        """Has the engine give up a question, and does not wait for that."""

    @abstractmethod
    def use_flags(self, flags: Sequence[str]) -> None:
        """Sees that the next question goes to a process with these flags."""

    @abstractmethod
    def rest(self) -> None:
        """Ends every process. The next question starts another."""

    @abstractmethod
    def close(self) -> None:
        """Ends every process for good, even in the middle of a search."""


def read_reply(question: Question, parse: Callable[[Json], Result]) -> Result:
    """Parses the newest reply, or raises the refusal that it holds."""
    reply = question.reply
    assert reply
    if "error" in reply:
        raise REFUSALS.get(str(reply.get("code")), ProtocolError)(reply["error"])
    try:
        return parse(reply)
    except (ValueError, LookupError, TypeError) as error:
        shown = json.dumps(reply)[:300]
        raise ProtocolError(f"cannot read the engine's answer {shown}: {error!r}") from error
