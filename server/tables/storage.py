"""A table as rows. Results are stored, not requests, so loading needs only the rules of the game."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict
from functools import reduce
from typing import Any

import orjson
from sqlalchemy import bindparam, insert, select, update

from core.events import Deal, Draw
from core.fair_deal import links_up_to
from core.formats import json_text
from core.formats.events_json import read_event, write_event
from core.formats.fields import Field
from core.formats.rules_json import read_rules, write_rules
from core.match import Match, apply
from core.seats import SEATS, per_seat
from core.table import Table
from server.api.refusals import IdReused
from server.api.tokens import Receipt
from server.store.database import Database, Notification, Rows, Write
from server.store.models import TABLE_CHANGES, TABLES
from server.tables.state import Bot, Occupant, Person, Setup, State

CHANGED = "table"
"""The topic of news about a table, whose detail is its new version."""
_INSERT_HEAD = insert(TABLES)
_UPDATE_HEAD = update(TABLES).where(TABLES.c.code == bindparam("table"))
_INSERT_CHANGE = insert(TABLE_CHANGES)
_CHANGES_SINCE = (
    select(TABLE_CHANGES)
    .where(TABLE_CHANGES.c.code == bindparam("table"), TABLE_CHANGES.c.version > bindparam("known"))
    .order_by(TABLE_CHANGES.c.version)
)


def first_rows(state: State, wake_at: float | None) -> list[Write]:
    head = {"code": state.code, **_head(state, wake_at)}
    return [(_INSERT_HEAD, head), (_INSERT_CHANGE, _change(None, state, None))]


class Storage:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, before: State, after: State, receipt: Receipt | None, wake_at: float | None) -> None:
        """Raises Conflict if this version, or this request, is already stored."""
        head = {"table": after.code, **_head(after, wake_at)}
        await self._database.commit(
            (_INSERT_CHANGE, _change(before, after, receipt)),
            (_UPDATE_HEAD, head),
            notifications=[Notification(CHANGED, after.code, after.version)],
        )

    async def save_receipt(self, state: State, receipt: Receipt) -> None:
        """For a request that changed nothing. Raises Conflict if it is already stored."""
        outside_the_match = {"version": -1 - secrets.randbelow(2**31), "match_id": ""}
        await self._database.commit((_INSERT_CHANGE, _change(state, state, receipt) | outside_the_match))

    async def load(self, code: str, match_id: str | None = None) -> State | None:
        """The table now, or as an earlier match left it. One query, so that it sees one moment."""
        current = select(TABLES.c.match_id).where(TABLES.c.code == code).scalar_subquery()
        changes = TABLE_CHANGES.c
        query = select(TABLE_CHANGES).where(changes.code == code, changes.match_id == (match_id or current))
        rows = await self._database.read(query.order_by(changes.version))
        return _read_state(rows, None) if rows else None

    async def newest(self, known: State) -> State:
        """Reads only the changes since `known`."""
        rows = await self._database.read(_CHANGES_SINCE.params(table=known.code, known=known.version))
        if not rows:
            return known
        of_last_match = [row for row in rows if row.match_id == rows[-1].match_id]
        return _read_state(of_last_match, known if known.setup.match_id == rows[-1].match_id else None)

    async def versions(self, codes: Sequence[str]) -> dict[str, int]:
        rows = await self._database.read(
            select(TABLES.c.code, TABLES.c.version).where(TABLES.c.code.in_(codes))
        )
        return {row.code: row.version for row in rows}

    async def holds(self, code: str, receipt: Receipt) -> bool:
        changes = TABLE_CHANGES.c
        query = select(changes.body).where(changes.code == code, changes.request == receipt.key)
        rows = await self._database.read(query)
        if rows and rows[0].body != receipt.body:
            raise IdReused
        return bool(rows)

    async def due(self, by: float) -> list[str]:
        rows = await self._database.read(select(TABLES.c.code).where(TABLES.c.wake_at <= by))
        return [row.code for row in rows]

    async def postpone(self, state: State, wake_at: float | None) -> None:
        same = update(TABLES).where(TABLES.c.code == state.code, TABLES.c.version == state.version)
        await self._database.commit((same, {"wake_at": wake_at}))


def _head(state: State, wake_at: float | None) -> dict[str, object]:
    return {"version": state.version, "match_id": state.setup.match_id, "wake_at": wake_at}


def _change(before: State | None, after: State, receipt: Receipt | None) -> dict[str, object]:
    # A rematch starts with no events, so this is right for it too.
    added = after.events[len(before.events) if before else 0 :]
    turn = {
        "ready": sorted(after.table.ready),
        "deferred": after.table.deferred,
        "dealt_version": after.dealt_version,
        "active_at": after.active_at,
    }
    return {
        "code": after.code,
        "version": after.version,
        "match_id": after.setup.match_id,
        "at": after.changed_at,
        "deadline": after.deadline,
        "events": orjson.dumps([write_event(event) for event in added]).decode(),
        "turn": orjson.dumps(turn).decode(),
        "setup": None if before and before.setup is after.setup else _write_setup(after.setup),
        "request": receipt and receipt.key,
        "body": receipt and receipt.body,
    }


def _read_state(rows: Rows, known: State | None) -> State:
    """The rows are of one match: all that follow `known`, or else all of them."""
    last, turn = rows[-1], json.loads(rows[-1].turn)
    stored_setup = next((row.setup for row in reversed(rows) if row.setup), "")
    setup = known.setup if known and not stored_setup else _read_setup(stored_setup)
    added = tuple(read_event(item) for row in rows for item in Field(json.loads(row.events)).items())
    match, events, links = (
        (known.table.match, known.events, known.links) if known else (Match(setup.rules), (), ())
    )
    if shuffles := sum(isinstance(event, Draw | Deal) for event in added):
        links = links_up_to(setup.secret, len(links) + shuffles)
    ready = frozenset(SEATS[seat] for seat in turn["ready"])
    deferred = None if turn["deferred"] is None else SEATS[turn["deferred"]]
    return State(
        code=last.code,
        version=last.version,
        setup=setup,
        table=Table(reduce(apply, added, match), ready, deferred),
        changed_at=last.at,
        active_at=turn["active_at"],
        events=events + added,
        links=links,
        dealt_version=turn["dealt_version"],
        deadline=last.deadline,
    )


def _write_setup(setup: Setup) -> str:
    return json_text.write({**asdict(setup), "rules": write_rules(setup.rules)})


def _read_setup(text: str) -> Setup:
    stored = json.loads(text)
    typed = {
        "rules": read_rules(Field(stored["rules"])),
        "occupants": per_seat(lambda seat: _read_occupant(stored["occupants"][seat])),
        "host": None if stored["host"] is None else SEATS[stored["host"]],
        "names": tuple(stored["names"]),
        "values": tuple(stored["values"]),
        "fixture": tuple(stored.get("fixture") or ()) or None,
    }
    return Setup(**stored | typed)


def _read_occupant(stored: Any) -> Occupant:
    if stored is None:
        return None
    if "level" in stored:
        return Bot(**stored)
    return Person(**stored | {"votes": tuple(SEATS[seat] for seat in stored["votes"])})
