"""What `bones` prints as it starts, and as its tunnel comes and goes."""

import io
import sys
from ipaddress import ip_address

import segno

from server.process.settings import ServerSettings
from server.process.tunnel import DOWNLOADS, INSTALL_COMMAND, Tunnel, TunnelState

ABOUT_CLOUDFLARE = (
    "Traffic from the internet passes through Cloudflare, which promises no uptime, and the address changes "
    "at each start."
)
_GET_CLOUDFLARED = (
    f"Install it with `{INSTALL_COMMAND}`"
    if INSTALL_COMMAND
    else f"Install its .deb or .rpm package from {DOWNLOADS}"
)
_TRY_AGAIN = 'choose "Anyone with the link" on the host\'s page. Bones carries on without the tunnel.'
_TUNNEL_NEWS = {
    TunnelState.MISSING: f"cloudflared isn't installed, or BONES_CLOUDFLARED doesn't name it. "
    f"{_GET_CLOUDFLARED}, then {_TRY_AGAIN}",
    TunnelState.NO_CONNECTION: "The tunnel can't reach Cloudflare, and keeps trying. It needs the internet "
    "and outbound port 7844. Bones carries on meanwhile.",
    TunnelState.ENDED: f"The tunnel has stopped. For a new address, {_TRY_AGAIN}",
}


def announcement(settings: ServerSettings, urls: list[str], previous: str | None, host_link: str) -> str:
    local = settings.local_url
    lines = [f"Bones is at {local} on this computer.", f"The host's page, for you alone, is {host_link}"]
    if urls[0] != local:
        lines += [f"On phones, open {urls[0]} or scan this code:", _qr_code(urls[0])]
        lines += [f"If that doesn't open, try {other}" for other in urls[1:]]
        if urls[0].startswith("http:"):
            lines.append("Over plain HTTP, phones need this server each time that they reopen Bones.")
    elif settings.lan:
        lines.append(
            "No network was found, so phones can't reach it. Join the Wi-Fi, then see the host's page."
        )
    elif ip_address(settings.host).is_loopback:
        lines.append("To let phones on this network in, use the host's page, or start it with --lan.")
    if previous:
        lines.append(
            f"Warning: last time the address was {previous}. Browsers keep matches by address, so those "
            "saved there won't show here. To move them, export them at the old address and import them here."
        )
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def announce_tunnel(tunnel: Tunnel) -> None:
    if tunnel.url:
        print(f"Anyone with the link can open {tunnel.url}", _qr_code(tunnel.url), sep="\n", flush=True)
    elif news := _TUNNEL_NEWS.get(tunnel.state):
        print(news, flush=True)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    # Half-height blocks need a Unicode terminal. With no console there is no stdout.
    is_unicode = sys.stdout is not None and sys.stdout.encoding.lower().startswith("utf")
    segno.make(url, micro=False).terminal(drawing, compact=is_unicode, border=2)
    return drawing.getvalue().rstrip("\n")
