"""Calls that bring their own position, through every client."""

import pickle
import struct
import sys
import threading
from functools import partial

import pytest

import wuzi
from awaiting import Awaiting
from processes import PATIENCE
from sample_games import BEFORE_FOUL, BLACK_WINS, FOUL, QUIET

OPEN_THREE = "h8a1i8a3j8a5"
BEFORE_WIN, WIN = BLACK_WINS[:-1], BLACK_WINS[-1]
CLIENTS = {
    "engine": wuzi.Engine,
    "async engine": partial(Awaiting, wuzi.AsyncEngine),
    "pool": partial(wuzi.Pool, workers=1),
    "async pool": partial(Awaiting, wuzi.AsyncPool, workers=1),
}


@pytest.fixture(scope="module", params=CLIENTS)
def client(request):
    client = CLIENTS[request.param](nodes=500, hash_mb=1)
    yield client
    client.close()


@pytest.fixture
def engine():
    with wuzi.Engine(nodes=500, hash_mb=1) as engine:
        yield engine


def rows(moves, size=15):
    board = [[0] * size for _ in range(size)]
    for index, (row, col) in enumerate(moves):
        board[row][col] = 1 + index % 2
    return board


def array(moves, size=15):
    """It has `tolist`, as NumPy's arrays do."""
    return memoryview(bytes(cell for row in rows(moves, size) for cell in row)).cast(
        "B", [size] * 2
    )


def test_a_position_has_many_forms(client):
    forms = [
        "j3i3k3a10l3a12m3a14",
        BEFORE_WIN,
        [list(point) for point in BEFORE_WIN],
        wuzi.Record(moves=BEFORE_WIN),
        client.read_record("(;B[jc];W[ic];B[kc];W[aj];B[lc];W[al];B[mc](;W[an])(;W[bb]))"),
        client.status(BEFORE_WIN),
        rows(BEFORE_WIN),
        [memoryview(bytes(row)) for row in rows(BEFORE_WIN)],
        array(BEFORE_WIN, size=20),
    ]
    assert [client.go(position=form) for form in forms] == [WIN] * len(forms)
    found = client.evaluate(iter(forms))
    assert found.win_rate == [1] * len(forms)
    assert [policy[WIN[0]][WIN[1]] for policy in found.policy] == [1] * len(forms)
    assert len(found.policy[-1]) == 20


def test_every_search_takes_a_position(client):
    assert client.analyze(position=BEFORE_WIN, include=[WIN])[0].tags == ["five"]
    assert client.solve(position=OPEN_THREE).result == "win"
    last = client.review(position=[*BEFORE_WIN, (14, 14)], nodes=10)[-1]
    assert (last.verdict, last.tags, last.best_tags) == ("missed_win", [], ["five"])
    assert client.advise("swap2", position="h8h9i9").swap is not None
    assert client.record(QUIET).moves == QUIET


@pytest.mark.parametrize(
    ("position", "error", "cause"),
    [
        ("h8h8", wuzi.IllegalMoveError, "h8 is occupied"),
        ([(7, 15)], wuzi.IllegalMoveError, "off the 15x15"),
        ([0] * 225, wuzi.IllegalMoveError, "a row and a column"),
        ([[0] * 4] * 4, ValueError, "5 to 22 rows, not 4"),
        ([[0] * 6] * 5, ValueError, "5 rows of 5"),
        ([[-1] * 5] * 5, ValueError, r"must be 0, 1 \(black\) or 2"),
        (memoryview(bytes(225)), ValueError, r"not one of shape \(225,\)"),
        (memoryview(bytes(450)).cast("B", [15, 15, 2]), ValueError, r"shape \(15, 15, 2\)"),
        (7, TypeError, "not int"),
        ({(7, 7), (8, 8)}, TypeError, "not set"),
    ],
)
def test_a_bad_position_is_explained_and_found_in_its_batch(client, position, error, cause):
    with pytest.raises(error, match=cause):
        client.status(position)
    with pytest.raises(error, match=rf"^positions\[130\]: .*{cause}"):
        client.evaluate([""] * 130 + [position], policy=False)


def test_a_batch_of_any_length_keeps_its_order(engine):
    found = engine.evaluate([OPEN_THREE, OPEN_THREE + "k8", OPEN_THREE] * 100, policy=False)
    assert (found.win_rate, found.draw_rate, found.policy) == ([1, 0, 1] * 100, [0] * 300, None)
    assert engine.evaluate([]) == wuzi.Evaluations([], [], [])
    with pytest.raises(TypeError, match="list of positions"):
        engine.evaluate("h8")


