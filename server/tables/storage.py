"""A table as rows. Results are stored, not requests, so loading needs only the rules of the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import orjson
from sqlalchemy import bindparam
from sqlmodel import col, insert, select, update

from core import codec
from core.match.events import Deal, Draw, Event
from core.match.fair_deal import links_up_to
from core.match.seats import Seat
from core.match.state import Match, apply
from core.table.state import Table
from server.api.refusals import IdReused
from server.api.tokens import Receipt
from server.store.batches import BatchWriter
from server.store.codes import find_code
from server.store.database import Database, Notification, Rows, Write
from server.store.models import TableChange, TableHead
from server.tables.seating_codes import table_seated_by
from server.tables.state import Setup, State

CHANGED = "table"
"""The topic of notifications about a table, whose detail is its new version."""


@dataclass(slots=True)
class StoredTurn:
    """What a row holds of the table besides its events and its setup."""

    ready: frozenset[Seat]
    deferred: Seat | None
    dealt_version: int
    active_at: float


def first_rows(state: State, due_at: float | None) -> list[Write]:
    return [TableHead(code=state.code, **_head(state, due_at)), TableChange(**_change(None, state, None))]


class TableStorage:
    def __init__(self, database: Database) -> None:
        self._database = database
        update_head = update(TableHead).where(col(TableHead.code) == bindparam("table"))
        self._moves = BatchWriter(database, insert(TableChange), update_head)

    async def save(self, before: State, after: State, receipt: Receipt | None, due_at: float | None) -> None:
        """Raises Conflict if this version, or this request, is already stored."""
        await self._moves.commit(
            _change(before, after, receipt),
            {"table": after.code, **_head(after, due_at)},
            notification=Notification(CHANGED, after.code, after.version),
        )

    async def save_receipt(self, state: State, receipt: Receipt) -> None:
        """For a request that changed nothing. Raises Conflict if it is already stored."""
        await self._database.commit(Rows(TableChange, [_change(state, state, receipt) | {"version": None}]))

    async def load(self, code: str, match_id: str | None = None) -> State | None:
        """The table now, or as an earlier match left it. One query, so that it sees one moment."""
        current = select(TableHead.match_id).where(TableHead.code == code).scalar_subquery()
        query = select(TableChange).filter_by(code=code, match_id=match_id or current)
        version = col(TableChange.version)
        rows = await self._database.read(query.where(version.is_not(None)).order_by(version))
        return _read_state(rows, None) if rows else None

    async def own_code(self, seating_code: str) -> str | None:
        """Of the tournament's table at which this code seats players."""
        found = await find_code(self._database, seating_code)
        return table_seated_by(found.request) if found else None

    async def newest(self, known: State) -> State:
        """Reads only the changes since `known`."""
        rows = await self._database.read(
            select(TableChange)
            .where(TableChange.code == known.code, col(TableChange.version) > known.version)
            .order_by(col(TableChange.version))
        )
        if not rows:
            return known
        of_last_match = [row for row in rows if row.match_id == rows[-1].match_id]
        return _read_state(of_last_match, known if known.setup.match_id == rows[-1].match_id else None)

    async def versions(self, codes: Sequence[str]) -> dict[str, int]:
        query = select(TableHead).where(col(TableHead.code).in_(codes))
        return {head.code: head.version for head in await self._database.read(query)}

    async def has_request(self, code: str, receipt: Receipt) -> bool:
        """Whether this request is already stored. Refuses an id that came before with another body."""
        change = await self._database.first(select(TableChange).filter_by(code=code, request=receipt.key))
        if change is not None and change.body != receipt.body:
            raise IdReused
        return change is not None

    async def due(self, by: float) -> Sequence[str]:
        """The tables that have a bot's move, a deadline or an expiry by then."""
        return await self._database.read(select(TableHead.code).where(col(TableHead.due_at) <= by))

    async def set_due_at(self, state: State, due_at: float | None) -> None:
        unchanged = update(TableHead).filter_by(code=state.code, version=state.version)
        await self._database.commit(unchanged.values(due_at=due_at))


def _head(state: State, due_at: float | None) -> dict[str, Any]:
    return {"version": state.version, "match_id": state.setup.match_id, "due_at": due_at}


def _change(before: State | None, after: State, receipt: Receipt | None) -> dict[str, Any]:
    # A rematch starts with no events, so this is right for it too.
    added = after.events[len(before.events) if before else 0 :]
    turn = StoredTurn(after.table.ready, after.table.deferred, after.dealt_version, after.active_at)
    return {
        "code": after.code,
        "version": after.version,
        "match_id": after.setup.match_id,
        "at": after.changed_at,
        "deadline": after.deadline,
        "events": orjson.dumps([codec.write(event) for event in added]).decode(),
        "turn": orjson.dumps(codec.write(turn)).decode(),
        "setup": None if before and before.setup is after.setup else codec.dumps(after.setup),
        "request": receipt and receipt.key,
        "body": receipt and receipt.body,
    }


def _read_state(rows: Sequence[TableChange], known: State | None) -> State:
    """The rows are of one match: all that follow `known`, or else all of them."""
    last, turn = rows[-1], codec.loads(StoredTurn, rows[-1].turn)
    assert last.version is not None
    stored_setup = next((row.setup for row in reversed(rows) if row.setup), "")
    setup = known.setup if known and not stored_setup else codec.loads(Setup, stored_setup)
    added = tuple(event for row in rows for event in codec.loads(list[Event], row.events))
    match, events, links = (
        (known.table.match, known.events, known.links) if known else (Match(setup.rules), (), ())
    )
    if shuffles := sum(isinstance(event, Draw | Deal) for event in added):
        links = links_up_to(setup.secret, len(links) + shuffles)
    return State(
        code=last.code,
        version=last.version,
        setup=setup,
        table=Table(reduce(apply, added, match), turn.ready, turn.deferred),
        changed_at=last.at,
        active_at=turn.active_at,
        events=events + added,
        links=links,
        dealt_version=turn.dealt_version,
        deadline=last.deadline,
    )
