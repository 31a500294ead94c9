"""The web board, as a Flask application: `flask --app wuzi.web run`."""

from typing import Any

from flask import Flask

from wuzi.web._app import Site
from wuzi.web._settings import Settings

__all__ = ["create_app"]


def create_app(**settings: Any) -> Flask:
    """The application. The settings are named like the flags of `wuzi-web`: `max_engines=4`."""
    return Site(Settings(**settings)).app
