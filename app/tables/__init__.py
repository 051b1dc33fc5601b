"""Tables to play at: one interface, with the match on this device or on a server."""
