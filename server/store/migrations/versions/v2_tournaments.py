"""Tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("code", sa.String, sa.ForeignKey("codes.code"), primary_key=True),
        sa.Column("file_id", sa.String, nullable=False),
        sa.Column("seeding", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("wake_at", sa.Double),
    )
    op.create_table(
        "tournament_events",
        sa.Column("code", sa.String, sa.ForeignKey("tournaments.code"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("request", sa.String),
        sa.Column("body", sa.String),
        sa.UniqueConstraint("code", "request", name="one_event_a_request"),
    )
    op.create_table(
        "tournament_renewals",
        sa.Column("code", sa.String, sa.ForeignKey("tournaments.code"), primary_key=True),
        sa.Column("holder", sa.Integer, primary_key=True),
        sa.Column("generation", sa.Integer, primary_key=True),
        sa.Column("request", sa.String, nullable=False),
        sa.UniqueConstraint("code", "request", name="one_renewal_a_request"),
    )
    op.create_table(
        "tournament_links",
        sa.Column("code", sa.String, sa.ForeignKey("tournaments.code"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("target", sa.String, sa.ForeignKey("codes.code"), nullable=False),
        sa.Column("match_id", sa.String, nullable=False),
        sa.Column("first_team", sa.String, nullable=False),
        sa.Column("second_team", sa.String, nullable=False),
        sa.Column("inherited", sa.Text),
        sa.Column("owes_report", sa.Boolean, nullable=False, index=True),
    )
