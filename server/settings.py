"""How one run of the server is set up."""

import math
import os
from dataclasses import dataclass, field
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


def seconds_from(variable: str, default: float) -> float:
    text = os.environ.get(variable) or str(default)
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise SetupError(f"{variable} must be a number of seconds, not {text!r}.")
    return seconds


@dataclass(frozen=True)
class Settings:
    port: int = DEFAULT_PORT
    lan: bool = False
    data_dir: Path = field(default_factory=default_data_dir)
    cache_dir: Path = field(default_factory=default_cache_dir)
    public_url: str | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    database: str | None = field(default=None, repr=False)
    rate_limits: bool = field(default_factory=lambda: os.environ.get("BONES_RATE_LIMIT") != "off")
    bot_pause: float = field(default_factory=lambda: seconds_from("BONES_BOT_PAUSE", 0.8))
    idle_seconds: float = field(default_factory=lambda: seconds_from("BONES_IDLE_SECONDS", 6 * 3600))

    def __post_init__(self) -> None:
        if (self.tls_cert is None) != (self.tls_key is None):
            raise SetupError("HTTPS needs both --tls-cert and --tls-key.")
        if self.public_url is not None and not _is_base_url(self.public_url):
            raise SetupError(f"--public-url must look like https://bones.example/, not {self.public_url!r}.")

    @property
    def host(self) -> str:
        return "0.0.0.0" if self.lan else "127.0.0.1"

    def url_at(self, host: str) -> str:
        return f"{'https' if self.tls_cert else 'http'}://{host}:{self.port}/"


def _is_base_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_address = bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    return has_address and url.scheme in ("http", "https") and not any(mark in text for mark in "?#@ ")
