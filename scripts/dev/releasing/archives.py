"""Archives of a binary: one for each platform, and the entry for Gomocup."""

import io
import tarfile
import time
import zipfile
from pathlib import Path

from releasing.project import DIST, ROOT, notices, version
from releasing.targets import Target

GOMOCUP_LIMIT = 8_000_000
# Piskvork speaks the Gomocup protocol only to a program whose name starts like this.
BRAIN = "pbrain-wuzi.exe"


def archive(target: Target, binary: Path) -> Path:
    folder = f"wuzi-{version()}-{target.name}"
    manual = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.*")])
    files = {binary.name: binary.read_bytes(), **licences(target)}
    files |= {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in manual}
    if target.system == "windows":
        files[BRAIN] = files[binary.name]
        return _zip(f"{folder}.zip", {f"{folder}/{name}": data for name, data in files.items()})
    path = DIST / f"{folder}.tar.gz"
    with tarfile.open(path, "w:gz") as tar:
        for name, data in files.items():
            entry = tarfile.TarInfo(f"{folder}/{name}")
            entry.size, entry.mtime = len(data), int(time.time())
            entry.mode = 0o755 if name == binary.name else 0o644
            tar.addfile(entry, io.BytesIO(data))
    return path


def gomocup_entry(target: Target, binary: Path) -> Path:
    path = _zip(f"wuzi-{version()}-gomocup.zip", {BRAIN: binary.read_bytes(), **licences(target)})
    if (size := path.stat().st_size) > GOMOCUP_LIMIT:
        path.unlink()
        raise SystemExit(f"release: {path.name} has {size} bytes; Gomocup takes {GOMOCUP_LIMIT}")
    return path


def licences(target: Target) -> dict[str, bytes]:
    return {"LICENSE": (ROOT / "LICENSE").read_bytes(), "NOTICES": notices(target.triple)}


def _zip(name: str, files: dict[str, bytes]) -> Path:
    with zipfile.ZipFile(DIST / name, "w", zipfile.ZIP_DEFLATED) as zipped:
        for member, data in files.items():
            zipped.writestr(member, data)
    return DIST / name
