"""The text of the Gomocup protocol. Its points are `x,y`, and ours are `(row, col)`."""

import json
import math
import re

from wuzi._game import RULE_CODES, Candidate, Outcome, Point, Position, Status, opponent

_SCORE_SCALE = 200
_SEARCH_LINE = re.compile(
    r"MESSAGE depth \S+(?: multipv (?P<rank>\d+))? ev (?P<score>\S+) .* pv (?P<line>.+)"
)


def set_up(position: Position) -> list[str]:
    """The commands that start a game of the position's kind. They are answered with `OK`."""
    return [f"START {position.size}", f"INFO rule {RULE_CODES[position.rule]}"]


def board(command: str, position: Position) -> str:
    """`BOARD` or `YXBOARD`, with the stones of the side to move marked 1."""
    stones = list(position.stones)
    # The engine takes the first stone for Black's, which a puzzle's need not be.
    first_black = next((i for i, (_, color) in enumerate(stones) if color == "black"), 0)
    if first_black:
        stones.insert(0, stones.pop(first_black))
    listed = [f"{x},{y},{1 if color == position.to_move else 2}" for (y, x), color in stones]
    return "\n".join([command, *listed, "DONE"])


def parse_move(line: str) -> Point:
    x, y = line.split(",")
    return int(y), int(x)


def parse_status(line: str, position: Position) -> Status:
    fields = json.loads(line)
    outcome = fields["outcome"] and Outcome(
        fields["outcome"]["winner"], fields["outcome"]["reason"]
    )
    forbidden = [(y, x) for x, y in fields["forbidden"]]
    if fields["to_move"] != position.to_move:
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
    ranked: dict[int, Candidate] = {}
    for found in filter(None, map(_SEARCH_LINE.fullmatch, messages)):
        line = [(int(name[1:]) - 1, ord(name[0]) - ord("a")) for name in found["line"].split()]
        ranked[int(found["rank"] or 1)] = _candidate(found["score"], line)
    by_move: dict[Point, Candidate] = {}
    for _, candidate in sorted(ranked.items()):
        by_move.setdefault(candidate.move, candidate)
    if not by_move:
        raise ValueError("no search line came before the move")
    return list(by_move.values())


def _candidate(score: str, line: list[Point]) -> Candidate:
    if "M" in score:
        return Candidate(line[0], float(score[0] == "+"), int(score.replace("M", "")), line)
    # The logistic curve, in a form that cannot overflow.
    win_rate = (1 + math.tanh(int(score) / _SCORE_SCALE / 2)) / 2
    return Candidate(line[0], win_rate, None, line)
