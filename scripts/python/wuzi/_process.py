"""A child process that is spoken to in lines."""

import contextlib
import io
import queue
import subprocess
import threading
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, cast

from wuzi._errors import EngineNotFoundError
from wuzi._fork import watch_forks
from wuzi._inbox import Inbox
from wuzi._output import Output

_THREAD_NAME = "wuzi-pipe"
# Half of the smallest pipe on any system.
_SURE_TO_FIT = 2048


class Process:
    """Threads serve its pipes, since Windows cannot poll them, so no call waits for the child.

    The inbox gets each line of output, and then a sentence on how the child ended.
    The child ends when this object or the interpreter does.
    """

    def __init__(self, binary: Path, arguments: Sequence[str], inbox: Inbox) -> None:
        pipe = subprocess.PIPE
        try:
            child = subprocess.Popen([binary, *arguments], stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise EngineNotFoundError(f"cannot run {binary}: {error.strerror}") from error
        self._child = child
        self.output = Output(cast(IO[bytes], child.stdout), inbox.on_line, inbox.needs_no_reader)
        self._unsent: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self.end = weakref.finalize(self, _end, child, self._unsent)
        watch_forks(self)
        _in_background(_write, child.stdin, self._unsent)
        _in_background(_follow, child, self.output, inbox.on_exit)

    def send(self, line: str, *, is_drained: bool = False) -> None:
        """If the child has read all before it, a short line cannot block, and needs no thread."""
        if not is_drained or len(line) > _SURE_TO_FIT:
            self._unsent.put(line)
            return
        assert self._child.stdin
        try:
            _put(self._child.stdin, line)
        except (OSError, ValueError):  # The child has gone, which the reader reports.
            return

    def _after_fork(self) -> None:
        """Leaves the engine to the parent. Our copies of its pipes would keep it alive."""
        self.end.detach()
        self._child.returncode = 0  # Stops Popen from warning that it still runs.
        for stream in (self._child.stdin, self._child.stdout, self._child.stderr):
            # Closing the buffer would flush it, or wait for a thread that the fork left behind.
            cast(io.BufferedReader, stream).raw.close()


def _in_background(job: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=job, args=arguments, name=_THREAD_NAME, daemon=True)
    thread.start()
    return thread


def _write(stream: IO[bytes], unsent: "queue.SimpleQueue[str | None]") -> None:
    # A pipe breaks when the child has gone, which the reader reports.
    with contextlib.suppress(OSError), stream:
        for line in iter(unsent.get, None):
            _put(stream, line)


def _put(stream: IO[bytes], line: str) -> None:
    stream.write(f"{line}\n".encode())
    stream.flush()


def _read_errors(stream: IO[bytes], lines: deque[str], output: Output) -> None:
    with stream:
        for line in stream:
            lines.append(line.decode(errors="replace").strip())
    output.rouse(for_good=True)  # The child is ending.


def _follow(
    child: "subprocess.Popen[bytes]", output: Output, on_exit: Callable[[str], None]
) -> None:
    last_errors: deque[str] = deque(maxlen=10)
    error_reader = _in_background(_read_errors, child.stderr, last_errors, output)
    output.follow()
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(timeout=1)
    child.kill()
    code = child.wait()
    error_reader.join(timeout=1)
    how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
    said = " ".join(filter(None, last_errors.copy()))
    on_exit(f"the engine {how}: {said}" if said else f"the engine {how}")


def _end(child: "subprocess.Popen[bytes]", unsent: "queue.SimpleQueue[str | None]") -> None:
    # The engine keeps nothing on disk, so a polite exit would gain nothing.
    child.kill()
    unsent.put(None)
    # The collector may run this on the thread that is already waiting for the child.
    if threading.current_thread().name != _THREAD_NAME:
        child.wait()
