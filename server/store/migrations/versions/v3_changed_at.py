"""When each tournament last changed. One that was never drawn no longer counts as open."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_LAST_EVENTS = """
    SELECT code, at, (
        SELECT event FROM tournament_events AS e WHERE e.code = codes.code ORDER BY position DESC LIMIT 1
    ) FROM codes JOIN tournaments USING (code)
"""
_CLOSE_UNDRAWN = """
    UPDATE tournaments SET wake_at = NULL
    WHERE code NOT IN (SELECT code FROM tournament_events WHERE event LIKE :draw)
"""


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("changed_at", sa.Double, nullable=False, server_default="0"))
    connection = op.get_bind()
    for code, stored_at, event in connection.execute(sa.text(_LAST_EVENTS)).all():
        at = stored_at
        # An imported tournament's events are older than its code. A damaged one must not stop the others.
        with suppress(ValueError, LookupError, TypeError):
            at = max(at, json.loads(event)["at"])
        update = sa.text("UPDATE tournaments SET changed_at = :at WHERE code = :code")
        connection.execute(update, {"at": at, "code": code})
    connection.execute(sa.text(_CLOSE_UNDRAWN), {"draw": '{"type":"draw"%'})
