"""The addresses at which players reach this server, and what is remembered of them."""

import contextlib
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from ipaddress import IPv4Address, ip_address

import ifaddr
import psutil

from server.process.settings import ServerSettings

# Linux and macOS give an adapter a short name, and Windows a description.
# Containers, virtual machines and VPNs have addresses that no phone in the room can reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|ipsec|lxc|lxd|podman|ppp|tap|u?tun|vbox|veth|vir|vm|wg|zt)"
    r"|anyconnect|forti|hamachi|hyper-v|nordlynx|pangp|tailscale|tunnel|virtual|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WIFI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_FILE_NAME = "addresses.json"


def lan_hosts(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be the room's Wi-Fi first."""
    # An adapter that is down is still listed, with the address that it last had.
    down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    ranked = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            not _WIFI.search(adapter.nice_name),
            not ip.is_private,
            ip.packed[0] != 192,
            ip,
        )
        for adapter in adapters
        for entry in adapter.ips
        if isinstance(entry.ip, str) and entry.nice_name not in down
        for ip in [IPv4Address(entry.ip)]
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]
    return list(dict.fromkeys(str(address) for *_, address in sorted(ranked)))


def shared_urls(settings: ServerSettings) -> list[str]:
    """Each address that other devices may use, if any is known. Links and QR codes carry the first."""
    if settings.public_url:
        return [settings.public_url.rstrip("/") + "/"]
    return [settings.url_at(host) for host in lan_hosts(ifaddr.get_adapters())] if settings.lan else []


def player_urls(settings: ServerSettings) -> list[str]:
    return shared_urls(settings) or [settings.local_url]


def is_own_computer(host: str) -> bool:
    """Whether the name or address leads each device to itself, and so is of no use in an invitation.

    >>> [is_own_computer(host) for host in ("localhost", "127.0.0.1", "::1", "0.0.0.0", "10.0.0.7")]
    [True, True, True, True, False]
    """
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def save_address(settings: ServerSettings, url: str) -> str | None:
    """Remember the address, and return last time's if it was different.

    Runs for this machine alone and runs for the room are remembered apart, since moving between
    the two changes no browser's address.
    """
    audience = "shared" if settings.lan or settings.public_url else "local"
    previous = _read_saved(settings).get(audience)
    _save(settings, {audience: url})
    return previous if isinstance(previous, str) and previous != url else None


def saved_urls(settings: ServerSettings) -> list[str]:
    """The addresses of earlier runs: the room's, then this machine's."""
    known = _read_saved(settings)
    return [url for audience in ("shared", "local") if isinstance(url := known.get(audience), str)]


def save_sharing(settings: ServerSettings, *, share: bool) -> None:
    _save(settings, {"lan": settings.lan, "share": share})


def shared_as_last_time(settings: ServerSettings) -> ServerSettings:
    known = _read_saved(settings)
    lan, share = known.get("lan") is True, known.get("share") is True
    return replace(settings, lan=lan, share=share, is_remembered=lan or share)


def _save(settings: ServerSettings, changes: dict[str, object]) -> None:
    (settings.data_dir / _FILE_NAME).write_text(json.dumps(_read_saved(settings) | changes), encoding="utf-8")


def _read_saved(settings: ServerSettings) -> dict[str, object]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(json.loads((settings.data_dir / _FILE_NAME).read_bytes()))
    return {}
