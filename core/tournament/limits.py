"""How large a tournament, and each number in it, may be."""

MAX_TEAMS = 256
MAX_EVENTS = 10_000
MAX_TOUCHED = 200_000
"""One short event can touch a thousand facts, and the log keeps each."""
MAX_WAITING = 1000
"""Each event looks through the reports that wait for the desk."""
MAX_ANNOUNCEMENT = 140
TABLES = range(1, 257)
TIME_CAPS = range(5, 601)
POINTS = range(10_000)
CLOCK_SHIFTS = range(-(10**10), 10**10 + 1)
ROUNDS = range(1, 51)
CUTS = (2, 4, 8)
MAX_ROUND_ROBIN = 128
"""Their 8,128 results just fit the log."""
