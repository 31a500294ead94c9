"""Many callers on a few processes."""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import wuzi
from processes import PATIENCE, engines_of, wait_until, wait_until_searching
from sample_games import QUIET

HOUR_MS = 3_600_000
# In each, Black wins at the point that is its key, and nowhere else.
FOURS = {
    (row, col + 5): [
        point
        for step, reply in enumerate([(row, col), (14, 0), (14, 2), (14, 4)], 1)
        for point in ((row, col + step), reply)
    ]
    for row in range(10)
    for col in range(10)
}


@pytest.mark.parametrize("kind", [wuzi.Engine, partial(wuzi.Pool, 2)], ids=["engine", "pool"])
def test_threads_get_their_own_answers(kind):
    with kind(hash_mb=1) as client, ThreadPoolExecutor(8) as threads:
        assert list(threads.map(client.go, FOURS.values(), timeout=PATIENCE)) == list(FOURS)
        assert len(engines_of()) <= 3
    assert engines_of() == []


def test_tasks_get_their_own_answers_and_cancelled_ones_free_their_places():
    async def main():
        async with wuzi.AsyncPool(2, time_ms=HOUR_MS, hash_mb=1) as pool:
            stuck = [asyncio.create_task(pool.go(QUIET)) for _ in range(4)]
            moves = asyncio.gather(*map(pool.go, FOURS.values()))
            await asyncio.sleep(0)
            assert (await pool.status("h8")).to_move == "white"
            assert all(task.cancel() for task in stuck)
            assert await moves == list(FOURS)

    asyncio.run(asyncio.wait_for(main(), PATIENCE))


def test_quick_calls_pass_long_ones_and_closing_ends_all():
    with ThreadPoolExecutor() as threads:
        with wuzi.Pool(1, time_ms=HOUR_MS, hash_mb=1) as pool:
            hints = [threads.submit(pool.analyze, position=QUIET) for _ in range(2)]
            wait_until_searching(*engines_of())
            for limit in (
                {"level": 3},
                {"level": 9.5},
                {"depth": 1},
                {"nodes": 100},
                {"time_ms": 1},
            ):
                assert threads.submit(pool.go, QUIET, **limit).result(PATIENCE) not in QUIET
            assert threads.submit(pool.evaluate, [QUIET] * 130).result(PATIENCE)
            for source in ("h8i9", b"h8i9"):
                assert threads.submit(pool.read_record, source).result(PATIENCE).moves
            assert len(engines_of()) == 2
        for hint in hints:
            with pytest.raises(wuzi.WuziError, match="closed"):
                hint.result(PATIENCE)
    assert engines_of() == []


def test_a_long_call_waits_no_longer_than_it_may():
    with ThreadPoolExecutor() as threads, wuzi.Pool(1, wait_ms=10, hash_mb=1) as pool:
        threads.submit(pool.go, QUIET, time_ms=HOUR_MS)
        wait_until_searching(*engines_of())
        with pytest.raises(wuzi.BusyError):
            pool.go(QUIET)


def test_each_waiting_task_has_its_own_deadline():
    async def main():
        pools = [wuzi.AsyncPool(1, time_ms=HOUR_MS, hash_mb=1, wait_ms=ms) for ms in (90, 30, 60)]
        async with pools[0], pools[1], pools[2]:
            running = asyncio.gather(*[pool.go(QUIET) for pool in pools])
            late = await asyncio.gather(*[pool.go(QUIET) for pool in pools], return_exceptions=True)
            assert [type(error) for error in late] == [wuzi.BusyError] * 3
            running.cancel()

    asyncio.run(asyncio.wait_for(main(), PATIENCE))


def test_an_analysis_gives_way_only_when_its_worker_is_needed(monkeypatch):
    monkeypatch.setattr("wuzi._pool._TURN_MS", 100)
    with wuzi.Pool(2, hash_mb=1, wait_ms=1000 * PATIENCE) as pool:
        analysis = partial(pool.analysis, position=QUIET, report_ms=0)
        with analysis() as first, analysis() as second:
            pool.go(QUIET, level=3)
            assert next(first) and next(second)
            with analysis() as third:
                assert list(first) == []
                pool.go(QUIET, time_ms=20)
                assert list(second) == []
                assert next(third)


def test_a_pool_outlives_its_processes_and_can_be_pickled():
    with wuzi.Pool(1, rule="renju") as pool:
        engines_of()[0].kill()
        assert pool.status("h8").rule == "renju"
        copy = pickle.loads(pickle.dumps(pool))
    assert copy.status("h8").rule == "renju"
    del copy
    wait_until(lambda: not engines_of())


def test_a_pool_needs_workers_and_positions():
    with pytest.raises(ValueError, match="workers must be"):
        wuzi.Pool(0)
    with wuzi.Pool(1) as pool, pytest.raises(ValueError, match="holds no game"):
        pool.go()
