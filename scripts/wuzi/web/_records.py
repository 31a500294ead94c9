"""Game records as the plain routes have them: the engine's JSON, with points as `[row, col]`."""

from wuzi._game import Position
from wuzi._inbox import Json
from wuzi._records import DETAILS, Record
from wuzi.web._engines import Engines

_FORMATS = ("sgf", "psq", "pos")


def read(engines: Engines, record: bytes) -> Json:
    """The first game of a record, with `warnings` if the reader had to guess at any of it."""
    reply = engines.read(record)
    game = reply["record"]
    del game["version"]
    game.pop("tree", None)
    if reply["warnings"]:
        game["warnings"] = reply["warnings"]
    return {**game, "moves": [(y, x) for x, y in game["moves"]], "several": reply["more"]}


def write(engines: Engines, position: Position, request: Json) -> str:
    """The record of a position, in the format and with the details that the request gives."""
    kind = request.get("format", "sgf")
    if kind not in _FORMATS:
        raise ValueError(f"format must be one of {', '.join(_FORMATS)}, not {kind!r}")
    record = Record(
        size=position.size,
        rule=position.rule,
        moves=position.moves,
        colors=position.colors,
        to_move=position.to_move,
        **{name: request[name] for name in DETAILS if name in request},
    )
    return engines.write(record, kind)
