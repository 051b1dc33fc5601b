"""The standings and ratings of players or pairs, all derived from finished matches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from openskill.models import PlackettLuce, PlackettLuceRating

from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.match.names import fold, table_told_apart
from core.match.record import Pair
from core.match.seats import TEAMS, Team
from core.match.summary import Summary

Side: TypeAlias = tuple[str, ...]
"""The name of one player, or the names of a pair."""
FIRST_RATING = 1000
_POINTS_PER_MU = 20
_MODEL = PlackettLuce()


class Meeting(NamedTuple):
    opponent: Side
    won: int
    lost: int


@dataclass(eq=False)
class Standing:
    side: Side = ()
    won: int = 0
    lost: int = 0
    difference: int = 0
    """Points scored, less points given away."""
    shutouts: int = 0
    streak: int = 0
    """Wins in a row up to now, or losses in a row as a negative number."""
    best_streak: int = 0
    ratings: list[int] = field(default_factory=lambda: [FIRST_RATING])
    """At first, and after each match."""
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    beat: Counter[Side] = field(default_factory=Counter)
    met: Counter[Side] = field(default_factory=Counter)

    @property
    def title(self) -> str:
        return " & ".join(self.side)

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    @property
    def head_to_head(self) -> list[Meeting]:
        """Those met most come first."""
        return [Meeting(side, self.beat[side], met - self.beat[side]) for side, met in self.met.most_common()]

    def add(self, match: Summary, team: Team, opponents: list[Side], skill: PlackettLuceRating) -> None:
        ours, theirs = match.totals[team], match.totals[team.other]
        self.difference += ours - theirs
        self.met.update(opponents)
        if match.winner is team:
            self.won += 1
            self.beat.update(opponents)
            self.shutouts += theirs == 0 and ours >= match.target
            self.streak = max(self.streak, 0) + 1
            self.best_streak = max(self.best_streak, self.streak)
        else:
            self.lost += 1
            self.streak = min(self.streak, 0) - 1
        self.skill = skill
        # Not the usual cautious estimate, which can rise after a loss as the doubt shrinks.
        self.ratings.append(round(FIRST_RATING + _POINTS_PER_MU * (skill.mu - _MODEL.mu)))


def counted(matches: Iterable[Summary]) -> list[Summary]:
    """Those that count, in the order in which they are rated."""
    finished = (match for match in matches if match.winner is not None and not match.has_bots)
    return sorted(finished, key=lambda match: (began_at(match), match.id))


class Ladder:
    """It takes a match at a time, so that a screen can draw between them."""

    def __init__(self, players: Players, *, of_pairs: bool = False) -> None:
        self._players, self._of_pairs = players, of_pairs
        self._standings: dict[Side, Standing] = {}

    @classmethod
    def of(cls, matches: Iterable[Summary], players: Players, *, of_pairs: bool = False) -> Ladder:
        ladder = cls(players, of_pairs=of_pairs)
        for match in counted(matches):
            ladder.add(match)
        return ladder

    @property
    def standings(self) -> list[Standing]:
        """Best first."""
        return sorted(self._standings.values(), key=lambda one: (-one.rating, -one.difference, one.side))

    def find(self, side: Side) -> Standing | None:
        return self._standings.get(_key(tuple(map(self._players.name_of, side))))

    def add(self, match: Summary) -> None:
        seated: list[Standing] = []
        for pair in table_told_apart(match.teams):
            for side in self._sides(pair):
                standing = self._standing(side)
                # Two who met and were merged later count as the first of them.
                seated.append(Standing() if standing in seated else standing)
        teams = seated[: len(seated) // 2], seated[len(seated) // 2 :]
        skills = _MODEL.rate(
            [[one.skill for one in team] for team in teams],
            ranks=[float(team is not match.winner) for team in TEAMS],
        )
        for team in TEAMS:
            opponents = [one.side for one in teams[team.other] if one.side]
            for standing, skill in zip(teams[team], skills[team], strict=True):
                standing.add(match, team, opponents, skill)

    def _sides(self, pair: Pair) -> list[Side]:
        """An empty one stands for whoever has no name."""
        names = [self._players.name_of(name) if is_named(name) else "" for name in pair.players]
        if not self._of_pairs:
            return [(name,) if name else () for name in names]
        return [tuple(sorted(names, key=fold)) if all(names) else (pair.name,) if pair.name else ()]

    def _standing(self, side: Side) -> Standing:
        """Someone with no name is rated as a newcomer each time, and isn't kept."""
        if not side:
            return Standing()
        if (key := _key(side)) not in self._standings:
            self._standings[key] = Standing(side)
        return self._standings[key]


def _key(side: Side) -> Side:
    return tuple(sorted(map(fold, side)))
