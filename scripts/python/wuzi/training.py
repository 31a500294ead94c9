"""`wuzi-train`: runs `wuzi train run`, and tells it which Python can reach a Dask cluster."""

import os
import subprocess
import sys

from wuzi._binary import find_binary
from wuzi._errors import EngineNotFoundError


def main() -> int:
    """Runs `wuzi-train`, and returns its exit status."""
    try:
        command = [str(find_binary()), "train", "run", *sys.argv[1:]]
    except EngineNotFoundError as error:
        sys.exit(f"wuzi-train: {error}")
    os.environ.setdefault("WUZI_PYTHON", sys.executable)
    # Windows cannot replace a process.
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
