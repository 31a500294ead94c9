"""The ops of the JSON protocol that take a position. Its points are names, and ours are pairs."""

import math
from collections.abc import Callable
from functools import partial

from wuzi._channel import Channel
from wuzi._errors import GameOverError
from wuzi._game import Grid, Origin, Point, Position
from wuzi._inbox import Json
from wuzi._positions import Subject, of_game
from wuzi._results import (
    Advice,
    BookMove,
    Candidate,
    Outcome,
    Puzzle,
    ReviewedMove,
    Solution,
    Status,
    Threats,
    Verdict,
)
from wuzi._steps import Result, Steps

# A second look at a move takes up to four more searches, each twice as long.
_REVIEW_TIMES = 9


def thinking_ms(limits: Json) -> float:
    """The longest that a search with these limits may take."""
    return float(min(limits.get("time_ms", math.inf), limits.get("time_left_ms", math.inf)))


def status(channel: Channel, subject: Subject) -> Steps[Status]:
    return channel.ask(subject.request("status"), partial(_status, subject.grid))


def open_status(channel: Channel, game: Position) -> Steps[Status]:
    """The status of a game that must not be over."""
    found = yield from status(channel, of_game(game))
    if found.outcome:
        raise GameOverError(f"the game is over: {found.outcome}")
    return found


def choose(channel: Channel, subject: Subject, limits: Json) -> Steps[Point]:
    return _search(channel, "move", subject, limits, _move)


def best(channel: Channel, subject: Subject, limits: Json) -> Steps[Candidate]:
    return _search(channel, "move", subject, limits, _candidate)


def rank(
    channel: Channel, subject: Subject, limits: Json, **choice: object
) -> Steps[list[Candidate]]:
    return _search(channel, "analyze", subject, limits, candidates, **choice)


def solve(channel: Channel, subject: Subject, limits: Json, **goal: object) -> Steps[Solution]:
    return _search(channel, "solve", subject, limits, _solution, **goal)


def puzzles(channel: Channel, subject: Subject, limits: Json, count: object) -> Steps[list[Puzzle]]:
    return _search(channel, "puzzles", subject, limits, _puzzles, count=count)


def advise(channel: Channel, subject: Subject, limits: Json, **said: object) -> Steps[Advice]:
    return _search(channel, "advise", subject, limits, _advice, **said)


def book_moves(channel: Channel, subject: Subject) -> Steps[list[BookMove]]:
    return channel.ask(subject.request("book"), partial(_book_moves, subject.grid))


def review(channel: Channel, subject: Subject, limits: Json) -> Steps[list[ReviewedMove]]:
    # A pos string is longer than its list of moves, so this is time enough for either.
    time_ms = _REVIEW_TIMES * thinking_ms(limits) * (len(subject.fields.get("moves", ())) + 1)
    asked = subject.request("review", **limits)
    return channel.ask(asked, partial(_reviewed, subject.grid), time_ms)


def verify(channel: Channel, proof: Json, limits: Json, origin: Origin) -> Steps[Verdict]:
    asked = {"op": "verify", "proof": proof, "origin": origin, **limits}
    return channel.ask(asked, _verdict, thinking_ms(limits))


def _search(
    channel: Channel,
    op: str,
    subject: Subject,
    limits: Json,
    parse: Callable[[Grid, Json], Result],
    **fields: object,
) -> Steps[Result]:
    asked = subject.request(op, **limits, **fields)
    return channel.ask(asked, partial(parse, subject.grid), thinking_ms(limits))


def _points(grid: Grid, named: list[str]) -> list[Point]:
    return [grid.points[name] for name in named]


def _status(grid: Grid, reply: Json) -> Status:
    ending = reply["outcome"]
    return Status(
        moves=_points(grid, reply["moves"]),
        outcome=ending and Outcome(ending["winner"], ending["reason"]),
        winning_row=_points(grid, reply["winning_row"]),
        forbidden=_points(grid, reply["forbidden"]),
        threats={color: _threats(grid, side) for color, side in reply["threats"].items()},
        **_pick(reply, "size", "rule", "to_move", "colors", "setup", "dead"),
    )


def _threats(grid: Grid, side: Json) -> Threats:
    return Threats(*[_points(grid, side[kind]) for kind in ("five", "open_four", "four", "three")])


def _move(grid: Grid, reply: Json) -> Point:
    return grid.points[reply["move"]]


def candidates(grid: Grid, reply: Json) -> list[Candidate]:
    return [_candidate(grid, line) for line in reply["lines"]]


def _candidate(grid: Grid, line: Json) -> Candidate:
    return Candidate(
        move=_move(grid, line),
        forced=int(line["score"].replace("M", "")) if "M" in line["score"] else None,
        line=_points(grid, line["line"]),
        resign=line.get("resign", False),
        draw=line.get("draw", False),
        **_pick(line, "win_rate", "score", "depth", "nodes", "draw_rate", "tags"),
    )


def _reviewed(grid: Grid, reply: Json) -> list[ReviewedMove]:
    return [
        ReviewedMove(
            move=_move(grid, move),
            best=grid.points[move["best"]],
            line=_points(grid, move["line"]),
            **_pick(move, "number", "color", "verdict", "tags", "best_tags"),
            **_pick(move, "win_rate", "black_win_rate", "best_win_rate", "accuracy"),
            reason=move["reason"] and move["reason"]["text"],
            opening=move.get("opening"),
        )
        for move in reply["moves"]
    ]


def _solution(grid: Grid, reply: Json) -> Solution:
    move, line = reply["move"] and _move(grid, reply), _points(grid, reply["line"])
    others = [_points(grid, other) for other in reply.get("others", [])]
    proof, complete = reply.get("proof"), reply.get("complete")
    solutions = reply.get("solutions")
    return Solution(reply["result"], move, line, reply["nodes"], proof, others, complete, solutions)


def _puzzles(grid: Grid, reply: Json) -> list[Puzzle]:
    return [
        Puzzle(
            black=_points(grid, puzzle["black"]),
            white=_points(grid, puzzle["white"]),
            answers=_points(grid, puzzle["answers"]),
            line=_points(grid, puzzle["line"]),
            **_pick(puzzle, "size", "rule", "to_move", "kind", "length", "difficulty", "proof"),
        )
        for puzzle in reply["puzzles"]
    ]


def _advice(grid: Grid, reply: Json) -> Advice:
    return Advice(
        keep=reply["keep"] and grid.points[reply["keep"]],
        place=_points(grid, reply["place"]),
        offer=_points(grid, reply["offer"]),
        **_pick(reply, "swap", "declare", "black_win_rate"),
    )


def _book_moves(grid: Grid, reply: Json) -> list[BookMove]:
    return [
        BookMove(
            move=_move(grid, move),
            **_pick(move, "win_rate", "score", "proved", "nodes"),
            **_pick(move, "claim", "claimed_score", "label", "comment"),
        )
        for move in reply["moves"]
    ]


def _verdict(reply: Json) -> Verdict:
    fields = _pick(reply, "valid", "checked", "winner", "hole", "positions")
    return Verdict(**fields, advice=reply.get("advice"))


def _pick(reply: Json, *keys: str) -> Json:
    return {key: reply[key] for key in keys}
