"""All that knows of Dask."""

import logging
import sys
import uuid
from collections.abc import Generator
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from wuzi.cluster._job import ClusterError, Job

# Dask reruns a lost worker's shards by itself. These retries are for a shard that fails.
RETRIES = 2
# Local workers share the terminal. They are closed in good order by us, not by a traceback each.
OVERLOOK_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, lambda *_: None)"


def run_shards(
    job: Job, numbers: list[int], scheduler: str | None, workers: int | None
) -> Generator[tuple[int, bytes], None, None]:
    """Yields each shard's number and file as it ends. Closing this cancels the others."""
    dask = _distributed()
    with _connect(scheduler, workers) as client:
        if not client.nthreads():
            print("waiting for a worker to join", file=sys.stderr)
        name = f"wuzi-{uuid.uuid4().hex}"
        futures = {
            client.submit(_work, job, number, name, key=f"{name}-{number}", retries=RETRIES): number
            for number in numbers
        }
        try:
            for future in dask.as_completed(futures):
                yield futures.pop(future), future.result()
        except dask.KilledWorker as error:
            raise ClusterError(f"a shard lost every worker that it was given: {error}") from error
        except CancelledError as error:
            raise ClusterError("the scheduler was lost, or cancelled the job") from error
        finally:
            if futures and client.status == "running":
                # Dask cannot interrupt a running task, so each watches this event.
                with suppress(OSError):
                    client.cancel(list(futures))
                    dask.Event(name, client).set()


def _work(job: Job, number: int, cancellation: str) -> bytes:
    return job.run_shard(number, _distributed().Event(cancellation).is_set)


def _connect(scheduler: str | None, workers: int | None) -> Any:
    if scheduler:
        return _distributed().Client(scheduler)
    return _distributed().Client(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        preload=[OVERLOOK_CTRL_C],
        silence_logs=logging.CRITICAL,
    )


def _distributed() -> Any:
    """Imported late, so that help and errors need no Dask, and untyped, as much of it is."""
    try:
        import distributed
    except ImportError as error:
        raise ClusterError("Dask is missing: install wuzi with its extra `cluster`") from error
    return distributed
