"""Two people at one table are two people, so two who have met can't be merged."""

from __future__ import annotations

from collections.abc import Iterable

from core.club.players import Players
from core.errors import N_, Refusal
from core.match.names import fold
from core.match.summary import Summary


class PlayersMet(Refusal):
    code = "players_met"
    template = N_("{one} and {other} are two people: both played in {match}.")

    def __init__(self, one: str, other: str, match: Summary) -> None:
        (first, second, *_third), totals = match.teams, match.totals
        result = f"{first.title} {totals[0]}–{totals[1]} {second.title}"
        super().__init__(one=one, other=other, match=f"{result}, {match.started[:10]}".rstrip(", "))
        self.match = match


def renamed(players: Players, name: str, new_name: str, matches: Iterable[Summary]) -> Players:
    """If another player has the new name, the two become one."""
    one, other = players.name_of(name), players.name_of(new_name)
    if len(both := {fold(one), fold(other)}) == 2:
        for match in matches:
            if both <= {fold(players.name_of(seated)) for seated in match.people}:
                raise PlayersMet(one, other, match)
    return players.renamed(name, new_name)
