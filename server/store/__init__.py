"""The server's database: its models, sessions, migrations and backups."""
