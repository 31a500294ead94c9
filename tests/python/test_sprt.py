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
cat >"$target/release/wuzi" <<END
#!/bin/sh
[ \\$# = 0 ] && set -- $(cat flags)
[ \\$1 = bench ] && set -- bench --depth=2
exec "$WUZI_BINARY" "\\$@"
END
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
    # The first forfeits every game, for which `wuzi sprt` ends with status 3.
    for flags in ("--no-such-flag", "--level=10"):
        Path("flags").write_text(flags)
        subprocess.run([*git, "add", "flags"], check=True)
        subprocess.run([*git, "commit", "--quiet", f"--message={flags}"], check=True)


def sprt(*arguments):
    flags = ["--nodes=300", "--games=12", "--size=11", "--sprt", "-200,200"]
    command = [sys.executable, SCRIPT, *arguments, *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_the_new_revision_meets_the_base_and_nothing_is_done_twice():
    first = sprt("HEAD~1")
    assert first.returncode == 3, first.stderr
    lines = r"Bench: \d+\nMatch: freestyle 11, 300 nodes.*\nElo: \+.*\nSPRT: H1.*\nForfeits: \[0, "
    assert re.match(lines, first.stdout)
    assert sprt("HEAD~1", "HEAD").stdout == first.stdout
    assert Path("target/sprt/target/log").read_text() == "built\n" * 2


def test_an_unknown_revision_is_named():
    done = sprt("no-such-revision")
    assert done.returncode == 1 and "no-such-revision" in done.stderr
