"""The organiser's screens. They know a tournament only as a `Desk`."""
