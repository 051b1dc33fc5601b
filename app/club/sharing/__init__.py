"""One club on several phones: starting and joining it, and keeping each phone's copy current."""
