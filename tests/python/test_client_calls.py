"""Positions, limits, proofs and records, through both clients."""

import json
import os
import shlex
import subprocess
from fractions import Fraction
from functools import partial

import pytest

import wuzi
from awaiting import Awaiting
from processes import engines_of
from sample_games import BEFORE_FOUL, BLACK_WINS, FOUL, QUIET
from wuzi._binary import find_binary

OPEN_THREE = "h8a1i8a3j8a5"


@pytest.fixture(
    params=[wuzi.Engine, partial(Awaiting, wuzi.AsyncEngine)], ids=["blocking", "asyncio"]
)
def engine(request):
    engine = request.param(nodes=2000, hash_mb=4)
    yield engine
    engine.close()


def test_both_clients_have_the_same_members():
    def public(kind):
        return {name for name in dir(kind) if not name.startswith("_")}

    assert public(wuzi.AsyncEngine) == public(wuzi.Engine)
    assert public(wuzi.AsyncPool) == public(wuzi.Pool)


def test_a_point_is_a_name_a_pair_or_two_numbers(engine):
    for arguments in (["j3"], [" A15 "], ["\uff48\uff18"], [(1, 2)], [[3, 4]], [5, 6]):
        engine.play(*arguments)
    assert engine.status().moves == [(2, 9), (14, 0), (7, 7), (1, 2), (3, 4), (5, 6)]


@pytest.mark.parametrize(
    ("point", "cause"),
    [
        ("h8", "h8 is occupied"),
        ("p1", "p1 is off the 15x15"),
        ("a0", "a0 is off"),
        ("h8i9", "not the name"),
        (7, "whole numbers"),
        ((1, 2, 3), "whole numbers"),
    ],
)
def test_a_bad_point_is_explained(engine, point, cause):
    engine.play("h8")
    with pytest.raises(wuzi.IllegalMoveError, match=cause):
        engine.play(point)


@pytest.mark.parametrize("moves", ["j3h8", "1. J3 h8", ["j3", (7, 7)]])
def test_a_position_replaces_the_game(engine, moves):
    engine.play("a1")
    engine.set_position(moves)
    assert engine.status().moves == [(2, 9), (7, 7)]
    assert engine.undo() == (7, 7)
    assert engine.status().to_move == "white"


def test_a_puzzle_keeps_its_colours_its_turn_and_its_stones(engine):
    engine.set_position("a1", white="h8i8j8k8", black=[(7, 6)], to_move="black")
    status = engine.status()
    assert (status.colors, status.setup) == (["black", *["white"] * 4, "black"], 5)
    assert engine.go() == (7, 11)
    assert engine.status().outcome == wuzi.Outcome("white", "five")
    assert [engine.undo(), engine.undo()] == [(7, 11), (0, 0)]
    with pytest.raises(wuzi.IllegalMoveError, match="no move to take back"):
        engine.undo()


def test_a_foul_that_is_played_in_a_puzzle_loses_and_one_that_is_set_up_does_not(engine):
    engine.rule = "renju"
    engine.set_position(black=[*BEFORE_FOUL[::2], FOUL])
    assert engine.status().outcome is None
    engine.set_position(black=BEFORE_FOUL[::2], to_move="black")
    engine.play(FOUL)
    assert engine.status().outcome == wuzi.Outcome("white", "double three")


@pytest.mark.parametrize(
    ("position", "error", "cause"),
    [
        ({"moves": "h8h8"}, wuzi.IllegalMoveError, "occupied"),
        ({"black": "h8", "white": "h8"}, wuzi.IllegalMoveError, "occupied"),
        ({"moves": [(0, -1)]}, wuzi.IllegalMoveError, "off the"),
        ({"moves": [*BLACK_WINS, (0, 0)]}, wuzi.GameOverError, "over"),
        ({"moves": "hello"}, ValueError, "expected a point"),
        ({"moves": "h8", "to_move": "black"}, ValueError, "leave white to move"),
        ({"moves": wuzi.Record(), "black": "h8"}, ValueError, "cannot be given with"),
    ],
)
def test_a_bad_position_changes_nothing(engine, position, error, cause):
    engine.set_position(QUIET)
    with pytest.raises(error, match=cause):
        engine.set_position(**position)
    assert engine.status().moves == QUIET


def test_candidates_have_the_searchs_figures(engine):
    engine.set_position(QUIET)
    first, second = engine.analyze(top=2, depth=3)
    assert (first.depth, second.depth) == (3, 3)
    assert first.nodes > 0
    assert int(first.score) >= int(second.score)
    assert engine.analyze(top=1, exclude=[first.move])[0].move != first.move
    assert {each.move for each in engine.analyze(include="g7i7")} == {(6, 6), (6, 8)}
    engine.set_position(BLACK_WINS[:-1])
    assert engine.analyze()[0].score == "+M1"


