"""The text of the Gomocup protocol. Its points are `x,y`, and ours are `(row, col)`."""

import json
import math
import re
from itertools import pairwise, product

from wuzi._game import RULE_CODES, Candidate, Outcome, Point, Position, Status, opponent

_SCORE_SCALE = 200
_SEARCH_LINE = re.compile(
    r"MESSAGE depth \S+(?: multipv (?P<rank>\d+))? ev (?P<score>\S+) "
    r"n (?P<nodes>\d+) .* pv (?P<line>.+)"
)


def set_up(position: Position) -> list[str]:
    """The commands that start a game of the position's kind. They are answered with `OK`."""
    return [f"START {position.size}", f"INFO rule {RULE_CODES[position.rule]}"]


def ask_status(position: Position) -> list[str]:
    return [*_place(position), "STATUS"]


def ask_move(position: Position, level: int) -> list[str]:
    return [f"INFO strength {10 * level}", "BOARD", *_listing(position), "DONE"]


def ask_ranking(position: Position, top: int) -> list[str]:
    return [*_place(position), f"YXNBEST {top}"]


def is_acknowledged(command: str) -> bool:
    """Whether a command within a question gets an `OK` ahead of the answer."""
    return command.startswith("TAKEBACK")


def _place(position: Position) -> list[str]:
    """The commands that put the stones on the board and give the turn to the right side."""
    listing = _listing(position)
    marks = [line[-1] for line in listing]
    if marks[-1:] == ["1"] and all(a != b for a, b in pairwise(marks)):
        # YXBOARD would take this puzzle for a played game, and give the turn to the wrong side.
        # Taking back an extra stone gives the turn to its owner.
        empty = set(product(range(position.size), repeat=2)).difference(position.moves)
        if empty:
            y, x = min(empty)
            return ["YXBOARD", *listing, f"{x},{y},1", "DONE", f"TAKEBACK {x},{y}"]
    return ["YXBOARD", *listing, "DONE"]


def _listing(position: Position) -> list[str]:
    """The stones, with those of the side to move marked 1."""
    stones = list(position.stones)
    # The engine takes the first stone for Black's, which a puzzle's need not be.
    if first_black := next((i for i, (_, color) in enumerate(stones) if color == "black"), 0):
        stones.insert(0, stones.pop(first_black))
    return [f"{x},{y},{1 if color == position.to_move else 2}" for (y, x), color in stones]


def parse_move(line: str) -> Point:
    x, y = line.split(",")
    return int(y), int(x)


def parse_status(line: str, position: Position) -> Status:
    fields = json.loads(line)
    outcome = fields["outcome"] and Outcome(
        fields["outcome"]["winner"], fields["outcome"]["reason"]
    )
    forbidden = [(y, x) for x, y in fields["forbidden"]]
    if all(color == "white" for _, color in position.stones):
        # With no black stone to list first, the engine has the colours the wrong way round.
        forbidden = []
        if outcome and outcome.winner:
            outcome = Outcome(opponent(outcome.winner), outcome.reason)
    return Status(
        size=fields["size"],
        rule=fields["rule"],
        moves=position.moves,
        to_move=position.to_move,
        outcome=outcome,
        winning_row=[(y, x) for x, y in fields["winning_row"]],
        forbidden=forbidden,
    )


def parse_candidates(messages: list[str]) -> list[Candidate]:
    """The ranking that a search ended with, best move first."""
    reports = [found for found in map(_SEARCH_LINE.fullmatch, messages) if found]
    if not reports:
        raise ValueError("no search line came before the move")
    final = {int(it["rank"] or 1): it for it in reports if it["nodes"] == reports[-1]["nodes"]}
    return [_candidate(final[rank]["score"], final[rank]["line"]) for rank in sorted(final)]


def _candidate(score: str, names: str) -> Candidate:
    line = [(int(name[1:]) - 1, ord(name[0]) - ord("a")) for name in names.split()]
    if "M" in score:
        return Candidate(line[0], float(score[0] == "+"), int(score.replace("M", "")), line)
    # The logistic curve, in a form that cannot overflow.
    win_rate = (1 + math.tanh(int(score) / _SCORE_SCALE / 2)) / 2
    return Candidate(line[0], win_rate, None, line)
