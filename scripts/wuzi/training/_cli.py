"""The command line of `wuzi-train`."""

import argparse
import itertools
import sys
from collections.abc import Sequence
from pathlib import Path

from wuzi._binary import find_binary
from wuzi._errors import EngineNotFoundError
from wuzi.cluster._cli import bind_sprt
from wuzi.training._generation import Generation, Recipe
from wuzi.training._sprt import Sprt, bounds, positive
from wuzi.training._steps import StepError, exit_status, once, run


def main(argv: Sequence[str] | None = None) -> int:
    """Runs `wuzi-train`, and returns its exit status."""
    options = _parser().parse_args(bind_sprt(sys.argv[1:] if argv is None else argv))
    return exit_status("wuzi-train", lambda: _train(options))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wuzi-train",
        description="Plays games, trains a network on them, tests it against the best so far and "
        "keeps the winner, over and over. Run it again to go on after a stop.",
        allow_abbrev=False,
    )
    add = parser.add_argument

    def number(flag: str, default: int | None, meaning: str) -> None:
        shown = f" (default: {default})" if default else ""
        add(flag, metavar="N", type=positive, default=default, help=meaning + shown)

    def files(flag: str, meaning: str) -> None:
        add(flag, metavar="FILE", type=Path, action="append", default=[], help=meaning)

    add("folder", type=Path, help="where the games and weights are kept")
    add("--from", dest="start", metavar="FILE", type=Path, help="the first weights of a new folder")
    number("--generations", None, "stop after this generation (default: never)")
    number("--games", 100_000, "games in a generation")
    number("--nodes", 1000, "nodes for a move")
    number("--deep-nodes", 6000, "nodes for one move in five")
    number("--epochs", 2, "passes over the games")
    add("--rate", metavar="R", type=float, default=0.006, help="the first learning rate")
    number("--window", 5, "generations whose games are trained on")
    files("--extra", "more games to train on; repeatable")
    files("--hold-out", "test openings to keep out of training; repeatable")
    number("--test-games", 3000, "the most games in a test")
    number("--test-nodes", 10_000, "nodes for a move in a test")
    add(
        "--sprt",
        metavar="LO,HI",
        type=bounds,
        default="0,15",
        help="the test's Elo bounds (default: 0,15)",
    )
    number("--seed", 1, "decides the games")
    add("--scheduler", metavar="ADDRESS", help="play the games and tests on this Dask cluster")
    return parser


def _train(options: argparse.Namespace) -> int:
    recipe = _recipe(options)
    best = _first_weights(recipe, options.start)
    for number in itertools.islice(itertools.count(1), options.generations):
        best = Generation(recipe, number).make(best)
        print(f"the best weights are {best}", flush=True)
    return 0


def _recipe(options: argparse.Namespace) -> Recipe:
    try:
        wuzi = find_binary()
    except EngineNotFoundError as error:
        raise StepError(error) from error
    # Checked now, since training comes only after hours of games.
    for path in options.hold_out:
        run([wuzi, "bench", "--depth=1", "--rule=freestyle", "--size=22", "--", path])
    if options.extra:
        run([wuzi, "train", "stats", "--", *options.extra])
    if not 0 < options.rate <= 1:
        raise StepError("--rate must be above 0, and at most 1")
    hold_outs = [f"--hold-out={path}" for path in options.hold_out]
    return Recipe(
        wuzi=wuzi,
        folder=options.folder.absolute(),
        games=options.games,
        selfplay_flags=(f"--nodes={options.nodes}", f"--deep-nodes={options.deep_nodes}"),
        train_flags=(f"--epochs={options.epochs}", f"--rate={options.rate}", *hold_outs),
        window=options.window,
        extra_games=tuple(path.absolute() for path in options.extra),
        sprt=Sprt(options.sprt, options.test_games, nodes=options.test_nodes),
        seed=options.seed,
        scheduler=options.scheduler,
    )


def _first_weights(recipe: Recipe, given: Path | None) -> Path:
    first = recipe.folder / "start.weights"
    if given is None:
        if not first.exists():
            raise StepError(f"{recipe.folder} holds no run yet: give --from FILE")
        return first
    run([recipe.wuzi, "bench", "--depth=1", "--eval=network", f"--weights={given}"])
    recipe.folder.mkdir(parents=True, exist_ok=True)
    if once(first, given.read_bytes).read_bytes() != given.read_bytes():
        raise StepError(f"{recipe.folder} holds a run that started from other weights")
    return first
