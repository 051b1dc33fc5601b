"""The `bones` command. Each subcommand imports what is heavy only when it runs."""

import typer

from server.commands.arena import arena
from server.commands.backup import backup, restore
from server.commands.key import key
from server.commands.replay import replay
from server.commands.roster import roster
from server.commands.serve import serve
from server.commands.site import site
from server.commands.window import window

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
