"""A real web server in a child process, and plain requests to it."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from processes import PATIENCE, engines_of, wait_until

WUZI_WEB = [sys.executable, "-m", "wuzi._serve"]


class Server:
    def __init__(self, process, url):
        self.process = process
        self.url = url

    def request(self, path, data=None, headers=None, method=None):
        request = Request(self.url + path, data, headers or {}, method=method)
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            body = response.read()
        is_json = response.headers.get_content_type() == "application/json" and body
        return SimpleNamespace(
            code=response.status,
            headers=response.headers,
            body=json.loads(body) if is_json else body,
        )

    def post(self, **fields):
        return self.request("/api/engine", json.dumps(fields).encode())

    def ask(self, **fields):
        """The final reply to a request that the server must take."""
        answer = self.post(**fields)
        assert answer.code == 200, answer.body
        return json.loads(answer.body.strip().splitlines()[-1])

    def engines(self):
        return engines_of(self.process.pid)


@contextmanager
def serve(*flags, command=WUZI_WEB, nodes=None, port=("--port", "0")):
    """A limit of `nodes` keeps searches short, and as deep on a slow machine as on a fast one."""
    environment = {**os.environ, "WUZI_NODES": str(nodes)} if nodes else None
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("w") as output:
            arguments = [*command, *port, *map(str, flags)]
            process = subprocess.Popen(arguments, stdout=output, stderr=output, env=environment)

        def announced():
            assert process.poll() is None, log.read_text()
            return re.search(r"(http://127\.0\.0\.1:\d+)\D", log.read_text())

        try:
            yield Server(process, wait_until(announced)[1])
        finally:
            process.terminate()
            process.wait(PATIENCE)
        assert "Traceback" not in log.read_text(), log.read_text()
