"""A server's address, as people type it and as browsers allow it."""

from __future__ import annotations

from ipaddress import ip_address
from urllib.parse import urlsplit

from core.text.links import THIS_DEVICE


def tidy_address(typed: str) -> str | None:
    """An address with a port is taken for a laptop's, which has no certificate.

    >>> tidy_address(" 192.168.1.20:8150 "), tidy_address("club.example/bones#/online"), tidy_address("a b")
    ('http://192.168.1.20:8150/', 'https://club.example/bones/', None)
    """
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"//{typed}")
        scheme = parts.scheme or ("http" if parts.port or parts.hostname in THIS_DEVICE else "https")
    except ValueError:
        return None
    if scheme not in ("http", "https") or not parts.hostname or parts.username or len(typed.split()) > 1:
        return None
    return f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}/"


def is_this_device(address: str) -> bool:
    """Such an address leads each reader to their own device.

    >>> is_this_device("http://localhost:8150/"), is_this_device("http://a/")
    (True, False)
    """
    return urlsplit(address).hostname in (*THIS_DEVICE, "0.0.0.0")


def is_on_one_network(address: str) -> bool:
    """
    >>> is_on_one_network("http://192.168.1.20:8150/"), is_on_one_network("https://club.example/")
    (True, False)
    """
    try:
        return not ip_address(urlsplit(address).hostname or "").is_global
    except ValueError:
        return False
