"""Builds two revisions, tests NEW against BASE by `wuzi sprt`, and prints the lines for a commit.

Other flags go to `wuzi sprt`, and the exit status is its own. Stop it at any time; the same command
goes on from there.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BINARY = "wuzi.exe" if os.name == "nt" else "wuzi"


def run(*command: str | Path, folder: str | None = None) -> str:
    """Returns what a command printed, or ends this script if it fails."""
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"sprt: `{' '.join(map(str, command))}` ended with status {done.returncode}")
    return done.stdout.strip()


def player(name: str, folder: Path) -> Path:
    """The binary of a revision, which is built only once. A file stands for itself."""
    if Path(name).is_file():
        return Path(name).absolute()
    commit = run("git", "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    binary, target = folder / commit / BINARY, folder / "target"
    if not binary.exists():
        with tempfile.TemporaryDirectory() as source:
            run("git", "clone", "--quiet", "--shared", "--no-checkout", ".", source)
            run("git", "checkout", "--quiet", "--detach", commit, folder=source)
            flags = ["--release", "--locked", "--bin=wuzi", f"--target-dir={target}"]
            run("cargo", "build", *flags, folder=source)
        binary.parent.mkdir(exist_ok=True)
        draft = Path(shutil.copy(target / "release" / BINARY, binary.with_name("draft")))
        draft.chmod(0o755)
        draft.replace(binary)
    return binary


def main() -> int:
    """Reads the command line and runs the test."""
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("base", metavar="BASE", help="a revision, or the path of a binary")
    add("new", metavar="NEW", nargs="?", default="HEAD", help="another (default: HEAD)")
    add("--folder", type=Path, default=Path("target/sprt"), help="for the builds and the games")
    args, flags = parser.parse_known_args()
    folder = args.folder.absolute()
    new, base = player(args.new, folder), player(args.base, folder)
    print("Bench:", run(new, "bench").splitlines()[-1].split()[0], flush=True)
    return subprocess.call([new, "sprt", f'"{new}"', f'"{base}"', f"--folder={folder}", *flags])


if __name__ == "__main__":
    sys.exit(main())
