"""The tarball of the JavaScript package."""

import json
import shutil
import tempfile
from pathlib import Path

from releasing.project import DIST, ROOT, Missing, need, notices, run, version
from releasing.targets import has_standard_library

TRIPLE = "wasm32-unknown-unknown"


def tarball() -> Path:
    if not has_standard_library(TRIPLE):
        raise Missing(f"the Rust target {TRIPLE}")
    need("node")
    package = ROOT / "scripts/js"
    run("npm", "ci", "--no-audit", "--no-fund", cwd=package)
    run("node", "build.js", cwd=package)
    # The licences go into dist/, since that is the folder that a site serves.
    shutil.copy(ROOT / "LICENSE", package / "dist")
    features = ["--no-default-features", "--features", "js"]
    (package / "dist/NOTICES").write_bytes(notices(TRIPLE, *features))
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(package / "dist", Path(folder, "dist"))
        manifest = json.loads((package / "package.json").read_bytes()) | {"version": version()}
        Path(folder, "package.json").write_text(json.dumps(manifest, indent=2))
        shutil.copy(ROOT / "docs/javascript.md", Path(folder, "README.md"))
        run("npm", "pack", "--loglevel=error", "--pack-destination", DIST, cwd=folder)
    return DIST / f"wuzi-{version()}.tgz"
