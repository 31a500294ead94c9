"""Times the static board in Chromium: its start on a slow line, and its work on a large tree."""

import argparse
import shutil
import statistics
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

LATENCY_SECONDS = 0.02
BYTES_A_SECOND = 10e6 / 8
# Notes when the engine first answers, and each task that holds the page for over 50 ms.
WATCH = """
window.freezes = [];
new PerformanceObserver((list) => freezes.push(...list.getEntries().map((it) => it.duration)))
    .observe({ type: "longtask" });
new MutationObserver(() => {
    if (document.querySelector("#status")?.textContent === "Your move")
        window.ready ??= performance.now();
}).observe(document, { subtree: true, childList: true });
"""
PRESS = """(key) => {
    const started = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    document.body.offsetHeight;
    return performance.now() - started;
}"""


class Handler(SimpleHTTPRequestHandler):
    """A host behind a slow line. It does not compress, so every host does as well as this one.

    Chromium can emulate such a line, but then some visits stall for good.
    """

    protocol_version = "HTTP/1.1"
    line = threading.Lock()

    def do_GET(self) -> None:
        time.sleep(LATENCY_SECONDS)
        if file := self.send_head():
            with file:
                while chunk := file.read(16384):
                    with self.line:
                        time.sleep(len(chunk) / BYTES_A_SECOND)
                    self.wfile.write(chunk)

    def log_message(self, format: str, *args: object) -> None:
        pass


def visit(browser: Browser, url: str) -> Page:
    page = browser.new_context(locale="en-US").new_page()
    page.add_init_script(WATCH)
    page.goto(url)
    page.wait_for_function("window.ready")
    return page


def forks(rows: str) -> str:
    """Ten moves on each of these rows of the board, in every combination."""
    later = forks(rows[1:]) if rows[1:] else ""
    return "".join(f"(;{'WB'[len(rows) % 2]}[{x}{rows[0]}]{later})" for x in "abcdefghij")


def longest_freeze(page: Page) -> str:
    page.wait_for_timeout(3000)
    most = page.evaluate("Math.max(0, ...freezes.splice(0))")
    return f"the longest freeze is {most:.0f} ms" if most else "no task takes 50 ms"


def measure(browser: Browser, url: str) -> None:
    starts = []
    for _ in range(5):
        page = visit(browser, url)
        starts.append(page.evaluate("ready") / 1000)
        page.context.close()
    print(
        f"playable at 10 Mbit/s: median {statistics.median(starts):.2f} s, most {max(starts):.2f}"
    )

    page = visit(browser, url)
    page.evaluate("freezes.length = 0")
    page.click("#study")
    print(f"opening the study view: {longest_freeze(page)}")
    page.click("#analyse")
    print(f"analysing: {longest_freeze(page)}")

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "large.sgf").write_text(f"(;SZ[15]{forks('acegi')})")
        page.click("#load")
        page.set_input_files("[name=file]", Path(folder, "large.sgf"))
        page.click("#load-dialog .primary")
        page.wait_for_selector("#moves button")
    print(f"loading 111,111 nodes: {longest_freeze(page)}")
    steps = [page.evaluate(PRESS, key) for key in ["]", "."] * 5 + ["[", ","] * 4]
    print(f"a step: median {statistics.median(steps):.0f} ms; {longest_freeze(page)}")
    print(f"deleting a branch: {page.evaluate(PRESS, 'Delete'):.0f} ms; {longest_freeze(page)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="the board that scripts/release wrote")
    handler = partial(Handler, directory=parser.parse_args().folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files, sync_playwright() as playwright:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        measure(browser, f"http://127.0.0.1:{files.server_port}/")


if __name__ == "__main__":
    main()
