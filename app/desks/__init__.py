"""The tournament desk: one interface, with the tournament on this device or on a server."""
