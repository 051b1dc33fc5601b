"""Joins the web server, the host's page and the games, and runs them until they are stopped."""

import logging
import socket
from collections.abc import Callable

from server.cli.announcements import ABOUT_CLOUDFLARE, announce_tunnel, announcement
from server.host.access import Access
from server.host.application import HostApplication
from server.host.games import Games
from server.host.key import host_link
from server.host.state import Host
from server.host.visitors import Visitors
from server.process.addresses import player_urls
from server.process.settings import ServerSettings
from server.process.web_server import WebServer

log = logging.getLogger(__name__)


def run(
    settings: ServerSettings,
    listener: socket.socket,
    key: str,
    previous_url: str | None,
    *,
    on_ready: Callable[[], None],
    on_stopping: Callable[[], None],
) -> None:
    def started() -> None:
        proxies = ", ".join(settings.trusted_proxies) or "none"
        log.info("Started on %s, port %d. Trusted proxies: %s", settings.host, settings.port, proxies)
        print(
            announcement(settings, player_urls(settings), previous_url, host_link(settings, key)), flush=True
        )
        if settings.share:
            access.tunnel.start()
        on_ready()

    def stopping() -> None:
        on_stopping()
        # Uvicorn waits for each response to end, and an event stream never would.
        games.services.streams.close()

    async def listen_on(address: str) -> None:
        await server.listen_on(address)

    def stop() -> None:
        server.should_exit = True

    if settings.share:
        print(ABOUT_CLOUDFLARE, flush=True)
    games = Games(settings)
    access = Access(settings, listen_on, lambda tunnel: announce_tunnel(tunnel, settings.app_url))
    access.previous_url = previous_url if access.direct_urls else None
    host = Host(key, access, Visitors(access.tunnel), games, stop)
    server = WebServer(HostApplication(host), settings, started, stopping)
    server.run_until_stopped(listener)
