"""A device's side of its club: its copy, and what it decides about each carrier. The app adds only I/O."""
