"""Measures wuzi's time to its name line, its lateness and its peak memory. Linux only."""

import argparse
import re
import subprocess
import time
from pathlib import Path


class Player:
    """An engine under the baseline protocol."""

    def __init__(self, command: list[str], player_id: int) -> None:
        launched = time.perf_counter()
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.reply_ms: list[float] = []
        self.ask(str(player_id))
        self.start_ms = 1000 * (time.perf_counter() - launched)

    def ask(self, request: str) -> str:
        assert self.process.stdin and self.process.stdout
        asked = time.perf_counter()
        print(request, file=self.process.stdin, flush=True)
        reply: str = self.process.stdout.readline().strip()
        self.reply_ms.append(1000 * (time.perf_counter() - asked))
        return reply

    def finish(self) -> float:
        """Ends the engine, and returns its peak memory in MB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.process.communicate()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wuzi")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--time-ms", type=int, default=100)
    args, flags = parser.parse_known_args()
    command = [args.wuzi, "--time-ms", str(args.time_ms), *flags]
    starts, replies, peaks = [], [], []
    for _ in range(args.games):
        players = [Player(command, 0), Player(command, 1)]
        move, turn = players[0].ask("-1 -1"), 1
        while move not in ("-1 -1", ""):
            move, turn = players[turn].ask(move), 1 - turn
        for player in players:
            starts.append(player.start_ms)
            replies += player.reply_ms[1:]
            peaks.append(player.finish())
    print(f"name line: at most {max(starts):.1f} ms after launch, in {len(starts)} launches")
    print(f"replies: at most {max(replies) - args.time_ms:+.1f} ms late, in {len(replies)} moves")
    print(f"memory: at most {max(peaks):.1f} MB")


if __name__ == "__main__":
    main()
