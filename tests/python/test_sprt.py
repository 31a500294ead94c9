"""scripts/dev/sprt.py, with a stand-in for cargo so that nothing is compiled."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/dev/sprt.py"
# A revision's "source" is the engine flags that its "binary" plays with.
CARGO = """#!/bin/sh
target=${5#--target-dir=}
mkdir -p "$target/release"
printf '#!/bin/sh\\n[ $# = 0 ] && set -- %s\\nexec "$WUZI_BINARY" "$@"\\n' "$(cat flags)" \\
    >"$target/release/wuzi"
echo built >>"$target/log"
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in is a shell script")


@pytest.fixture(autouse=True)
def _repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    Path("cargo").write_text(CARGO)
    Path("cargo").chmod(0o755)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run([*git, "init", "--quiet"], check=True)
    for flags in ("--level=1", "--level=10"):
        Path("flags").write_text(flags)
        subprocess.run([*git, "add", "flags"], check=True)
        subprocess.run([*git, "commit", "--quiet", f"--message={flags}"], check=True)


def sprt(*arguments, bounds="0,200"):
    flags = ["--nodes=300", "--games=24", "--size=11", "--sprt", bounds]
    command = [sys.executable, SCRIPT, *arguments, *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_the_stronger_revision_is_accepted_and_nothing_is_done_twice():
    first = sprt("HEAD~1")
    assert first.returncode == 0, first.stderr
    assert re.match(
        r"Bench: \d+\nMatch: freestyle 11, 300 nodes.*\nElo: \+.*\nSPRT: H1", first.stdout
    )
    assert sprt("HEAD~1").stdout == first.stdout
    assert sprt("HEAD", "HEAD~1", bounds="-5,200").returncode == 3
    assert Path("target/sprt/target/log").read_text() == "built\n" * 2


def test_an_unknown_revision_is_named():
    done = sprt("no-such-revision")
    assert done.returncode == 1 and "no-such-revision" in done.stderr
