"""Turns a SetupError into one line and exit status 1."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from server.errors import SetupError


@contextmanager
def exit_on_setup_error() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from error
