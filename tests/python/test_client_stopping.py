"""Live analysis, and searches that are cancelled or interrupted."""

import asyncio
import itertools
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import wuzi
from processes import PATIENCE, engines_of, wait_until
from sample_games import BLACK_WINS, QUIET

HOUR_MS = 3_600_000


@pytest.fixture
def engine():
    with wuzi.Engine(time_ms=HOUR_MS, hash_mb=4) as engine:
        engine.set_position(QUIET)
        yield engine


def is_resting(process):
    return process.cpu_percent(0.1) == 0


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, PATIENCE))


def test_an_analysis_deepens_until_it_is_left(engine):
    (process,) = engines_of()
    engine.time_ms = 1
    with engine.analysis(top=2, report_ms=0) as analysis:
        assert len(analysis.candidates) == 2
        rankings = list(itertools.islice(analysis, 3))
    depths = [ranked[0].depth for ranked in rankings]
    assert depths[0] < depths[1] < depths[2] <= analysis.candidates[0].depth
    assert list(analysis) == []
    wait_until(lambda: is_resting(process))
    assert engine.go() not in QUIET
    assert engines_of() == [process]


def test_an_analysis_ends_at_its_limit_or_when_the_position_is_decided(engine):
    with engine.analysis(depth=4) as analysis:
        assert list(analysis)[-1][0].depth == 4
    engine.set_position(BLACK_WINS[:-1])
    with engine.analysis(top=1) as analysis:
        assert list(analysis)[-1][0].forced == 1


def test_a_slow_reader_gets_only_the_newest_ranking(engine):
    with engine.analysis(report_ms=0, depth=5) as analysis:
        wait_until(lambda: analysis.candidates[0].depth == 5)
        assert [ranked[0].depth for ranked in analysis] == [5]


def test_other_calls_work_during_an_analysis_and_a_search_ends_it(engine):
    with engine.analysis(report_ms=0) as analysis:
        engine.play(next(analysis)[0].move)
        assert len(engine.status().moves) == 5
        assert next(analysis)
        engine.go(depth=1)
        assert list(analysis) == []


def test_a_refused_analysis_raises_where_it_is_entered(engine):
    with pytest.raises(wuzi.IllegalMoveError, match="occupied"), engine.analysis(include=QUIET):
        pytest.fail("the block was entered")
    with pytest.raises(wuzi.WuziError, match="with block"):
        next(engine.analysis())


def test_another_thread_can_stop_an_analysis_that_is_awaited(engine):
    with ThreadPoolExecutor() as threads, engine.analysis(report_ms=HOUR_MS) as analysis:
        next(analysis)
        rest = threads.submit(list, analysis)
        threading.Timer(0.1, analysis.stop).start()
        assert rest.result(PATIENCE) == []


def test_an_analysis_outlives_its_process(engine):
    with engine.analysis(report_ms=0) as analysis:
        before = next(analysis)[0].depth
        (process,) = engines_of()
        process.kill()
        while engines_of() in ([], [process]):
            assert next(analysis)[0].depth > before


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_stops_the_search_and_keeps_the_process(engine):
    before = engines_of()
    interrupt = [threading.get_ident(), signal.SIGINT]
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.pthread_kill, interrupt).start()
        engine.go()
    signal.signal(signal.SIGINT, usual)
    wait_until(lambda: is_resting(before[0]))
    assert [*QUIET, engine.go(depth=1)] == engine.status().moves
    assert engines_of() == before


@pytest.mark.parametrize("method", ["go", "analyze", "review", "solve"])
def test_cancelling_stops_the_search_and_leaves_the_engine_usable(method):
    async def main():
        async with wuzi.AsyncEngine(time_ms=HOUR_MS, hash_mb=4) as engine:
            await engine.set_position(QUIET)
            (process,) = engines_of()
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(getattr(engine, method)(), 0.2)
            wait_until(lambda: is_resting(process))
            assert [*QUIET, await engine.go(depth=1)] == (await engine.status()).moves
            assert engines_of() == [process]
        assert engines_of() == []

    run(main())


def test_a_call_cancelled_at_any_moment_plays_nothing():
    async def main():
        async with wuzi.AsyncEngine(nodes=1) as engine:
            for turns in range(60):
                await engine.set_position(QUIET)
                move = asyncio.create_task(engine.go())
                for _ in range(turns):
                    await asyncio.sleep(turns % 2 / 10_000)
                played = [] if move.cancel() else [move.result()]
                assert (await engine.status()).moves == QUIET + played

    run(main())


def test_tasks_take_turns():
    async def main():
        async with wuzi.AsyncEngine(nodes=100) as engine:
            moves = await asyncio.gather(*[engine.go() for _ in range(6)])
            assert (await engine.status()).moves == moves

    run(main())


def test_cancelling_a_task_ends_its_analysis():
    async def watch(engine, has_deepened):
        async with engine.analysis(report_ms=0) as analysis:
            async for ranked in analysis:
                if ranked[0].depth > 2:
                    has_deepened.set()

    async def main():
        async with wuzi.AsyncEngine() as engine:
            await engine.set_position(QUIET)
            watcher = asyncio.create_task(watch(engine, has_deepened := asyncio.Event()))
            await has_deepened.wait()
            assert watcher.cancel()
            await asyncio.wait([watcher])
            wait_until(lambda: is_resting(*engines_of()))

    run(main())


def test_closing_wakes_a_waiting_task():
    async def main():
        async with wuzi.AsyncEngine(time_ms=HOUR_MS) as engine:
            await engine.set_position(QUIET)
            move = asyncio.create_task(engine.go())
            await asyncio.sleep(0.1)
        with pytest.raises(wuzi.WuziError, match="closed"):
            await move

    run(main())


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_an_engine_that_stops_reading_times_out_even_on_a_long_request():
    with wuzi.Engine(grace_ms=2000) as engine:
        (process,) = engines_of()
        process.suspend()
        with pytest.raises(wuzi.EngineTimeoutError):
            engine.read_record("h8" + " " * 200_000)
        assert engines_of() == []
