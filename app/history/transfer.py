"""Matches out of the device as JSON or CSV, and back in without duplicates."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from app.device import region
from app.state.matches import Damaged, MatchStore, Stored
from app.texts import _, explain
from app.wording.games import row_kind
from app.wording.names import Names
from core import codec, errors
from core.documents import match_copies
from core.match import sheet
from core.match.events import Adjust
from core.match.record import Record, player_at
from core.match.seats import SEATS, TEAMS, THIRD
from core.messages import match_file
from core.text import json_text
from core.text.spreadsheet import write_csv


@dataclass
class Imported:
    added: int = 0
    updated: int = 0
    known: int = 0
    different: list[tuple[Stored, Record]] = field(default_factory=list)
    """Stored matches of which the file has another version. The person decides on these."""
    problems: list[str] = field(default_factory=list)
    files: list[tuple[str, dict[str, object]]] = field(default_factory=list)
    """By name, for what else they hold."""


async def shareable_records(matches: MatchStore) -> list[Record]:
    """Each readable match, oldest first, less any game whose hands are still secret."""
    records = []
    for match_id, text in (await matches.texts()).items():
        if isinstance(stored := matches.read(match_id, text), Stored):
            records.append(stored.record.without_game_in_hand())
        await asyncio.sleep(0)  # The screen shares this thread.
    return sorted(records, key=lambda record: record.started)


def as_csv(records: Sequence[Record]) -> bytes:
    """One line for each game and each adjustment."""
    header = [_("Match"), _("Started"), _("Team 1"), _("Team 2")]
    header += [_("Player {n}").format(n=seat + 1) for seat in SEATS]
    header += [_("Game"), _("Ending"), _("Scored by"), _("Points")]
    header += [_("Pips {n}").format(n=seat + 1) for seat in SEATS]
    header += [_("Total 1"), _("Total 2"), _("Match winner")]
    if any(THIRD in record.rules.teams for record in records):
        header.append(_("Total 3"))
    lines = (line[: len(header)] for record in records for line in _csv_lines(record))
    return write_csv([header, *lines], region.csv_separator())


def _csv_lines(record: Record) -> Iterable[list[str | int | None]]:
    lineup, winner = Names.of(record), record.match.winner
    empty_seats = [None] * (len(SEATS) - record.rules.players)
    for row in sheet.rows(record.rules, record.events):
        scored = row.event if isinstance(row.event, Adjust) else row.outcome
        if scored is None:
            continue
        names = lineup.at(row.index)
        yield [
            record.id,
            record.started,
            *map(names.team, TEAMS),
            *(player_at(names.teams, seat) for seat in record.rules.seats),
            *empty_seats,
            row.game_number if row.outcome else None,
            row_kind(row, names),
            None if scored.team is None else names.team(scored.team),
            scored.points,
            *((row.outcome and row.outcome.pips) or [None] * record.rules.players),
            *empty_seats,
            *row.totals[:2],
            None if winner is None else lineup.team(winner),
            row.totals[THIRD] if THIRD in names.sides else None,
        ]


async def import_files(matches: MatchStore, files: Iterable[tuple[str, bytes | None]]) -> Imported:
    """A file or a match that is refused is named in `problems`, and the others still come in."""
    result = Imported()
    for name, data in files:
        try:
            if data is None:
                raise errors.FileTooLarge(megabytes=match_file.MAX_COLLECTION_BYTES // json_text.MEGABYTE)
            collection = match_file.open_collection(data)
            in_file = collection["matches"]
            result.files.append((name, collection))
        except errors.Refusal as refusal:
            result.problems.append(f"{name}: {explain(refusal)}")
            continue
        for number, value in enumerate(in_file, start=1):
            try:
                record = match_copies.with_plain_id(codec.read(Record, value))
                await _import_one(matches, match_copies.with_plain_names(record), result)
            except errors.Refusal as refusal:
                where = [name]
                if len(in_file) > 1:
                    where.append(_("match {n}").format(n=number))
                if refusal.event is not None:
                    where.append(_("event {n}").format(n=refusal.event))
                result.problems.append(f"{', '.join(where)}: {explain(refusal)}")
    return result


async def _import_one(matches: MatchStore, record: Record, result: Imported) -> None:
    stored = await matches.load(record.id)
    if isinstance(stored, Damaged):  # It may be all that is left of later games, so it stays.
        await _import_one(matches, match_copies.as_copy(record), result)
    elif stored is None:
        await matches.save(record)
        result.added += 1
    elif (relation := match_copies.relation(stored.record, record)) is match_copies.Relation.FURTHER:
        await matches.save(record, replacing=stored)
        result.updated += 1
    elif relation is match_copies.Relation.KNOWN or await matches.load(match_copies.as_copy(record).id):
        result.known += 1
    elif all(record != waiting for _stored, waiting in result.different):
        result.different.append((stored, record))
