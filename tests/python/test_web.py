"""The web server, over HTTP, with real engines behind it."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from processes import PATIENCE, is_alive, wait_until
from sample_games import BEFORE_FOUL, BLACK_ROW, BLACK_WINS, FOUL, QUIET
from web_server import WUZI_WEB, serve

ORIGIN = "http://localhost:8000"


@pytest.fixture(scope="module")
def server():
    with serve("--allow-origin", f"{ORIGIN}/index.html", nodes=3000) as running:
        yield running


def points(pairs):
    return [tuple(pair) for pair in pairs]


def test_a_move_gets_the_engines_verdict(server):
    status = server.post("play", moves=BLACK_WINS[:-1], point=BLACK_WINS[-1]).body
    assert points(status["moves"]) == BLACK_WINS
    assert status["outcome"] == {"winner": "black", "reason": "five"}
    assert sorted(points(status["winning_row"])) == BLACK_ROW


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("play", {"moves": QUIET, "point": QUIET[0]}, "occupied"),
        ("play", {"point": [3, 15]}, "off the 15x15 board"),
        ("play", {"point": [True, 1.5]}, "whole numbers"),
        ("play", {"point": "h8"}, "a point is"),
        ("play", {"moves": BLACK_WINS, "point": [0, 0]}, "over"),
        ("play", {"moves": BEFORE_FOUL, "rule": "renju", "point": FOUL}, "forbidden"),
        ("go", {"moves": BLACK_WINS}, "over"),
        ("go", {"level": 0}, "level must be"),
        ("go", {"time_ms": "soon"}, "time_ms must be"),
        ("analyze", {"top": 1000}, "top must be"),
        ("status", {"size": 99}, "size must be"),
        ("status", {"rule": ["renju"]}, "rule must be"),
        ("status", {"moves": 7}, "moves must be"),
        ("status", {"moves": [[1, 1], [1, 1]]}, "occupied"),
        ("status", {"moves": [[1, 1]], "colors": []}, "colors must be"),
        ("status", {"to_move": {}}, "a colour is"),
        ("save", {"format": "--help"}, "format must be"),
        ("save", {"black": 5}, "expected a string"),
    ],
)
def test_a_bad_request_is_explained(server, route, fields, cause):
    answer = server.post(route, **fields)
    assert answer.code == 400
    assert cause in answer.body["message"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b"[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_explained(server, body):
    answer = server.request("/api/status", body)
    assert answer.code == 400
    assert "JSON" in answer.body["message"]


@pytest.mark.parametrize(
    "colors",
    [
        ["white"] * 4,
        ["white"] * 4 + ["black"],
        ["black"] * 4,
        ["black", "white", "black", "white", "black", "white", "black"],
    ],
)
def test_a_puzzle_is_played_for_the_side_that_it_names(server, colors):
    side = colors[0]
    row, elsewhere = iter([(0, 1), (0, 2), (0, 3), (0, 4)]), iter([(0, 5), (9, 9), (12, 3)])
    moves = [next(row if color == side else elsewhere) for color in colors]
    puzzle = {"moves": moves, "colors": colors, "to_move": side}
    assert server.post("go", **puzzle).body["outcome"]["winner"] == side
    assert server.post("analyze", **puzzle).body["candidates"][0]["forced"] == 1


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_a_puzzle_whose_last_mover_moves_again_gets_a_whole_hint(server, count):
    colors = ["black", "white", "black", "white"][:count]
    puzzle = {"moves": QUIET[:count], "colors": colors, "to_move": colors[-1]}
    assert len(server.post("analyze", **puzzle, top=3).body["candidates"]) == 3


def test_the_last_stone_of_a_puzzle_is_not_judged_as_a_foul(server):
    puzzle = {"rule": "renju", "moves": [*BEFORE_FOUL, FOUL], "to_move": "black"}
    assert server.post("status", **puzzle).body["outcome"] is None
    assert server.post("analyze", **puzzle).body["candidates"][0]["forced"] == 3


def test_thinking_time_is_capped():
    with serve("--max-time-ms", 20) as server:
        for route in ("go", "analyze"):
            assert server.post(route, moves=QUIET, time_ms=10**9).code == 200


def test_uploads_are_capped(server):
    answer = server.request("/api/load", b" " * (1024 * 1024 + 1))
    assert (answer.code, answer.body["message"]) == (413, "the upload is larger than 1024 KB")


@pytest.mark.parametrize("kind", ["sgf", "psq", "pos"])
def test_a_saved_game_loads_again(server, kind):
    record = server.post("save", moves=BLACK_WINS, format=kind).body
    assert points(server.request("/api/load", record).body["moves"]) == BLACK_WINS


def test_a_record_keeps_its_details_through_loading_and_saving(server):
    record = "(;GM[4]SZ[9]RU[renju]PB[黑]PW[a\\]b]RE[W+R]C[all]AB[aa][ca]AW[ab]PL[W];W[dc]C[hm])"
    game = server.request("/api/load", record.encode()).body
    assert (game["size"], game["rule"], game["result"]) == (9, "renju", "white")
    assert (game["black"], game["white"], game["comments"][-1]) == ("黑", "a]b", "hm")
    assert game["moves"][-1] == [2, 3]
    assert server.request("/api/load", server.post("save", **game).body).body == game


def test_a_broken_record_is_explained_and_a_second_game_is_mentioned(server):
    answer = server.request("/api/load", b"h8 i9 h8")
    assert answer.code == 400
    assert "occupied" in answer.body["message"]
    assert server.request("/api/load", b"(;B[aa])(;B[bb])").body["several"] is True


def visit(server, seed):
    """Plays random moves against the engine, to the end, and checks every answer."""
    choices = random.Random(seed)
    size = 6 + seed % 3
    game = {"size": size, "rule": ("freestyle", "standard")[seed % 2], "moves": []}
    while True:
        empty = [[r, c] for r in range(size) for c in range(size) if [r, c] not in game["moves"]]
        point = choices.choice(empty)
        is_person = len(game["moves"]) % 2 == seed // 2 % 2
        answer = (
            server.post("play", **game, point=point) if is_person else server.post("go", **game)
        )
        assert answer.code == 200, answer.body
        *before, last = answer.body["moves"]
        assert {**{key: answer.body[key] for key in game}, "moves": before} == game
        assert last in ([point] if is_person else empty)
        game["moves"].append(last)
        if answer.body["outcome"]:
            return answer.body


def test_twenty_visitors_keep_their_games_while_an_engine_is_killed():
    flags = "--max-engines", 4, "--max-time-ms", 5, "--wait-ms", 1000 * PATIENCE
    with serve(*flags) as server, ThreadPoolExecutor(20) as threads:
        visits = [threads.submit(visit, server, seed) for seed in range(20)]
        wait_until(lambda: len(server.engines()) > 1)
        for engine in server.engines():
            engine.kill()
        most = 0
        while not all(each.done() for each in visits):
            most = max(most, len(server.engines()))
            time.sleep(0.02)
        games = [each.result() for each in visits]
    assert 0 < most <= 4
    assert len({str(game["moves"]) for game in games}) == 20


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_full_server_says_503_still_judges_moves_and_stops_cleanly(stop):
    flags = "--max-engines", 2, "--wait-ms", 50, "--max-time-ms", 600_000
    with ThreadPoolExecutor() as threads, serve(*flags) as server:
        asked = [threads.submit(server.post, "go", moves=QUIET, time_ms=600_000) for _ in range(2)]
        refusal = next(as_completed(asked, PATIENCE)).result()
        assert (refusal.code, refusal.headers["Retry-After"]) == (503, "1")
        assert "busy" in refusal.body["message"]
        assert server.post("play", point=[7, 7]).code == 200
        engines = server.engines()
        assert len(engines) == 2
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE) == 0
        assert not any(map(is_alive, engines))


def test_idle_engines_end_and_come_back():
    with serve("--idle-ms", 100) as server:
        for _ in range(2):
            assert server.post("go", moves=QUIET, time_ms=5).code == 200
            wait_until(lambda: not server.engines())


def test_flask_run_serves_the_board_too():
    with serve(command=[sys.executable, "-m", "flask", "--app", "wuzi.web", "run"]) as server:
        assert b'id="board"' in server.request("/").body
        assert server.post("go", time_ms=5).body["to_move"] == "white"
        engines = server.engines()
    assert engines
    wait_until(lambda: not any(map(is_alive, engines)))


def test_the_server_moves_only_if_the_default_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        default = squatter.getsockname()[1]
        program = f"from wuzi import _serve; _serve._DEFAULT_PORT = {default}; _serve.main()"
        command = [sys.executable, "-c", program]
        with serve(command=command, port=()) as moved:
            assert moved.url != f"http://127.0.0.1:{default}"
            assert b'id="board"' in moved.request("/").body
    with serve(command=command, port=()) as usual:
        assert usual.url == f"http://127.0.0.1:{default}"


def test_a_server_that_cannot_start_says_why(server):
    def complaint(*command):
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        return done.stderr

    assert "cannot listen" in complaint(*WUZI_WEB, "--port", server.url.rpartition(":")[2])
    assert "max_engines must be" in complaint(*WUZI_WEB, "--max-engines", "0")
    assert "an origin is a URL" in complaint(*WUZI_WEB, "--allow-origin", "localhost")
    assert "wuzi[web]" in complaint(sys.executable, "-S", *WUZI_WEB[1:])


class TestSharedGame:
    @pytest.fixture(autouse=True)
    def _start(self, server):
        self.server = server
        assert server.request("/start_game").code == 200

    def send(self, text):
        return self.server.request(f"/send_message?message={quote(text)}")

    def ask(self, seat):
        return self.server.request(f"/ai{seat}_change_to_json")

    def test_the_engine_finishes_the_game_and_then_has_no_move(self):
        for row, col in BLACK_WINS[:-1]:
            assert self.send(f"{row} {col}").body == {"message": f"{row} {col}"}
        assert self.ask(0).body == {"message": "2 13"}
        assert self.ask(0).body == self.ask(1).body == {"message": "-1 -1"}
        assert self.send("0 0").code == 400
        assert self.server.request("/start_jiji").code == 200
        assert self.send("2 13").code == 200

    @pytest.mark.parametrize("text", ["", "7", "a b", "7 7 7", "-1 -1", "15 0", "2 9"])
    def test_a_bad_move_changes_nothing(self, text):
        for row, col in BLACK_WINS[:-1]:
            self.send(f"{row} {col}")
        answer = self.send(text)
        assert answer.code == 400
        assert answer.body["message"]
        assert self.ask(0).body == {"message": "2 13"}
        assert self.ask(1).body == {"message": "-1 -1"}

    def test_a_double_click_plays_once(self):
        codes = [self.send("7 7"), self.ask(1), self.send("7 7"), self.ask(1)]
        assert [answer.code for answer in codes] == [200, 200, 400, 409]

    def test_both_engines_may_be_asked_at_once(self):
        with ThreadPoolExecutor() as threads:
            answers = list(threads.map(self.ask, [0, 1, 0, 1]))
        assert [answer.code for answer in answers] == [200] * 4
        assert len({answer.body["message"] for answer in answers}) == 4

    def test_only_the_allowed_origin_may_read_and_nothing_is_kept(self):
        for path, code in (("/start_game", 200), ("/send_message?message=bad", 400)):
            for origin, allowed in ((ORIGIN, ORIGIN), ("http://localhost:8001", None)):
                answer = self.server.request(path, headers={"Origin": origin})
                headers = answer.headers
                assert (answer.code, headers["Access-Control-Allow-Origin"]) == (code, allowed)
                assert (headers["Cache-Control"], headers["Set-Cookie"]) == ("no-store", None)

    def test_a_preflight_or_a_head_request_plays_nothing(self):
        path = "/send_message?message=7+7"
        asking = {"Origin": ORIGIN, "Access-Control-Request-Headers": "x-requested-with"}
        headers = self.server.request(path, headers=asking, method="OPTIONS").headers
        assert headers["Access-Control-Allow-Headers"] == "x-requested-with"
        assert self.server.request(path, method="HEAD").code == 405
        assert self.send("7 7").code == 200


def open_stream(server, **request):
    asked = Request(f"{server.url}/api/engine", json.dumps(request).encode())
    return build_opener(ProxyHandler({})).open(asked, timeout=PATIENCE)


def replies(stream):
    return (json.loads(line) for line in stream if line.strip())


def final_reply(server, **request):
    with open_stream(server, **request) as stream:
        return list(replies(stream))[-1]


ENDLESS = {"op": "analyze", "moves": "b2n14b14n2", "infinite": True}


def test_the_json_protocol_is_served_within_the_servers_bounds():
    with serve("--max-time-ms", 20, "--max-upload-kb", 64) as server:
        move = final_reply(server, id="x", op="move", moves="b2n14b14n2", time_ms=10**9)
        assert (move["id"], move["done"]) == ("x", True)
        assert final_reply(server, op="status", moves="a1a1")["code"] == "illegal_move"
        assert final_reply(server, op="move", infinite=True)["code"] == "bad_request"
        assert final_reply(server, op="book")["code"] == "no_book"
        for fields in ({"op": "stop"}, {"op": []}, {}, {"op": "move", "time_ms": "long"}):
            assert server.post("engine", **fields).code == 400
        for fields in ({"text": " " * 65537}, {"base64": "AAAA" * 21846}):
            assert server.post("engine", op="read", **fields).code == 413


def test_an_analysis_stops_when_its_caller_goes_away():
    with serve("--idle-ms", 100) as server:
        with open_stream(server, **ENDLESS) as stream:
            assert "lines" in next(replies(stream))
            assert server.engines()
        wait_until(lambda: not server.engines())


@pytest.mark.parametrize("rival", [{"op": "move", "nodes": 100}, {"op": "solve", "nodes": 100}])
def test_an_analyst_gives_way_to_a_player_and_in_time_to_an_analyst(rival):
    turn_ms = 600_000 if rival["op"] == "move" else 300
    flags = "--max-engines", 2, "--wait-ms", 1000 * PATIENCE, "--max-time-ms", turn_ms
    with serve(*flags) as server, open_stream(server, **ENDLESS) as stream:
        assert "error" not in final_reply(server, **rival)
        assert list(replies(stream))[-1]["code"] == "busy"


def test_analysts_leave_half_of_the_engines_free():
    flags = "--max-engines", 3, "--wait-ms", 50, "--max-time-ms", 600_000
    with serve(*flags) as server, open_stream(server, **ENDLESS):
        assert server.post("engine", **ENDLESS).code == 503
        assert "move" in final_reply(server, op="move", nodes=100)


def test_a_bad_book_keeps_the_server_from_starting(tmp_path):
    (tmp_path / "bad.book").write_text("no book")
    command = [*WUZI_WEB, "--port", "0", "--book", tmp_path / "bad.book"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, "bad.book" in ended.stderr) == (1, True)
