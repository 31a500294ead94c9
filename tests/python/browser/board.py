"""What a visitor does on the page, and sees there."""

import json
import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

IS_STATIC = os.environ.get("WUZI_BOARD") == "static"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Board:
    """A page, with the methods of Playwright's too."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    @classmethod
    def open(cls, context, url):
        page = context.new_page()
        page.goto(url)
        return cls(page).ready()

    def ready(self):
        self.wait_for_selector("#status:not(:empty)", state="attached")
        self.expect("#status").not_to_contain_text("…")
        if "#" in self.url:
            self.wait_for_url(lambda url: "#" not in url)
        return self

    def await_storage(self):
        # A transaction waits for those before it, so the page's own have ended after this one.
        self.evaluate("import('./static/storage/shelf.js').then(it => it.entries())")

    def refresh(self):
        self.await_storage()
        self.reload()
        self.ready()

    def await_verdict(self):
        """Waits until the page knows whether the last move has ended the game."""
        self.expect("#status").to_have_attribute("aria-busy", "false")

    def expect(self, selector):
        return expect(self.locator(selector))

    def spot(self, name):
        """Where a point is on the screen, going by the labels at the board's edge."""
        self.locator("#board").scroll_into_view_if_needed()
        labels = self.locator("#board .label")
        column, row = (
            labels.get_by_text(text, exact=True).bounding_box() for text in (name[0], name[1:])
        )
        return column["x"] + column["width"] / 2, row["y"] + row["height"] / 2

    def point(self, names):
        for name in names.split():
            self.mouse.click(*self.spot(name))

    def play(self, names):
        for name in names.split():
            self.point(name)
            self.expect(f"#board .stone[data-point={name}]").to_be_attached()

    def try_move(self, name):
        """Plays in an exercise, and waits for the answer."""
        self.await_verdict()
        self.play(name)
        self.await_verdict()

    def press(self, keys):
        for key in keys.split():
            self.keyboard.press(key)

    def marked(self, selector=".stone"):
        return self.eval_on_selector_all(
            f"#board {selector}", "all => all.map(it => it.dataset.point)"
        )

    def expect_stones(self, count):
        self.expect("#board .stone").to_have_count(count)

    def expect_moves(self, names):
        self.expect("#moves .name").to_have_text(names.split())

    def start(self, side, button="#start", **selections):
        self.click("#new")
        self.check(f"[name=side][value={side}]")
        self.fill("[name=level]", "10")
        for name, value in {"timeMs": "200", **selections}.items():
            self.select_option(f"#new-dialog [name={name}]", value)
        self.click(button)

    def offer(self, record):
        self.click("#load")
        self.fill("#load-dialog textarea", record)

    def paste(self, record):
        self.offer(record)
        self.load()

    def load_file(self, path):
        self.click("#load")
        self.set_input_files("[name=file]", path)
        self.load()

    def load(self):
        self.click("#load-dialog .primary")
        self.expect("#load-dialog").to_be_hidden()

    def save(self, format="sgf"):
        self.click("#save")
        self.select_option("[name=format]", format)
        self.expect("#left-out").not_to_be_empty()
        with self.expect_download() as download:
            self.click("#save-dialog .primary")
        return download.value.path()

    def intercept(self, op, handle):
        """Hands the server's requests with this `op` to `handle`, until `unroute_all`."""
        self.route(
            "**/api/engine",
            lambda it: handle(it) if it.request.post_data_json["op"] == op else it.fallback(),
        )

    @contextmanager
    def advised(self, **advice):
        """Has the server's engine take this turn of an opening."""
        if IS_STATIC:
            pytest.skip("only a server's answers can be replaced")
        reply = {"swap": None, "keep": None, "place": [], "declare": None, "offer": [], **advice}
        self.intercept(
            "advise", lambda it: it.fulfill(body=json.dumps({**reply, "done": True}) + "\n")
        )
        yield
        self.unroute_all()

    def expect_op(self, op):
        return self.expect_request(lambda it: (it.post_data_json or {}).get("op") == op)
