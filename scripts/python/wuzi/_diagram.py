"""Pictures of positions. The engine draws them."""

from contextlib import closing

from wuzi import _records as records
from wuzi._binary import find_binary
from wuzi._channel import Channel
from wuzi._connection import Connection
from wuzi._errors import WuziError
from wuzi._game import Position
from wuzi._inbox import Json
from wuzi._positions import PositionLike, describe
from wuzi._records import Record
from wuzi._steps import Steps, run

# resvg takes sans-serif to mean one font, and drops the text where that is missing.
_FONTS = "text { font-family: Arial, Helvetica, DejaVu Sans, Noto Sans, FreeSans, sans-serif }"


class Diagram(str):
    """The text of an SVG picture. A notebook shows the picture."""

    def png(self, scale: float = 1.0) -> bytes:
        """The picture as a PNG file. It needs the extra `wuzi[png]`, and a font for its text."""
        if not 0.1 <= scale <= 10:
            raise ValueError(f"scale must be from 0.1 to 10, not {scale!r}")
        try:
            from resvg_py import svg_to_bytes
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError("a PNG needs wuzi with its extra, wuzi[png]") from error
        return bytes(svg_to_bytes(str(self), zoom=scale, style_sheet=_FONTS))

    def _repr_svg_(self) -> str:
        return str(self)


def draw(channel: Channel, request: Json) -> Steps[Diagram]:
    """The request has a `record` or a position."""
    reply = yield from records.write(channel, request, "svg")
    return Diagram(reply["text"])


def to_request(channel: Channel, like: Position, position: PositionLike) -> Steps[Json]:
    """A record goes whole, since its labels and names are drawn too."""
    if isinstance(position, Record):
        return {"record": records.to_json(position), "origin": like.origin}
    return (yield from describe(channel, like, position)).request("write")


def preview(position: PositionLike) -> str | None:
    """For a notebook, which shows text if there is no picture. A result outlives its engine."""
    try:
        with closing(Connection(find_binary(), ["--hash-mb=1"])) as channel:
            return str(run(draw(channel, run(to_request(channel, Position(), position)))))
    except (WuziError, ValueError):
        return None
