"""The app's storage and library on real files."""

from core.match.record import Pair, Record

NAMED = (Pair(("Ana", "Cruz")), Pair(("Ben", "Dee")))


def scored(match_id, *events, teams=NAMED, started="2026-01-01T20:00:00+00:00"):
    return Record(teams=teams, events=events, id=match_id, started=started)
