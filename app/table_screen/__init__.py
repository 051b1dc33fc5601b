"""The screen for playing with tiles. It knows a table only as a `Sitting`."""
