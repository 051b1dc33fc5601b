"""The `bones` command. Each subcommand imports what is heavy only when it runs."""

import typer

from server.cli.arena import arena
from server.cli.backup import backup, restore
from server.cli.key import key
from server.cli.replay import replay
from server.cli.roster import roster
from server.cli.serve import serve
from server.cli.site import site
from server.cli.window import window

cli = typer.Typer(name="bones", add_completion=False, pretty_exceptions_enable=False)
cli.callback(invoke_without_command=True)(serve)
cli.command()(arena)
cli.command()(backup)
cli.command()(key)
cli.command()(replay)
cli.command()(restore)
cli.command()(roster)
cli.command()(site)
cli.command()(window)
