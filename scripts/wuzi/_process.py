"""A child process that is spoken to in lines."""

import contextlib
import io
import queue
import subprocess
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, cast

from wuzi._errors import EngineDiedError, EngineNotFoundError, EngineTimeoutError
from wuzi._fork import watch_forks


class Process:
    """Every read has a deadline, and the child ends when this object or the interpreter does."""

    def __init__(self, binary: Path, arguments: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            child = subprocess.Popen([binary, *arguments], stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise EngineNotFoundError(f"cannot run {binary}: {error.strerror}") from error
        self._child = child
        self.end = weakref.finalize(self, _end, child)
        watch_forks(self)
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._last_errors: deque[str | None] = deque(maxlen=10)
        _read_in_background(child.stdout, self._lines.put)
        self._error_reader = _read_in_background(child.stderr, self._last_errors.append)

    def send(self, lines: Sequence[str]) -> None:
        assert self._child.stdin
        try:
            self._child.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._child.stdin.flush()
        except (OSError, ValueError) as error:  # ValueError: another thread has closed the pipe
            raise self._died() from error

    def read_line(self, deadline: float) -> str:
        """The next line, which must come before `time.monotonic()` reaches the deadline."""
        wait = deadline - time.monotonic()
        with contextlib.suppress(queue.Empty):
            if wait > 0:
                line = self._lines.get(timeout=wait)
                if line is None:
                    raise self._died()
                return line
        raise EngineTimeoutError("the engine did not answer in time, and was ended")

    def _after_fork(self) -> None:
        """Leaves the engine to the parent. Our copies of its pipes would keep it alive."""
        self.end.detach()
        self._child.returncode = 0  # Stops Popen from warning that it still runs.
        for stream in (self._child.stdin, self._child.stdout, self._child.stderr):
            # Closing the buffer would flush it, or wait for a reader that the fork left behind.
            cast(io.BufferedReader, stream).raw.close()

    def _died(self) -> EngineDiedError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(timeout=1)
        self.end()
        self._error_reader.join(timeout=1)
        code = self._child.wait()
        how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
        said = " ".join(filter(None, self._last_errors.copy()))
        return EngineDiedError(f"the engine {how}: {said}" if said else f"the engine {how}")


def _read_in_background(
    stream: IO[bytes] | None, deliver: Callable[[str | None], None]
) -> threading.Thread:
    """Delivers each line, and then None. A thread, since Windows cannot poll a pipe."""

    def read() -> None:
        assert stream
        with stream:
            for line in stream:
                deliver(line.decode(errors="replace").strip())
        deliver(None)

    thread = threading.Thread(target=read, name="wuzi-reader", daemon=True)
    thread.start()
    return thread


def _end(child: "subprocess.Popen[bytes]") -> None:
    # The engine keeps nothing on disk, so a polite exit would gain nothing.
    child.kill()
    child.wait()
    assert child.stdin
    with contextlib.suppress(OSError):
        child.stdin.close()
