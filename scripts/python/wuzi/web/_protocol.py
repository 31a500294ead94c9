"""The JSON protocol over HTTP: a request is posted, and its replies stream back, one on a line."""

import json
import threading
from collections.abc import Iterator
from itertools import chain, islice

from flask import Blueprint, Response, abort, request

from wuzi._errors import BusyError, WuziError
from wuzi._inbox import Json
from wuzi.web._body import SMALL_BYTES, read_fields
from wuzi.web._engines import RECORD_OPS, Engines
from wuzi.web._settings import Settings

# The status waits this many heartbeats for the verdict on a record. The page waits for 25.
_HELD_HEARTBEATS = 20


def protocol(engines: Engines, settings: Settings) -> Blueprint:
    routes = Blueprint("protocol", __name__)
    # Large requests take turns, or their memory would add up.
    turn = threading.Lock()

    @routes.post("/api/engine")
    def ask() -> Response:
        if request.content_length is not None and request.content_length <= SMALL_BYTES:
            return _answer(engines, read_fields(settings))
        if not turn.acquire(timeout=settings.wait_ms / 1000):
            raise BusyError("the server is busy with a large record: try again in a moment")
        try:
            return _answer(engines, read_fields(settings))
        finally:
            turn.release()

    return routes


def _answer(engines: Engines, fields: Json) -> Response:
    replies = engines.converse(fields)
    # This waits for an engine, so that a busy server can still say so in the status.
    next(replies)
    held = list(islice(replies, _HELD_HEARTBEATS)) if fields["op"] in RECORD_OPS else []
    for reply in filter(None, held):
        # In a list of games, each has its own refusal.
        games = reply.get("games") or [reply]
        if all(game.get("code") == "too_large" for game in games) and not reply.get("more"):
            abort(413, games[0]["error"])
    response = Response(_lines(chain(held, replies)), mimetype="application/x-ndjson")
    response.call_on_close(replies.close)
    response.headers["X-Accel-Buffering"] = "no"
    return response


def _lines(replies: Iterator[Json | None]) -> Iterator[str]:
    """Blank lines fill the silences, since only a failed write shows that the page has gone."""
    try:
        for reply in replies:
            yield f"{json.dumps(reply, separators=(',', ':'))}\n" if reply else "\n"
    except WuziError as error:
        yield json.dumps({"error": str(error), "code": "unavailable", "done": True}) + "\n"
