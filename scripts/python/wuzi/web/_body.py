"""A request's JSON, refused before it is parsed if parsing would take much memory."""

import json
import math
import re

from flask import abort, request

from wuzi._inbox import Json
from wuzi.web._engines import RECORD_OPS
from wuzi.web._settings import Settings

# The most that a request without a record may have.
SMALL_BYTES = 1 << 20
_RECORD_OP = re.compile(rb'"op"\s*:\s*"(?:read|write)"')
# Each of these marks costs up to a hundred bytes. The largest tree that the engine takes fits.
_MARKS, _MAX_MARKS = b"{[,:", 8_000_000
_MAX_DEPTH = 32
_NO_RECORD = f"a request without a record may have {SMALL_BYTES >> 10} KB"
_TOO_DEEP = "the request's JSON is nested too deeply"


def read_fields(settings: Settings) -> Json:
    data = request.get_data(cache=False)
    if len(data) > SMALL_BYTES and not _RECORD_OP.search(data):
        abort(413, _NO_RECORD)
    if sum(map(data.count, _MARKS)) > _MAX_MARKS:
        abort(413, "the request has too many values")
    try:
        fields = json.loads(data, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except ValueError as error:
        raise ValueError(f"the request is not JSON: {error}") from error
    if not isinstance(fields, dict):
        raise ValueError("the request must be a JSON object")
    if len(data) > SMALL_BYTES and fields.get("op") not in RECORD_OPS:
        abort(413, _NO_RECORD)
    _check_depth(fields)
    text, digits = str(fields.get("text", "")), str(fields.get("base64", ""))
    if len(text) + len(digits.rstrip("=")) * 3 // 4 > settings.max_upload_kb * 1024:
        abort(413, f"the upload is larger than {settings.max_upload_kb} KB")
    return fields


def _finite(text: str) -> float:
    """Python would pass any other on as a word that JSON lacks."""
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:24]} is not a finite number")
    return number


def _check_depth(fields: Json) -> None:
    level: list[Json | list[object]] = [fields]
    for _ in range(_MAX_DEPTH):
        values = (value for it in level for value in (it.values() if isinstance(it, dict) else it))
        level = [value for value in values if isinstance(value, (dict, list))]
    if level:
        raise ValueError(_TOO_DEEP)
