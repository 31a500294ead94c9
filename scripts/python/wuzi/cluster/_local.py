"""Runs shards on this machine, as child processes. No port is opened."""

import os
import threading
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path

from wuzi.cluster._job import CANCEL_CHECK_SECONDS, RETRIES, ClusterError, Job


def run_shards(job: Job, outputs: dict[int, Path], workers: int) -> Generator[int, None, None]:
    """Yields each shard's number once its file is whole. Closing this stops the others."""
    cancelled = threading.Event()

    def work(number: int) -> int:
        for _ in range(RETRIES):
            with suppress(ClusterError):
                job.run_shard(number, outputs[number], cancelled.is_set)
                return number
        job.run_shard(number, outputs[number], cancelled.is_set)
        return number

    waiting = iter(outputs)
    running: set[Future[int]] = set()
    with ThreadPoolExecutor(workers) as pool:
        try:
            # Shards start only as others are taken, so that copies of a book do not pile up.
            while running := running | {
                pool.submit(work, number) for number in islice(waiting, workers - len(running))
            }:
                # On Windows, Ctrl-C cannot end a wait.
                ended, running = wait(running, CANCEL_CHECK_SECONDS, FIRST_COMPLETED)
                for future in ended:
                    yield future.result()
        finally:
            cancelled.set()


def cores() -> int:
    try:
        # It knows a container's quota.
        from dask.system import CPU_COUNT
    except ImportError:
        return os.cpu_count() or 1
    return int(CPU_COUNT)
