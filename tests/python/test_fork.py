"""A forked child gets its own engine, and leaves its parent's alone."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from processes import PATIENCE

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

PRELUDE = f"""
import os, signal, sys, threading
import wuzi
from processes import engines_of, is_alive, wait_until, wait_until_searching

def fork():
    pid = os.fork()
    signal.alarm({PATIENCE})
    return pid

def succeeds(pid):
    return os.waitpid(pid, 0)[1] == 0
"""


def run(script):
    """Runs it in a new interpreter, since forking pytest would run its exit hooks twice."""
    quiet = ["-W", "error", "-W", "ignore::DeprecationWarning"]
    command = [sys.executable, *quiet, "-c", PRELUDE + textwrap.dedent(script)]
    folder = Path(__file__).parent
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "in_child",
    [
        "engine.play(0, 0); engine.go(); assert len(engine.status().moves) == 3",
        "engine.status(); assert len(engines_of()) == 1",
        "engine.close()",
        "del engine",
        "pass",
    ],
)
def test_the_parent_keeps_its_process_and_its_answers(in_child):
    run(f"""
        engine = wuzi.Engine(time_ms=20)
        engine.play(7, 7)
        before = engine.status(), engines_of()
        if not (pid := fork()):
            {in_child}
            sys.exit()
        assert succeeds(pid)
        assert (engine.status(), engines_of()) == before
        assert [(7, 7), engine.go()] == engine.status().moves
    """)


def test_a_fork_during_a_search_leaves_the_child_free_to_ask():
    run("""
        engine = wuzi.Engine(time_ms=600_000)
        engine.play(1, 1)
        (process,) = engines_of()
        threading.Thread(target=engine.analyze, daemon=True).start()
        wait_until_searching(process)
        if not (pid := fork()):
            assert engine.status().moves == [(1, 1)]
            sys.exit()
        code = 0 if succeeds(pid) and engines_of() == [process] else 1
        process.kill()
        os._exit(code)
    """)


def test_a_child_that_leaves_an_analysis_does_not_stop_its_parents():
    run("""
        engine = wuzi.Engine()
        engine.set_position("h8i8k7f10")
        before = engines_of()
        with engine.analysis(report_ms=0) as analysis:
            depth = next(analysis)[0].depth
            if not (pid := fork()):
                assert next(analysis)[0].depth > depth
                sys.exit()
            assert succeeds(pid)
            assert next(analysis)[0].depth < next(analysis)[0].depth
        assert engines_of() == before
    """)


def test_the_child_does_not_keep_a_dead_parents_engine_alive():
    run("""
        engine = wuzi.Engine()
        (process,) = engines_of()
        if fork():
            os._exit(0)
        wait_until(lambda: not is_alive(process))
    """)


def test_a_forked_web_worker_has_engines_of_its_own():
    run("""
        from wuzi.web import create_app
        client = create_app(idle_ms=200).test_client()
        assert client.get("/send_message?message=7 7").status_code == 200
        if not (pid := fork()):
            assert client.get("/send_message?message=8 8").status_code == 200
            wait_until(lambda: not engines_of())
            sys.exit()
        assert succeeds(pid)
        assert client.get("/send_message?message=8 8").status_code == 200
    """)
