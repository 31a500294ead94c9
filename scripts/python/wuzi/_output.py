"""The lines that a child process prints."""

import os
import select
import threading
import weakref
from collections.abc import Callable
from typing import IO

_CHUNK = 65_536
_CAN_POLL = hasattr(select, "poll")


class Output:
    """A thread reads them, but passing a line between threads costs as much as a tiny search.

    So where pipes can be polled, the thread rests while `may_rest`. A caller may then `wait` and
    `read` by itself, and must `rouse` the thread for whatever it leaves to come.
    """

    def __init__(
        self, pipe: IO[bytes], on_line: Callable[[str], None], may_rest: Callable[[], bool]
    ) -> None:
        self.descriptor = pipe.fileno()
        self.is_resting = False
        self._on_line, self._may_rest, self._can_rest = on_line, may_rest, _CAN_POLL
        self._unread = bytearray()
        self._turn = threading.Lock()
        self._change = threading.Condition()
        if _CAN_POLL:
            os.set_blocking(self.descriptor, False)
        # Not sooner, since an event loop may still watch the descriptor.
        weakref.finalize(self, pipe.close).atexit = False

    def follow(self) -> None:
        """The thread's work, until the output ends."""
        while self.read():
            with self._change:
                self.is_resting = self._can_rest and self._may_rest()
                while self.is_resting:
                    self._change.wait()
            if _CAN_POLL:
                self.wait(None)

    def rouse(self, *, for_good: bool = False) -> None:
        with self._change:
            self.is_resting = False
            self._can_rest &= not for_good
            self._change.notify()

    def wait(self, seconds: float | None) -> None:
        """Waits until there is something to read."""
        poll = select.poll()
        poll.register(self.descriptor, select.POLLIN)
        poll.poll(seconds and 1000 * seconds)

    def read(self) -> bool:
        """Delivers the lines that have come. False at the end."""
        with self._turn:
            try:
                chunk = os.read(self.descriptor, _CHUNK)
            except BlockingIOError:
                return True
            self._unread += chunk
            if b"\n" in chunk:
                *lines, self._unread = self._unread.split(b"\n")
                for line in lines:
                    self._on_line(line.decode("utf-8", "replace").strip())
            return chunk != b""
