"""A score sheet as plain text for a terminal."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TextIO

from rich.cells import cell_len

from core import codec
from core.match.events import Adjust, Draw, EarlyEnd, End, LayDown, Start, Substitute
from core.match.fair_deal import Proof
from core.match.lineup import lineup
from core.match.record import Pair, Record, Teams, player_at
from core.match.rules import BlockWinner, BonusKind, Rules
from core.match.scoring import Ending, Outcome
from core.match.sheet import Row, rows
from core.match.starting import StartReason
from core.match.state import Match
from server.cli.files import printable

_WHY_STARTS = {
    StartReason.DRAW: "it won the draw",
    StartReason.NAMED: "the table said so",
    StartReason.WON: "it won the last game",
    StartReason.TIED: "the last game was tied",
    StartReason.LAY_DOWN: "the other team laid down",
    StartReason.HIGHEST_DOUBLE: "it holds the highest double",
    StartReason.IN_TURN: "each seat starts in turn",
}
_BONUSES = {
    BonusKind.CAPICUA: "capicúa",
    BonusKind.ALL_PASS: "all pass",
    BonusKind.OPENING_PASS: "opening pass",
    BonusKind.DOUBLE_BLANK: "double blank",
    BonusKind.FIRST_GAMES: "one of the first games",
}
_WHY_ENDED = {EarlyEnd.TIME_CAP: "at the time cap", EarlyEnd.FORFEIT: "by forfeit"}


def sheet_lines(record: Record, stream: TextIO) -> Iterator[str]:
    """The sheet, each line safe to write to `stream`."""
    rules = record.rules

    def titles(seated: Teams) -> list[str]:
        # Names are made safe first, so that the columns are measured as they will show.
        blank = "Team {.name}" if rules.is_partnership else "Seat {:d}"
        return [printable(seated[team].title, stream) or blank.format(team) for team in rules.teams]

    teams = titles(record.teams)
    widths = (4, *(max(cell_len(name), 5) for name in teams))

    def line(*cells: object, note: str) -> str:
        padded = (" " * (width - cell_len(str(c))) + str(c) for c, width in zip(cells, widths, strict=True))
        return printable("  ".join((*padded, note)).rstrip(), stream)

    sides = " against ".join(_side(teams[team], record.teams[team]) for team in rules.teams)
    yield printable(f"{sides}, {_rules(record.rules)}", stream)
    yield line("Game", *teams, note="")
    for row in rows(record.rules, record.events):
        seated = record.seated[row.index]
        players = [player_at(seated, seat) or f"seat {seat:d}" for seat in rules.seats]
        note = _note(rules, row, titles(seated), players)
        yield line(row.game_number if row.outcome else "", *row.totals, note=note)
    yield _standing(record.match, titles(lineup(record)))
    if record.substitutes and record.match.winner is not None:
        counted = " against ".join(Pair(pair.players).title or "?" for pair in lineup(record))
        yield printable(f"The match counts for {counted}.", stream)
    if record.proof is not None and record.proof.links:
        yield _verified(record.proof)


def _verified(proof: Proof) -> str:
    """Reading a record has already checked its proof."""
    return (
        f"Deals verified. Shuffles: {len(proof.links)}. Players' random values: {len(proof.values)}. "
        f"Chain end: {proof.chain_end}"
    )


def _side(title: str, pair: Pair) -> str:
    players = Pair(pair.players).title
    return f"{title} ({players})" if pair.name and players else title


def _rules(rules: Rules) -> str:
    written = {key: json.dumps(value).replace('"', "") for key, value in codec.write(rules).items()}
    changed = [f"{key}: {value}" for key, value in written.items() if key != "target"]
    return f"to {rules.target}" + (f" ({', '.join(changed)})" if changed else "")


def _note(rules: Rules, row: Row, teams: list[str], players: list[str]) -> str:
    if row.bonus:
        return f"{teams[row.bonus.team]} +{row.bonus.points}: bonus for {_BONUSES[row.bonus.kind]}"
    match row.event:
        case Draw(tiles):
            return f"Opening draw: {' against '.join(map(str, tiles))}"
        case Start(team):
            return f"{teams[team]} to start"
        case LayDown(seat):
            return f"Five doubles: {players[seat]} laid down"
        case Adjust(team, points):
            return f"{teams[team]} {points:+}: adjustment"
        case Substitute(seat, name):
            return f"Substitute: {name or '?'} for {players[seat]}"
        case End(_, reason):
            return f"Ended {_WHY_ENDED[reason]}"
        case _:
            return "" if row.outcome is None else _game_note(rules, row.outcome, teams, players)


def _game_note(rules: Rules, outcome: Outcome, teams: list[str], players: list[str]) -> str:
    counts = "" if outcome.pips is None else f" ({', '.join(map(str, outcome.pips))})"
    if outcome.team is None:
        return f"Tied: no score{counts}"
    who = " and ".join(players[seat] for seat in outcome.deciders)
    if outcome.ending is Ending.SCORED:
        how = ""
    elif outcome.ending is Ending.OUT:
        how = f": {who} went out"
    elif outcome.won_as_opener:
        how = ": blocked with level counts, and it opened"
    elif outcome.blocker is not None:
        how = f": blocked by {players[outcome.blocker]}, and {who} had the lower count"
    elif rules.block_winner is BlockWinner.LOWEST_TEAM and rules.is_partnership:
        how = ": blocked, with the lowest sum"
    else:
        how = f": blocked, {who} had the lowest count"
    bonus = ", doubled for capicúa" if outcome.capicua else ""
    return f"{teams[outcome.team]} +{outcome.points}{how}{counts}{bonus}"


def _standing(match: Match, teams: list[str]) -> str:
    if match.winner is not None:
        how = "" if match.ended_early is None else f" {_WHY_ENDED[match.ended_early]}"
        winner_first = sorted(match.rules.teams, key=lambda team: team is not match.winner)
        score = " to ".join(str(match.totals[team]) for team in winner_first)
        return f"{teams[match.winner]} won the match{how}, {score}."
    score = f"Unfinished at {' to '.join(map(str, match.totals))}."
    if match.game is not None:
        return f"{score} Game {len(match.finished) + 1} is in play."
    if match.starter is None:
        return f"{score} Who starts next isn't known."
    return f"{score} {teams[match.starter.team]} starts next: {_WHY_STARTS[match.starter.reason]}."
