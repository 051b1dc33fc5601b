"""`bones roster`: show how a team list is read."""

from __future__ import annotations

import json
import sys
from typing import Annotated

import typer
from rich.cells import cell_len

from core import codec
from core.errors import Refusal
from core.messages.rosters import TeamList
from core.roster.model import MAX_BYTES
from core.roster.reader import Roster
from server.cli.files import print_refusal, printable, read_start
from server.rosters.files import read_roster_file


def roster(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A CSV, text or .xlsx file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Show how a team list is read."""
    try:
        found = read_roster_file(read_start(file, MAX_BYTES + 1))
    except Refusal as refusal:
        print_refusal(file, refusal, as_json=as_json)
        raise typer.Exit(1) from None
    if as_json:
        print(json.dumps(codec.write(TeamList.of(found))))
    else:
        _show(found)


def _show(found: Roster) -> None:
    titles = [printable(team.pair.title, sys.stdout) for team in found.teams]
    width = max(map(cell_len, titles))
    for number, (title, team) in enumerate(zip(titles, found.teams, strict=True), start=1):
        players = printable(" / ".join(team.players) + "  (paid)" * team.paid, sys.stdout)
        print(f"{number:3}  {title}{' ' * (width - cell_len(title))}  {players}".rstrip())
    for warning in found.warnings:
        print(printable(f"Warning: {warning}", sys.stdout))
    if found.skipped_columns:
        print(printable(f"Columns not read: {', '.join(found.skipped_columns)}", sys.stdout))
