"""`bones` with no subcommand."""

from pathlib import Path
from typing import Annotated

import typer

from server.commands.failure import plain_failures
from server.settings import DEFAULT_PORT, Settings, default_data_dir


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = DEFAULT_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let in other devices, and show a QR code.")] = False,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="The server's data folder.")] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="A SQLite URL, in place of the data folder's database.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that links and the QR code carry.")
    ] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PEM certificate, for HTTPS.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="The certificate's key.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open a browser.")] = False,
) -> None:
    """Double-nine partnership dominoes. With no command, serves the app."""
    if context.invoked_subcommand is not None:
        return
    from server.launch import launch

    with plain_failures():
        settings = Settings(
            port=port,
            lan=lan,
            data_dir=data or default_data_dir(),
            database=database,
            public_url=public_url,
            tls_cert=tls_cert,
            tls_key=tls_key,
        )
        launch(settings, open_browser=not no_browser)
