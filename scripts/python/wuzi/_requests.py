"""The ops of the JSON protocol that take a position. Its points are names, and ours are pairs."""

import math
from collections.abc import Callable
from functools import partial

from wuzi._connection import Connection
from wuzi._errors import GameOverError
from wuzi._game import Origin, Point, Points, Position
from wuzi._inbox import Json
from wuzi._numbers import plain
from wuzi._results import (
    Advice,
    BookMove,
    Candidate,
    Outcome,
    ReviewedMove,
    Solution,
    Status,
    Verdict,
)
from wuzi._steps import Result, Steps


def request(op: str, position: Position, **fields: object) -> Json:
    # The present rule may have ended the game before the last of the inherited stones.
    hides_history = position.inherited and op not in ("review", "write")
    return {
        "op": op,
        "size": position.size,
        "rule": position.rule,
        "origin": position.origin,
        "moves": [position.name(point) for point in position.moves],
        "colors": position.colors,
        "to_move": position.to_move,
        "setup": max(position.setup or 0, position.inherited) if hides_history else position.setup,
        **fields,
    }


def names(board: Position, points: Points | None) -> str | list[str] | None:
    """A caller's points as a request takes them. The engine reads pos strings itself."""
    if points is None or isinstance(points, str):
        return points
    return [board.name(board.locate(plain(point))) for point in points]


def thinking_ms(limits: Json) -> float:
    """The longest that a search with these limits may take."""
    return min(float(limits.get(name, math.inf)) for name in ("time_ms", "time_left_ms"))


def status(connection: Connection, position: Position) -> Steps[Status]:
    return connection.ask(request("status", position), partial(_status, position))


def open_status(connection: Connection, position: Position) -> Steps[Status]:
    """The status of a game that must not be over."""
    found = yield from status(connection, position)
    if found.outcome:
        raise GameOverError(f"the game is over: {found.outcome}")
    return found


def arrange(connection: Connection, board: Position, **fields: object) -> Steps[Position]:
    """The position that the protocol's fields describe, on a board like `board`."""
    board = Position(board.size, board.rule, origin=board.origin)
    asked: Json = {"op": "status", "size": board.size, "rule": board.rule, "origin": board.origin}
    found = yield from connection.ask(asked | fields, partial(_status, board))
    stones = tuple(zip(found.moves, found.colors, strict=True))
    return Position(found.size, found.rule, stones, found.to_move, found.setup, board.origin)


def choose(connection: Connection, position: Position, limits: Json, level: int) -> Steps[Point]:
    return _search(connection, "move", position, limits, _move, level=level)


def rank(
    connection: Connection, position: Position, limits: Json, **choice: object
) -> Steps[list[Candidate]]:
    return _search(connection, "analyze", position, limits, candidates, **choice)


def solve(
    connection: Connection, position: Position, limits: Json, **goal: object
) -> Steps[Solution]:
    return _search(connection, "solve", position, limits, _solution, **goal)


def advise(
    connection: Connection, position: Position, limits: Json, **said: object
) -> Steps[Advice]:
    return _search(connection, "advise", position, limits, _advice, **said)


def book_moves(connection: Connection, position: Position) -> Steps[list[BookMove]]:
    return connection.ask(request("book", position), partial(_book_moves, position))


def review(connection: Connection, position: Position, limits: Json) -> Steps[list[ReviewedMove]]:
    time_ms = thinking_ms(limits) * (len(position.stones) + 1)
    asked = request("review", position, **limits)
    return connection.ask(asked, partial(_reviewed, position), time_ms)


def verify(connection: Connection, proof: Json, limits: Json, origin: Origin) -> Steps[Verdict]:
    asked = {"op": "verify", "proof": proof, "origin": origin, **limits}
    return connection.ask(asked, _verdict, thinking_ms(limits))


def _search(
    connection: Connection,
    op: str,
    position: Position,
    limits: Json,
    parse: Callable[[Position, Json], Result],
    **fields: object,
) -> Steps[Result]:
    asked = request(op, position, **limits, **fields)
    return connection.ask(asked, partial(parse, position), thinking_ms(limits))


def _points(board: Position, named: list[str]) -> list[Point]:
    return [board.locate(name) for name in named]


def _status(board: Position, reply: Json) -> Status:
    ending = reply["outcome"]
    return Status(
        size=reply["size"],
        rule=reply["rule"],
        moves=_points(board, reply["moves"]),
        to_move=reply["to_move"],
        outcome=ending and Outcome(ending["winner"], ending["reason"]),
        winning_row=_points(board, reply["winning_row"]),
        forbidden=_points(board, reply["forbidden"]),
        colors=reply["colors"],
        setup=(board.setup or 0) if board.inherited else reply["setup"],
    )


def _move(board: Position, reply: Json) -> Point:
    return board.locate(reply["move"])


def candidates(board: Position, reply: Json) -> list[Candidate]:
    return [
        Candidate(
            move=_move(board, line),
            forced=int(line["score"].replace("M", "")) if "M" in line["score"] else None,
            line=_points(board, line["line"]),
            **_pick(line, "win_rate", "score", "depth", "nodes", "draw_rate"),
        )
        for line in reply["lines"]
    ]


def _reviewed(board: Position, reply: Json) -> list[ReviewedMove]:
    return [
        ReviewedMove(
            move=_move(board, move),
            best=board.locate(move["best"]),
            line=_points(board, move["line"]),
            **_pick(move, "number", "color", "verdict"),
            **_pick(move, "win_rate", "black_win_rate", "best_win_rate"),
            opening=move.get("opening"),
        )
        for move in reply["moves"]
    ]


def _solution(board: Position, reply: Json) -> Solution:
    move, line = reply["move"] and _move(board, reply), _points(board, reply["line"])
    others = [_points(board, other) for other in reply.get("others", [])]
    proof, complete = reply.get("proof"), reply.get("complete")
    return Solution(reply["result"], move, line, reply["nodes"], proof, others, complete)


def _advice(board: Position, reply: Json) -> Advice:
    return Advice(
        keep=reply["keep"] and board.locate(reply["keep"]),
        place=_points(board, reply["place"]),
        offer=_points(board, reply["offer"]),
        **_pick(reply, "swap", "declare", "black_win_rate"),
    )


def _book_moves(board: Position, reply: Json) -> list[BookMove]:
    return [
        BookMove(
            move=_move(board, move),
            **_pick(move, "win_rate", "score", "proved", "nodes"),
            **_pick(move, "claim", "claimed_score", "label", "comment"),
        )
        for move in reply["moves"]
    ]


def _verdict(reply: Json) -> Verdict:
    return Verdict(**_pick(reply, "valid", "checked", "winner", "hole", "positions"))


def _pick(reply: Json, *keys: str) -> Json:
    return {key: reply[key] for key in keys}
