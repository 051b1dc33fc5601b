"""A tournament as rows: its events, its replaced tokens, and what is linked to its matches."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, func, insert, select, update

from core.formats import json_text
from core.formats.fields import Field
from core.formats.tournament_json import read_event, write_event
from core.tournament.events import Event, Teams
from core.tournament.state import Tournament
from server.api.refusals import IdReused
from server.api.tokens import Receipt
from server.store.database import Database, Notification, Write
from server.store.models import TOURNAMENT_EVENTS, TOURNAMENT_LINKS, TOURNAMENT_RENEWALS, TOURNAMENTS

CHANGED = "tournament"
_INSERT_HEAD = insert(TOURNAMENTS)
_UPDATE_HEAD = update(TOURNAMENTS).where(TOURNAMENTS.c.code == bindparam("tournament"))
_INSERT_EVENT = insert(TOURNAMENT_EVENTS)
_INSERT_RENEWAL = insert(TOURNAMENT_RENEWALS)
_INSERT_LINK = insert(TOURNAMENT_LINKS)


@dataclass(frozen=True, slots=True)
class Link:
    """A live score or an online table. It speaks for its match only while the teams are these."""

    kind: str
    target: str
    match: str
    teams: Teams
    inherited: str | None = None
    """The score's view as its previous keeper left it."""


def first_rows(code: str, state: Tournament, seeding: str, now: float) -> list[Write]:
    head = {"code": code, "file_id": state.id, "seeding": seeding, **_head(state, now)}
    events = (_event_row(code, position, event, None) for position, event in enumerate(state.events))
    return [(_INSERT_HEAD, head), *events]


def link_row(code: str, position: int, link: Link, *, owes_report: bool) -> Write:
    row = {"kind": link.kind, "target": link.target, "match_id": link.match, "inherited": link.inherited}
    teams = {"first_team": link.teams[0], "second_team": link.teams[1]}
    return _INSERT_LINK, {"code": code, "position": position, "owes_report": owes_report, **row, **teams}


def inheritance(code: str, position: int, view: ColumnElement[Any]) -> Write:
    """Gives a link that view to inherit, unless it is null."""
    links = TOURNAMENT_LINKS.c
    write = update(TOURNAMENT_LINKS).where(links.code == code, links.position == position)
    return write.values(inherited=func.coalesce(view, links.inherited)), {}


class Storage:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def head(self, code: str) -> Row[Any] | None:
        rows = await self._database.read(select(TOURNAMENTS).where(TOURNAMENTS.c.code == code))
        return rows[0] if rows else None

    async def counts(self, code: str) -> tuple[int, int, int]:
        """How many events, renewals and links it has. Each only grows."""
        kinds = (TOURNAMENT_EVENTS, TOURNAMENT_RENEWALS, TOURNAMENT_LINKS)
        each = (select(func.count()).where(kind.c.code == code).label(kind.name) for kind in kinds)
        (row,) = await self._database.read(select(*each))
        return row.tournament_events, row.tournament_renewals, row.tournament_links

    async def events(self, code: str, since: int) -> list[Event]:
        rows = TOURNAMENT_EVENTS.c
        query = select(rows.event).where(rows.code == code, rows.position >= since).order_by(rows.position)
        return [read_event(Field(json.loads(row.event))) for row in await self._database.read(query)]

    async def append(self, code: str, after: Tournament, receipt: Receipt | None) -> None:
        """Stores the last event. Raises Conflict if its position, or its request, is taken."""
        last = after.log[-1]
        head = {"tournament": code, **_head(after, last.event.at)}
        await self._database.commit(
            _event_row(code, last.index, last.event, receipt),
            (_UPDATE_HEAD, head),
            notifications=[Notification(CHANGED, code)],
        )

    async def holds(self, code: str, receipt: Receipt) -> bool:
        events = TOURNAMENT_EVENTS.c
        query = select(events.body).where(events.code == code, events.request == receipt.key)
        rows = await self._database.read(query)
        if rows and rows[0].body != receipt.body:
            raise IdReused
        return bool(rows)

    async def generations(self, code: str) -> dict[int, int]:
        renewals = TOURNAMENT_RENEWALS.c
        query = select(TOURNAMENT_RENEWALS).where(renewals.code == code).order_by(renewals.generation)
        return {row.holder: row.generation for row in await self._database.read(query)}

    async def renewal(self, code: str, request: str) -> Row[Any] | None:
        renewals = TOURNAMENT_RENEWALS.c
        query = select(TOURNAMENT_RENEWALS).where(renewals.code == code, renewals.request == request)
        rows = await self._database.read(query)
        return rows[0] if rows else None

    async def renew(self, code: str, holder: int, generation: int, request: str) -> None:
        row = {"code": code, "holder": holder, "generation": generation, "request": request}
        await self._database.commit((_INSERT_RENEWAL, row), notifications=[Notification(CHANGED, code)])

    async def links(self, code: str) -> list[Link]:
        links = TOURNAMENT_LINKS.c
        query = select(TOURNAMENT_LINKS).where(links.code == code).order_by(links.position)
        return [_read_link(row) for row in await self._database.read(query)]

    async def owing_reports(self) -> list[tuple[str, Link]]:
        rows = await self._database.read(select(TOURNAMENT_LINKS).where(TOURNAMENT_LINKS.c.owes_report))
        return [(row.code, _read_link(row)) for row in rows]

    async def discharge(self, code: str, link: Link) -> None:
        links = TOURNAMENT_LINKS.c
        write = update(TOURNAMENT_LINKS).where(links.code == code, links.target == link.target)
        await self._database.commit((write, {"owes_report": False}))


def _head(state: Tournament, now: float) -> dict[str, object]:
    # PostgreSQL's text holds no NUL. The events keep the name whole, as JSON.
    name = state.settings.name.replace("\0", "")
    return {"name": name, "wake_at": None if state.champion else now}


def _event_row(code: str, position: int, event: Event, receipt: Receipt | None) -> Write:
    row = {"code": code, "position": position, "event": json_text.write(write_event(event))}
    return _INSERT_EVENT, {**row, "request": receipt and receipt.key, "body": receipt and receipt.body}


def _read_link(row: Row[Any]) -> Link:
    return Link(row.kind, row.target, row.match_id, (row.first_team, row.second_team), row.inherited)
