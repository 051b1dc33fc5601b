"""The host key. It is all that tells the host from a visitor, who may arrive from loopback too."""

import re
import secrets
from contextlib import suppress

from server.process.settings import ServerSettings

_FILE_NAME = "host-key"


def host_key(settings: ServerSettings) -> str:
    """It outlasts a restart, so that an open page and a second start go on working."""
    file = settings.data_dir / _FILE_NAME
    with suppress(FileNotFoundError):
        if re.fullmatch(b"[0-9a-f]{32}", kept := file.read_bytes()):
            return kept.decode()
    key = secrets.token_hex(16)
    file.touch(mode=0o600)
    file.write_bytes(key.encode())
    return key


def host_link(settings: ServerSettings, key: str) -> str:
    # A certificate is for the public name, and not for 127.0.0.1.
    base = settings.public_url if settings.tls_cert and settings.public_url else settings.local_url
    return f"{base.rstrip('/')}/host#{key}"
