"""One generation: the best weights play, a candidate learns from the games, and the two meet."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from wuzi.training._sprt import Sprt, is_accepted, results_file
from wuzi.training._steps import once, run

# Each board's share of the games. 20x20 is Gomocup's main one.
BOARDS = {
    ("freestyle", 15): 0.36,
    ("freestyle", 20): 0.33,
    ("renju", 15): 0.14,
    ("standard", 15): 0.13,
    ("caro", 15): 0.04,
}
GAMES_PER_SHARD = 20
MAX_SHARDS = 2000
WEIGHTS = "network.weights"
VERDICT = "verdict.json"


@dataclass(frozen=True)
class Recipe:
    """How every generation of a run is made."""

    wuzi: Path
    # The run's folder, with a numbered folder for each generation.
    folder: Path
    games: int
    selfplay_flags: tuple[str, ...]
    train_flags: tuple[str, ...]
    # How many of the latest generations' games are trained on.
    window: int
    extra_games: tuple[Path, ...]
    sprt: Sprt
    seed: int
    scheduler: str | None


class Generation:
    """Its files say how far it has come, so each step is skipped or resumed as need be."""

    def __init__(self, recipe: Recipe, number: int) -> None:
        self._recipe = recipe
        self._number = number
        self._folder = recipe.folder / str(number)

    def make(self, best: Path) -> Path:
        """Takes the steps that are left, and returns the better of its weights and `best`."""
        self._folder.mkdir(exist_ok=True)

        def judge() -> bytes:
            self._play(best)
            self._train(best)
            return self._test(best)

        verdict = json.loads(once(self._folder / VERDICT, judge).read_bytes())
        outcome = "accepted" if verdict["accepted"] else "rejected"
        print(f"generation {self._number}: {outcome}\n{verdict['summary']}", flush=True)
        return self._folder / WEIGHTS if verdict["accepted"] else best

    def _seed(self, part: int) -> int:
        return (self._recipe.seed * 100_000 + self._number) * 100 + part

    def _cluster(self, shards: int) -> list[object]:
        flags = [f"--scheduler={self._recipe.scheduler}", f"--shards={min(shards, MAX_SHARDS)}"]
        return [sys.executable, "-m", "wuzi.cluster", *flags]

    def _play(self, best: Path) -> None:
        recipe = self._recipe
        if (self._folder / WEIGHTS).exists():
            return
        for part, ((rule, size), share) in enumerate(BOARDS.items()):
            output, games = self._folder / f"{rule}-{size}.games", round(share * recipe.games)
            arguments = [
                *("selfplay", f"--output={output}", f"--weights={best}", *recipe.selfplay_flags),
                *(f"--rule={rule}", f"--size={size}", f"--games={games}"),
                *(f"--generation={self._number}", f"--seed={self._seed(part)}"),
            ]
            # A cluster's output appears only when it is whole. A local run fills in what it lacks.
            if recipe.scheduler and not output.exists():
                _say(run([*self._cluster(1 + games // GAMES_PER_SHARD), "--resume", *arguments]))
            else:
                _say(run([recipe.wuzi, *arguments]))

    def _train(self, best: Path) -> None:
        recipe, output = self._recipe, self._folder / WEIGHTS
        if output.exists():
            return
        numbers = range(max(1, self._number + 1 - recipe.window), self._number + 1)
        games = [file for n in numbers for file in sorted((recipe.folder / str(n)).glob("*.games"))]
        flags = [f"--from={best}", f"--output={output}", f"--seed={self._seed(0)}"]
        flags += ["--resume"] * output.with_name(WEIGHTS + ".checkpoint").exists()
        command = [recipe.wuzi, "train", "network", *flags, *recipe.train_flags]
        _say(run([*command, *recipe.extra_games, *games]))

    def _test(self, best: Path) -> bytes:
        recipe, sprt = self._recipe, self._recipe.sprt
        flags = sprt.match_flags(recipe.wuzi, self._folder, self._seed(len(BOARDS)))
        rival = once(self._folder / "rival.weights", best.read_bytes)
        weights = [self._folder / WEIGHTS, rival]
        # A test that was begun on this machine is finished here. A cluster's file is always whole.
        local_mark = self._folder / "tested-locally"
        if not recipe.scheduler and not results_file(self._folder).exists():
            local_mark.touch()
        if local_mark.exists():
            players = [f'"{recipe.wuzi}" --weights={path.name}' for path in weights]
            cores = f"--concurrency={os.cpu_count() or 1}"
            run([recipe.wuzi, "match", *players, *flags, cores], self._folder)
        elif not results_file(self._folder).exists():
            players = [f"wuzi --weights={path.name}" for path in weights]
            cluster = self._cluster(1 + sprt.games // GAMES_PER_SHARD)
            run([*cluster, *(f"--send={path}" for path in weights), "match", *players, *flags])
        result = sprt.result(recipe.wuzi, self._folder)
        verdict = {"version": 1, "accepted": is_accepted(result), "summary": sprt.describe(result)}
        return json.dumps(verdict).encode()


def _say(output: str) -> None:
    print(output, end="", file=sys.stderr, flush=True)
