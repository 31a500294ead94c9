"""Reads the project's version for pyproject.toml. Python 3.10 has no TOML parser."""

import re
from pathlib import Path

_MANIFEST = (Path(__file__).resolve().parents[2] / "Cargo.toml").read_text("utf-8")
VERSION: str = re.findall(r'^version = "(.+)"', _MANIFEST, re.MULTILINE)[0]
