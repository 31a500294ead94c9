"""The methods of `Engine` and `AsyncEngine`, each written once, as steps.

A method changes the game only after its last wait, so one that fails or is cancelled changes
nothing.
"""

import base64
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from wuzi import _records as records
from wuzi import _requests as requests
from wuzi._client import Client, checked, given
from wuzi._errors import RecordError
from wuzi._game import MAX_SIZE, Color, Point, Points, Position, check_range
from wuzi._inbox import Json
from wuzi._numbers import plain
from wuzi._records import Record, Source
from wuzi._results import Advice, BookMove, Candidate, ReviewedMove, Solution, Status, Verdict
from wuzi._steps import Steps


def play(self: Client, row: int | str | Point, col: int | None = None) -> Steps[None]:
    """Places a stone for the side to move: `play(7, 7)`, `play((7, 7))` or `play("h8")`.

    A renju foul is played, and loses.
    """
    yield from requests.open_status(self._connect(), self._position)
    self._position = self._position.with_stone(plain(row if col is None else (row, col)))


def go(
    self: Client,
    *,
    time_ms: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    time_left_ms: int | None = None,
    increment_ms: int | None = None,
    level: int | None = None,
) -> Steps[Point]:
    """Has the engine play for the side to move, and returns its `(row, col)`.

    `time_left_ms` and `increment_ms` are the mover's game clock. A limit or a clock that is given
    here replaces all of the engine's own limits.
    """
    clock = {"time_left_ms": time_left_ms, "increment_ms": increment_ms}
    limits = self._limits(time_ms=time_ms, nodes=nodes, depth=depth, **clock)
    level = self.level if level is None else checked("level", level)
    point = yield from requests.choose(self._connect(), self._position, limits, level)
    self._position = self._position.with_stone(point)
    return point


def undo(self: Client) -> Steps[Point]:
    """Takes back the last move, whoever played it, and returns its point."""
    yield from ()
    before = self._position
    self._position = before.without_last_stone()
    return before.moves[-1]


def new_game(self: Client) -> Steps[None]:
    """Clears the board."""
    yield from ()
    self._position = replace(self._position, stones=(), to_move="black", setup=0, inherited=0)


def set_position(
    self: Client,
    moves: Points | Record = (),
    *,
    black: Points | None = None,
    white: Points | None = None,
    to_move: Color | None = None,
) -> Steps[None]:
    """Replaces the game with the set-up stones `black` and `white`, and then `moves`.

    `to_move` is the side that moves first after the set-up stones. A `Record` in place of `moves`
    brings its own size, rule and set-up stones.
    """
    board = self._position
    fields: Json = {"to_move": to_move}
    if isinstance(moves, Record):
        if not (black is None and white is None and to_move is None):
            raise ValueError("a record cannot be given with black, white or to_move")
        record = yield from records.settled(self._connect(), moves)
        moves = record.moves
        board = Position(plain(record.size), record.rule, origin=self.origin)
        fields = {"to_move": record.to_move}
        if record.colors or record.setup:
            fields |= {"colors": record.colors, "setup": record.setup}
    for name, points in (("moves", moves), ("black", black), ("white", white)):
        fields[name] = requests.names(board, points)
    self._position = yield from requests.arrange(self._connect(), board, **fields)


def status(self: Client) -> Steps[Status]:
    """The stones, the side to move, the outcome, the winning row and the forbidden points."""
    return requests.status(self._connect(), self._position)


def analyze(
    self: Client,
    top: int = 3,
    *,
    include: Points | None = None,
    exclude: Points | None = None,
    distinct: bool = False,
    time_ms: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
) -> Steps[list[Candidate]]:
    """Up to `top` moves, best first, at full strength whatever the level. None is played.

    `include` names the only points to consider, and `exclude` points not to consider. With
    `distinct`, mirror twins are listed once.
    """
    choice = choice_of_moves(self._position, top, include, exclude)
    limits = self._limits(time_ms=time_ms, nodes=nodes, depth=depth)
    return requests.rank(self._connect(), self._position, limits, distinct=distinct, **choice)


def choice_of_moves(
    board: Position, top: int, include: Points | None, exclude: Points | None
) -> Json:
    return {
        "top": check_range("top", plain(top), 1, MAX_SIZE**2),
        "include": requests.names(board, include),
        "exclude": requests.names(board, exclude),
    }


