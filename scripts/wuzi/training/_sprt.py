"""A sequential probability ratio test (SPRT) between two players, on fresh balanced openings."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wuzi.training._steps import once, run

OPENING_STONES = (4, 5, 6)
OPENING_NODES = 8000
MAX_ELO = 1200
# Nearly every game that gets this far is a draw, and such games are the slowest.
DRAW_AFTER_SHARE = 0.5


@dataclass(frozen=True)
class Sprt:
    """The terms of a test."""

    bounds: str
    # The test ends undecided after this many games.
    games: int
    nodes: int | None = None
    time_ms: int | None = None
    rule: str = "freestyle"
    size: int = 15

    def match_flags(self, wuzi: Path, folder: Path, seed: int) -> list[str]:
        """The flags for `wuzi match` to play the test in `folder`. Makes the openings there."""
        openings = once(folder / "openings.txt", lambda: self._openings(wuzi, seed).encode())
        limit = f"--nodes={self.nodes}" if self.time_ms is None else f"--time-ms={self.time_ms}"
        return [
            *self._board(),
            limit,
            f"--games={self.games}",
            f"--sprt={self.bounds}",
            f"--draw-after={int(DRAW_AFTER_SHARE * self.size**2)}",
            f"--openings={openings}",
            f"--results={results_file(folder)}",
            "--resume",
        ]

    def result(self, wuzi: Path, folder: Path) -> dict[str, Any]:
        """The fields of `wuzi results --json` for the games in `folder`."""
        command = [wuzi, "results", "--json", f"--sprt={self.bounds}", results_file(folder)]
        return dict(json.loads(run(command)))

    def describe(self, result: dict[str, Any]) -> str:
        """The lines for a commit message."""
        limit = f"{self.nodes} nodes" if self.time_ms is None else f"{self.time_ms} ms"
        lines = [
            "Match: {rule} {size}, {limit} a move, {games} games, {wins}-{draws}-{losses}",
            "Elo: {elo:+.0f} ({elo_low:+.0f} to {elo_high:+.0f})",
            "SPRT: {verdict}, LLR {llr:.2f} for {low:g} against {high:g} Elo",
        ]
        if any(result["forfeits"]):
            lines.append("Forfeits: {forfeits}")
        if result["repeats"]:
            lines.append("Repeated games: {repeats}")
        fields = {**result, **result["sprt"], "rule": self.rule, "size": self.size, "limit": limit}
        return "\n".join(lines).format(**fields)

    def _board(self) -> list[str]:
        return [f"--rule={self.rule}", f"--size={self.size}"]

    def _openings(self, wuzi: Path, seed: int) -> str:
        """One for each pair of games, with the lengths taking turns."""
        count = -(-self.games // (2 * len(OPENING_STONES)))
        flags = [*self._board(), f"--count={count}", f"--nodes={OPENING_NODES}", f"--seed={seed}"]

        def make(stones: int) -> list[str]:
            return run([wuzi, "openings", *flags, f"--stones={stones}"]).splitlines(keepends=True)

        with ThreadPoolExecutor() as pool:
            lists = list(pool.map(make, OPENING_STONES))
        return "".join(line for lines in zip(*lists, strict=True) for line in lines)


def results_file(folder: Path) -> Path:
    """Where a test keeps its games."""
    return folder / "results.jsonl"


def is_accepted(result: dict[str, Any]) -> bool:
    """Whether the first player is the better: by the test, or else by the whole interval."""
    verdict = result["sprt"]["verdict"]
    is_better = verdict == "H1" or (verdict == "undecided" and result["elo_low"] > 0)
    # A forfeit says nothing about play.
    return bool(is_better) and not any(result["forfeits"])


def bounds(text: str) -> str:
    """Checks the value of --sprt, which `wuzi match` would refuse only after much work."""
    low, high = map(float, text.split(","))
    if not -MAX_ELO <= low < high <= MAX_ELO:
        raise argparse.ArgumentTypeError(f"expected LO below HI, both within {MAX_ELO} of 0")
    return text


def positive(text: str) -> int:
    """Reads a flag's number."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