def test_a_win_is_proved_and_its_proof_is_checked(engine):
    engine.set_position(OPEN_THREE)
    assert engine.solve().proof is None
    solution = engine.solve(proof=True)
    assert (solution.result, solution.move) == ("win", solution.line[0])
    assert solution.move in [(7, 6), (7, 10)]
    assert engine.verify(solution.proof)
    verdict = engine.verify({**solution.proof, "black": ["h8", "i8"]})
    assert not verdict
    assert verdict.checked
    assert verdict.hole
    engine.set_position(QUIET)
    unproved = engine.solve()
    assert (unproved.result, unproved.move, unproved.line) == ("unknown", None, [])


def test_a_review_finds_a_missed_win_and_skips_set_up_stones(engine):
    assert engine.review() == []
    engine.set_position("a1", black="h8i8j8k8", white="g8a3a4a5a6", to_move="black")
    (move,) = engine.review()
    assert (move.number, move.color, move.move) == (1, "black", (0, 0))
    assert (move.verdict, move.best, move.win_rate) == ("missed_win", (7, 11), 0)
    assert (move.reason, move.accuracy) == ("misses five", 0)


def test_a_puzzle_comes_with_a_proof(engine):
    engine.set_position(black="a2g2", white="b2c2d2e3e4", to_move="white")
    (puzzle,) = engine.puzzles()
    assert (puzzle.kind, puzzle.answers, puzzle.to_move) == ("vcf", [(1, 4)], "white")
    assert engine.verify(puzzle.proof)
    assert engine.solve(only="vcf", all=True).solutions == 1


def test_a_record_keeps_its_details_through_the_board_and_a_file(engine, tmp_path):
    text = "(;GM[4]SZ[9]RU[renju]PB[黑]RE[W+R]C[all]AB[aa][ca]AW[ab]PL[W];W[dc]C[好\\]])"
    record = engine.read_record(text)
    assert (record.black, record.result, record.summary) == ("黑", "white", "all")
    assert (record.moves[-1], record.comments[-1], record.setup) == ((2, 3), "好]", 3)
    assert engine.status().moves == []

    path = tmp_path / "game.sgf"
    path.write_text(engine.write_record(record), encoding="utf-16")
    assert engine.read_record(path) == engine.read_record(path.read_bytes()) == record

    engine.set_position(record)
    assert (engine.size, engine.rule) == (9, "renju")
    played = engine.record()
    assert (played.moves, played.colors, played.setup) == (record.moves, record.colors, 3)
    assert engine.read_record(engine.write_record()) == played
    engine.set_position(white="a1")
    with pytest.raises(wuzi.RecordError):
        engine.write_record(format="pos")


def test_a_record_can_be_made_by_hand(engine):
    record = wuzi.Record(moves=[(2, 9), (7, 7)], white="Ada")
    with pytest.warns(UserWarning, match="the players' names"):
        assert engine.write_record(record, format="pos") == "j3h8\n"
    assert "PW[Ada]" in engine.write_record(record)
    engine.set_position(record)
    assert engine.status().moves == record.moves


TREE = "(;RU[renju]EV[Cup];B[hh]LB[ig:甲](;W[hg];B[aa])(;W[ig]C[斜])(;W[]))"


def test_a_record_holds_its_tree(engine):
    record = engine.read_record(TREE)
    assert [node.parent for node in record.tree] == [None, 0, 1, 2, 1, 1]
    assert record.tree[4:] == [
        wuzi.Node(parent=1, color="white", move=(6, 8), properties={"C": ["斜"]}),
        wuzi.Node(parent=1, color="white"),
    ]
    record.tree.append(wuzi.Node(parent=4, color="black", move=(0, 1)))
    assert "(;W[ig]C[斜];B[ba])" in engine.write_record(record)
    with pytest.warns(UserWarning, match="lib cannot hold it: the property EV") as caught:
        library = engine.write_library(record)
    assert caught[0].filename == __file__ or isinstance(engine, Awaiting)
    assert (
        engine.read_record(library).tree[1:]
        == engine.read_record(engine.write_record(record)).tree[1:]
    )
    assert engine.read_record(library, at="h8i7").moves == [(7, 7), (6, 8), (0, 1)]


@pytest.mark.filterwarnings("error")
def test_every_edit_of_a_record_is_kept(engine):
    def sgf(record):
        return engine.write_record(record).replace("\n", "")

    record = engine.read_record(TREE.replace("EV", "PB[Ada]PW[Bo]EV"))
    before = sgf(record)
    record.tree.append(wuzi.Node(parent=3, color="white", move=(1, 1)))
    record.tree[0].properties |= {"PB": ["Cy"], "RU": ["standard"]}
    record.tree[3].properties["C"] = ["far"]
    record.comments[0], record.white = "first", None
    assert sgf(record) == (
        before.replace(";B[aa]", ";B[aa]C[far];W[bb]")
        .replace("RU[renju]PB[Ada]PW[Bo]", "RU[standard]PB[Cy]")
        .replace(";B[hh]", ";B[hh]C[first]")
    )
    engine.set_position(record)
    assert (engine.status().moves[-1], engine.rule) == ((1, 1), "standard")


