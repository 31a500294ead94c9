"""Runs a command for as long as stdin stays open: `python _tether.py SCRATCH COMMAND...`.

A killed worker cannot clean up, but its end of the pipe closes. This process then ends the
command and removes the scratch folder in its place.
"""

import os
import shutil
import subprocess
import sys
import threading


def main(scratch: str, *command: str) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    cut = threading.Event()

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        cut.set()
        child.terminate()

    threading.Thread(target=watch, daemon=True).start()
    status = child.wait()
    if cut.is_set():
        shutil.rmtree(scratch, ignore_errors=True)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
