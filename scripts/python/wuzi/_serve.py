"""`wuzi-web`. It stands outside `wuzi.web` so that it can explain a missing extra."""

import argparse
import errno
import signal
import socket
import sys

from wuzi._errors import WuziError

_DEFAULT_PORT = 5000
# A browser keeps its games by address, so these are tried in order. Many programs try 5001.
_SPARE_PORTS = range(15015, 15115)
# Threads beyond those that hold an engine: they serve files, judge moves and wait their turn.
_SPARE_THREADS = 56


def main() -> None:
    try:
        from waitress.server import BaseWSGIServer, create_server

        from wuzi.web._app import Site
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
        help=f"the port; 0 picks a free one (default: {_DEFAULT_PORT}, or else {_SPARE_PORTS[0]})",
    )
    Settings.add_flags(parser)
    flags = vars(parser.parse_args())
    host = flags.pop("host")
    port = flags.pop("port") if "port" in flags else _default_port(host)
    if host[:1].isalpha() and ":" not in host:
        flags["allow_host"] = [*flags.get("allow_host", []), host.removesuffix(".")]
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
            # This keeps huge bodies off the disk.
            max_request_body_size=settings.max_body_bytes(),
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
    """macOS has taken the usual port. On Windows waitress would share one that is taken."""
    ports = (port for port in (_DEFAULT_PORT, *_SPARE_PORTS) if not _is_taken(host, port))
    if (port := next(ports, None)) is None:
        sys.exit(f"wuzi-web: port {_DEFAULT_PORT} and the spare ones are taken. See --port")
    if port != _DEFAULT_PORT:
        print(f"wuzi-web: port {_DEFAULT_PORT} is taken, so {port} is used", file=sys.stderr)
    return port


def _is_taken(host: str, port: int) -> bool:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        return error.errno in (errno.EADDRINUSE, errno.EACCES)
    return False


if __name__ == "__main__":
    main()
