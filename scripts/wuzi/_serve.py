"""`wuzi-web`. It stands outside `wuzi.web` so that it can explain a missing extra."""

import argparse
import signal
import sys

from wuzi._errors import WuziError

# Threads beyond those that hold an engine: they serve files, judge moves and wait their turn.
_SPARE_THREADS = 56


def main() -> None:
    try:
        from waitress.server import create_server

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
    parser.add_argument("--port", type=int, default=5000, help="the port; 0 picks a free one")
    Settings.add_flags(parser)
    flags = vars(parser.parse_args())
    host, port = flags.pop("host"), flags.pop("port")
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
            max_request_body_size=16 * settings.max_upload_kb * 1024,
        )
    except (OSError, ValueError) as error:
        sys.exit(f"wuzi-web: cannot listen on {host} port {port}: {error}. See --host and --port")

    def stop(*_: object) -> None:
        site.close()
        sys.exit()

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    # A name with several addresses, such as localhost, gets a server for each.
    port = getattr(server, "effective_port", port)
    print(f"The board is at http://{f'[{host}]' if ':' in host else host}:{port}/", flush=True)
    server.run()


if __name__ == "__main__":
    main()
