"""The application: its routes put together, its errors and its headers."""

from pathlib import Path

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from wuzi._errors import BusyError, WuziError
from wuzi.web._access import Access
from wuzi.web._engines import Engines
from wuzi.web._protocol import protocol
from wuzi.web._settings import Settings
from wuzi.web._shared_game import shared_game


class Site:
    """A Flask application, and the engines behind it."""

    def __init__(self, settings: Settings) -> None:
        self._engines = Engines(settings)
        self.app = app = Flask("wuzi.web", static_folder=_page(), static_url_path="/static")
        app.config["MAX_CONTENT_LENGTH"] = settings.max_body_bytes()
        app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
        app.register_blueprint(protocol(self._engines, settings))
        app.register_blueprint(shared_game(self._engines, settings))
        access = Access(settings)
        app.before_request(access.check)
        app.after_request(access.share)
        app.after_request(lambda response: _add_headers(response, access.frame_ancestors()))
        for kind in (HTTPException, ValueError, WuziError):
            app.register_error_handler(kind, _explain)

    def close(self) -> None:
        self._engines.close()


def _page() -> Path:
    """The wheel's copy of the board, or in a checkout the board itself."""
    here = Path(__file__).resolve()
    copy = here.with_name("static")
    return copy if copy.is_dir() else here.parents[3] / "board"


def _explain(error: Exception) -> tuple[Response, int, dict[str, str]]:
    if isinstance(error, HTTPException):
        return jsonify(message=error.description), error.code or 500, {}
    body = jsonify(message=str(error))
    if isinstance(error, BusyError):
        return body, 503, {"Retry-After": "1"}
    return body, 400 if isinstance(error, ValueError) else 502, {}


def _add_headers(response: Response, framers: str) -> Response:
    response.headers["Content-Security-Policy"] = f"default-src 'self'; frame-ancestors {framers}"
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Windows' registry may call scripts plain text, which a browser will not run as a module.
    if response.headers.get("Content-Disposition", "").endswith(".js"):
        response.mimetype = "text/javascript"
    return response
