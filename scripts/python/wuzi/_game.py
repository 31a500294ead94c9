"""Points and positions. There are no rules here: the engine has them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from wuzi._errors import IllegalMoveError
from wuzi._numbers import plain

Color = Literal["black", "white"]
Origin = Literal["top", "bottom"]
"""The edge that has row 1 in a name such as `h8`."""
Point = tuple[int, int]
"""`(row, col)`, counted from 0 at the top left."""
Points = str | Iterable[Point | str]
"""A pos string such as `"h8i9"`, or points and names one by one."""

RULES = ("freestyle", "standard", "renju", "caro", "caro-exact")
MIN_SIZE, MAX_SIZE = 5, 22
MAX_LEVEL = 10

_NAME = re.compile(r"\s*([a-z])([0-9]{1,3})\s*")


class Grid:
    """The points of a board and their names, in tables, since a reply may have hundreds."""

    def __init__(self, size: int, origin: Origin) -> None:
        self.size, self.origin = size, origin
        self.points = {
            f"{chr(ord('a') + col)}{self._counted(row) + 1}": (row, col)
            for row in range(size)
            for col in range(size)
        }
        self.names: dict[Point | str, str] = {name: name for name in self.points}
        self.names.update((point, name) for name, point in self.points.items())

    @staticmethod
    @cache
    def of(size: int, origin: Origin) -> Grid:
        return Grid(size, origin)

    def spell(self, points: Points | None) -> str | list[str] | None:
        """A caller's points as a request takes them. The engine reads pos strings itself."""
        if points is None or isinstance(points, str):
            return points
        places = list(points)
        try:
            return [self.names[place] for place in places]
        except (KeyError, TypeError):
            return [self.names[self.locate(plain(place))] for place in places]

    def locate(self, place: Point | str) -> Point:
        """The point that a name or a pair of numbers stands for."""
        if isinstance(place, str):
            if not (found := _NAME.fullmatch(unicodedata.normalize("NFKC", place).lower())):
                raise IllegalMoveError(f"{place!r} is not the name of a point, such as h8")
            numbers = [self._counted(int(found[2]) - 1), ord(found[1]) - ord("a")]
        else:
            numbers = list(place) if isinstance(place, Iterable) else []
        if len(numbers) != 2 or type(numbers[0]) is not int or type(numbers[1]) is not int:
            raise IllegalMoveError(f"a row and a column are whole numbers, not {place!r}")
        if (point := (numbers[0], numbers[1])) not in self.names:
            raise IllegalMoveError(f"{_spell(place)} is off the {self.size}x{self.size} board")
        return point

    def _counted(self, row: int) -> int:
        """From a row's place to its number in a name, less one, or back."""
        return row if self.origin == "top" else self.size - 1 - row


@dataclass(frozen=True)
class Position:
    """All that an engine needs in order to take up a game. The colours need not alternate."""

    size: int = 15
    rule: str = "freestyle"
    stones: tuple[tuple[Point, Color], ...] = ()
    to_move: Color = "black"
    setup: int | None = None
    """How many of the first stones were set up rather than played, if that is known."""
    origin: Origin = "top"
    inherited: int = 0
    """How many of the first stones were placed under another rule."""

    def __post_init__(self) -> None:
        check_range("size", self.size, MIN_SIZE, MAX_SIZE)
        if self.rule not in RULES:
            raise ValueError(f"rule must be one of {', '.join(RULES)}, not {self.rule!r}")
        if self.origin not in ("top", "bottom"):
            raise ValueError(f"origin must be top or bottom, not {self.origin!r}")

    @property
    def moves(self) -> list[Point]:
        return [point for point, _ in self.stones]

    @property
    def colors(self) -> list[Color]:
        return [color for _, color in self.stones]

    @property
    def grid(self) -> Grid:
        return Grid.of(self.size, self.origin)

    def with_stone(self, place: Point | str) -> Position:
        """The position after the side to move has put a stone on an empty point."""
        point = self.grid.locate(place)
        if point in self.moves:
            raise IllegalMoveError(f"{_spell(place)} is occupied")
        stones = (*self.stones, (point, self.to_move))
        to_move: Color = "white" if self.to_move == "black" else "black"
        # This is on the way of every move, and `replace` takes twice as long.
        return Position(
            self.size, self.rule, stones, to_move, self.setup, self.origin, self.inherited
        )

    def without_last_stone(self) -> Position:
        if len(self.stones) == (self.setup or 0):
            raise IllegalMoveError("there is no move to take back")
        stones, to_move = self.stones[:-1], self.stones[-1][1]
        inherited = min(self.inherited, len(stones))
        return replace(self, stones=stones, to_move=to_move, inherited=inherited)


def _spell(place: Point | str) -> str:
    return place.strip() if isinstance(place, str) else "row {}, column {}".format(*place)


def check_range(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return value
