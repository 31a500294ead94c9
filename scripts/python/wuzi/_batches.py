"""`evaluate`: any number of positions, in requests that the engine takes."""

import re
from collections.abc import Iterable
from itertools import islice
from operator import itemgetter

from wuzi._channel import Channel
from wuzi._game import Position
from wuzi._inbox import Json
from wuzi._positions import PositionLike, describe
from wuzi._results import Evaluations
from wuzi._steps import Steps
from wuzi._workers import QUICK_POSITIONS


def evaluate(
    channel: Channel, like: Position, positions: Iterable[PositionLike], policy: bool
) -> Steps[Evaluations]:
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        raise TypeError("evaluate takes a list of positions: put a single one in a list")
    asked = {"op": "evaluate", "size": like.size, "rule": like.rule, "origin": like.origin}
    found: list[Json] = []
    numbered = enumerate(positions)
    # Even full boards fit in one line at this count, and no other caller is held up for long.
    while batch := list(islice(numbered, QUICK_POSITIONS)):
        entries: list[str | Json] = []
        for index, position in batch:
            try:
                if isinstance(position, str):
                    entries.append(position)
                else:
                    entries.append((yield from describe(channel, like, position)).fields)
            except (ValueError, TypeError) as error:
                error.args = (f"positions[{index}]: {error}",)
                raise
        try:
            request = {**asked, "positions": entries, "policy": policy}
            found += yield from channel.ask(request, itemgetter("evaluations"))
        except ValueError as error:
            # The engine counts from the start of its batch.
            if place := re.match(r"positions\[(\d+)", cause := str(error)):
                error.args = (f"positions[{len(found) + int(place[1])}{cause[place.end() :]}",)
            raise
    return Evaluations(
        [each["win_rate"] for each in found],
        [each["draw_rate"] for each in found],
        [each["policy"] for each in found] if policy else None,
    )
