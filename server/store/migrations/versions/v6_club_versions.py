"""A club's matches and settings become versions, and each device gets a token of its own."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from alembic import op

from core import codec
from core.club.players import Players
from core.documents.migrating import club_id, merges_and_seasons, migrated
from core.match.summary import Summary
from core.messages.documents import Body, Migrated, Version

revision = "6"
down_revision = "5"

_MATCHES = sa.text("SELECT * FROM club_matches WHERE code = :code ORDER BY match_id")
_UPDATE = sa.text(
    "UPDATE clubs SET club_id = :club_id, invitations = links, version = :version, count = :count,"
    " size = :size WHERE code = :code"
)


def upgrade() -> None:
    for name in ("club_id", "previous_key", "invitations", "epoch", "key_request"):
        op.add_column("clubs", sa.Column(name, sa.String, nullable=False, server_default=""))
    op.add_column(
        "clubs", sa.Column("key_is_restored", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("clubs", sa.Column("count", sa.Integer, nullable=False, server_default="0"))
    versions = op.create_table(
        "club_versions",
        sa.Column("code", sa.String, sa.ForeignKey("clubs.code"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("stamp", sa.String, nullable=False),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("revision", sa.String, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("text", sa.Text),
    )
    op.create_index("club_versions_by_key", "club_versions", ["code", "key"])
    op.create_table(
        "club_members",
        sa.Column("code", sa.String, sa.ForeignKey("clubs.code"), primary_key=True),
        sa.Column("member", sa.String, primary_key=True),
        sa.Column("token", sa.String, nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("joined", sa.Double, nullable=False),
        sa.Column("shut_out", sa.Boolean, nullable=False),
    )
    connection = op.get_bind()
    for code, settings in connection.execute(sa.text("SELECT code, settings FROM clubs")).all():
        made = _versions(connection, code, json.loads(settings))
        rows = [_row(code, position, version) for position, version in enumerate(made, start=1)]
        op.bulk_insert(versions, rows)
        used = {"version": len(rows), "count": len(rows), "size": sum(row["size"] for row in rows)}
        connection.execute(_UPDATE, {"code": code, "club_id": club_id(code), **used})
    op.drop_table("club_matches")
    op.drop_column("clubs", "settings")


def _versions(connection: sa.Connection, code: str, settings: dict[str, Any]) -> Iterator[Version]:
    yield from merges_and_seasons(
        codec.read(Players, settings["players"]), settings["seasons"], Migrated.SERVER
    )
    for row in connection.execute(_MATCHES, {"code": code}).all():
        body = Body.from_json(json.loads(row.record)) if row.record else None
        source = Migrated.SERVER_CORRECTED if row.version else Migrated.SERVER
        summary = codec.loads(Summary, row.summary) if body else None
        yield replace(migrated(f"match/{row.match_id}", body, source, row.sender), summary=summary)


def _row(code: str, position: int, version: Version) -> dict[str, Any]:
    text = codec.dumps(version)
    place = {"code": code, "position": position, "stamp": secrets.token_hex(6)}
    size = len(text.encode())
    return {**place, "key": version.key, "revision": version.revision, "size": size, "text": text}
