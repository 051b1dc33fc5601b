"""`bones site`."""

from pathlib import Path
from typing import Annotated

import typer

from server.errors import SetupError
from server.process.settings import is_base_url


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="The Bones server at which the site plays online.")
    ] = None,
) -> None:
    """Write the offline app as static files, for any web host."""
    from server.site.build import build_site, write_site

    if server is not None and not is_base_url(server):
        raise SetupError(f"--server must look like https://bones.example/, not {server!r}.")
    files = build_site(deflate=True, server=server.rstrip("/") + "/" if server else "")
    try:
        write_site(files, folder)
    except OSError as error:
        raise SetupError(f"Can't write to {folder}: {error.strerror}.") from error
    typer.echo(f"Wrote {len(files)} files to {folder}. Publish them over HTTPS, at any path.")
    if server and server.lower().startswith("http:"):
        typer.echo(f"Warning: browsers don't let an HTTPS site call {server}. Give that server HTTPS too.")
