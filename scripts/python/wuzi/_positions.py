"""The positions that callers give, as the protocol's fields. Only the engine judges them."""

from collections.abc import Iterable, Sized
from typing import Any, NamedTuple, Protocol

from wuzi import _records as records
from wuzi._channel import Channel
from wuzi._game import MAX_SIZE, MIN_SIZE, Grid, Points, Position
from wuzi._inbox import Json
from wuzi._numbers import plain
from wuzi._records import Record
from wuzi._results import Status
from wuzi._steps import Steps


class Array(Protocol):
    """NumPy's and PyTorch's, among others."""

    def tolist(self) -> Any: ...


PositionLike = Points | Record | Status | Iterable[Iterable[float]] | Array
"""Moves, a `Record`, a `Status`, or a square of 0, 1 (Black) and 2 (White), top row first."""


class Subject(NamedTuple):
    """The position that a request is about."""

    grid: Grid
    fields: Json

    def request(self, op: str, **more: object) -> Json:
        return {"op": op, "origin": self.grid.origin, **self.fields, **more}


def of_game(game: Position, *, needs_history: bool = False) -> Subject:
    # The present rule may have ended the game before the last of the inherited stones.
    hides_history = game.inherited and not needs_history
    grid = game.grid
    fields = {
        "size": game.size,
        "rule": game.rule,
        "moves": [grid.names[point] for point, _ in game.stones],
        "colors": game.colors,
        "to_move": game.to_move,
        "setup": max(game.setup or 0, game.inherited) if hides_history else game.setup,
    }
    return Subject(grid, fields)


def describe(channel: Channel, like: Position, given: PositionLike) -> Steps[Subject]:
    """`like` has the origin, and the size and the rule for a position that names none."""
    if isinstance(given, str):
        return of_moves(like, given)
    if isinstance(given, Record):
        given = yield from records.settled(channel, given)
    if isinstance(given, Record | Status):
        board = Position(plain(given.size), given.rule, origin=like.origin)
        order = {"colors": given.colors, "setup": given.setup}
        is_plain = not (given.colors or given.setup)
        return of_moves(board, given.moves, to_move=given.to_move, **({} if is_plain else order))
    items = given.tolist() if hasattr(given, "tolist") else given
    if not isinstance(items, Iterable) or isinstance(items, bytes | set | dict):
        kind = type(given).__name__
        raise TypeError(f"a position is moves, a Record, a Status or a square array, not {kind}")
    rows: list[Any] = list(items)
    shape = getattr(given, "shape", ())
    if len(shape) > 2 or (shape and rows and isinstance(rows[0], int | float)):
        raise ValueError(f"a board is a square array, not one of shape {tuple(shape)}")
    # No board is two points wide, so a row cannot be taken for a point.
    if not rows or isinstance(rows[0], str) or not isinstance(rows[0], Sized) or len(rows[0]) == 2:
        return of_moves(like, rows)
    if not MIN_SIZE <= len(rows) <= MAX_SIZE:
        raise ValueError(f"a board has {MIN_SIZE} to {MAX_SIZE} rows, not {len(rows)}")
    return Subject(Grid.of(len(rows), like.origin), {"rule": like.rule, "board": rows})


def of_moves(like: Position, moves: Points, **more: object) -> Subject:
    grid = like.grid
    return Subject(grid, {"size": like.size, "rule": like.rule, "moves": grid.spell(moves), **more})
