"""What the person who runs the server may choose."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any
from urllib.parse import urlsplit

from wuzi._game import check_range


def _number(default: int, low: int, high: int, meaning: str) -> Any:
    return field(default=default, metadata={"range": (low, high), "help": meaning})


@dataclass(frozen=True)
class Settings:
    allow_origin: Sequence[str] = ()
    max_engines: int = _number(8, 2, 256, "engine processes; one only judges moves")
    max_time_ms: int = _number(5000, 1, 600_000, "the longest that a move or hint may take")
    max_upload_kb: int = _number(1024, 64, 65_536, "the largest record that may be loaded")
    wait_ms: int = _number(3000, 0, 600_000, "how long a request waits for a free engine")
    idle_ms: int = _number(60_000, 100, 86_400_000, "how long an unused engine is kept")
    book: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        for setting in fields(self):
            if bounds := setting.metadata.get("range"):
                check_range(setting.name, getattr(self, setting.name), *bounds)
        self.origins()

    def origins(self) -> set[str]:
        """The allowed origins, written as a browser sends them."""
        urls = [self.allow_origin] if isinstance(self.allow_origin, str) else self.allow_origin
        return {_origin(url) for url in urls}

    @classmethod
    def add_flags(cls, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--allow-origin",
            action="append",
            default=argparse.SUPPRESS,
            metavar="URL",
            help="let pages from there use the shared game; null is a page opened as a file",
        )
        parser.add_argument(
            "--book",
            default=argparse.SUPPRESS,
            metavar="FILE",
            help="an opening book to play from and to show",
        )
        for setting in fields(cls):
            if meaning := setting.metadata.get("help"):
                flag = "--" + setting.name.replace("_", "-")
                parser.add_argument(
                    flag, type=int, default=setting.default, metavar="N", help=meaning
                )


def _origin(url: str) -> str:
    if url == "*":
        return url
    parts = urlsplit(url.lower())
    if url == "null" or parts.scheme == "file":
        return "null"
    default_port = {"http": ":80", "https": ":443"}.get(parts.scheme)
    if not default_port or not parts.netloc:
        raise ValueError(f"an origin is a URL like http://localhost:8000, not {url!r}")
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"
