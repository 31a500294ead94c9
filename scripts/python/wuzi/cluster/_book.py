"""Builds a book on a cluster: each shard grows a copy, and the copies are merged."""

import subprocess
import tempfile
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from wuzi._binary import find_binary
from wuzi.cluster._job import ClusterError, Job, Runner, tell

# Shards share out the positions that the book has, so first it must have some for each.
SEARCHES_FOR_A_SHARD = 3


@dataclass(frozen=True)
class BookJob(Job):
    """Its arguments are those that follow `wuzi book build FILE`."""

    book: bytes = field(default=b"", repr=False)

    def _arguments(self, output: Path) -> list[str]:
        if not output.exists():
            new = output.with_suffix(".new")
            new.write_bytes(self.book)
            new.replace(output)
        return ["book", "build", str(output), *self.arguments]


def build(book: Path, job: BookJob, local_flags: list[str], run_shards: Runner) -> None:
    """Merges each shard as it ends, and after an early end whatever the others have found."""
    searches = f"--searches={SEARCHES_FOR_A_SHARD * job.shards}"
    _wuzi("build", str(book), *job.arguments, *local_flags, searches)
    job = replace(job, book=_snapshot(book))
    folder = Path(tempfile.mkdtemp(".parts", f"{book.name}.", book.parent))
    copies = {number: folder / f"{number}.book" for number in range(1, job.shards + 1)}

    def merge(copy: Path) -> None:
        _wuzi("merge", "--", str(book), str(copy))
        copy.unlink()

    try:
        with closing(run_shards(job, copies)) as ended:
            for done, number in enumerate(ended, 1):
                merge(copies[number])
                tell(f"{done} of {job.shards} shards done")
    finally:
        try:
            for copy in filter(Path.exists, copies.values()):
                merge(copy)
        finally:
            if any(folder.iterdir()):
                tell(f"wuzi-cluster: the copies that were not merged are in {folder}")
            else:
                folder.rmdir()


def _snapshot(book: Path) -> bytes:
    """The file's own bytes make no book while a program is writing it."""
    with tempfile.TemporaryDirectory() as scratch:
        snapshot = Path(scratch, "snapshot")
        _wuzi("merge", "--", str(snapshot), str(book))
        return snapshot.read_bytes()


def _wuzi(*arguments: str) -> None:
    command = [str(find_binary()), "book", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise ClusterError(done.stderr.strip())
