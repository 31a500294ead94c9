"""The methods of the clients, each written once, as steps.

A method changes the game only after its last wait, so one that fails or is cancelled changes
nothing. One that is given a `position` is about that, and leaves the game alone.
"""

import base64
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from wuzi import _batches as batches
from wuzi import _records as records
from wuzi import _requests as requests
from wuzi._client import Client, checked_level, given
from wuzi._diagram import Diagram, draw, to_request
from wuzi._errors import RecordError
from wuzi._game import MAX_SIZE, Color, Grid, Point, Points, Position, check_range
from wuzi._inbox import Json
from wuzi._numbers import plain
from wuzi._positions import PositionLike
from wuzi._records import Record, Source
from wuzi._results import (
    Advice,
    BookMove,
    Candidate,
    Evaluations,
    Puzzle,
    ReviewedMove,
    Solution,
    Status,
    Verdict,
)
from wuzi._steps import Steps


def play(self: Client, row: int | str | Point, col: int | None = None) -> Steps[None]:
    """Places a stone for the side to move: `play(7, 7)`, `play((7, 7))` or `play("h8")`.

    A renju foul is played, and loses.
    """
    yield from requests.open_status(self._connect(), self._position)
    self._position = self._position.with_stone(plain(row if col is None else (row, col)))


def go(
    self: Client,
    position: PositionLike | None = None,
    *,
    time_ms: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    time_left_ms: int | None = None,
    increment_ms: int | None = None,
    level: float | None = None,
    seed: int | None = None,
) -> Steps[Point]:
    """The engine's `(row, col)` for the side to move. Without a `position`, it is played too.

    `time_left_ms` and `increment_ms` are the mover's game clock. A limit or a clock that is given
    here replaces all of the engine's own limits. With `seed` and `nodes`, the answer repeats.
    """
    clock = {"time_left_ms": time_left_ms, "increment_ms": increment_ms}
    limits = self._limits(seed, time_ms=time_ms, nodes=nodes, depth=depth, **clock)
    subject = yield from self._subject(position)
    point = yield from requests.choose(self._connect(), subject, limits | _level(self, level))
    if position is None:
        self._position = self._position.with_stone(point)
    return point


def best(
    self: Client,
    position: PositionLike | None = None,
    *,
    time_ms: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    time_left_ms: int | None = None,
    increment_ms: int | None = None,
    level: float | None = None,
    seed: int | None = None,
) -> Steps[Candidate]:
    """The move that `go` would choose, with its tags and advice. It is not played."""
    clock = {"time_left_ms": time_left_ms, "increment_ms": increment_ms}
    limits = self._limits(seed, time_ms=time_ms, nodes=nodes, depth=depth, **clock)
    subject = yield from self._subject(position)
    return (yield from requests.best(self._connect(), subject, limits | _level(self, level)))


def _level(self: Client, level: float | None) -> Json:
    return {"level": self.level if level is None else checked_level(level)}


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
    moves: PositionLike = (),
    *,
    black: Points | None = None,
    white: Points | None = None,
    to_move: Color | None = None,
) -> Steps[None]:
    """Replaces the game with the set-up stones `black` and `white`, and then `moves`.

    `to_move` is the side that moves first after the set-up stones. Any other position may stand
    for `moves`: an array brings its own size, and a `Record` or `Status` its rule too.
    """
    subject = yield from self._subject(() if moves is None else moves)
    if not (black is None and white is None and to_move is None):
        if isinstance(moves, Record | Status):
            raise ValueError("a record or status cannot be given with black, white or to_move")
        spell = subject.grid.spell
        subject.fields.update(black=spell(black), white=spell(white), to_move=to_move)
    found = yield from requests.status(self._connect(), subject)
    stones = tuple(zip(found.moves, found.colors, strict=True))
    origin = subject.grid.origin
    self._position = Position(found.size, found.rule, stones, found.to_move, found.setup, origin)


def status(self: Client, position: PositionLike | None = None) -> Steps[Status]:
    """The stones, the side to move, the outcome, the forbidden points and the threats."""
    game = self._position
    subject = yield from self._subject(position)
    found = yield from requests.status(self._connect(), subject)
    # The engine was told that the inherited stones were set up.
    return replace(found, setup=game.setup or 0) if position is None and game.inherited else found


def analyze(
    self: Client,
    top: int = 3,
    *,
    position: PositionLike | None = None,
    include: Points | None = None,
    exclude: Points | None = None,
    distinct: bool = False,
    time_ms: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    seed: int | None = None,
) -> Steps[list[Candidate]]:
    """Up to `top` moves, best first, at full strength whatever the level. None is played.

    `include` names the only points to consider, and `exclude` points not to consider. With
    `distinct`, mirror twins are listed once.
    """
    limits = self._limits(seed, time_ms=time_ms, nodes=nodes, depth=depth)
    subject = yield from self._subject(position)
    choice = choice_of_moves(subject.grid, top, include, exclude)
    return (yield from requests.rank(self._connect(), subject, limits, distinct=distinct, **choice))


