"""Each `wake_at` is named for what it is, and a request that changed nothing has no version."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

_NAMES = {"tables": "due_at", "scores": "expires_at", "tournaments": "under_way_at", "clubs": "changed_at"}
_OTHER_COLUMNS = "code, match_id, at, deadline, events, turn, setup, request, body"


def upgrade() -> None:
    for table, name in _NAMES.items():
        op.alter_column(table, "wake_at", new_column_name=name)
    for table in ("tables", "scores"):
        op.drop_index(f"ix_{table}_wake_at", table)
        op.create_index(f"ix_{table}_{_NAMES[table]}", table, [_NAMES[table]])

    # SQLite can't drop a primary key, so the table is made again.
    op.execute("CREATE TABLE old_changes AS SELECT * FROM table_changes")
    op.drop_table("table_changes")
    op.create_table(
        "table_changes",
        sa.Column("code", sa.String, sa.ForeignKey("tables.code"), nullable=False),
        sa.Column("version", sa.Integer),
        sa.Column("match_id", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("deadline", sa.Double),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("turn", sa.Text, nullable=False),
        sa.Column("setup", sa.Text),
        sa.Column("request", sa.String),
        sa.Column("body", sa.String),
        sa.UniqueConstraint("code", "version", name="one_change_a_version"),
        sa.UniqueConstraint("code", "request", name="one_change_a_request"),
    )
    op.execute(
        f"INSERT INTO table_changes (version, {_OTHER_COLUMNS}) "
        f"SELECT CASE WHEN version >= 0 THEN version END, {_OTHER_COLUMNS} FROM old_changes"
    )
    op.drop_table("old_changes")
