"""What the engine answers, as plain data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from wuzi._game import Color, Point


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: Color | None
    reason: str
    """`five`, `overline`, `double four`, `double three` or `full board`."""

    def __str__(self) -> str:
        return f"{self.winner} wins ({self.reason})" if self.winner else f"a draw ({self.reason})"


@dataclass(frozen=True)
class Threats:
    """The points where a stone of one side would make each threat."""

    five: list[Point] = field(default_factory=list)
    open_four: list[Point] = field(default_factory=list)
    four: list[Point] = field(default_factory=list)
    three: list[Point] = field(default_factory=list)


@dataclass(frozen=True)
class Status:
    """A game as the engine sees it."""

    size: int
    rule: str
    moves: list[Point]
    """Every stone, the set-up ones first."""
    to_move: Color
    outcome: Outcome | None
    winning_row: list[Point]
    forbidden: list[Point]
    """The points where a black stone would be a foul in renju."""
    colors: list[Color] = field(default_factory=list)
    """The colour of each stone. If they are left out, they alternate from black."""
    setup: int = 0
    """How many of the first stones were set up rather than played."""
    threats: dict[Color, Threats] = field(default_factory=dict, compare=False)
    dead: bool = field(default=False, compare=False)
    """Whether neither side has room for a five."""

    def __post_init__(self) -> None:
        if not self.colors:
            colors = ["white" if index % 2 else "black" for index in range(len(self.moves))]
            object.__setattr__(self, "colors", colors)

    def _repr_svg_(self) -> str | None:
        from wuzi._diagram import preview  # It imports this module.

        return preview(self)


@dataclass(frozen=True)
class Candidate:
    """A move that the engine has ranked, judged for the side that would play it."""

    move: Point
    win_rate: float
    forced: int | None
    """The plies to a forced win, or if negative to a forced loss."""
    line: list[Point]
    """The move, and the play that is expected to follow."""
    score: str = "0"
    """As the engine prints it: `462`, `+M7` or `-M6`."""
    depth: int = field(default=0, compare=False)
    nodes: int = field(default=0, compare=False)
    """With `depth`, the work of the whole search. Neither says anything of the move."""
    draw_rate: float | None = None
    tags: list[str] = field(default_factory=list, compare=False)
    """What the move does, such as `four_three` or `blocks_three`."""
    resign: bool = field(default=False, compare=False)
    draw: bool = field(default=False, compare=False)
    """With `resign`, the advice of `best` on ending the game. An analysis gives none."""

    def __post_init__(self) -> None:
        # A forced result implies these, so they may be left out.
        if self.forced and self.score == "0":
            object.__setattr__(
                self, "score", f"{'+' if self.forced > 0 else '-'}M{abs(self.forced)}"
            )
        if self.forced and self.draw_rate is None:
            object.__setattr__(self, "draw_rate", 0.0)


@dataclass(frozen=True)
class Evaluations:
    """The network's opinions, for the side to move. Each list has an entry for each position."""

    win_rate: list[float]
    draw_rate: list[float | None]
    policy: list[list[list[float]]] | None = field(repr=False)
    """Each point's probability of being the best move, as `policy[index][row][col]`."""


@dataclass(frozen=True)
class ReviewedMove:
    """A move that was played, against the best that its player had."""

    number: int
    color: Color
    move: Point
    win_rate: float
    """For its player, after the move."""
    black_win_rate: float
    verdict: Literal["missed_win", "blunder", "mistake"] | None
    best: Point
    best_win_rate: float
    line: list[Point]
    """The best move, and the play that is expected to follow."""
    opening: str | None = None
    """The name of the renju opening that the move completes."""
    tags: list[str] = field(default_factory=list, compare=False)
    best_tags: list[str] = field(default_factory=list, compare=False)
    reason: str | None = field(default=None, compare=False)
    """Why it has its verdict, such as `allows a four-three at j9`."""
    accuracy: float | None = field(default=None, compare=False)
    """From 0 to 1; None if every move lost. A player's accuracy is the mean."""


@dataclass(frozen=True)
class Solution:
    """What the solver has proved for the side to move."""

    result: Literal["win", "loss", "unknown"]
    move: Point | None
    line: list[Point]
    nodes: int
    proof: dict[str, Any] | None = field(repr=False)
    """The proof in its JSON form, if one was asked for and found."""
    others: list[list[Point]] = field(default_factory=list)
    """With `all`, a line for each other first move that wins."""
    complete: bool | None = None
    """With `only`, `shortest` or `all`, whether that search ran to its end."""
    solutions: int | None = field(default=None, compare=False)
    """With `all`, how many of the wins differ by more than their order."""


@dataclass(frozen=True)
class Puzzle:
    """A position with one proved solution."""

    size: int
    rule: str
    black: list[Point]
    white: list[Point]
    to_move: Color
    kind: Literal["vcf", "vct", "trap", "defence"]
    length: int
    """The winner's moves, the five included. For a defence, those of the threat."""
    difficulty: int
    """The lowest level that solves it."""
    answers: list[Point]
    """The right first moves."""
    line: list[Point]
    proof: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class Verdict:
    """Whether a proof holds. It is true only if it does."""

    valid: bool
    checked: bool
    """False if a limit ended the check first."""
    winner: Color
    hole: str | None
    positions: int
    advice: str | None = None
    """How to check more, if a limit ended the check."""

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True)
class Advice:
    """One player's whole turn under an opening rule. Act on the fields in their order."""

    swap: bool | None
    """Whether to take the colour that is not to move. None where that is not the choice."""
    keep: Point | None
    place: list[Point]
    declare: int | None
    offer: list[Point]
    black_win_rate: float | None


@dataclass(frozen=True)
class BookMove:
    """What a book knows of a move, for the side that would play it."""

    move: Point
    win_rate: float | None
    """None if the move has only been imported."""
    score: str | None
    proved: Literal["win", "loss"] | None
    nodes: int
    claim: Literal["win", "draw", "loss"] | None
    """What an imported file said, unchecked."""
    claimed_score: int | None
    label: str | None
    comment: str | None
