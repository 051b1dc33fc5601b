"""Shared clubs and their matches."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("code", sa.String, sa.ForeignKey("codes.code"), primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("links", sa.String, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("wake_at", sa.Double),
    )
    op.create_table(
        "club_matches",
        sa.Column("code", sa.String, sa.ForeignKey("clubs.code"), primary_key=True),
        sa.Column("match_id", sa.String, primary_key=True),
        sa.Column("sender", sa.String, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.Text),
        sa.Column("record", sa.Text),
    )
