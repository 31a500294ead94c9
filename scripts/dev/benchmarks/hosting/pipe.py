"""The least that a host can do: a line of JSON each way."""

import json
import random
import subprocess
from pathlib import Path
from typing import Any

Game = list[str]


class Pipe(subprocess.Popen[bytes]):
    def __init__(self, binary: Path, *flags: str) -> None:
        super().__init__([binary, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, **request: Any) -> Any:
        assert self.stdin and self.stdout
        self.stdin.write(json.dumps(request).encode() + b"\n")
        self.stdin.flush()
        if "error" in (reply := json.loads(self.stdout.readline())):
            raise SystemExit(f"{request['op']}: {reply['error']}")
        return reply


def sample_games(binary: Path, seed: int) -> list[Game]:
    """A hundred games at level 3, each from three random stones to just before its end."""
    choices = random.Random(seed)
    middle = [f"{column}{row}" for column in "efghijk" for row in range(5, 12)]
    games = [choices.sample(middle, 3) for _ in range(100)]
    with Pipe(binary, f"--seed={seed}") as pipe:
        for game in games:
            while True:
                reply = pipe.ask(op="move", moves=game, level=3)
                if "five" in reply["tags"] or reply["draw"]:
                    break
                game.append(reply["move"])
    return games
