"""Light server-rendered pages for the room: the TV board, "my team", table cards and printouts."""
