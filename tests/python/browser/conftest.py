"""A real headless Chromium, and a host: the server, or with WUZI_BOARD=static the static build."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from board import IS_STATIC, Board
from processes import PATIENCE
from releasing import board as static_build
from web_server import serve

BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
DEFAULTS = {"locale": "en-US", "reduced_motion": "reduce"}


def pytest_collection_modifyitems(items):
    """The hosts differ only in how they reach the engine, so few tests need both."""

    def is_wanted(item):
        if item.get_closest_marker("static_only"):
            return IS_STATIC
        return not IS_STATIC or item.get_closest_marker("static")

    items[:] = filter(is_wanted, items)


# Playwright's event loop must be gone before the tests of the async client.
@pytest.fixture(scope="module")
def browser(lacking):
    names = [os.environ["WUZI_BROWSER"]] if os.environ.get("WUZI_BROWSER") else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        lacking("the browser tests need Chromium or Chrome, on PATH or named by WUZI_BROWSER")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serve_files(folder):
    """The plainest of hosts, with the board in a folder below its root."""
    static_build.write(folder / "board")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as files:
        threading.Thread(target=files.serve_forever).start()

        def stop():
            files.shutdown()
            files.server_close()

        yield SimpleNamespace(url=f"http://127.0.0.1:{files.server_port}/board", stop=stop)
        stop()


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    server = serve("--allow-origin", "null", nodes=3000)
    with serve_files(tmp_path_factory.mktemp("host")) if IS_STATIC else server as running:
        yield running


@pytest.fixture
def visit(browser, host):
    """Opens the board as a new visitor. Script errors and requests elsewhere fail the test."""
    contexts, faults = [], []

    def open_board(fragment="", url=host.url, **options):
        def note_request(request):
            if not request.url.removeprefix("blob:").startswith(url.removesuffix("/board")):
                faults.append(request.url)

        context = browser.new_context(**{**DEFAULTS, **options})
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda event: faults.append(event.error))
        if IS_STATIC:  # The server forbids them by its Content-Security-Policy.
            context.on("request", note_request)
        return Board.open(context, f"{url}/{fragment}")

    yield open_board
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def board(visit):
    return visit()
