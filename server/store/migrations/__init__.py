"""Alembic's scripts. `bones` applies them as it starts."""
