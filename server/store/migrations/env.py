"""Run by Alembic, on the connection and in the transaction that `open_engine` has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
