"""The shards of a job, finished or begun, kept on disk until they are joined."""

import shutil
from pathlib import Path

from wuzi.cluster._job import ClusterError, Job


class Parts:
    """A folder beside the output, with a file for each shard, named after the job."""

    def __init__(self, output: Path, job: Job, resume: bool) -> None:
        self._output = output
        self.folder = _folder_of(output)
        digest = job.digest()
        self._paths = {n: self.folder / f"{digest}-{n}" for n in range(1, job.shards + 1)}
        ensure_unused(output)
        self.folder.mkdir(exist_ok=True)
        found = list(self.folder.iterdir())
        if any(not path.name.startswith(digest) for path in found):
            raise ClusterError(f"{self.folder} belongs to a job with other arguments")
        if found and not resume:
            raise ClusterError(f"{self.folder} exists; add --resume to go on with its job")

    @staticmethod
    def reserve(output: Path) -> bool:
        """Makes the folder, unless another job has."""
        try:
            _folder_of(output).mkdir()
        except FileExistsError:
            return False
        return True

    def drafts(self) -> dict[int, Path]:
        """The files that the unfinished shards write."""
        return {n: it.with_suffix(".draft") for n, it in self._paths.items() if not it.exists()}

    def finished(self) -> list[Path]:
        return [path for path in self._paths.values() if path.exists()]

    def finish(self, number: int) -> None:
        draft = self._paths[number].with_suffix(".draft")
        # A shard may have had no game to play.
        draft.touch()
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
        shutil.rmtree(self.folder)

    def remove_if_empty(self) -> None:
        if self.folder.exists() and not any(it.stat().st_size for it in self.folder.iterdir()):
            shutil.rmtree(self.folder)


def _folder_of(output: Path) -> Path:
    return output.with_name(output.name + ".parts")


def ensure_unused(path: Path) -> None:
    """An empty file, as `mktemp` makes, holds nothing to lose."""
    if path.exists() and (not path.is_file() or path.stat().st_size > 0):
        raise ClusterError(f"{path} exists; choose a new name")