def choice_of_moves(grid: Grid, top: int, include: Points | None, exclude: Points | None) -> Json:
    return {
        "top": check_range("top", plain(top), 1, MAX_SIZE**2),
        "include": grid.spell(include),
        "exclude": grid.spell(exclude),
    }


def evaluate(
    self: Client, positions: Iterable[PositionLike], *, policy: bool = True
) -> Steps[Evaluations]:
    """The network's opinion of each position, with no search. It is quicker without `policy`."""
    return batches.evaluate(self._connect(), self._position, positions, policy)


def review(
    self: Client,
    position: PositionLike | None = None,
    *,
    time_ms: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    seed: int | None = None,
) -> Steps[list[ReviewedMove]]:
    """Judges every move of the game. The limits are for each position."""
    limits = self._limits(seed, time_ms=time_ms, nodes=nodes, depth=depth)
    subject = yield from self._subject(position, needs_history=True)
    return (yield from requests.review(self._connect(), subject, limits))


def solve(
    self: Client,
    position: PositionLike | None = None,
    *,
    only: Literal["vcf", "vct"] | None = None,
    shortest: bool = False,
    all: bool = False,
    time_ms: int | None = None,
    nodes: int | None = None,
    proof: bool = False,
    seed: int | None = None,
) -> Steps[Solution]:
    """Tries to prove a win or a loss for the side to move. With `proof`, returns the proof too.

    `only` restricts the attack, `shortest` seeks the fewest moves, and `all` every first move.
    """
    limits = self._limits(seed, time_ms=time_ms, nodes=nodes)
    goal = {"only": only, "shortest": shortest, "all": all, "proof": proof}
    subject = yield from self._subject(position)
    return (yield from requests.solve(self._connect(), subject, limits, **goal))


def puzzles(
    self: Client,
    position: PositionLike | None = None,
    *,
    count: int | None = None,
    nodes: int | None = None,
    seed: int | None = None,
) -> Steps[list[Puzzle]]:
    """The puzzles of the game, or on an empty board `count` new ones. `nodes` limits each proof."""
    subject = yield from self._subject(position, needs_history=True)
    limits = given(nodes=nodes, seed=seed)
    return (yield from requests.puzzles(self._connect(), subject, limits, plain(count)))


def advise(
    self: Client,
    opening_rule: str,
    *,
    position: PositionLike | None = None,
    swapped: bool = False,
    declared: int | None = None,
    offers: Points | None = None,
    time_ms: int | None = None,
    nodes: int | None = None,
    seed: int | None = None,
) -> Steps[Advice]:
    """What the player who holds the side to move should do, under a rule such as `soosyrv-8`."""
    limits = self._limits(seed, time_ms=time_ms, nodes=nodes)
    subject = yield from self._subject(position)
    said = {
        "opening_rule": opening_rule,
        "swapped": swapped,
        "declared": declared,
        "offers": subject.grid.spell(offers),
    }
    return (yield from requests.advise(self._connect(), subject, limits, **said))


def book_moves(self: Client, position: PositionLike | None = None) -> Steps[list[BookMove]]:
    """The moves that the engine's book has in this position, best first."""
    subject = yield from self._subject(position)
    return (yield from requests.book_moves(self._connect(), subject))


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


def record(self: Client, position: PositionLike | None = None) -> Steps[Record]:
    """The game as a `Record`, to which names and comments can be added."""
    asked = yield from _to_write(self, position)
    return records.from_written((yield from records.write(self._connect(), asked, "json")))


def diagram(
    self: Client,
    position: PositionLike | None = None,
    *,
    numbers: bool = True,
    forbidden: bool = True,
    plain: bool = False,
) -> Steps[Diagram]:
    """A picture, with or without move `numbers` and `forbidden` points. `plain` has no colour."""
    asked = yield from _to_write(self, position)
    style = {"numbers": numbers, "forbidden": forbidden, "plain": plain}
    return (yield from draw(self._connect(), asked | style))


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


def _to_write(self: Client, position: PositionLike | None) -> Steps[Json]:
    if position is None:
        return (yield from self._subject(None, needs_history=True)).request("write")
    return (yield from to_request(self._connect(), self._position, position))


def _write(self: Client, record: Record | None, format: str) -> Steps[Json]:
    if not isinstance(record, Record | None):
        raise TypeError(f"record must be a Record, not {record!r:.40}; format is given by name")
    asked = yield from _to_write(self, record)
    reply = yield from records.write(self._connect(), asked, format)
    remarks = reply["warnings"]
    if record is not None and reply["left_out"]:
        remarks.append(f"left out, since {format} cannot hold it: {', '.join(reply['left_out'])}")
    for remark in remarks:
        warnings.warn(remark, stacklevel=5)  # Past the driver and the method, to the caller.
    return reply