@pytest.mark.parametrize("text", [TREE, "(;B[hh];W[hg];B[aa])"])
@pytest.mark.parametrize("colors", [[], ["white"]])
def test_a_move_may_be_appended_or_removed(engine, text, colors):
    record = engine.read_record(text)
    before = engine.write_record(record)
    record.moves.append((1, 1))
    record.colors += colors
    assert engine.write_record(record) == before.replace(";B[aa]", ";B[aa];W[bb]")
    engine.set_position(record)
    assert (len(engine.status().moves), engine.status().to_move) == (4, "black")
    record = engine.read_record(text)
    record.moves.pop()
    assert engine.write_record(record) == before.replace(";B[aa]", "")


def test_edits_that_conflict_raise(engine):
    record = engine.read_record(TREE)
    record.tree.append(wuzi.Node(parent=3, color="white", move=(1, 1)))
    record.moves.append((2, 2))
    with pytest.raises(wuzi.RecordError, match="moves was edited both"):
        engine.write_record(record)


def test_a_whole_number_may_be_a_float(engine):
    engine.time_ms, engine.size = 50.0, 9.0
    engine.play(4.0, 4.0)
    assert (engine.time_ms, engine.status().moves) == (50, [(4, 4)])
    assert len(engine.analyze(top=2.0, nodes=1e3)) == 2


def test_a_number_may_have_no_twin_in_python(engine):
    class LongDouble(Fraction):
        """As with NumPy's, `tolist` gives the same type back."""

        def tolist(self):
            return self

    engine.time_ms = LongDouble(50)
    engine.play(LongDouble(4), LongDouble(3))
    assert (engine.time_ms, engine.status().moves) == (50, [(4, 3)])
    board = [[LongDouble((row, col) == (4, 3)) for col in range(9)] for row in range(9)]
    assert engine.status(board).moves == [(4, 3)]
    with pytest.raises(ValueError, match="whole number"):
        engine.go(depth=LongDouble(3, 2))


def test_the_origin_renames_points_and_leaves_pairs_alone(engine):
    engine.origin = "bottom"
    engine.set_position("a1", black="b1c1d1", white=["a2"], to_move="black")
    engine.play("o15")
    assert engine.status().moves == [(14, 1), (14, 2), (14, 3), (13, 0), (14, 0), (0, 14)]
    assert engine.analyze(include=["e1"], nodes=100)[0].move == (14, 4)
    assert engine.read_record("a1").moves == [(14, 0)]
    assert engine.write_record(wuzi.Record(moves=[(0, 0)]), format="pos") == "a15\n"
    with pytest.raises(wuzi.IllegalMoveError, match="a1 is occupied"):
        engine.set_position([(14, 0), (14, 0)])
    engine.origin = "top"
    assert engine.go(nodes=100) == (14, 4)


def test_the_origin_of_the_environment_does_not_reach_the_client(monkeypatch):
    monkeypatch.setenv("WUZI_ORIGIN", "bottom")
    with wuzi.Engine() as engine:
        engine.set_position(engine.read_record("a1a9b1b9c1c9d1o9"))
        assert engine.go(nodes=100) == (0, 4)
        assert engine.write_record(engine.record(), format="pos") == "a1a9b1b9c1c9d1o9e1\n"


def test_a_new_rule_judges_the_board_and_not_the_way_there(engine):
    engine.set_position([*BEFORE_FOUL, FOUL, (14, 14)])
    engine.rule = "renju"
    assert (engine.status().outcome, engine.status().setup) == (None, 0)
    engine.undo()
    engine.undo()
    engine.play(FOUL)
    assert engine.status().outcome == wuzi.Outcome("white", "double three")


def test_a_collection_is_read_whole_and_a_bad_game_is_named(engine, monkeypatch):
    monkeypatch.setattr("wuzi._records._MAX_GAMES_A_REPLY", 2)
    games = "h8i9\nj3a1\nh8h8\nb1b2\n"
    assert engine.read_record(games, game=2, rule="caro", size=12).rule == "caro"
    with pytest.raises(wuzi.RecordError, match=r"game 3: .*occupied"):
        engine.read_records(games)
    errors = []
    records = engine.read_records(games, on_error=errors.append)
    assert ([record.moves[0] for record in records], len(errors)) == ([(7, 7), (2, 9), (0, 1)], 1)


