"""A Flask site with rooms, levels and hints. A person plays Black in each room.

Usage: flask --app rooms run
Then:  curl -X POST 'http://127.0.0.1:5000/rooms?level=3'
       curl -X POST http://127.0.0.1:5000/rooms/ID/moves/h8
"""

import secrets
import threading
from dataclasses import asdict, dataclass, field

from flask import Flask, Response, abort, jsonify, request

import wuzi

MAX_ROOMS = 10_000


@dataclass
class Room:
    level: int
    moves: list[wuzi.Point] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)


app = Flask(__name__)
pool = wuzi.Pool(workers=2, rule="renju", time_ms=500, wait_ms=3000)
rooms: dict[str, Room] = {}
app.register_error_handler(ValueError, lambda error: (jsonify(message=str(error)), 400))
app.register_error_handler(wuzi.BusyError, lambda error: (jsonify(message=str(error)), 503))


def find(key: str) -> Room:
    return rooms.get(key) or abort(404)


@app.post("/rooms")
def open_room() -> Response:
    if not 1 <= (level := int(request.args.get("level", 3))) <= 10:
        raise ValueError("level must be from 1 to 10")
    for oldest in list(rooms)[: 1 - MAX_ROOMS]:
        rooms.pop(oldest, None)
    rooms[key := secrets.token_urlsafe()] = Room(level)
    return jsonify(id=key)


@app.post("/rooms/<key>/moves/<point>")
def play(key: str, point: str) -> Response:
    room, reply = find(key), None
    with room.lock:  # The room changes only at the end, so a refusal leaves it as it was.
        moves: list[wuzi.Point | str] = [*room.moves, point]
        status = pool.status(moves)
        if not status.outcome:
            reply = pool.best(status, level=room.level)
            status = pool.status([*status.moves, reply.move])
        room.moves = status.moves
    return jsonify(status=asdict(status), reply=reply and asdict(reply))


@app.get("/rooms/<key>/hint")
def hint(key: str) -> Response:
    return jsonify([asdict(each) for each in pool.analyze(top=3, position=find(key).moves)])


@app.get("/rooms/<key>/board.svg")
def picture(key: str) -> Response:
    return Response(pool.diagram(find(key).moves), mimetype="image/svg+xml")
