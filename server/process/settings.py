"""How one run of the server is set up."""

import math
import os
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from server.errors import SetupError

# A browser keeps a player's matches by address, so the port never moves by itself.
DEFAULT_PORT = 8150


def default_data_dir() -> Path:
    return platformdirs.user_data_path("bones", appauthor=False)


def default_cache_dir() -> Path:
    return Path(os.environ.get("BONES_CACHE_DIR") or platformdirs.user_cache_path("bones", appauthor=False))


@dataclass(frozen=True)
class ServerSettings:
    port: int = DEFAULT_PORT
    lan: bool = False
    share: bool = False
    is_remembered: bool = False
    """Whether `lan` and `share` are as the host's page last left them."""
    chosen_host: str | None = None
    data_dir: Path = field(default_factory=default_data_dir)
    cache_dir: Path = field(default_factory=default_cache_dir)
    public_url: str | None = None
    app_url: str | None = None
    """The app's lasting address, as `lasting_address` gives it."""
    tls_cert: Path | None = None
    tls_key: Path | None = None
    database: str | None = field(default=None, repr=False)
    trusted_proxies: tuple[str, ...] = ()
    log_level: str = "info"
    rate_limits: bool = True
    bot_pause: float = 0.8
    idle_seconds: float = 6 * 3600
    keep_days: float | None = None

    def __post_init__(self) -> None:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise SetupError("HTTPS needs both --tls-cert and --tls-key.")
        if self.share and self.tls_cert:
            raise SetupError("--share brings its own HTTPS. Leave out --tls-cert and --tls-key.")
        if self.public_url is not None and not is_base_url(self.public_url):
            raise SetupError(
                f"{_both_names('public-url')} must look like https://bones.example/, not {self.public_url!r}."
            )
        for flag, seconds in (("bot-pause", self.bot_pause), ("idle-seconds", self.idle_seconds)):
            if not 0 <= seconds < math.inf:
                raise SetupError(f"{_both_names(flag)} must be a number of seconds, not {seconds:g}.")
        if self.keep_days is not None and not 0 < self.keep_days < math.inf:
            raise SetupError(
                f"{_both_names('keep-days')} must be a number of days above 0, not {self.keep_days:g}."
            )
        if self.chosen_host is not None:
            _check_host(self.chosen_host, self.lan)
        for proxy in self.trusted_proxies:
            _check_proxy(proxy)

    @property
    def host(self) -> str:
        if self.chosen_host in (None, "localhost"):
            return "0.0.0.0" if self.lan else "127.0.0.1"
        return str(ip_address(self.chosen_host))

    @property
    def local_url(self) -> str:
        """Where a browser on this machine finds the server."""
        return self.url_at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    @property
    def app_origin(self) -> str | None:
        return self.app_url and "/".join(self.app_url.split("/")[:3])

    def url_at(self, host: str) -> str:
        return f"{'https' if self.tls_cert else 'http'}://{f'[{host}]' if ':' in host else host}:{self.port}/"


def lasting_address(typed: str) -> str:
    """As a browser writes it, since an origin is allowed only letter for letter.

    >>> lasting_address("HTTPS://Club.Example:443/Bones/index.html")
    'https://club.example/Bones/'
    """
    if not (is_base_url(typed) and typed.isascii() and typed.isprintable()):
        raise SetupError(
            f"{_both_names('app-url')} must look like https://club.example/bones/, not {typed!r}."
        )
    url = urlsplit(typed)
    host = url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80")
    return f"{url.scheme}://{host}{url.path.removesuffix('/index.html').rstrip('/')}/"


def _both_names(flag: str) -> str:
    return f"--{flag} (BONES_{flag.upper().replace('-', '_')})"


def _check_host(host: str, lan: bool) -> None:
    if lan:
        raise SetupError(f"Give {_both_names('lan')} or {_both_names('host')}, not both.")
    try:
        if host != "localhost":
            ip_address(host)
    except ValueError:
        raise SetupError(
            f"{_both_names('host')} takes an IP address, such as 0.0.0.0, not {host!r}."
        ) from None


def _check_proxy(proxy: str) -> None:
    """Uvicorn takes a mistyped address for a name, which then matches nobody."""
    try:
        ip_network(proxy)
    except ValueError:
        raise SetupError(
            f"{_both_names('trusted-proxy')} takes an IP address or a network, such as 127.0.0.1 or "
            f"10.0.0.0/8, not {proxy!r}."
        ) from None


def is_base_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_address = bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    return has_address and url.scheme in ("http", "https") and not any(mark in text for mark in "?#@ ")
