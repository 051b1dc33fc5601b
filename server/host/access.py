"""Who may reach this server, and the address that invitations carry. Both change while it runs."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

from core.text.links import app_link
from server.errors import SetupError
from server.process.addresses import save_address, save_sharing, shared_urls
from server.process.settings import ServerSettings
from server.process.tunnel import Tunnel, TunnelState

_NETWORK_SECONDS = 5


class Mode(StrEnum):
    COMPUTER = "computer"
    WIFI = "wifi"
    INTERNET = "internet"


class Access:
    def __init__(
        self,
        settings: ServerSettings,
        listen_on: Callable[[str], Awaitable[None]],
        on_tunnel_change: Callable[[Tunnel], None],
    ) -> None:
        self.settings = settings
        """As they are now: `lan` follows the mode."""
        self.tunnel = Tunnel(settings, lambda: on_tunnel_change(self.tunnel))
        self.direct_urls = shared_urls(settings)
        """The addresses at which other devices arrive with no tunnel."""
        self.chosen_url: str | None = None
        self.previous_url: str | None = None
        """What phones were given last time, if that was another address."""
        self._listen_on = listen_on
        self._switching = asyncio.Lock()

    @property
    def can_switch(self) -> bool:
        """Behind a proxy or in a container, a switch could shut out everyone, the host included."""
        settings = self.settings
        return not (settings.public_url or settings.tls_cert) and (
            settings.chosen_host is None or settings.host == "127.0.0.1"
        )

    @property
    def mode(self) -> Mode:
        if self.tunnel.state is not TunnelState.OFF:
            return Mode.INTERNET
        return Mode.WIFI if self.settings.lan else Mode.COMPUTER

    @property
    def public_url(self) -> str | None:
        chosen = self.chosen_url if self.chosen_url in self.direct_urls else None
        return self.tunnel.url or chosen or next(iter(self.direct_urls), None)

    def link(self, route: str = "") -> str:
        return app_link(self.public_url or self.settings.local_url, route, self.settings.app_url)

    async def switch(self, mode: Mode) -> None:
        """Phones that are in by Wi-Fi stay in when the tunnel is added."""
        async with self._switching:
            if mode is Mode.INTERNET:
                self.tunnel.start()
            else:
                settings = replace(self.settings, lan=mode is Mode.WIFI, chosen_host=None)
                if settings.host != self.settings.host:
                    await self._listen_on(settings.host)
                    self.settings = settings
                await self.tunnel.stop()
                await self._read_network()
            self.settings = replace(self.settings, is_remembered=False)
            try:
                save_sharing(self.settings, share=mode is Mode.INTERNET)
            except OSError as error:
                raise SetupError(f"It is done, but can't be remembered: {error.strerror}.") from error

    async def follow_network(self) -> None:
        """A laptop often joins the hall's Wi-Fi after Bones has started."""
        while True:
            await asyncio.sleep(_NETWORK_SECONDS)
            async with self._switching:
                await self._read_network()

    async def _read_network(self) -> None:
        with suppress(OSError):
            known, self.direct_urls = self.direct_urls, await asyncio.to_thread(shared_urls, self.settings)
            if self.direct_urls and self.direct_urls[:1] != known[:1]:
                self.previous_url = save_address(self.settings, self.direct_urls[0])
