"""Game records. The engine reads and writes them; its JSON has points as `[x, y]`."""

import base64
import json
import os
from dataclasses import dataclass, field, replace
from typing import Literal

from wuzi._channel import Channel
from wuzi._errors import RecordError
from wuzi._game import Color, Point
from wuzi._inbox import Json
from wuzi._numbers import plain
from wuzi._steps import Steps

Source = str | bytes | os.PathLike[str]
"""A record's text, a file's bytes, or its path."""

DETAILS = ("black", "white", "result", "comments", "setup", "summary")
_MAX_MIB = 64
_MAX_GAMES_A_REPLY = 10_000


@dataclass(kw_only=True)
class Node:
    """A node of a record's tree."""

    parent: int | None = None
    """The index of an earlier node; none for the root."""
    color: Color | None = None
    """The side that moves or passes here, if any does."""
    move: Point | None = None
    properties: dict[str, list[str]] = field(default_factory=dict)
    """As SGF names and spells them, such as `{"C": ["a comment"], "LB": ["hh:a"]}`."""


@dataclass(kw_only=True)
class Record:
    """A game, and what a file says about it."""

    size: int = 15
    rule: str = "freestyle"
    moves: list[Point] = field(default_factory=list)
    """Every stone, the set-up ones first."""
    colors: list[Color] = field(default_factory=list)
    """The colour of each stone. If there are none, the sides alternate."""
    to_move: Color | None = None
    setup: int = 0
    black: str | None = None
    white: str | None = None
    result: Color | Literal["draw"] | None = None
    comments: list[str | None] = field(default_factory=list)
    summary: str | None = None
    tree: list[Node] | None = field(default=None, repr=False)
    """The variations and properties, if the fields above do not hold all. Edit it, or those."""
    warnings: list[str] = field(default_factory=list, compare=False)
    """What the reader had to guess or leave out."""
    _digest: Json | None = field(default=None, repr=False, compare=False)
    """By this the engine tells an edit of the tree from one of the fields."""
    _end: tuple[int, Color] | None = field(default=None, repr=False, compare=False)
    """The number of stones and the side to move, as they were read."""

    def _repr_svg_(self) -> str | None:
        from wuzi._diagram import preview  # It imports this module.

        return preview(self)


def parse(game: Json) -> Record:
    """One game of the reply to `read`."""
    stored = game["record"]
    known = ("size", "rule", "colors", "to_move", *DETAILS)
    return Record(
        moves=[(y, x) for x, y in stored["moves"]],
        tree=[_parse_node(node) for node in stored["tree"]] if "tree" in stored else None,
        warnings=game["warnings"],
        _digest=stored.get("digest"),
        _end=(len(stored["moves"]), stored["to_move"]),
        **{name: stored[name] for name in known if name in stored},
    )


def _parse_node(node: Json) -> Node:
    move = node.get("move")
    return Node(
        parent=node["parent"],
        color=node.get("color"),
        move=move and (move[1], move[0]),
        properties=node.get("properties", {}),
    )


def _node_to_json(node: Node) -> Json:
    move = None if node.move is None else plain(node.move)[::-1]
    return {**vars(node), "parent": plain(node.parent), "move": move}


def _sides(record: Record) -> tuple[list[Color], Color | None]:
    """The colours and the side to move. Unless they were edited too, they follow `moves`."""
    count, turn = record._end or (len(record.moves), None)
    if turn is None or count == len(record.moves):
        return record.colors, record.to_move
    to_move = None if record.to_move == turn else record.to_move
    if len(record.colors) != count:
        return record.colors, to_move
    pair: list[Color] = [turn, "white" if turn == "black" else "black"]
    *colors, following = (record.colors + pair * len(record.moves))[: len(record.moves) + 1]
    return colors, to_move or following


def to_json(record: Record) -> Json:
    colors, to_move = _sides(record)
    details = {name: getattr(record, name) for name in DETAILS}
    if record._digest:
        # To the engine a null says nothing, and a blank removes.
        details = {name: "" if value is None else value for name, value in details.items()}
    return {
        "version": 2,
        "tree": None if record.tree is None else [_node_to_json(node) for node in record.tree],
        "size": plain(record.size),
        "rule": record.rule,
        "moves": [(col, row) for row, col in plain(record.moves)],
        "colors": colors or None,
        "to_move": to_move,
        "digest": record._digest,
        **details,
    }


def from_written(reply: Json) -> Record:
    """The record in the reply to a `write` as JSON."""
    return parse({"record": json.loads(reply["text"]), "warnings": []})


def settled(channel: Channel, record: Record) -> Steps[Record]:
    """A copy whose fields show the main line as it is after every edit."""
    if record.tree is not None:
        return from_written((yield from write(channel, {"record": to_json(record)}, "json")))
    colors, to_move = _sides(record)
    return replace(record, colors=colors, to_move=to_move)


def read_request(source: Source, **fields: object) -> Json:
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            source = file.read((_MAX_MIB << 20) + 1)
    if not isinstance(source, str | bytes):
        raise TypeError(f"a record is a str, bytes or a Path, not {type(source).__name__}")
    if len(source) > _MAX_MIB << 20:
        raise RecordError(f"the record is larger than {_MAX_MIB} MiB")
    if isinstance(source, str):
        return {"op": "read", "text": source, **fields}
    return {"op": "read", "base64": base64.b64encode(source).decode(), **fields}


def read_all(channel: Channel, request: Json) -> Steps[list[Record | RecordError]]:
    games: list[Record | RecordError] = []

    def add(reply: Json) -> bool:
        for game in reply["games"]:
            cause = game.get("error")
            games.append(RecordError(f"game {len(games) + 1}: {cause}") if cause else parse(game))
        return bool(reply["more"])

    while True:
        page = {**request, "game": len(games) + 1, "count": _MAX_GAMES_A_REPLY}
        if not (yield from channel.ask(page, add)):
            return games


def write(channel: Channel, request: Json, format: str) -> Steps[Json]:
    """The reply to `write`. The request has a `record` or a position."""
    return channel.ask({**request, "op": "write", "format": format}, dict)
