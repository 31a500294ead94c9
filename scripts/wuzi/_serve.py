"""`wuzi-web`. It stands outside `wuzi.web` so that it can explain a missing extra."""

import argparse
import errno
import signal
import socket
import sys

from wuzi._errors import WuziError

_DEFAULT_PORT = 5000
# Threads beyond those that hold an engine: they serve files, judge moves and wait their turn.
_SPARE_THREADS = 56


def main() -> None:
    try:
        from waitress.server import BaseWSGIServer, create_server

        from wuzi.web._app import Site
        from wuzi.web._protocol import EXPANSION
        from wuzi.web._settings import Settings
    except ModuleNotFoundError as error:
        sys.exit(f"wuzi-web: {error.name} is missing: install wuzi with its extra, wuzi[web]")

    parser = argparse.ArgumentParser(
        prog="wuzi-web",
        description="Serves a Gomoku board for the browser.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument(
        "--port",
        type=int,
        default=argparse.SUPPRESS,
        help=f"the port; 0 picks a free one (default: {_DEFAULT_PORT}, or a free one)",
    )
    Settings.add_flags(parser)
    flags = vars(parser.parse_args())
    host = flags.pop("host")
    port = flags.pop("port") if "port" in flags else _default_port(host)
    if not 0 <= port <= 65535:
        parser.error(f"the port must be from 0 to 65535, not {port}")

    try:
        settings = Settings(**flags)
        site = Site(settings)
    except (ValueError, WuziError) as error:
        sys.exit(f"wuzi-web: {error}")
    try:
        server = create_server(
            site.app,
            host=host,
            port=port,
            threads=settings.max_engines + _SPARE_THREADS,
            connection_limit=500,
            # The app refuses smaller excesses in JSON; this keeps huge ones off the disk.
            max_request_body_size=EXPANSION * settings.max_upload_kb * 1024,
        )
    except (OSError, ValueError) as error:
        sys.exit(f"wuzi-web: cannot listen on {host} port {port}: {error}. See --host and --port")

    def stop(*_: object) -> None:
        site.close()
        sys.exit()

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if isinstance(server, BaseWSGIServer):
        port = getattr(server, "effective_port", port)
    elif port == 0:
        # A name with several addresses, such as localhost, gets a different free port on each.
        host, port = server.effective_listen[0][:2]
    print(f"The board is at http://{f'[{host}]' if ':' in host else host}:{port}/", flush=True)
    server.run()


def _default_port(host: str) -> int:
    """The usual port, or 0 if it is taken, as on macOS. On Windows waitress would share it."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, _DEFAULT_PORT), family=family).close()
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            print(f"wuzi-web: port {_DEFAULT_PORT} is taken, so another is used", file=sys.stderr)
            return 0
    return _DEFAULT_PORT


if __name__ == "__main__":
    main()
