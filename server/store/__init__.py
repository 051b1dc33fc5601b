"""The server's database: its models, its migrations and the one way to write to it."""
