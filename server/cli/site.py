"""`bones site`."""

from pathlib import Path
from typing import Annotated

import typer

from server.cli.failure import exit_on_setup_error
from server.errors import SetupError


def site(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")]) -> None:
    """Write the offline app as static files, for any web host."""
    from server.site.build import build_site, write_site

    with exit_on_setup_error():
        files = build_site(deflate=True)
        try:
            write_site(files, folder)
        except OSError as error:
            raise SetupError(f"Can't write to {folder}: {error.strerror}.") from error
    typer.echo(f"Wrote {len(files)} files to {folder}. Publish them over HTTPS, at any path.")
