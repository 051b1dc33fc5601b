"""The organiser's desk, and a table's reports to it."""
