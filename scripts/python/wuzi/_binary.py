"""Finding the engine's binary."""

import os
import shutil
from importlib import metadata
from pathlib import Path

from wuzi._errors import EngineNotFoundError


def find_binary() -> Path:
    """The binary that WUZI_BINARY names, else the one installed with us, else the one on PATH."""
    if named := os.environ.get("WUZI_BINARY"):
        if found := shutil.which(named):
            return Path(found).absolute()
        raise EngineNotFoundError(f"WUZI_BINARY is {named!r}, which is not an executable file")
    if found := _installed() or shutil.which("wuzi"):
        return Path(found).absolute()
    raise EngineNotFoundError(
        "the wuzi binary was not found: install this package with pip, or set WUZI_BINARY"
    )


def _installed() -> str | None:
    """Asks the installer's records, since an environment's scripts need not be on PATH."""
    for distribution in metadata.distributions(name="wuzi"):
        for file in distribution.files or []:
            path = os.path.normpath(file.locate())
            if file.name in ("wuzi", "wuzi.exe") and os.path.isfile(path):
                return path
    return None
