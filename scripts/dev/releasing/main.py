"""Builds into dist/ every release file that the toolchains at hand allow. Publishes nothing."""

import argparse
import hashlib
import shutil
import sys
from pathlib import Path
from subprocess import CalledProcessError

from releasing import archives, board, npm, wheels
from releasing.project import DIST, Missing, version
from releasing.targets import TARGETS

NATIVE = {target.name: target for target in TARGETS}
PLATFORMS = [*NATIVE, "wasm"]


def build(platform: str) -> list[Path]:
    if platform == "wasm":
        return [npm.tarball(), board.archive()]
    target = NATIVE[platform]
    binary = target.compile()
    files = [archives.archive(target, binary), wheels.wheel(target, binary)]
    if target.system == "windows":
        files.append(archives.gomocup_entry(target, binary))
    return files


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/release", description=__doc__)
    explanation = f"build only these, and fail if one is skipped: {', '.join(PLATFORMS)}"
    parser.add_argument("platforms", nargs="*", metavar="PLATFORM", help=explanation)
    named = list(dict.fromkeys(parser.parse_args().platforms))
    if unknown := [name for name in named if name not in PLATFORMS]:
        parser.error(f"unknown platform {unknown[0]!r}: the platforms are {', '.join(PLATFORMS)}")

    print(f"Building wuzi {version()} into {DIST}")
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    files, skipped, failed = [], [], []
    for platform in named or PLATFORMS:
        print(f"\n== {platform}", flush=True)
        try:
            files += build(platform)
        except Missing as tool:
            skipped.append(f"Skipped {platform}: it needs {tool}")
        except CalledProcessError as error:
            failed.append(f"Failed {platform}: {error.cmd[0]} ended with status {error.returncode}")

    sums = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (DIST / "SHA256SUMS").write_text("".join(sums), newline="\n")
    print()
    for file in files:
        print(f"{file.stat().st_size / 1e6:5.1f} MB  dist/{file.name}")
    for line in skipped + failed:
        print(line, file=sys.stderr)
    return int(bool(failed or not files or (named and skipped)))