def test_a_guess_is_a_warning_and_a_huge_file_is_refused(engine, tmp_path):
    assert "label" in engine.read_record("h8i9g7\tM5").warnings[0]
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(wuzi.RecordError, match="larger than 64 MiB"):
        engine.read_record(tmp_path / "huge")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("time_ms", 0),
        ("nodes", 1.5),
        ("level", None),
        ("level", 10.5),
        ("level", float("nan")),
        ("threads", 0),
        ("seed", -1),
        ("rule", "go"),
        ("origin", "left"),
    ],
)
def test_a_bad_setting_is_refused_when_it_is_assigned(engine, name, value):
    before = getattr(engine, name)
    with pytest.raises(ValueError, match=f"{name} must be"):
        setattr(engine, name, value)
    assert getattr(engine, name) == before


def test_a_new_size_keeps_the_stones_if_they_fit(engine):
    engine.play("h8")
    engine.size = 8
    with pytest.raises(wuzi.IllegalMoveError, match="off the 7x7"):
        engine.size = 7
    assert (engine.status().size, engine.status().moves) == (8, [(7, 7)])


def test_the_process_has_the_settings_and_is_replaced_when_they_change():
    with wuzi.Engine(threads=2, hash_mb=3, seed=0) as engine:
        engine.play("h8")
        (first,) = engines_of()
        assert first.cmdline()[1:] == ["--threads=2", "--hash-mb=3", "--seed=0"]
        engine.threads = None
        assert engine.status().moves == [(7, 7)]
        assert [each.cmdline()[1:] for each in engines_of()] == [["--hash-mb=3", "--seed=0"]]


def test_a_seed_and_a_node_limit_repeat_a_game():
    def game(seed):
        with wuzi.Engine(nodes=300, level=3, seed=seed) as engine:
            return [engine.go() for _ in range(8)]

    assert game(1) == game(1) != game(2)


@pytest.mark.skipif(os.name == "nt", reason="the wrapper is a shell script")
def test_each_search_is_sent_the_limits_in_force(tmp_path):
    log, wrapper = tmp_path / "log", tmp_path / "engine"
    quoted = [shlex.quote(str(path)) for path in (log, find_binary())]
    copy = f'while read -r line; do echo "$line" >>{quoted[0]}; echo "$line"; done'
    wrapper.write_text(f"#!/bin/sh\n{copy} | {quoted[1]}\n")
    wrapper.chmod(0o755)

    def sent(call, **limits):
        call(**limits)
        request = json.loads(log.read_text().splitlines()[-1])
        names = "time_ms", "nodes", "depth", "time_left_ms", "increment_ms", "level"
        return {name: request[name] for name in names if name in request}

    with wuzi.Engine(binary=wrapper) as engine:
        assert sent(engine.go) == {"time_ms": 1000, "level": 10}
        engine.time_ms, engine.depth, engine.level = 7, 2, Fraction(7, 2)
        assert sent(engine.go) == {"time_ms": 7, "depth": 2, "level": 3.5}
        assert sent(engine.solve) == {"time_ms": 7}
        assert sent(engine.review, nodes=50) == {"nodes": 50}
        clock = {"time_left_ms": 200, "increment_ms": 0, "level": 4.25}
        assert sent(engine.go, **clock) == clock
    with wuzi.Engine(binary=wrapper, nodes=99) as engine:
        assert sent(engine.analyze) == {"nodes": 99}


def test_the_solver_takes_a_goal(engine):
    engine.set_position(OPEN_THREE)
    found = engine.solve(only="vcf", shortest=True, all=True, nodes=200_000)
    first_moves = {line[0] for line in [found.line, *found.others]}
    assert (first_moves, found.complete) == ({(7, 6), (7, 10)}, True)
    engine.set_position("h8")
    assert engine.solve(only="vcf").complete
    assert len(engine.analyze(top=8, include="g7i7g9i9h7", distinct=True)) == 2


def test_advice_follows_an_opening_rule(engine):
    engine.rule = "renju"
    engine.set_position("h8h7i7g9")
    offer = engine.advise("soosyrv-8", declared=3, swapped=True)
    assert (offer.swap, offer.keep, len(set(offer.offer))) == (None, None, 3)
    assert engine.advise("rif", offers=["i8", (0, 0)]).keep == (0, 0)
    with pytest.raises(ValueError, match="unknown opening rule"):
        engine.advise("sakata")


def test_a_book_is_read_and_played_from(engine, tmp_path):
    with pytest.raises(ValueError, match="no book"):
        engine.book_moves()
    engine.book = tmp_path / "a.book"
    build = [find_binary(), "book", "build", engine.book, OPEN_THREE, "--searches", "4"]
    subprocess.run(build, check=True, capture_output=True)
    engine.set_position(OPEN_THREE)
    best = engine.book_moves()[0]
    assert (best.proved, best.win_rate) == ("win", 1.0)
    assert engine.go(level=1) == best.move
