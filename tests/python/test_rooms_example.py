"""The Flask example, with a real pool."""

import runpy
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).resolve().parents[2] / "scripts/examples/rooms.py"


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("WUZI_NODES", "500")
    example = runpy.run_path(EXAMPLE)
    with example["pool"]:
        yield example["app"].test_client()


def open_room(site, level):
    return f"/rooms/{site.post(f'/rooms?level={level}').json['id']}"


def test_each_room_has_its_own_game(site):
    played, untouched = open_room(site, 1), open_room(site, 10)
    game = site.post(f"{played}/moves/h8").json
    while not game["status"]["outcome"]:
        assert game["status"]["moves"][-1] == game["reply"]["move"]
        row, col = site.get(f"{played}/hint").json[0]["move"]
        game = site.post(f"{played}/moves/{chr(ord('a') + col)}{row + 1}").json
    assert site.get(f"{played}/board.svg").text.count("<circle") == len(game["status"]["moves"])
    assert "over" in site.post(f"{played}/moves/a1").json["message"]
    assert len(site.post(f"{untouched}/moves/h8").json["status"]["moves"]) == 2


def test_bad_requests_are_explained_and_change_nothing(site):
    room = open_room(site, 3)
    site.post(f"{room}/moves/h8")
    for path in (f"{room}/moves/h8", f"{room}/moves/a1a2", "/rooms?level=11", "/rooms?level=x"):
        assert site.post(path).status_code == 400
    assert site.get("/rooms/absent/hint").status_code == 404
    assert len(site.post(f"{room}/moves/a1").json["status"]["moves"]) == 4
