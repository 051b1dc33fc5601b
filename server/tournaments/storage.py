"""A tournament as rows: its events, its replaced tokens, and what is linked to its matches."""

import asyncio
import json
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, CompoundSelect
from sqlmodel import col, func, select, update

from core import codec
from core.messages.tournament_file import StoredEvent
from core.tournament.events import Event
from core.tournament.schedule import Seating
from core.tournament.state import Tournament
from server.api.refusals import IdReused
from server.api.tokens import Receipt
from server.store.database import Database, Notification, Rows, Write
from server.store.models import TournamentEvent, TournamentHead, TournamentLink, TournamentRenewal

CHANGED = "tournament"
"""The topic of notifications about a tournament."""


@dataclass(frozen=True, slots=True)
class Link:
    """A live score or an online table. It counts for its match only while these are who play it."""

    kind: str
    target: str
    match: str
    seating: Seating
    inherited: str | None = None
    """The score's view as its previous keeper left it."""


def first_rows(code: str, state: Tournament, events: Sequence[str], seeding: str, now: float) -> list[Write]:
    """`events` is from `event_texts`."""
    head = TournamentHead(code=code, file_id=state.id, seeding=seeding, **_head(state, now))
    rows = [{"code": code, "position": position, "event": text} for position, text in enumerate(events)]
    return [head, Rows(TournamentEvent, rows)]


def event_texts(events: Iterable[Event]) -> list[str]:
    return [codec.dumps(event) for event in events]


def link_row(code: str, position: int, link: Link, *, owes_report: bool) -> TournamentLink:
    return TournamentLink(
        code=code,
        position=position,
        kind=link.kind,
        target=link.target,
        match_id=link.match,
        first_team=" ".join(link.seating.everyone[::2]),
        second_team=" ".join(link.seating.everyone[1::2]),
        inherited=link.inherited,
        owes_report=owes_report,
    )


def with_its_matches(code: str) -> CompoundSelect[str]:
    """Its code, and those of its live scores and online tables."""
    return (
        select(TournamentHead.code)
        .filter_by(code=code)
        .union(select(TournamentLink.target).filter_by(code=code))
    )


def inherit_view(code: str, position: int, view: ColumnElement[Any]) -> Write:
    """Gives a link that view to inherit, unless it is null."""
    return (
        update(TournamentLink)
        .filter_by(code=code, position=position)
        .values(inherited=func.coalesce(view, TournamentLink.inherited))
    )


class TournamentStorage:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def head(self, code: str) -> TournamentHead | None:
        return await self._database.first(select(TournamentHead).filter_by(code=code))

    async def under_way(self, since: float) -> Sequence[str]:
        """The codes of those that are drawn, have no champion, and have changed since then."""
        return await self._database.read(
            select(TournamentHead.code).where(col(TournamentHead.under_way_at) > since)
        )

    async def counts(self, code: str) -> tuple[int, int, int] | None:
        """How many events, renewals and links it has, or None once it is deleted. Each only grows."""
        events, renewals, links = (
            select(func.count()).select_from(model).filter_by(code=code).scalar_subquery()
            for model in (TournamentEvent, TournamentRenewal, TournamentLink)
        )
        query = select(events, renewals, links).where(TournamentHead.code == code)
        return await self._database.read_with(lambda session: session.exec(query).first())

    async def events(self, code: str, since: int) -> list[Event]:
        texts = await self._database.read(
            select(TournamentEvent.event)
            .where(TournamentEvent.code == code, TournamentEvent.position >= since)
            .order_by(col(TournamentEvent.position))
        )
        return await asyncio.to_thread(lambda: [codec.read(StoredEvent, json.loads(text)) for text in texts])

    async def append(self, code: str, after: Tournament, receipt: Receipt | None, count: int = 1) -> None:
        """Stores the last `count` events. Raises Conflict if a position, or the request, is taken."""
        await self._database.commit(
            *(_event_row(code, entry.index, entry.event, receipt) for entry in after.log[-count:]),
            update(TournamentHead).filter_by(code=code).values(_head(after, time.time())),
            notifications=[Notification(CHANGED, code)],
        )

    async def has_request(self, code: str, receipt: Receipt) -> bool:
        """Whether this request is already stored. Refuses an id that came before with another body."""
        event = await self._database.first(select(TournamentEvent).filter_by(code=code, request=receipt.key))
        if event is not None and event.body != receipt.body:
            raise IdReused
        return event is not None

    async def generations(self, code: str) -> dict[int, int]:
        """How often each holder's token was replaced."""
        query = select(TournamentRenewal).filter_by(code=code).order_by(col(TournamentRenewal.generation))
        return {renewal.holder: renewal.generation for renewal in await self._database.read(query)}

    async def renewal(self, code: str, request: str) -> TournamentRenewal | None:
        return await self._database.first(select(TournamentRenewal).filter_by(code=code, request=request))

    async def renew(self, code: str, holder: int, generation: int, request: str) -> None:
        renewal = TournamentRenewal(code=code, holder=holder, generation=generation, request=request)
        head = update(TournamentHead).filter_by(code=code).values(changed_at=time.time())
        await self._database.commit(renewal, head, notifications=[Notification(CHANGED, code)])

    async def links(self, code: str) -> list[Link]:
        query = select(TournamentLink).filter_by(code=code).order_by(col(TournamentLink.position))
        return [_read_link(row) for row in await self._database.read(query)]

    async def unreported_links(self) -> list[tuple[str, Link]]:
        """The online tables whose results are not yet reported, each after its tournament's code."""
        rows = await self._database.read(select(TournamentLink).where(TournamentLink.owes_report))
        return [(row.code, _read_link(row)) for row in rows]

    async def mark_reported(self, code: str, link: Link) -> None:
        row = update(TournamentLink).filter_by(code=code, target=link.target)
        await self._database.commit(row.values(owes_report=False))


def _head(state: Tournament, now: float) -> dict[str, Any]:
    # PostgreSQL's text holds no NUL. The events keep the name whole, as JSON.
    name = state.settings.name.replace("\0", "")
    return {
        "name": name,
        "under_way_at": now if state.drawn and not state.champion else None,
        "changed_at": now,
    }


def _event_row(code: str, position: int, event: Event, receipt: Receipt | None) -> TournamentEvent:
    return TournamentEvent(
        code=code,
        position=position,
        event=event_texts([event])[0],
        request=receipt.key if receipt else None,
        body=receipt.body if receipt else None,
    )


def _read_link(row: TournamentLink) -> Link:
    """Each team's column has its id, and then that of its partner if it has one."""
    seating = Seating(*zip(row.first_team.split(), row.second_team.split(), strict=True))
    return Link(row.kind, row.target, row.match_id, seating, row.inherited)
