"""Keeps other sites' pages out, though they run in a browser that can reach the server."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Response, abort, request
from werkzeug.sansio.utils import host_is_trusted

from wuzi.web._settings import Settings


class Access:
    def __init__(self, settings: Settings) -> None:
        machine = socket.gethostname().lower()
        own_names = [".localhost", machine, f"{machine.partition('.')[0]}.local"]
        self._hosts = settings.hosts() + own_names
        self._origins = settings.origins()

    def check(self) -> None:
        host = request.headers.get("Host", "").lower()
        if host and not self._is_ours(host):
            abort(400, f"the host {host[:100]!r} is not allowed; see --allow-host")
        # Any site may link to the page, whose files belong to no blueprint.
        if request.blueprint and (origin := _foreign_origin(host)) and not self._admits(origin):
            abort(403, f"the origin {origin[:100]!r} is not allowed; see --allow-origin")

    def share(self, response: Response) -> Response:
        """Lets the pages that may ask also read the answer."""
        if request.blueprint:
            response.vary.add("Origin")
            if request.origin and self._admits(request.origin):
                response.access_control_allow_origin = request.origin
                if asked := request.access_control_request_headers:
                    response.access_control_allow_headers = asked
        return response

    def frame_ancestors(self) -> str:
        """The pages that may show the board in a frame, where a link in it starts searches."""
        return " ".join(["'self'", *sorted(self._origins - {"null"})])

    def _is_ours(self, host: str) -> bool:
        """A site can point its own name at us, but not an address. TRUSTED_HOSTS has only names."""
        with suppress(ValueError):
            ipaddress.ip_address(urlsplit(f"//{host}").hostname or "")
            return True
        return host_is_trusted(host, self._hosts)

    def _admits(self, origin: str) -> bool:
        # Any site can pose as null, so that opens the shared game alone.
        is_posing = origin == "null" and request.blueprint != "shared_game"
        return "*" in self._origins or (origin in self._origins and not is_posing)


def _foreign_origin(host: str) -> str | None:
    """Where the page that sent the request is from. None for ours, and for a program."""
    site = request.headers.get("Sec-Fetch-Site")
    if site in ("same-origin", "none"):
        return None
    # An image or a link names no origin, and over plain HTTP to another machine no site either.
    if page := request.origin or request.referrer:
        scheme, place, *_ = urlsplit(page.lower())
        if not place:
            return "null"
        return None if place == host and not site else f"{scheme}://{place}"
    is_browser = "Mozilla/" in request.user_agent.string and "Accept-Language" in request.headers
    return "null" if site or is_browser else None
