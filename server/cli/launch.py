"""Starts the server, and tells the person at the keyboard where it is."""

import contextlib
import io
import logging
import signal
import ssl
import sys
import threading
import webbrowser
from ipaddress import ip_address

import segno

from server.application import create_app
from server.errors import SetupError
from server.process.addresses import player_urls, save_address
from server.process.listening import allow_many_connections, bind
from server.process.logs import start_logging
from server.process.settings import Settings
from server.process.web_server import WebServer

log = logging.getLogger(__name__)


def launch(settings: Settings, *, open_browser: bool) -> None:
    start_logging(settings.log_level)
    _check_certificate(settings)
    allow_many_connections()
    # Until the server takes over both signals, either one just ends the start.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), bind(settings) as listener:
        urls = player_urls(settings)
        try:
            settings.data_dir.mkdir(parents=True, exist_ok=True)
            previous = save_address(settings, urls[0])
        except OSError as error:
            raise SetupError(
                f"Can't write to {settings.data_dir}: {error.strerror}. Choose another folder with --data."
            ) from error

        def announce() -> None:
            proxies = ", ".join(settings.trusted_proxies) or "none"
            log.info("Started on %s, port %d. Trusted proxies: %s", settings.host, settings.port, proxies)
            print(announcement(settings, urls, previous), flush=True)
            if open_browser:
                # A text-mode browser doesn't return until it is closed.
                own_url = urls[0] if settings.tls_cert and settings.public_url else settings.local_url
                threading.Thread(target=webbrowser.open, args=[own_url], daemon=True).start()

        print("Getting the app ready. The first start takes a few seconds.", flush=True)
        WebServer(create_app(settings), settings, announce).run_until_stopped(listener)


def announcement(settings: Settings, urls: list[str], previous: str | None) -> str:
    local = settings.local_url
    lines = [f"Bones is at {local} on this computer."]
    if urls[0] != local:
        lines += [f"On phones, open {urls[0]} or scan this code:", _qr_code(urls[0])]
        lines += [f"If that doesn't open, try {other}" for other in urls[1:]]
        if urls[0].startswith("http:"):
            lines.append("Over plain HTTP, phones need this server each time that they reopen Bones.")
    elif settings.lan:
        lines.append("No network was found, so phones can't reach it. Join the Wi-Fi and start Bones again.")
    elif ip_address(settings.host).is_loopback:
        lines.append("To let phones on this network in, start it with --lan.")
    if previous:
        lines.append(
            f"Warning: last time the address was {previous}. Browsers keep matches by address, so those "
            "saved there won't show here. To move them, export them at the old address and import them here."
        )
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def _qr_code(url: str) -> str:
    code = segno.make(url, micro=False)
    drawing = io.StringIO()
    # Half-height blocks need a Unicode terminal.
    code.terminal(drawing, compact=sys.stdout.encoding.lower().startswith("utf"), border=2)
    return drawing.getvalue().rstrip("\n")


def _check_certificate(settings: Settings) -> None:
    if settings.tls_cert is None:
        return
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
            settings.tls_cert, settings.tls_key, lambda: ""
        )
    except OSError as error:
        raise SetupError(
            f"Can't use {settings.tls_cert} with {settings.tls_key}: they must be a certificate and its "
            "key, in PEM format and with no passphrase."
        ) from error
