"""The aiohttp example, with real clients and engines."""

import json
import socket
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from processes import PATIENCE, engines_of, wait_until

EXAMPLE = Path(__file__).resolve().parents[2] / "scripts/examples/live_analysis.py"


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-u", EXAMPLE, str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert b"Running on" in process.stdout.readline()
            yield process.pid, f"http://127.0.0.1:{port}/analysis"
        finally:
            process.terminate()
        assert process.communicate(timeout=PATIENCE)[1] == b""


def fetch(url):
    return build_opener(ProxyHandler({})).open(url, timeout=PATIENCE)


def next_ranking(stream):
    event, _blank = stream.readline(), stream.readline()
    return json.loads(event.removeprefix(b"data: "))


def test_two_clients_are_served_at_once_and_leave_no_engine(server):
    pid, url = server
    with fetch(f"{url}?moves=b2c2") as top, fetch(f"{url}?moves=n14m14") as bottom:
        rounds = [[next_ranking(stream) for stream in (top, bottom)] for _ in range(3)]
        assert len(engines_of(pid)) == 2
    for rankings, rows in zip(zip(*rounds, strict=True), [range(7), range(8, 15)], strict=True):
        first, second, third = (ranked[0] for ranked in rankings)
        assert first["depth"] < second["depth"] < third["depth"]
        assert third["move"][0] in rows
    wait_until(lambda: not engines_of(pid))


def test_a_bad_position_is_explained(server):
    with pytest.raises(HTTPError) as refusal:
        fetch(f"{server[1]}?moves=h8h8")
    assert (refusal.value.code, refusal.value.read()) == (400, b"h8 is occupied")
