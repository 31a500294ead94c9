"""Builds two revisions, tests NEW against BASE by SPRT, and prints the lines for a commit message.

Stop it at any time; the same command goes on from there. The exit status is 0 if NEW is the
better, and 3 if that was not shown.
"""

import argparse
import hashlib
import os
import sys
import tempfile
from pathlib import Path

from wuzi.cluster._cli import bind_sprt
from wuzi.training._sprt import Sprt, bounds, is_accepted, positive
from wuzi.training._steps import exit_status, once, run

BINARY = "wuzi.exe" if os.name == "nt" else "wuzi"
NOT_ACCEPTED = 3


def player(name: str, folder: Path) -> Path:
    """The binary of a revision, which is built only once. A file stands for itself."""
    if Path(name).is_file():
        return Path(name).absolute()
    commit = run(["git", "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}"]).strip()
    (folder / commit).mkdir(exist_ok=True)
    binary = once(folder / commit / BINARY, lambda: build(commit, folder))
    binary.chmod(0o755)
    return binary


def build(commit: str, folder: Path) -> bytes:
    """Builds a commit outside the work tree. All builds share their dependencies."""
    target = folder / "target"
    with tempfile.TemporaryDirectory() as source:
        run(["git", "clone", "--quiet", "--shared", "--no-checkout", ".", source])
        run(["git", "checkout", "--quiet", "--detach", commit], Path(source))
        command = [
            "cargo",
            "build",
            "--release",
            "--locked",
            "--bin=wuzi",
            f"--target-dir={target}",
        ]
        run(command, Path(source))
    return (target / "release" / BINARY).read_bytes()


def test(args: argparse.Namespace) -> int:
    """Plays the games that are missing, and prints the result."""
    folder = args.folder.absolute()
    folder.mkdir(parents=True, exist_ok=True)
    new, base = player(args.new, folder), player(args.base, folder)
    sprt = Sprt(args.sprt, args.games, args.nodes, args.time_ms, args.rule, args.size)
    terms = repr((new, base, sprt.nodes, sprt.time_ms, sprt.rule, sprt.size, sprt.games))
    digest = hashlib.sha256(new.read_bytes() + base.read_bytes() + terms.encode()).hexdigest()[:12]
    games = folder / f"test-{digest}"
    games.mkdir(exist_ok=True)
    flags = sprt.match_flags(base, games, seed=int(digest, 16))
    run([new, "match", f'"{new}"', f'"{base}"', *flags, f"--concurrency={args.concurrency}"])
    result = sprt.result(new, games)
    signature = run([new, "bench"]).splitlines()[-1].split()[0]
    print(f"Bench: {signature}\n{sprt.describe(result)}")
    return 0 if is_accepted(result) else NOT_ACCEPTED


def main() -> int:
    """Reads the command line and runs the test."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("base", metavar="BASE", help="a revision, or the path of a binary")
    add("new", metavar="NEW", nargs="?", default="HEAD", help="another (default: HEAD)")
    limit = parser.add_mutually_exclusive_group().add_argument
    limit("--nodes", type=positive, default=10_000, help="nodes for a move (default: 10000)")
    limit("--time-ms", type=positive, help="time for a move, which needs a quiet core a game")
    add(
        "--sprt",
        metavar="LO,HI",
        type=bounds,
        default="0,15",
        help="the Elo bounds (default: 0,15)",
    )
    add("--games", type=positive, default=3000, help="the most games (default: 3000)")
    add("--rule", default="freestyle")
    add("--size", type=positive, default=15)
    add("--concurrency", type=positive, default=os.cpu_count() or 1, help="games at once")
    add("--folder", type=Path, default=Path("target/sprt"), help="for the builds and the games")
    args = parser.parse_args(bind_sprt(sys.argv[1:]))
    return exit_status("sprt", lambda: test(args))


if __name__ == "__main__":
    sys.exit(main())
