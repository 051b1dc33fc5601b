"""The options of each command that opens the server's database."""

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
