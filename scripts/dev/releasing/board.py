"""The web board as a static folder, which runs on the WebAssembly engine."""

import hashlib
import json
import shutil
from pathlib import Path

from releasing.project import DIST, ROOT, version

PAGE = ROOT / "scripts/board"
PACKAGE = ROOT / "scripts/js/dist"
WORKER = PAGE / "offline/offline.js"


def archive() -> Path:
    """Writes the folder, and the same as a zip file. The JavaScript package must be built."""
    folder = DIST / f"wuzi-{version()}-board"
    write(folder)
    return Path(shutil.make_archive(str(folder), "zip", DIST, folder.name))


def write(folder: Path) -> None:
    not_static = shutil.ignore_patterns("index.html", "offline", "tsconfig.json")
    shutil.copytree(PAGE, folder / "static", ignore=not_static)
    shutil.copytree(PACKAGE, folder / "wuzi", ignore=shutil.ignore_patterns("*.ts", "node*"))
    names = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.*"))

    # Without these, each level of imports would wait for the one before, and the engine for all.
    links = ['rel="preload" as="fetch" crossorigin href="wuzi/engine.bin"']
    links += [f'rel="modulepreload" href="{name}"' for name in names if name.endswith(".js")]
    page = (PAGE / "index.html").read_text("utf-8")
    page = _swap(page, 'data-engine="server"', 'data-engine="worker" data-offline="offline.js"')
    page = _swap(page, "</head>", "".join(f"  <link {link}>\n" for link in links) + "</head>")
    (folder / "index.html").write_text(page, "utf-8")

    contents = b"".join((folder / name).read_bytes() for name in ["index.html", *names])
    build = {"id": hashlib.sha256(contents).hexdigest()[:16], "files": ["./", *names]}
    worker = _swap(WORKER.read_text("utf-8"), 'JSON.parse("{}")', json.dumps(build))
    (folder / WORKER.name).write_text(worker, "utf-8")


def _swap(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise SystemExit(f"release: the board's files must hold {old} once")
    return text.replace(old, new)
