"""`bones replay`: check match records and print their score sheets."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from core import codec
from core.errors import Refusal
from core.match.record import Record
from core.match.state import Match
from core.messages.match_file import MAX_RECORD_BYTES, matches_in_file
from server.cli.files import print_error, print_refusal, printable, read_start
from server.cli.sheet_text import sheet_lines


def replay(
    # Not Path: Typer would stop the whole run at the first file that it can't read.
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Match records, or collections.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each match.")] = False,
) -> None:
    """Check match records and print their score sheets."""
    refused = False
    for name in files:
        for source, result in _check_file(name):
            if isinstance(result, Refusal):
                refused, where = True, "" if result.event is None else f", event {result.event}"
                print_refusal(source + where, result, as_json=as_json, event=result.event)
            elif as_json:
                print(json.dumps(_json(result.match)))
            else:
                for line in (printable(source, sys.stdout), *sheet_lines(result, sys.stdout), ""):
                    print(line)
    if refused:
        raise typer.Exit(1)


def _check_file(name: str) -> Iterator[tuple[str, Record | Refusal]]:
    try:
        matches = matches_in_file(read_start(name, MAX_RECORD_BYTES + 1), MAX_RECORD_BYTES)
    except Refusal as refusal:
        yield name, refusal
        return
    if not matches:
        print_error(f"{name}: The collection holds no matches.")
    for number, value in enumerate(matches, start=1):
        source = f"{name}, match {number}" if len(matches) > 1 else name
        try:
            yield source, codec.read(Record, value)
        except Refusal as refusal:
            yield source, refusal


def _json(match: Match) -> dict[str, object]:
    outcomes = (finished.outcome for finished in match.finished)
    games = [{"ending": o.ending, "team": o.team, "points": o.points, "pips": o.pips} for o in outcomes]
    return {"totals": match.totals, "winner": match.winner, "games": games}
