"""Joins the rows of a list that has a row for each player."""

from __future__ import annotations

from collections.abc import Iterable

from core.errors import N_
from core.formats.fields import Phrase
from core.roster.cells import excerpt
from core.roster.model import Entry


def gather(found: Iterable[tuple[str, Entry]], warnings: list[Phrase]) -> list[Entry]:
    """Each entry comes with what identifies its team, which is blank under a merged cell."""
    teams: list[Entry] = []
    places: dict[str, int] = {}
    above: int | None = None
    for key, entry in found:
        single = len(entry.players) < 2
        place = places.get(key) if single else None
        if not key and single and above is not None and len(teams[above].players) < 2:
            place = above
            template = N_("Line {0} names no team, so {1} was put in the team above.")
            warnings.append(Phrase(template, (entry.line, excerpt(entry.players[0]))))
        if place is None:
            place = len(teams)
            teams.append(entry)
        else:
            team = teams[place]
            players = team.players + entry.players
            # A third player is reported at the line that added them.
            line = entry.line if len(players) == 3 else team.line
            teams[place] = Entry(line, team.name or entry.name, players)
        if key and single:
            places[key] = place
        above = place if key or place == above else None
    return teams
