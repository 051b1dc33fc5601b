"""`bones` with no subcommand."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from server.cli.options import AppUrlOption, DatabaseOption, DataOption
from server.errors import SetupError
from server.process.settings import (
    DEFAULT_PORT,
    ServerSettings,
    default_cache_dir,
    default_data_dir,
    lasting_address,
)

_ABOUT_SHARING = ("lan", "share", "host", "public_url", "trusted_proxy", "tls_cert")


class LogLevel(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def serve(
    context: typer.Context,
    port: Annotated[
        int, Option(min=1, max=65535, envvar="BONES_PORT", help="The port to listen on.")
    ] = DEFAULT_PORT,
    lan: Annotated[
        bool, Option(envvar="BONES_LAN", help="Let in other devices, and show a QR code.")
    ] = False,
    share: Annotated[
        bool, Option(envvar="BONES_SHARE", help="Also let in anyone with the link, through Cloudflare.")
    ] = False,
    host: Annotated[
        str | None,
        Option(metavar="IP", envvar="BONES_HOST", help="The address to listen on, in place of 127.0.0.1."),
    ] = None,
    data: DataOption = None,
    database: DatabaseOption = None,
    public_url: Annotated[
        str | None,
        Option(
            metavar="URL", envvar="BONES_PUBLIC_URL", help="The address that links and the QR code carry."
        ),
    ] = None,
    app_url: AppUrlOption = None,
    trusted_proxy: Annotated[
        list[str] | None,
        Option(
            metavar="IP",
            envvar="BONES_TRUSTED_PROXY",
            help="A proxy's address or network, whose X-Forwarded headers are believed. May be repeated.",
        ),
    ] = None,
    tls_cert: Annotated[
        Path | None, Option(metavar="FILE", envvar="BONES_TLS_CERT", help="A PEM certificate, for HTTPS.")
    ] = None,
    tls_key: Annotated[
        Path | None, Option(metavar="FILE", envvar="BONES_TLS_KEY", help="The certificate's key.")
    ] = None,
    browser: Annotated[bool, Option(envvar="BONES_BROWSER", help="Open a browser.")] = True,
    log_level: Annotated[
        LogLevel, Option(case_sensitive=False, envvar="BONES_LOG_LEVEL", help="The least that is logged.")
    ] = LogLevel.INFO,
    rate_limit: Annotated[
        bool, Option(envvar="BONES_RATE_LIMIT", help="Limit how much one client may ask.")
    ] = True,
    bot_pause: Annotated[
        float, Option(metavar="SECONDS", envvar="BONES_BOT_PAUSE", help="The wait before each move of a bot.")
    ] = ServerSettings.bot_pause,
    idle_seconds: Annotated[
        float, Option(metavar="SECONDS", envvar="BONES_IDLE_SECONDS", help="When an idle table expires.")
    ] = ServerSettings.idle_seconds,
    keep_days: Annotated[
        float | None,
        Option(metavar="N", envvar="BONES_KEEP_DAYS", help="Delete what nobody has changed for N days."),
    ] = None,
    cache_dir: Annotated[
        Path | None, Option(metavar="DIR", envvar="BONES_CACHE_DIR", help="Where compressed files are kept.")
    ] = None,
) -> None:
    """Double-nine partnership dominoes. With no command, serves the app."""
    flags = {name for name in context.params if _source(context, name) == "COMMANDLINE"}
    if context.invoked_subcommand is not None:
        # Ignoring one would have `bones --data DIR restore` write to another database.
        if misplaced := flags & {"data", "database"}:
            raise SetupError(f"Put --{min(misplaced)} after `{context.invoked_subcommand}`, not before it.")
        return
    from server.cli.launch import launch
    from server.process.addresses import shared_as_last_time

    # These two set the same thing, so the flag of one wins over the variable of the other.
    if lan and flags & {"lan", "host"} == {"lan"}:
        host = None
    elif flags & {"lan", "host"} == {"host"}:
        lan = False
    settings = ServerSettings(
        port=port,
        lan=lan,
        share=share,
        chosen_host=host,
        data_dir=data or default_data_dir(),
        cache_dir=cache_dir or default_cache_dir(),
        database=database,
        public_url=public_url,
        app_url=lasting_address(app_url) if app_url else None,
        trusted_proxies=tuple(" ".join(trusted_proxy or ()).replace(",", " ").split()),
        tls_cert=tls_cert,
        tls_key=tls_key,
        log_level=log_level,
        rate_limits=rate_limit,
        bot_pause=bot_pause,
        idle_seconds=idle_seconds,
        keep_days=keep_days,
    )
    if all(_source(context, name) == "DEFAULT" for name in _ABOUT_SHARING):
        settings = shared_as_last_time(settings)
    launch(settings, open_browser=browser)


def _source(context: typer.Context, name: str) -> str | None:
    source = context.get_parameter_source(name)
    return None if source is None else source.name
