"""Measures how soon the JSON protocol reports on an infinite analysis, and how soon it stops."""

import argparse
import json
import random
import statistics
import subprocess
import time
from typing import Any

RULES = ("freestyle", "standard", "renju", "caro")


class Host:
    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def time_ms(self, **request: Any) -> float:
        """The time from sending a request to the first line with its id."""
        assert self.process.stdin and self.process.stdout
        sent = time.perf_counter()
        print(json.dumps(request), file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if (reply := json.loads(line))["id"] == request["id"]:
                if "error" in reply:
                    raise SystemExit(reply["error"])
                return 1000 * (time.perf_counter() - sent)
        raise SystemExit("the engine ended")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the wuzi binary")
    parser.add_argument("--rounds", type=int, default=40, help="how many analyses to run")
    parser.add_argument("--threads", default="1", help="the engine's search threads")
    flags = parser.parse_args()
    if flags.rounds < 2:
        parser.error("--rounds must be at least 2")

    choices = random.Random(1)
    middle = [f"{column}{row}" for column in "efghijk" for row in range(5, 12)]
    host = Host([flags.binary, "--threads", flags.threads])
    reports, stops = [], []
    for number in range(flags.rounds):
        position = {"rule": RULES[number % len(RULES)], "moves": choices.sample(middle, 4)}
        reports.append(host.time_ms(id=number, op="analyze", top=3, infinite=True, **position))
        time.sleep(choices.uniform(0.02, 0.3))
        stops.append(host.time_ms(id="stop", op="stop", target=number))
    host.process.communicate()

    print(f"first report, with the engine's start: {reports[0]:.1f} ms")
    for name, times in (("first report", reports[1:]), ("stop", stops)):
        print(f"{name}: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms")


if __name__ == "__main__":
    main()
