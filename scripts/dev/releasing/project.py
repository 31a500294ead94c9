"""The checkout, and the commands that are run in it."""

import json
import runpy
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
DIST = ROOT / "dist"


class Missing(Exception):
    """A tool is not at hand, so whatever needs it is skipped."""


def need(program: str) -> str:
    if found := shutil.which(program):
        return found
    raise Missing(f"{program} on PATH")


def run(program: str | Path, *arguments: str | Path, **options: Any) -> str:
    """Runs a program, by default at the top of the checkout, and returns what it prints."""
    command = [need(str(program)), *arguments]
    options = {"cwd": ROOT, **options}
    return str(subprocess.check_output(command, encoding="utf-8", **options)).strip()


@cache
def version() -> str:
    return str(runpy.run_path(str(ROOT / "scripts/python/cargo_version.py"))["VERSION"])


def notices(triple: str, *features: str) -> bytes:
    """The licences of the crates in a build, which must go wherever the build goes."""
    listing = f"tree --locked --edges normal,no-proc-macro --prefix none --target {triple}"
    lines = run("cargo", *listing.split(), *features).splitlines()
    linked = {tuple(line.split()[:2]) for line in lines}
    metadata = f"metadata --locked --all-features --format-version 1 --filter-platform {triple}"
    users: dict[str, list[str]] = {}
    for crate in json.loads(run("cargo", *metadata.split()))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            files = sorted(Path(crate["manifest_path"]).parent.glob("LICEN[CS]E*"))
            texts = [file.read_text("utf-8") for file in files if file.is_file()]
            for text in texts or [crate["license"]]:
                users.setdefault(text.strip(), []).append(crate["name"])
    return "".join(f"== {', '.join(names)}\n\n{text}\n\n" for text, names in users.items()).encode()