def review(
    self: Client, *, time_ms: int | None = None, nodes: int | None = None, depth: int | None = None
) -> Steps[list[ReviewedMove]]:
    """Judges every move of the game. The limits are for each position."""
    limits = self._limits(time_ms=time_ms, nodes=nodes, depth=depth)
    return requests.review(self._connect(), self._position, limits)


def solve(
    self: Client,
    *,
    only: Literal["vcf", "vct"] | None = None,
    shortest: bool = False,
    all: bool = False,
    time_ms: int | None = None,
    nodes: int | None = None,
    proof: bool = False,
) -> Steps[Solution]:
    """Tries to prove a win or a loss for the side to move. With `proof`, returns the proof too.

    `only` restricts the attack, `shortest` seeks the fewest moves, and `all` every first move.
    """
    limits = self._limits(time_ms=time_ms, nodes=nodes)
    goal = {"only": only, "shortest": shortest, "all": all, "proof": proof}
    return requests.solve(self._connect(), self._position, limits, **goal)


def advise(
    self: Client,
    opening_rule: str,
    *,
    swapped: bool = False,
    declared: int | None = None,
    offers: Points | None = None,
    time_ms: int | None = None,
    nodes: int | None = None,
) -> Steps[Advice]:
    """What the player who holds the side to move should do, under a rule such as `soosyrv-8`."""
    limits = self._limits(time_ms=time_ms, nodes=nodes)
    said = {
        "opening_rule": opening_rule,
        "swapped": swapped,
        "declared": declared,
        "offers": requests.names(self._position, offers),
    }
    return requests.advise(self._connect(), self._position, limits, **said)


def book_moves(self: Client) -> Steps[list[BookMove]]:
    """The moves that the engine's book has in this position, best first."""
    return requests.book_moves(self._connect(), self._position)


def verify(
    self: Client, proof: Json, *, time_ms: int | None = None, nodes: int | None = None
) -> Steps[Verdict]:
    """Plays a proof out against every defence. Only the limits that are given here apply."""
    limits = given(time_ms=time_ms, nodes=nodes)
    return requests.verify(self._connect(), proof, limits, self.origin)


def read_record(
    self: Client,
    source: Source,
    game: int = 1,
    *,
    size: int | None = None,
    rule: str | None = None,
    at: str | None = None,
) -> Steps[Record]:
    """A game from a record's text, a file's bytes or a `Path`. The board stays as it is.

    `rule` overrides the record's, and `size` is for a record that names none. `at` is a pos
    string, and keeps only the variations that start with those moves.
    """
    asked = records.read_request(source, game=game, size=size, rule=rule, at=at, origin=self.origin)
    return self._connect().ask(asked, records.parse)


def read_records(
    self: Client,
    source: Source,
    *,
    size: int | None = None,
    rule: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Steps[list[Record]]:
    """Every game of a record. A bad game raises, or is given to `on_error` and skipped."""
    asked = records.read_request(source, size=size, rule=rule, origin=self.origin)
    games = yield from records.read_all(self._connect(), asked)
    for game in games:
        if isinstance(game, RecordError):
            if not on_error:
                raise game
            on_error(game)
    return [game for game in games if isinstance(game, Record)]


def record(self: Client) -> Steps[Record]:
    """The game as a `Record`, to which names and comments can be added."""
    return records.from_written((yield from _write(self, None, "json")))


def write_record(self: Client, record: Record | None = None, *, format: str = "sgf") -> Steps[str]:
    """The text of a record, or else of the game, as `sgf`, `psq`, `pos` or `json`."""
    if format == "lib":
        raise ValueError("a RenLib library is not text: write_library gives its bytes")
    reply = yield from _write(self, record, format)
    return str(reply["text"])


def write_library(self: Client, record: Record | None = None) -> Steps[bytes]:
    """A record, or else the game, as the bytes of a RenLib library."""
    reply = yield from _write(self, record, "lib")
    return base64.b64decode(reply["base64"])


def _write(self: Client, record: Record | None, format: str) -> Steps[Json]:
    if record is None:
        asked = requests.request("write", self._position)
    elif isinstance(record, Record):
        asked = {"record": records.to_json(record), "origin": self.origin}
    else:
        raise TypeError(f"record must be a Record, not {record!r:.40}; format is given by name")
    reply = yield from records.write(self._connect(), asked, format)
    remarks = reply["warnings"]
    if record is not None and reply["left_out"]:
        remarks.append(f"left out, since {format} cannot hold it: {', '.join(reply['left_out'])}")
    for remark in remarks:
        warnings.warn(remark, stacklevel=5)  # Past the driver and the method, to the caller.
    return reply
