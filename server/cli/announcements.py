"""What `bones` prints as it starts, and as its tunnel comes and goes."""

import io
import sys
from ipaddress import ip_address

import segno

from core.text.links import app_link
from server.process.settings import ServerSettings
from server.process.tunnel import Trouble, Tunnel, TunnelState

ABOUT_CLOUDFLARE = (
    "Traffic from the internet passes through Cloudflare, which promises no uptime, and the address changes "
    "at each start."
)
_MISSING = (
    "cloudflared isn't installed, or BONES_CLOUDFLARED doesn't name it. The host's page can download it. "
    "Bones carries on without the tunnel."
)
_CAUSES = {
    Trouble.CANT_RUN: "cloudflared can't be run",
    Trouble.NO_ADDRESS: "there is no internet, or Cloudflare is giving out no address just now",
    Trouble.BLOCKED: "it can't reach Cloudflare, for which it needs outbound port 7844",
    Trouble.DROPPED: "its connection was lost",
    Trouble.ENDED: "cloudflared stopped",
}


def announcement(settings: ServerSettings, urls: list[str], previous: str | None, host_link: str) -> str:
    local, link = settings.local_url, app_link(urls[0], "", settings.app_url)
    lines = [f"Bones is at {local} on this computer.", f"The host's page, for you alone, is {host_link}"]
    if settings.is_remembered:
        lines.append("It is shared as you chose last time. The host's page changes that, as does --no-lan.")
    if urls[0] != local:
        lines += [f"On phones, open {link} or scan this code:", _qr_code(link)]
        lines += [f"If that doesn't open, try {other}" for other in urls[1:]]
        if urls[0].startswith("http:"):
            lines.append("Over plain HTTP, phones need this server each time that they reopen Bones.")
    elif settings.lan:
        lines.append(
            "No network was found, so phones can't reach it. Join the Wi-Fi, then see the host's page."
        )
    elif ip_address(settings.host).is_loopback:
        lines.append("To let phones on this network in, use the host's page, or start it with --lan.")
    # The lasting app keeps its matches wherever the server is.
    if previous and (link == urls[0] or urls[0] == local):
        lines.append(
            f"Warning: last time the address was {previous}. Browsers keep matches by address, so those "
            "saved there won't show here. To move them, export them at the old address and import them here."
        )
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def announce_tunnel(tunnel: Tunnel, app_url: str | None) -> None:
    if tunnel.url:
        link = app_link(tunnel.url, "", app_url)
        print(f"Anyone with the link can open {link}", _qr_code(link), sep="\n", flush=True)
    elif tunnel.trouble:
        print(f"The tunnel is down: {_CAUSES[tunnel.trouble]}. Bones keeps trying.", flush=True)
    elif tunnel.state is TunnelState.MISSING:
        print(_MISSING, flush=True)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    # Half-height blocks need a Unicode terminal. With no console there is no stdout.
    is_unicode = sys.stdout is not None and sys.stdout.encoding.lower().startswith("utf")
    segno.make(url, micro=False).terminal(drawing, compact=is_unicode, border=2)
    return drawing.getvalue().rstrip("\n")
