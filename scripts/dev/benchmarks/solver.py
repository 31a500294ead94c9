"""Compares solvers, which take turns on each problem, and verifies every proof."""

import argparse
import json
import shlex
import subprocess
import tempfile
from pathlib import Path


def proving_ms(command: str, position: str, flags: argparse.Namespace) -> int | None:
    """The time that a proof took, or None if there is none."""
    binary, *options = shlex.split(command)
    with tempfile.TemporaryDirectory() as folder:
        proof = str(Path(folder, "proof.json"))
        options += [f"--rule={flags.rule}", f"--time-ms={flags.time_ms}", f"--proof={proof}"]
        answer = json.loads(
            subprocess.check_output([binary, "solve", position, "--json", *options])
        )
        if answer["result"] == "unknown":
            return None
        if not flags.no_verify:
            subprocess.run([binary, "verify", proof], check=True, stdout=subprocess.DEVNULL)
    if answer["result"] == "loss":
        print(f"{command}: {position} is lost")
    return int(answer["ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problems", type=Path, help="a pos string at the start of each line")
    add("commands", nargs="+", help='such as wuzi "wuzi --threads 2"')
    add("--rule", default="renju")
    add("--time-ms", type=int, default=2000)
    add("--slow-ms", type=int, default=300, help="what counts as a slow problem")
    add("--no-verify", action="store_true", help="a large proof takes minutes to verify")
    flags = parser.parse_args()

    lines = flags.problems.read_text(encoding="utf-8-sig").splitlines()
    positions = [line.split()[0] for line in lines if line.strip()]
    rows = [[proving_ms(it, position, flags) for it in flags.commands] for position in positions]
    proved = [[ms for ms in row if ms is not None] for row in rows if None not in row]
    # Slow for any of them: choosing by one would favour the others, since luck varies.
    slow = [row for row in proved if max(row) >= flags.slow_ms]
    for index, command in enumerate(flags.commands):
        unproved = sum(row[index] is None for row in rows)
        seconds = sum(row[index] for row in slow) / 1000
        print(
            f"{command}: {unproved} of {len(rows)} unproved; "
            f"{seconds:.1f} s for the {len(slow)} slow ones that all proved"
        )


if __name__ == "__main__":
    main()
