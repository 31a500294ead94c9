"""The web server, over HTTP, with real engines behind it."""

import base64
import gzip
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from processes import PATIENCE, is_alive, wait_until
from sample_games import BLACK_WINS
from web_server import WUZI_WEB, serve

ORIGIN = "http://localhost:8000"
FOREIGN = "http://foreign.example"
BROWSER = {"User-Agent": "Mozilla/5.0", "Accept-Language": "en"}
STATUS = b'{"op": "status"}'
QUIET = "b2n14b14n2"


def patched(*statements):
    """The command of a server with other constants."""
    start = "from wuzi import _serve; from wuzi.web import _protocol"
    return [sys.executable, "-c", "; ".join([start, *statements, "_serve.main()"])]


@pytest.fixture(scope="module")
def server():
    flags = "--allow-origin", f"{ORIGIN}/index.html", "--allow-host", "Board.Example"
    # However slow this machine is, the status waits for the verdict on a record.
    command = patched("_protocol._HELD_HEARTBEATS = None")
    with serve(*flags, command=command, nodes=3000) as running:
        yield running


def nested(field, depth):
    return b'{"op": "status", "%s": %s}' % (field, b"[" * depth + b"]" * depth)


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b"\xff", b"[" * 100_000),
        *(nested(field, depth) for field in (b"id", b"moves") for depth in (40, 975, 100_000)),
        *(b'{"op": "solve", "nodes": %s}' % number for number in (b"NaN", b"1e999")),
    ],
    ids=len,
)
def test_a_body_that_is_no_plain_json_object_is_explained(server, body):
    answer = server.request("/api/engine", body)
    assert answer.code == 400
    assert "JSON" in answer.body["message"]


def encoded(file):
    return base64.b64encode(file).decode()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (lambda: {"op": "status", "moves": "h8" * 30_000_000}, "without a record"),
        (lambda: {"op": "status", "moves": "h8" * 600_000, "id": {"op": "read"}}, "KB"),
        (lambda: {"op": "write", "record": [0] * 9_000_000}, "too many values"),
    ],
)
def test_a_large_request_is_refused(server, fields, cause):
    answer = server.post(**fields())
    assert (answer.code, cause in answer.body["message"]) == (413, True)


@pytest.mark.parametrize("paging", [{}, {"count": 200}])
@pytest.mark.parametrize("nodes", [600_000, 5_000_000])
def test_a_small_file_of_a_huge_tree_is_refused(server, nodes, paging):
    file = gzip.compress(b"(" + b";" * nodes + b")")
    assert server.post(op="read", base64=encoded(file), **paging).code == 413


def test_a_large_library_that_was_saved_loads_again(server):
    stone = {"parent": 0, "color": "black", "move": [7, 7], "properties": {"C": ["a, b"]}}
    record = {"version": 2, "size": 15, "rule": "renju", "tree": [{}] + [stone] * 100_000}
    file = server.ask(op="write", record=record, format="json")["text"]
    for source in ({"text": file}, {"base64": encoded(file.encode())}):
        [game] = server.ask(op="read", count=200, **source)["games"]
        assert len(game["record"]["tree"]) == 100_001


@pytest.mark.parametrize(
    ("host", "code"),
    [
        *((name, 400) for name in ("foreign.example", "127.0.0.1.example:80", "alocalhost", "[")),
        *((name, 200) for name in ("localhost:1", "192.168.1.7:5000", "[fe80::1]:5000")),
        *((name, 200) for name in ("board.example", socket.gethostname())),
    ],
)
def test_only_addresses_and_known_names_are_answered(server, host, code):
    headers = {"Host": host, "Origin": f"http://{host}", **BROWSER}
    for path, body in (("/", None), ("/start_game", None), ("/api/engine", STATUS)):
        assert server.request(path, body, headers).code == code


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Origin": FOREIGN}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Referer": f"{FOREIGN}/page"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        (BROWSER, 403),
        ({"Origin": ORIGIN, "Sec-Fetch-Site": "cross-site"}, 200),
        ({"Referer": f"{ORIGIN}/page"}, 200),
        ({"Sec-Fetch-Site": "none", **BROWSER}, 200),
        # A proxy may have changed the host.
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://board.example"}, 200),
    ],
)
def test_a_foreign_page_may_only_link_to_the_board(server, headers, code):
    server.request("/start_game")
    server.request("/send_message?message=7+7")
    assert server.request("/start_game", headers=headers).code == code
    assert server.request("/send_message?message=7+7").code == (200 if code == 200 else 400)
    assert server.request("/api/engine", STATUS, headers).code == code
    policy = server.request("/", headers=headers).headers["Content-Security-Policy"]
    assert policy == f"default-src 'self'; frame-ancestors 'self' {ORIGIN}"


def test_the_origin_that_any_site_can_pose_as_gets_only_the_shared_game():
    with serve("--allow-origin", "null") as server:
        assert server.request("/start_game", headers={"Origin": "null"}).code == 200
        assert server.request("/api/engine", STATUS, {"Origin": "null"}).code == 403


@pytest.mark.parametrize("method", ["OPTIONS", "POST"])
def test_only_an_allowed_page_may_read_the_engines_replies(server, method):
    for origin, allowed in ((ORIGIN, ORIGIN), (FOREIGN, None)):
        answer = server.request("/api/engine", STATUS, {"Origin": origin}, method)
        assert answer.headers["Access-Control-Allow-Origin"] == allowed


