"""The `bones` command. Each subcommand imports what is heavy only when it runs."""

from typing import Any

import typer
from typer.core import TyperGroup

from server.cli.arena import arena
from server.cli.backup import backup, restore
from server.cli.count import count
from server.cli.key import key
from server.cli.replay import replay
from server.cli.roster import roster
from server.cli.serve import serve
from server.cli.site import site
from server.cli.window import window
from server.errors import SetupError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Any command's SetupError is one line and exit status 1."""
        try:
            return super().invoke(ctx)
        except SetupError as error:
            typer.echo(str(error), err=True)
            raise typer.Exit(1) from error


cli = typer.Typer(name="bones", cls=_Commands, add_completion=False, pretty_exceptions_enable=False)
cli.callback(invoke_without_command=True)(serve)
cli.command()(arena)
cli.command()(backup)
cli.command()(count)
cli.command()(key)
cli.command()(replay)
cli.command()(restore)
cli.command()(roster)
cli.command()(site)
cli.command()(window)
