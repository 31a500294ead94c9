"""Wheels that hold the binary. It links to no Python, so one wheel serves every version."""

import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from releasing.project import DIST, ROOT, notices, run, version
from releasing.targets import Target

TOOLS = ["setuptools>=77", "wheel>=0.45"]


@cache
def _python() -> Path:
    """An environment without setuptools-rust, in which building the package compiles nothing."""
    venv = ROOT / "target/release-venv"
    run(sys.executable, "-m", "venv", venv)
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *TOOLS)
    return python


def wheel(target: Target, binary: Path) -> Path:
    name, tag = f"wuzi-{version()}", f"py3-none-{target.wheel_platform(binary)}"
    with tempfile.TemporaryDirectory() as folder:
        # A copy, so that nothing left in build/ by an earlier install gets in.
        for source in ["scripts/python", "scripts/board"]:
            shutil.copytree(ROOT / source, Path(folder, source))
        for file in ["pyproject.toml", "Cargo.toml", "README.md", "LICENSE"]:
            shutil.copy(ROOT / file, folder)
        build = "-m pip wheel --quiet --disable-pip-version-check --no-deps --no-build-isolation ."
        run(_python(), *build.split(), cwd=folder)
        run(_python(), "-m", "wheel", "unpack", f"{name}-py3-none-any.whl", cwd=folder)

        tree = Path(folder, name)
        scripts, about = tree / f"{name}.data/scripts", tree / f"{name}.dist-info"
        scripts.mkdir(parents=True)
        shutil.copy(binary, scripts)
        (about / "licenses/NOTICES").write_bytes(notices(target.triple))
        fields = (about / "WHEEL").read_text().replace("py3-none-any", tag)
        (about / "WHEEL").write_text(fields.replace("Purelib: true", "Purelib: false"))
        run(_python(), "-m", "wheel", "pack", tree, "--dest-dir", DIST)
    return DIST / f"{name}-{tag}.whl"