def visit(server, seed):
    """Plays random moves against the engine, to the end, and checks every answer."""
    choices = random.Random(seed)
    size = 6 + seed % 3
    game = {"size": size, "rule": ("freestyle", "standard")[seed % 2], "moves": []}
    points = [f"{'abcdefgh'[x]}{y + 1}" for x in range(size) for y in range(size)]
    while True:
        status = server.ask(op="status", **game)
        assert {key: status[key] for key in game} == game
        if status["outcome"]:
            return status
        empty = [point for point in points if point not in game["moves"]]
        is_person = len(game["moves"]) % 2 == seed // 2 % 2
        move = choices.choice(empty) if is_person else server.ask(op="move", **game)["move"]
        assert move in empty
        game["moves"].append(move)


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
    with serve(*flags) as server:
        search = {"op": "move", "moves": QUIET, "time_ms": 600_000}
        running = open_stream(server, **search)
        refusal = server.post(**search)
        assert (refusal.code, refusal.headers["Retry-After"]) == (503, "1")
        assert "busy" in refusal.body["message"]
        assert server.ask(op="status", moves="h8")["to_move"] == "white"
        assert "move" in server.ask(op="move", moves=QUIET, level=3)
        engines = server.engines()
        assert len(engines) == 2
        server.process.send_signal(stop)
        assert server.process.wait(PATIENCE) == 0
        assert not any(map(is_alive, engines))
        running.close()


def test_idle_engines_end_and_come_back():
    with serve("--idle-ms", 100) as server:
        for _ in range(2):
            assert "move" in server.ask(op="move", moves=QUIET, time_ms=5)
            wait_until(lambda: not server.engines())


def test_flask_run_serves_the_board_too():
    with serve(command=[sys.executable, "-m", "flask", "--app", "wuzi.web", "run"]) as server:
        assert b'id="board"' in server.request("/").body
        assert "move" in server.ask(op="move", time_ms=5)
        engines = server.engines()
    assert engines
    wait_until(lambda: not any(map(is_alive, engines)))


def test_the_server_has_one_other_address_for_when_the_default_port_is_taken():
    def address():
        with serve(command=command, port=()) as server:
            return server.url

    squatters = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
    default, *spare = [squatter.getsockname()[1] for squatter in squatters]
    command = patched(f"_serve._DEFAULT_PORT = {default}", f"_serve._SPARE_PORTS = {spare}")
    for squatter in squatters[1:]:
        squatter.close()
    assert address() == address() == f"http://127.0.0.1:{spare[0]}"
    squatters[0].close()
    assert address() == f"http://127.0.0.1:{default}"


def test_a_server_that_cannot_start_says_why(server):
    def complaint(*command):
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        return done.stderr

    assert "cannot listen" in complaint(*WUZI_WEB, "--port", server.url.rpartition(":")[2])
    assert "max_engines must be" in complaint(*WUZI_WEB, "--max-engines", "0")
    assert "an origin is a URL" in complaint(*WUZI_WEB, "--allow-origin", "localhost")
    assert "a host is a name" in complaint(*WUZI_WEB, "--allow-host", FOREIGN)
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
                assert answer.code == (code if allowed else 403)
                assert headers["Access-Control-Allow-Origin"] == allowed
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


ENDLESS = {"op": "analyze", "moves": QUIET, "infinite": True}


def test_the_json_protocol_is_served_within_the_servers_bounds():
    with serve("--max-time-ms", 20, "--max-upload-kb", 64) as server:
        move = server.ask(id="x", op="move", moves=QUIET, time_ms=10**9)
        assert (move["id"], move["done"]) == ("x", True)
        assert "move" in server.ask(op="move", moves=QUIET, time_ms=None)
        assert server.ask(op="status", moves="a1a1")["code"] == "illegal_move"
        assert server.ask(op="move", infinite=True)["code"] == "bad_request"
        [won] = server.ask(op="evaluate", positions=["h8a1i8a3j8a5"])["evaluations"]
        assert (won["win_rate"], len(won["policy"])) == (1, 15)
        assert server.ask(op="book")["code"] == "no_book"
        for fields in ({"op": "stop"}, {"op": []}, {}, {"op": "move", "time_ms": "long"}):
            assert server.post(**fields).code == 400
        for fields in ({"text": " " * 65537}, {"base64": "AAAA" * 21846}):
            assert server.post(op="read", **fields).code == 413


def test_an_analysis_stops_when_its_caller_goes_away():
    with serve("--idle-ms", 100) as server:
        with open_stream(server, **ENDLESS) as stream:
            assert "lines" in next(replies(stream))
            assert server.engines()
        wait_until(lambda: not server.engines())


@pytest.mark.parametrize("rival", [{"op": "move", "time_ms": 20}, {"op": "solve", "nodes": 100}])
def test_an_analyst_gives_way_to_a_player_and_in_time_to_an_analyst(rival):
    turn_ms = 600_000 if rival["op"] == "move" else 300
    flags = "--max-engines", 2, "--wait-ms", 1000 * PATIENCE, "--max-time-ms", turn_ms
    with serve(*flags) as server, open_stream(server, **ENDLESS) as stream:
        assert "error" not in server.ask(**rival)
        assert list(replies(stream))[-1]["code"] == "busy"


def test_analysts_leave_half_of_the_engines_free():
    flags = "--max-engines", 3, "--wait-ms", 50, "--max-time-ms", 600_000
    with serve(*flags) as server, open_stream(server, **ENDLESS):
        assert server.post(**ENDLESS).code == 503
        assert "move" in server.ask(op="move", time_ms=20)


def test_a_bad_book_keeps_the_server_from_starting(tmp_path):
    (tmp_path / "bad.book").write_text("no book")
    command = [*WUZI_WEB, "--port", "0", "--book", tmp_path / "bad.book"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, "bad.book" in ended.stderr) == (1, True)
