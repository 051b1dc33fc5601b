"""Starts the server or finds it running, and opens the host's page."""

import html
import os
import signal
import ssl
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from server.errors import SetupError
from server.host.key import host_key, host_link
from server.process.addresses import player_urls, save_address
from server.process.instance import AlreadyRunningError, Instance, sole_use
from server.process.listening import allow_many_connections, bind
from server.process.logs import start_logging
from server.process.settings import ServerSettings
from server.store.engine import sqlite_file


def launch(settings: ServerSettings, *, open_browser: bool) -> None:
    start_logging(settings.log_level)
    # Until the server takes over both signals, either one ends the start at once, which loses nothing.
    # An exception would not do: raised during an import, it can be ignored or turned into another.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: os._exit(0))
    try:
        _serve(settings, open_browser)
    except AlreadyRunningError as error:
        own, first = Instance.of(settings), error.first
        if not open_browser or (first.url, first.data_dir) != (own.url, own.data_dir):
            raise
        link = host_link(settings, host_key(settings))
        print(f"Bones is already running. Choose who can join, or stop it, at {link}", flush=True)
        webbrowser.open(link)
    except SetupError as error:
        if open_browser and not has_lasting_terminal():
            _show_in_browser(str(error))
        raise


def _serve(settings: ServerSettings, open_browser: bool) -> None:
    _check_certificate(settings)
    allow_many_connections()
    with _writing_to(settings.data_dir):
        settings.data_dir.mkdir(parents=True, exist_ok=True)
    database = sqlite_file(settings.database, settings.data_dir)
    with (
        sole_use(database, settings) if database else nullcontext(lambda: None) as on_stopping,
        bind(settings) as listener,
    ):
        with _writing_to(settings.data_dir):
            previous = save_address(settings, player_urls(settings)[0])
            key = host_key(settings)

        def on_ready() -> None:
            if open_browser:
                # A text-mode browser doesn't return until it is closed.
                threading.Thread(target=webbrowser.open, args=[host_link(settings, key)], daemon=True).start()

        print("Getting the app ready. The first start takes a few seconds.", flush=True)
        # Imported last, so that a second click doesn't wait for the web libraries.
        from server.cli.running import run

        run(settings, listener, key, previous, on_ready=on_ready, on_stopping=on_stopping)


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"Can't write to {folder}: {error.strerror}. Choose another folder with --data."
        ) from error


def has_lasting_terminal() -> bool:
    """On Windows a double-clicked download has a console, which closes with it."""
    is_windows_download = sys.platform == "win32" and hasattr(sys, "frozen")
    return bool(sys.stderr and sys.stderr.isatty()) and not is_windows_download


def _show_in_browser(message: str) -> None:
    """Someone who double-clicked has no terminal in which to read it."""
    page = f"<!doctype html><meta charset=utf-8><title>Bones</title><h1>Bones</h1><p>{html.escape(message)}"
    with suppress(OSError):
        with tempfile.NamedTemporaryFile(prefix="bones-", suffix=".html", delete=False) as file:
            file.write(page.encode(errors="replace"))
        webbrowser.open(Path(file.name).as_uri())


def _check_certificate(settings: ServerSettings) -> None:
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
