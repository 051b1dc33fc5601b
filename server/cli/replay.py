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
from server.cli.files import read_start
from server.cli.sheet_text import printable, sheet_lines


def replay(
    # Not Path: Typer would stop the whole run at the first file that it can't read.
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Match records, or collections.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each match.")] = False,
) -> None:
    """Check match records and print their score sheets."""
    refused = False
    for name in files:
        for source, result in _check_file(name):
            refused = refused or isinstance(result, Refusal)
            if as_json:
                print(
                    json.dumps(_refusal_json(result) if isinstance(result, Refusal) else _json(result.match))
                )
            elif isinstance(result, Refusal):
                where = "" if result.event is None else f", event {result.event}"
                _print_error(f"{source}{where}: {result}")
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
        _print_error(f"{name}: The collection holds no matches.")
    for number, value in enumerate(matches, start=1):
        source = f"{name}, match {number}" if len(matches) > 1 else name
        try:
            yield source, codec.read(Record, value)
        except Refusal as refusal:
            yield source, refusal


def _print_error(line: str) -> None:
    # Flushed first so that sheets and refusals stay in order when both go to one place.
    sys.stdout.flush()
    print(printable(line, sys.stderr), file=sys.stderr)


def _refusal_json(refusal: Refusal) -> dict[str, object]:
    return {"error": refusal.code, "message": str(refusal), "event": refusal.event}


def _json(match: Match) -> dict[str, object]:
    outcomes = (finished.outcome for finished in match.finished)
    games = [{"ending": o.ending, "team": o.team, "points": o.points, "pips": o.pips} for o in outcomes]
    return {"totals": match.totals, "winner": match.winner, "games": games}
