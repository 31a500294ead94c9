"""The finished shards of a job, kept on disk until they are joined."""

import shutil
from pathlib import Path

from wuzi.cluster._job import ClusterError, Job


class Parts:
    """A folder beside the output, with a file for each shard, named after the job."""

    def __init__(self, output: Path, job: Job, resume: bool) -> None:
        self._output = output
        self._folder = output.with_name(output.name + ".parts")
        digest = job.digest()
        self._paths = {n: self._folder / f"{digest}-{n}" for n in range(1, job.shards + 1)}
        ensure_unused(output)
        self._folder.mkdir(exist_ok=True)
        found = list(self._folder.iterdir())
        if any(not path.name.startswith(digest) for path in found):
            raise ClusterError(f"{self._folder} belongs to a job with other arguments")
        if found and not resume:
            raise ClusterError(f"{self._folder} exists; add --resume to go on with its job")

    def missing(self) -> list[int]:
        return [number for number, path in self._paths.items() if not path.exists()]

    def finished(self) -> list[Path]:
        return [path for path in self._paths.values() if path.exists()]

    def add(self, number: int, contents: bytes) -> None:
        draft = self._paths[number].with_suffix(".draft")
        draft.write_bytes(contents)
        draft.replace(self._paths[number])

    def joined(self) -> Path:
        """A file with the finished shards, end to end."""
        draft = self._paths[1].with_suffix(".joined")
        with draft.open("wb") as joined:
            for path in self.finished():
                joined.write(path.read_bytes())
        return draft

    def deliver(self) -> None:
        """Writes the output, whole or not at all, and removes the folder."""
        ensure_unused(self._output)
        self.joined().replace(self._output)
        shutil.rmtree(self._folder)

    def remove_if_empty(self) -> None:
        if self._folder.exists() and not any(self._folder.iterdir()):
            self._folder.rmdir()


def ensure_unused(path: Path) -> None:
    """An empty file, as `mktemp` makes, holds nothing to lose."""
    if path.exists() and (not path.is_file() or path.stat().st_size > 0):
        raise ClusterError(f"{path} exists; choose a new name")
