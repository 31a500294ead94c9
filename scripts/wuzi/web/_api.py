"""A route for each step of a game, with points as `[row, col]`. A request carries its position."""

import json
from dataclasses import asdict, replace

from flask import Blueprint, Response, request

from wuzi._game import MAX_LEVEL, MAX_SIZE, Color, Point, Position, check_range
from wuzi._inbox import Json
from wuzi.web import _records as records
from wuzi.web._engines import Engines

_MAX_TOP = 10


def api(engines: Engines) -> Blueprint:
    routes = Blueprint("api", __name__, url_prefix="/api")

    @routes.post("/status")
    def status() -> Json:
        return asdict(engines.status(_position(body())))

    @routes.post("/play")
    def play() -> Json:
        fields = body()
        return asdict(engines.status(engines.play(_position(fields), _point(fields.get("point")))))

    @routes.post("/go")
    def go() -> Json:
        fields = body()
        position = _position(fields)
        level = check_range("level", fields.get("level", MAX_LEVEL), 1, MAX_LEVEL)
        point = engines.choose(position, _time_ms(fields), level)
        return asdict(engines.status(position.with_stone(point)))

    @routes.post("/analyze")
    def analyze() -> Json:
        fields = body()
        top = check_range("top", fields.get("top", 3), 1, _MAX_TOP)
        candidates = engines.rank(_position(fields), _time_ms(fields), top)
        return {"candidates": [asdict(candidate) for candidate in candidates]}

    @routes.post("/save")
    def save() -> Response:
        fields = body()
        record = records.write(engines, _position(fields), fields)
        return Response(record, mimetype="text/plain")

    @routes.post("/load")
    def load() -> Json:
        return records.read(engines, request.get_data())

    return routes


def body() -> Json:
    try:
        fields = json.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the request is not JSON: {error}") from error
    if not isinstance(fields, dict):
        raise ValueError("the request must be a JSON object")
    return fields


def _position(fields: Json) -> Position:
    position = Position(fields.get("size", 15), fields.get("rule", "freestyle"))
    moves, colors = fields.get("moves", []), fields.get("colors")
    if not isinstance(moves, list) or len(moves) > MAX_SIZE**2:
        raise ValueError("moves must be a list of points that fits on the board")
    if colors is not None and not (isinstance(colors, list) and len(colors) == len(moves)):
        raise ValueError("colors must be a list with a colour for each move")
    for index, move in enumerate(moves):
        if colors:
            position = replace(position, to_move=_color(colors[index]))
        position = position.with_stone(_point(move))
    return replace(position, to_move=_color(fields.get("to_move", position.to_move)))


def _point(value: object) -> Point:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f"a point is [row, col], not {json.dumps(value)}")
    return value[0], value[1]


def _color(value: object) -> Color:
    if value not in ("black", "white"):
        raise ValueError(f"a colour is black or white, not {json.dumps(value)}")
    return "black" if value == "black" else "white"


def _time_ms(fields: Json) -> int:
    return check_range("time_ms", fields.get("time_ms", 1000), 1, 2**53)
