"""A command of `wuzi` cut into shards, and how a worker runs one."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wuzi._binary import find_binary

CANCEL_CHECK_SECONDS = 1
# For a shard that fails. Dask reruns those of a lost worker by itself.
RETRIES = 2


class ClusterError(Exception):
    """The job cannot be done; the message says why."""


@dataclass(frozen=True)
class Job:
    arguments: tuple[str, ...]
    output_flag: str
    # Flags that name a file, with its contents, since workers need not share a disk.
    inputs: tuple[tuple[str, bytes], ...]
    shards: int
    # The names and contents of files to put in the folder that each shard runs in.
    sent: tuple[tuple[str, bytes], ...] = ()

    def digest(self) -> str:
        """Tells the shards of this job from those of any other."""
        described = repr((self.arguments, self.inputs, self.shards, *self.sent))
        return hashlib.sha256(described.encode()).hexdigest()[:16]

    def run_shard(self, number: int, output: Path, is_cancelled: Callable[[], bool]) -> None:
        """Adds to `output` what it lacks. After a failure it holds the work done so far."""
        if is_cancelled():
            raise ClusterError("the job was cancelled")
        with tempfile.TemporaryDirectory(prefix="wuzi-shard-") as scratch:
            log = Path(scratch, "log")
            command = [str(find_binary()), *self._arguments(output.absolute())]
            command.append(f"--shard={number}/{self.shards}")
            for flag, contents in self.inputs:
                copy = Path(scratch, flag.lstrip("-"))
                copy.write_bytes(contents)
                command.append(f"{flag}={copy}")
            folder = self._furnish(Path(scratch, "sent")) if self.sent else None
            status = _run_tethered(command, folder, log, is_cancelled)
            if status != 0:
                said = log.read_text("utf-8", "replace")[-2000:].strip()
                raise ClusterError(f"shard {number} ended with status {status}: {said}")

    def _arguments(self, output: Path) -> list[str]:
        # Self-play resumes unasked.
        resume = ["--resume"] if self.arguments[0] == "match" else []
        return [*self.arguments, f"{self.output_flag}={output}", *resume]

    def _furnish(self, folder: Path) -> Path:
        """Makes a folder with the files that were sent, and with the worker's own `wuzi`."""
        folder.mkdir()
        shutil.copy(find_binary(), folder / ("wuzi.exe" if os.name == "nt" else "wuzi"))
        for name, contents in self.sent:
            (folder / name).write_bytes(contents)
        return folder


Runner = Callable[[Job, dict[int, Path]], Generator[int, None, None]]
"""Runs the shards with these numbers and files, and yields each number once its file is whole."""


def tell(message: str) -> None:
    """A line on stderr. A terminal that has hung up is no reason to stop."""
    with suppress(OSError):
        print(message, file=sys.stderr)


def _tethered(command: list[str], scratch: str) -> list[str]:
    """The command, made to end and remove the folder `scratch` when its stdin closes."""
    return [sys.executable, "-I", str(Path(__file__).with_name("_tether.py")), scratch, *command]


def _run_tethered(
    command: list[str], folder: Path | None, log: Path, is_cancelled: Callable[[], bool]
) -> int:
    env = {**os.environ, "PATH": os.pathsep.join([str(folder), *os.get_exec_path()])}
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            _tethered(command, str(log.parent)),
            cwd=folder,
            env=env if folder else None,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            # We stop it in good order, so the terminal's signals are kept from it.
            start_new_session=True,
        ) as process,
    ):
        while True:
            try:
                return process.wait(CANCEL_CHECK_SECONDS)
            except subprocess.TimeoutExpired:
                if is_cancelled():
                    raise ClusterError("the job was cancelled") from None
