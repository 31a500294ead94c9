"""What the person who runs the server may choose."""

import argparse
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from wuzi._game import check_range

# A tree in JSON is up to this many times as long as the file that it came from.
_EXPANSION = 64
# The longest line that the engine reads.
_MAX_BODY_BYTES = 96 << 20


def _number(default: int, low: int, high: int, meaning: str) -> Any:
    return field(default=default, metadata={"range": (low, high), "help": meaning})


@dataclass(frozen=True)
class Settings:
    allow_host: Sequence[str] = ()
    allow_origin: Sequence[str] = ()
    max_engines: int = _number(8, 2, 256, "engine processes; one is kept for quick requests")
    max_time_ms: int = _number(5000, 1, 600_000, "the longest that a move or hint may take")
    max_upload_kb: int = _number(65_536, 64, 65_536, "the largest record that may be loaded")
    wait_ms: int = _number(3000, 0, 600_000, "how long a request waits for a free engine")
    idle_ms: int = _number(60_000, 100, 86_400_000, "how long an unused engine is kept")
    book: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        for setting in fields(self):
            if bounds := setting.metadata.get("range"):
                check_range(setting.name, getattr(self, setting.name), *bounds)
        self.hosts()
        self.origins()

    def hosts(self) -> list[str]:
        return [_host(name) for name in _listed(self.allow_host)]

    def origins(self) -> set[str]:
        """The allowed origins, written as a browser sends them."""
        return {_origin(url) for url in _listed(self.allow_origin)}

    def max_body_bytes(self) -> int:
        return min(_EXPANSION * self.max_upload_kb * 1024, _MAX_BODY_BYTES)

    @classmethod
    def add_flags(cls, parser: argparse.ArgumentParser) -> None:
        add = partial(parser.add_argument, default=argparse.SUPPRESS)
        add(
            "--allow-host",
            action="append",
            metavar="NAME",
            help="answer to this name too, besides addresses, localhost and this machine's name",
        )
        add(
            "--allow-origin",
            action="append",
            metavar="URL",
            help="let pages from there use the server; null is a page opened as a file",
        )
        add("--book", metavar="FILE", help="an opening book to play from and to show")
        for setting in fields(cls):
            if meaning := setting.metadata.get("help"):
                flag = "--" + setting.name.replace("_", "-")
                parser.add_argument(
                    flag, type=int, default=setting.default, metavar="N", help=meaning
                )


def _listed(given: Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _host(name: str) -> str:
    if not re.fullmatch(r"\.?([\w-]{1,63}\.)*[\w-]{1,63}(:\d+)?", name):
        raise ValueError(f"a host is a name like board.example.org, not {name!r}")
    return name.lower()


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
