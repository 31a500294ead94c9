"""Builds a book on a cluster: each shard grows a copy, and the copies are merged."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from wuzi._binary import find_binary
from wuzi.cluster._job import ClusterError, Job

# Shards share out the positions that the book has, so first it must have some for each.
SEARCHES_FOR_A_SHARD = 3


@dataclass(frozen=True)
class BookJob(Job):
    """Its arguments are those that follow `wuzi book build FILE`."""

    book: bytes = b""

    def _arguments(self, output: Path) -> list[str]:
        output.write_bytes(self.book)
        return ["book", "build", str(output), *self.arguments]


def build(
    book: Path,
    job: BookJob,
    local_flags: list[str],
    run_shards: Callable[[Job], Generator[tuple[int, bytes], None, None]],
) -> None:
    """Merges each shard as it ends, so that a kill loses only those that are running."""
    searches = f"--searches={SEARCHES_FOR_A_SHARD * job.shards}"
    _wuzi("build", str(book), *job.arguments, *local_flags, searches)
    shards = run_shards(replace(job, book=book.read_bytes()))
    with tempfile.TemporaryDirectory() as scratch, closing(shards) as ended:
        grown = Path(scratch, "grown")
        for done, (_, contents) in enumerate(ended, 1):
            grown.write_bytes(contents)
            _wuzi("merge", "--", str(book), str(grown))
            print(f"{done} of {job.shards} shards done", file=sys.stderr)


def _wuzi(*arguments: str) -> None:
    command = [str(find_binary()), "book", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise ClusterError(done.stderr.strip())
