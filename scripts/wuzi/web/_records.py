"""Game records. The binary reads and writes them; its JSON is ours with points as `[x, y]`."""

import json
from typing import Any

from wuzi._game import Position
from wuzi.web._engines import Engines

_FORMATS = ("sgf", "psq", "pos")
_DETAILS = ("black", "white", "result", "comments", "setup", "summary")
_WARNING = "wuzi: warning: stdin: "


def read(engines: Engines, record: bytes) -> dict[str, Any]:
    """The first game of a record, with `warnings` if the reader had to guess at any of it."""
    text, said = engines.convert(record, "json")
    game = json.loads(text)
    del game["version"]
    remarks = said.splitlines()
    warnings = [line.removeprefix(_WARNING) for line in remarks if line.startswith(_WARNING)]
    if warnings:
        game["warnings"] = warnings
    # The converter has one other thing to remark on: that it took the first of several games.
    several = len(remarks) > len(warnings)
    return {**game, "moves": [(y, x) for x, y in game["moves"]], "several": several}


def write(engines: Engines, position: Position, request: dict[str, Any]) -> bytes:
    """The record of a position, in the format and with the details that the request gives."""
    kind = request.get("format", "sgf")
    if kind not in _FORMATS:
        raise ValueError(f"format must be one of {', '.join(_FORMATS)}, not {kind!r}")
    game = {
        "version": 1,
        "size": position.size,
        "rule": position.rule,
        "moves": [(col, row) for row, col in position.moves],
        "colors": [color for _, color in position.stones],
        "to_move": position.to_move,
        **{name: request[name] for name in _DETAILS if name in request},
    }
    return engines.convert(json.dumps(game).encode(), kind)[0]
