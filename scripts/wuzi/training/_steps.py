"""Steps that can be killed at any moment, and taken again."""

import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from wuzi.cluster._job import tethered

INTERRUPTED = 130


class StepError(Exception):
    """A step failed; the message says which."""


def run(command: Sequence[object], folder: Path | None = None) -> str:
    """Runs a command to its end and returns what it printed. Its progress goes to stderr."""
    words = [str(word) for word in command]
    pipe = subprocess.PIPE
    # The tether ends the command once its stdin closes, as it does however this process ends.
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(
            tethered(words, scratch), cwd=folder, stdin=pipe, stdout=pipe, start_new_session=True
        ) as process,
    ):
        assert process.stdout
        output = process.stdout.read().decode()
        process.wait()
    if process.returncode == INTERRUPTED:
        raise KeyboardInterrupt
    if process.returncode != 0:
        raise StepError(f"`{' '.join(words)}` ended with status {process.returncode}")
    return output


def once(path: Path, make: Callable[[], bytes]) -> Path:
    """Writes what `make` returns to `path`, whole or not at all, unless that has been done."""
    if not path.exists():
        draft = path.with_name(path.name + ".partial")
        draft.write_bytes(make())
        draft.replace(path)
    return path


def exit_status(program: str, work: Callable[[], int]) -> int:
    """Does a command's work, and turns a failure or a signal into a message."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return work()
    except (StepError, OSError) as error:
        print(f"{program}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"{program}: interrupted; the same command goes on from here", file=sys.stderr)
        return INTERRUPTED
