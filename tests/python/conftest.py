"""Builds the binaries, and points the package and its child processes at this checkout."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

# Children would inherit it if the tests were started with these ignored, as under nohup.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(scope="session")
def bin_dir():
    """The folder that holds the binaries, freshly built with the dev profile."""
    command = ["cargo", "build", "--locked", "--bins", "--message-format=json-render-diagnostics"]
    built = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE)
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    return next(Path(m["executable"]).parent for m in messages if m.get("executable"))


@pytest.fixture(scope="session", autouse=True)
def _checkout_environment(bin_dir):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WUZI_BINARY", str(bin_dir / ("wuzi.exe" if os.name == "nt" else "wuzi")))
        # The built-in network changes with every round of training.
        patch.setenv("WUZI_WEIGHTS", str(ROOT / "tests/data/network-v4.weights"))
        patch.setenv("PYTHONPATH", str(ROOT / "scripts/python"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def lacking():
    """Ends a test for want of a tool. CI installs them all, so there that is a failure."""
    return pytest.fail if os.environ.get("WUZI_REQUIRE_BROWSER") else pytest.skip
