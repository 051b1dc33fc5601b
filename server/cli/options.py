"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", envvar="BONES_DATA", help="The server's data folder.")
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="BONES_DATABASE",
        help="A PostgreSQL or SQLite URL, in place of the data folder's database.",
    ),
]
AppUrlOption = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="BONES_APP_URL", help="The app's lasting address, which links open."),
]
