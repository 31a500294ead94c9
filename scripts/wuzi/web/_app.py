"""The application: its routes put together, its errors and its headers."""

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from wuzi._errors import WuziError
from wuzi.web._api import api
from wuzi.web._engines import Engines
from wuzi.web._pool import BusyError
from wuzi.web._protocol import protocol
from wuzi.web._settings import Settings
from wuzi.web._shared_game import shared_game


class Site:
    """A Flask application, and the engines behind it."""

    def __init__(self, settings: Settings) -> None:
        self._engines = Engines(settings)
        self.app = app = Flask("wuzi.web")
        app.config["MAX_CONTENT_LENGTH"] = settings.max_upload_kb * 1024
        app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
        app.register_blueprint(api(self._engines))
        app.register_blueprint(protocol(self._engines, settings))
        app.register_blueprint(shared_game(self._engines, settings))
        app.after_request(_add_headers)
        for kind in (HTTPException, ValueError, WuziError):
            app.register_error_handler(kind, _explain)
        too_large = f"the upload is larger than {settings.max_upload_kb} KB"
        app.register_error_handler(413, lambda _: (jsonify(message=too_large), 413))

    def close(self) -> None:
        self._engines.close()


def _explain(error: Exception) -> tuple[Response, int, dict[str, str]]:
    if isinstance(error, HTTPException):
        return jsonify(message=error.description), error.code or 500, {}
    body = jsonify(message=str(error))
    if isinstance(error, BusyError):
        return body, 503, {"Retry-After": "1"}
    return body, 400 if isinstance(error, ValueError) else 502, {}


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = "default-src 'self'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Windows' registry may call scripts plain text, which a browser will not run as a module.
    if response.headers.get("Content-Disposition", "").endswith(".js"):
        response.mimetype = "text/javascript"
    return response