def test_a_batch_may_come_from_a_generator_that_calls_the_engine(engine):
    found = []
    statuses = map(engine.status, [BEFORE_WIN])
    caller = threading.Thread(target=lambda: found.append(engine.evaluate(statuses)), daemon=True)
    caller.start()
    caller.join(PATIENCE)
    assert [each.win_rate for each in found] == [[1]]


def test_a_game_is_taken_up_from_an_array_or_a_status(engine):
    status = engine.status(QUIET)
    engine.set_position(array(BEFORE_WIN, size=20), to_move="white")
    assert (engine.size, engine.go(), engine.status().colors[-1]) == (20, WIN, "white")
    engine.set_position(status)
    assert engine.status() == status


def test_the_engines_own_game_is_left_alone(engine):
    engine.set_position(QUIET)
    other = wuzi.Record(size=9, rule="renju", moves=[(4, 4)])
    engine.go(other)
    assert engine.best().move not in QUIET
    with engine.analysis(position=BEFORE_WIN) as analysis:
        assert analysis.candidates[0].move == WIN
    status = engine.status()
    assert (status.size, status.rule, status.moves) == (15, "freestyle", QUIET)


def test_a_position_follows_the_rule_and_the_origin(engine):
    engine.rule, engine.origin = "renju", "bottom"
    assert engine.status(rows(BEFORE_FOUL)).forbidden == [FOUL]
    assert engine.status("a1").moves == [(14, 0)]
    assert engine.go(array(BEFORE_WIN, size=20)) == WIN


def test_threats_and_advice_come_through(engine):
    status = engine.status(BEFORE_WIN)
    assert (status.threats["black"].five, status.threats["white"].five) == ([WIN], [])
    assert engine.status(OPEN_THREE).threats["black"].open_four == [(7, 6), (7, 10)]
    lost = engine.best(OPEN_THREE + "k8")
    assert (lost.resign, lost.draw, status.dead) == (True, False, False)
    dead = [[1, 1, 2, 2, 1], [2, 2, 1, 1, 2]] * 2 + [[1, 2, 1, 0, 0]]
    dead[2][2], dead[2][0], dead[3][1], dead[1][1] = 2, 1, 2, 1
    assert (engine.status(dead).dead, engine.best(dead).draw) == (True, True)


def test_a_seed_repeats_an_answer_whatever_came_before(client):
    def moves():
        return [client.go(QUIET, level=1, seed=seed) for seed in range(12)]

    first = moves()
    assert first == moves()
    assert len(set(first)) > 1


def test_a_pickled_engine_has_the_settings_and_the_game(engine):
    engine.rule, engine.level = "renju", 3
    engine.set_position(BEFORE_FOUL)
    with pickle.loads(pickle.dumps(engine)) as copy:
        assert (copy.level, copy.nodes, copy.hash_mb) == (3, 500, 1)
        assert copy.status() == engine.status()
        copy.go()
    assert engine.status().moves == BEFORE_FOUL


def test_a_diagram_has_its_options_and_a_records_labels(engine):
    engine.rule = "renju"
    engine.set_position(BEFORE_FOUL)
    options = [{}, {"numbers": False}, {"forbidden": False}, {"plain": True}]
    assert len({engine.diagram(**chosen) for chosen in options}) == 4
    assert engine.diagram() == engine.diagram(BEFORE_FOUL)
    assert ">&lt;甲<" in engine.diagram(engine.read_record("(;B[hh]LB[ig:<甲])"))


def test_a_notebook_shows_results_after_their_engine_has_gone(engine, monkeypatch):
    diagram, status, record = engine.diagram(QUIET), engine.status(QUIET), engine.record(QUIET)
    engine.close()
    assert status._repr_svg_() == record._repr_svg_() == diagram._repr_svg_() == diagram
    monkeypatch.setenv("WUZI_BINARY", "absent")
    assert status._repr_svg_() is None


def test_a_diagram_becomes_a_png_with_its_text(engine):
    pytest.importorskip("resvg_py")
    png = engine.diagram(QUIET).png(scale=0.5)
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (306, 306))
    assert png != engine.diagram(QUIET, numbers=False).png(scale=0.5)


def test_a_png_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(ModuleNotFoundError, match=r"wuzi\[png\]"):
        wuzi.Diagram("").png()
