"""Who is really behind a request, and how many devices have got through."""

from contextlib import suppress
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import Scope

from server.process.tunnel import Tunnel

_LOOPBACK = ("127.0.0.1", "::1")
_MOST_COUNTED = 10_000


class Visitors:
    def __init__(self, tunnel: Tunnel) -> None:
        self._tunnel = tunnel
        self.devices: set[int] = set()

    def identify(self, scope: Scope) -> None:
        """Puts a tunnel's visitor in the place of the client, which the rate limits go by."""
        client = (scope.get("client") or _LOOPBACK)[0]
        if client not in _LOOPBACK:
            if client != scope["server"][0]:
                self._count(client)
        elif self._tunnel.is_running:
            headers = Headers(scope=scope)
            if visitor := self._visitor_of_tunnel(headers):
                scope["client"] = (visitor, 0)
                # The phones of one home share an address.
                self._count(visitor, headers.get("user-agent", ""))

    def _visitor_of_tunnel(self, headers: Headers) -> str | None:
        # A web page on this computer can send the header too, but not with the tunnel's name as the host.
        if "origin" not in headers or headers.get("host") == self._tunnel.hostname:
            with suppress(ValueError):
                return str(ip_address(headers.get("cf-connecting-ip", "")))
        return None

    def _count(self, *device: str) -> None:
        if len(self.devices) < _MOST_COUNTED:
            self.devices.add(hash(device))
