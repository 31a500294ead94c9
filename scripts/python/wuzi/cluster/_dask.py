"""Runs shards on the workers of a Dask scheduler."""

import tempfile
import uuid
import warnings
from collections.abc import Generator
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Any

from wuzi.cluster._job import RETRIES, ClusterError, Job, tell

# How long the shards that are stopped have to send back their work.
RETURN_SECONDS = 30
# How soon a worker that joins is noticed.
RECOUNT_SECONDS = 1


def run_shards(job: Job, outputs: dict[int, Path], scheduler: str) -> Generator[int, None, None]:
    """Yields each shard's number once its file is whole. Closing this stops the others."""
    dask = _distributed()
    with dask.Client(scheduler) as client:
        if not client.nthreads():
            tell("waiting for a worker to join")
        name, waiting = f"wuzi-{uuid.uuid4().hex}", list(outputs)
        futures: dict[Any, int] = {}
        # A task of its own is sent once. Unlike scattered data, it outlives its worker.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = client.submit(_same, job, key=f"job-{name}")
        try:
            while waiting or futures:
                # Shards start only as others are taken, so that copies of a book do not pile up.
                room = 2 * max(1, sum(client.nthreads().values())) - len(futures)
                for _ in range(min(room, len(waiting))):
                    number = waiting.pop(0)
                    begun = outputs[number].read_bytes() if outputs[number].exists() else b""
                    task = _work, shared, number, begun, name
                    futures[client.submit(*task, key=f"{name}-{number}", retries=RETRIES)] = number
                with suppress(dask.TimeoutError):
                    dask.wait(list(futures), RECOUNT_SECONDS, "FIRST_COMPLETED")
                if ended := next((future for future in futures if future.done()), None):
                    _save(ended.result(), outputs[futures[ended]])
                    yield futures.pop(ended)
        except dask.KilledWorker as error:
            raise ClusterError(f"a shard lost every worker that it was given: {error}") from error
        except CancelledError as error:
            raise ClusterError("the scheduler was lost, or cancelled the job") from error
        finally:
            if futures and client.status == "running":
                # Dask cannot interrupt a running task, so each watches this event.
                with suppress(OSError, dask.TimeoutError, CancelledError):
                    dask.Event(name, client).set()
                    patience = RETURN_SECONDS if client.nthreads() else 0.1
                    for future in dask.as_completed(futures, timeout=patience):
                        if future.status == "finished":
                            _save(future.result(), outputs[futures[future]])


def _same(job: Job) -> Job:
    return job


def _work(job: Job, number: int, begun: bytes, cancellation: str) -> bytes:
    """Goes on from `begun`, and returns the shard's file, as far as it has come."""
    dask = _distributed()
    is_cancelled = dask.Event(cancellation).is_set
    # Dask clears this folder after a killed worker.
    with tempfile.TemporaryDirectory(dir=dask.get_worker().local_directory) as scratch:
        output = Path(scratch, "output")
        _save(begun, output)
        try:
            job.run_shard(number, output, is_cancelled)
        except ClusterError:
            if not is_cancelled():
                raise
        return output.read_bytes() if output.exists() else b""


def _save(contents: bytes, output: Path) -> None:
    if contents:
        new = output.with_suffix(".new")
        new.write_bytes(contents)
        new.replace(output)


def _distributed() -> Any:
    """Imported late, so that only a scheduler needs Dask, and untyped, as much of it is."""
    try:
        import distributed
    except ImportError as error:
        raise ClusterError("Dask is missing: install wuzi with its extra `cluster`") from error
    return distributed
