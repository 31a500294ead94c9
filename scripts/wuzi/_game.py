"""Plain data about games. There are no rules here: the engine has them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from wuzi._errors import IllegalMoveError

Color = Literal["black", "white"]
Point = tuple[int, int]
"""`(row, col)`, counted from 0 at the top left."""

RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 8, "caro-exact": 9}
MIN_SIZE, MAX_SIZE = 5, 22
MAX_LEVEL = 10


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: Color | None
    reason: str
    """`five`, `overline`, `double four`, `double three` or `full board`."""

    def __str__(self) -> str:
        return f"{self.winner} wins ({self.reason})" if self.winner else f"a draw ({self.reason})"


@dataclass(frozen=True)
class Status:
    """A game as the engine sees it."""

    size: int
    rule: str
    moves: list[Point]
    to_move: Color
    outcome: Outcome | None
    winning_row: list[Point]
    forbidden: list[Point]
    """The points where a black stone would be a foul in renju."""


@dataclass(frozen=True)
class Candidate:
    """A move that the engine has ranked, judged for the side that would play it."""

    move: Point
    win_rate: float
    forced: int | None
    """The plies to a forced win, or if negative to a forced loss."""
    line: list[Point]
    """The move, and the play that is expected to follow."""


@dataclass(frozen=True)
class Position:
    """All that an engine needs in order to take up a game. The colours need not alternate."""

    size: int = 15
    rule: str = "freestyle"
    stones: tuple[tuple[Point, Color], ...] = ()
    to_move: Color = "black"

    def __post_init__(self) -> None:
        check_range("size", self.size, MIN_SIZE, MAX_SIZE)
        if not isinstance(self.rule, str) or self.rule not in RULE_CODES:
            raise ValueError(f"rule must be one of {', '.join(RULE_CODES)}, not {self.rule!r}")

    @property
    def moves(self) -> list[Point]:
        return [point for point, _ in self.stones]

    def with_stone(self, point: Point) -> Position:
        """The position after the side to move has put a stone on an empty point."""
        row, col = point
        if not all(type(number) is int for number in point):
            raise IllegalMoveError(f"a row and a column are whole numbers, not {point!r}")
        if not all(0 <= number < self.size for number in point):
            board = f"{self.size}x{self.size}"
            raise IllegalMoveError(f"row {row}, column {col} is off the {board} board")
        if point in self.moves:
            raise IllegalMoveError(f"row {row}, column {col} is occupied")
        stones = (*self.stones, (point, self.to_move))
        return replace(self, stones=stones, to_move=opponent(self.to_move))

    def without_last_stone(self) -> Position:
        if not self.stones:
            raise IllegalMoveError("there is no move to take back")
        return replace(self, stones=self.stones[:-1], to_move=self.stones[-1][1])


def opponent(color: Color) -> Color:
    return "white" if color == "black" else "black"


def check_range(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return value
