"""The native platforms, and compiling for each with whatever toolchain is at hand."""

import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from releasing.project import Missing, need, run

# The oldest that Rust's standard library runs on.
OLDEST_GLIBC = "2.17"
OLDEST_MACOS = "11.0"


@dataclass(frozen=True)
class Target:
    system: str
    processor: str

    @property
    def name(self) -> str:
        return f"{self.system}-{self.processor}"

    @property
    def triple(self) -> str:
        windows = "pc-windows-msvc" if os.name == "nt" else "pc-windows-gnu"
        systems = {"linux": "unknown-linux-gnu", "macos": "apple-darwin", "windows": windows}
        return f"{self.processor}-{systems[self.system]}"

    def wheel_platform(self, binary: Path) -> str:
        if self.system == "windows":
            return "win_amd64"
        if self.system == "macos":
            processor = self.processor.replace("aarch64", "arm64")
            return f"macosx_{OLDEST_MACOS.replace('.', '_')}_{processor}"
        # The tag says what the binary needs, which depends on how it was linked.
        needed = [int(minor) for minor in re.findall(rb"GLIBC_2\.(\d+)", binary.read_bytes())]
        return f"manylinux_2_{max(17, *needed)}_{self.processor}"

    def compile(self) -> Path:
        """Builds the binary, and returns its path."""
        environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
        flags = ["--release", "--locked", "--bin=wuzi", "--message-format=json-render-diagnostics"]
        if not has_standard_library(self.triple):
            sources = Path(run("rustc", "--print", "sysroot"), "lib/rustlib/src/rust/library")
            if not (self.system == "windows" and sources.is_dir()):
                raise Missing(f"the Rust target {self.triple}")
            # Not every distributor of Rust has this target, and it is known to build from source.
            flags.append("-Zbuild-std")
            environment["RUSTC_BOOTSTRAP"] = "1"
        output = run("cargo", *self._command(environment), *flags, env=environment)
        messages = map(json.loads, output.splitlines())
        return next(Path(m["executable"]) for m in messages if m.get("executable"))

    def _command(self, environment: dict[str, str]) -> list[str]:
        """Chooses a linker. Zig comes first for Linux, since it can link against an old glibc."""
        host = run("rustc", "--print", "host-tuple")
        if self.system == "linux" and shutil.which("cargo-zigbuild"):
            return ["zigbuild", "--target", f"{self.triple}.{OLDEST_GLIBC}"]
        if self.system == "macos" and not host.endswith("darwin"):
            need("cargo-zigbuild")
            return ["zigbuild", "--target", self.triple]
        if self.system == "linux" and self.triple != host:
            variable = f"CARGO_TARGET_{self.triple.upper().replace('-', '_')}_LINKER"
            environment[variable] = need(f"{self.processor}-linux-gnu-gcc")
        if self.triple.endswith("windows-gnu"):
            need("x86_64-w64-mingw32-gcc")
        return ["build", "--target", self.triple]


def has_standard_library(triple: str) -> bool:
    return Path(run("rustc", "--print", "target-libdir", "--target", triple)).is_dir()


TARGETS = [
    Target("linux", "x86_64"),
    Target("linux", "aarch64"),
    Target("windows", "x86_64"),
    Target("macos", "aarch64"),
    Target("macos", "x86_64"),
]
