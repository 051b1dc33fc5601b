"""The `bones` command and the server behind it."""
