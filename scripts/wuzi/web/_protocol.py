"""The JSON protocol over HTTP: a request is posted, and its replies stream back, one on a line."""

import json
from collections.abc import Generator, Iterator

from flask import Blueprint, Response, abort, request

from wuzi._errors import WuziError
from wuzi._inbox import Json
from wuzi.web._api import body
from wuzi.web._engines import Engines
from wuzi.web._settings import Settings

# A tree in JSON is this many times as long as the file that it came from.
EXPANSION = 64


def protocol(engines: Engines, settings: Settings) -> Blueprint:
    routes = Blueprint("protocol", __name__)
    largest_file = settings.max_upload_kb * 1024

    @routes.post("/api/engine")
    def ask() -> Response:
        request.max_content_length = EXPANSION * largest_file
        fields = body()
        text, digits = str(fields.get("text", "")), str(fields.get("base64", "")).rstrip("=")
        if len(text) + len(digits) * 3 // 4 > largest_file:
            abort(413)
        replies = engines.converse(fields)
        # This waits for an engine, so that a busy server can still say so in the status.
        next(replies)
        response = Response(_lines(replies), mimetype="application/x-ndjson")
        response.call_on_close(replies.close)
        response.headers["X-Accel-Buffering"] = "no"
        return response

    return routes


def _lines(replies: Generator[Json | None, None, None]) -> Iterator[str]:
    """Blank lines fill the silences, since only a failed write shows that the page has gone."""
    try:
        for reply in replies:
            yield f"{json.dumps(reply, separators=(',', ':'))}\n" if reply else "\n"
    except WuziError as error:
        yield json.dumps({"error": str(error), "code": "unavailable", "done": True}) + "\n"
