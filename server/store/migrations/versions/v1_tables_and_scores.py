"""Codes, online tables and live scores."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    keys = op.create_table(
        "secrets",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.bulk_insert(keys, [{"name": "tokens", "value": secrets.token_hex(32)}])
    op.create_table(
        "codes",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("owner", sa.String, nullable=False, index=True),
        sa.Column("request", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.UniqueConstraint("request", name="one_code_a_request"),
    )
    op.create_table(
        "tables",
        sa.Column("code", sa.String, sa.ForeignKey("codes.code"), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("match_id", sa.String, nullable=False),
        sa.Column("wake_at", sa.Double, index=True),
    )
    op.create_table(
        "table_changes",
        sa.Column("code", sa.String, sa.ForeignKey("tables.code"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("match_id", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("deadline", sa.Double),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("turn", sa.Text, nullable=False),
        sa.Column("setup", sa.Text),
        sa.Column("request", sa.String),
        sa.Column("body", sa.String),
        sa.UniqueConstraint("code", "request", name="one_change_a_request"),
    )
    op.create_table(
        "scores",
        sa.Column("code", sa.String, sa.ForeignKey("codes.code"), primary_key=True),
        sa.Column("token", sa.String, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("view", sa.Text),
        sa.Column("wake_at", sa.Double, index=True),
    )
