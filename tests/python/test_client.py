"""The Python client against the real binary."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import wuzi
from cargo_version import VERSION
from processes import PATIENCE, engines_of, is_alive, wait_until, wait_until_searching
from sample_games import BEFORE_FOUL, BLACK_ROW, BLACK_WINS, FOUL, QUIET
from wuzi._binary import find_binary

ROOT = Path(__file__).resolve().parents[2]


def engine_after(moves, **options):
    engine = wuzi.Engine(**{"time_ms": 30, **options})
    for move in moves:
        engine.play(*move)
    return engine


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-exact"])
def test_plays_a_whole_game_under_each_rule(rule):
    with wuzi.Engine(size=7, rule=rule, time_ms=5, level=3) as engine:
        moves = []
        while not (status := engine.status()).outcome:
            assert status.to_move == ("black", "white")[len(moves) % 2]
            moves.append(engine.go())
    assert (status.size, status.rule, status.moves) == (7, rule, moves)
    assert len(set(moves)) == len(moves) >= 9


def test_a_win_ends_the_game_until_it_is_taken_back():
    with engine_after(BLACK_WINS) as engine:
        status = engine.status()
        assert status.outcome == wuzi.Outcome("black", "five")
        assert sorted(status.winning_row) == BLACK_ROW
        for call in (engine.go, engine.analyze, lambda: engine.play(0, 0)):
            with pytest.raises(wuzi.GameOverError, match="black wins"):
                call()
        assert engine.undo() == BLACK_WINS[-1]
        assert engine.status().outcome is None
        assert engine.go() == BLACK_WINS[-1]
        engine.new_game()
        with pytest.raises(wuzi.IllegalMoveError, match="no move to take back"):
            engine.undo()


def test_a_renju_foul_is_listed_and_loses():
    with engine_after(BEFORE_FOUL, rule="renju") as engine:
        assert engine.status().forbidden == [FOUL]
        engine.play(*FOUL)
        assert engine.status().outcome == wuzi.Outcome("white", "double three")


@pytest.mark.parametrize(
    ("point", "cause"),
    [((7, 7), "occupied"), ((15, 0), "off the 15x15"), ((0, -1), "off the"), (("1", 2.0), "whole")],
)
def test_an_illegal_move_changes_nothing(point, cause):
    with engine_after(QUIET) as engine:
        before = engine.status()
        with pytest.raises(wuzi.IllegalMoveError, match=cause):
            engine.play(*point)
        assert engine.status() == before


@pytest.mark.parametrize(
    "options", [{"size": 4}, {"size": "15"}, {"rule": "go"}, {"time_ms": 0}, {"level": 11}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        wuzi.Engine(**options)


def test_analysis_ranks_moves_and_plays_none(monkeypatch):
    monkeypatch.setenv("WUZI_NODES", "5000")
    with engine_after(QUIET, time_ms=600_000, level=1) as engine:
        ranked = engine.analyze(top=3)
        assert engine.status().moves == QUIET
    assert len({candidate.move for candidate in ranked} - set(QUIET)) == 3
    rates = [candidate.win_rate for candidate in ranked]
    assert rates == sorted(rates, reverse=True)
    assert all(candidate.line[0] == candidate.move for candidate in ranked)


def test_analysis_reports_a_forced_win(monkeypatch):
    monkeypatch.setenv("WUZI_NODES", "5000")
    with engine_after(BLACK_WINS[:-1], time_ms=600_000) as engine:
        assert engine.analyze(top=1) == [wuzi.Candidate(BLACK_WINS[-1], 1.0, 1, BLACK_WINS[-1:])]


def test_a_dead_engine_is_restarted_with_its_game():
    with engine_after(BEFORE_FOUL, rule="renju", size=12) as engine:
        before = engine.status()
        (child,) = engines_of()
        child.kill()
        assert engine.status() == before
        assert engines_of() not in ([], [child])


def test_an_engine_killed_while_thinking_still_moves():
    with engine_after(QUIET, nodes=100) as engine, ThreadPoolExecutor() as threads:
        (child,) = engines_of()
        child.suspend()  # However fast it is, it cannot answer first.
        search = threads.submit(engine.go)
        wait_until(lambda: engine._channel._inbox._unanswered)
        child.kill()
        move = search.result(PATIENCE)
        # Only a search that was cut short has started another process by now.
        assert engines_of() not in ([], [child])
        assert engine.status().moves == [*QUIET, move]


def test_closing_interrupts_a_search_and_leaves_no_child():
    with ThreadPoolExecutor() as threads:
        with engine_after(QUIET, time_ms=600_000) as engine:
            move = threads.submit(engine.go)
            wait_until_searching(*engines_of())
        with pytest.raises(wuzi.WuziError, match="closed"):
            move.result(PATIENCE)
    assert engines_of() == []


def test_a_forgotten_engine_leaves_no_child():
    engine = wuzi.Engine()
    assert len(engines_of()) == 1
    del engine
    assert engines_of() == []


@pytest.mark.parametrize("ending", ["raise SystemExit", "import os; os._exit(1)"])
def test_no_child_outlives_the_interpreter(ending):
    script = f"import wuzi; engine = wuzi.Engine(); print(flush=True); input(); {ending}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as host:
        host.stdout.readline()
        (child,) = engines_of(host.pid)
        host.communicate(b"\n", PATIENCE)
    wait_until(lambda: not is_alive(child))


@pytest.mark.skipif(os.name == "nt", reason="the stand-in engines are shell scripts")
@pytest.mark.parametrize(
    ("script", "grace_ms", "error", "cause"),
    [
        ("exec sleep 600", 100, wuzi.EngineTimeoutError, "in time"),
        ("""while echo '{"id":0}'; do sleep 0.01; done""", 100, wuzi.EngineTimeoutError, "in time"),
        ("echo no memory >&2; exit 3", 60_000, wuzi.EngineDiedError, "code 3: no memory"),
        ("echo ERROR too big; exec sleep 600", 60_000, wuzi.ProtocolError, "ERROR too big"),
        ("echo OK; echo '{}'; exec sleep 600", 60_000, wuzi.ProtocolError, "cannot read"),
    ],
)
def test_a_misbehaving_engine_is_explained_and_ended(tmp_path, script, grace_ms, error, cause):
    binary = tmp_path / "engine"
    binary.write_text(f"#!/bin/sh\n{script}\n")
    binary.chmod(0o755)
    before = set(psutil.Process().children())
    with pytest.raises(error, match=cause):
        wuzi.Engine(binary=binary, grace_ms=grace_ms)
    assert set(psutil.Process().children()) <= before


def test_a_missing_binary_is_named(tmp_path, monkeypatch):
    with pytest.raises(wuzi.EngineNotFoundError, match="absent"):
        wuzi.Engine(binary=tmp_path / "absent")
    monkeypatch.setenv("WUZI_BINARY", str(tmp_path / "gone"))
    with pytest.raises(wuzi.EngineNotFoundError, match=r"WUZI_BINARY.*gone"):
        wuzi.Engine()


def test_the_installed_binary_is_found_without_path(tmp_path, monkeypatch):
    binary = tmp_path / "bin" / "wuzi"
    records = tmp_path / "lib" / "wuzi-1.dist-info"
    records.mkdir(parents=True)
    (records / "METADATA").write_text("Name: wuzi\nVersion: 1\n")
    (records / "RECORD").write_text("../bin/wuzi,,\n")
    binary.parent.mkdir()
    binary.touch()
    monkeypatch.syspath_prepend(records.parent)
    monkeypatch.delenv("WUZI_BINARY")
    assert find_binary() == binary


def test_the_client_needs_only_the_standard_library():
    script = "import wuzi; print(wuzi.Engine().status().to_move)"
    assert subprocess.check_output([sys.executable, "-S", "-c", script], text=True) == "black\n"


def test_the_package_has_the_version_of_the_binary():
    assert subprocess.check_output([find_binary(), "--version"], text=True) == f"wuzi {VERSION}\n"


def test_the_baseline_example_plays_a_legal_game_to_its_end():
    command = [sys.executable, ROOT / "scripts/examples/baseline_host.py", find_binary()]
    environment = {**os.environ, "WUZI_TIME_MS": "5"}
    lines = subprocess.check_output(command, env=environment, text=True, timeout=PATIENCE)
    moves = [tuple(map(int, line.split())) for line in lines.splitlines()[2:]]
    with engine_after(moves) as engine:
        assert engine.status().outcome


@pytest.mark.parametrize("page", ["python.md", "hosting.md"])
def test_the_examples_in_the_manual_run(page, monkeypatch):
    monkeypatch.setenv("WUZI_NODES", "2000")
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)
    assert examples
    for example in examples:
        subprocess.run([sys.executable, "-c", example], check=True, timeout=PATIENCE)
