"""Deletes all that is stored under a code. The code itself stays, so that no old token fits a new owner."""

from collections.abc import Sequence

from sqlalchemy import CompoundSelect, Select
from sqlmodel import Session, SQLModel, col, select, update

from server.store.database import Database, Notification, retry_on_conflict
from server.store.models import Code
from server.store.peers import Peers

DELETED = "deleted"
"""The kind of a deleted code, and the topic of the notification on which each service forgets it."""


async def delete(database: Database, peers: Peers, which: Select[str] | CompoundSelect[str]) -> Sequence[str]:
    """Gives the codes that the query has found. It runs in the same transaction, so it misses no change."""
    codes: list[str] = []
    notifications: list[Notification] = []

    def write(session: Session) -> None:
        connection = session.connection()
        codes.clear()
        notifications.clear()
        if not (found := connection.scalars(which).all()):
            return
        tables = [
            each for each in SQLModel.metadata.sorted_tables if "code" in each.c and each.name != "codes"
        ]
        # Each change to a table, score or tournament needs the one row whose key is its code alone.
        for head in (table for table in tables if len(table.primary_key) == 1):
            connection.execute(select(head.c.code).where(head.c.code.in_(found)).with_for_update())
        # Asked again, now that no other server can change them.
        codes.extend(set(found).intersection(connection.scalars(which)))
        notifications.extend(Notification(DELETED, code) for code in codes)
        for table in reversed(tables):
            connection.execute(table.delete().where(table.c.code.in_(codes)))
        connection.execute(update(Code).where(col(Code.code).in_(codes)).values(kind=DELETED, owner=""))

    await retry_on_conflict(lambda: database.commit_with(write, notifications))
    for notification in notifications:
        peers.deliver(notification, database.server_id)
    return codes
