"""The standings and ratings of players or pairs, all derived from finished matches."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from openskill.models import PlackettLuce, PlackettLuceRating

from core.club.players import Players, is_named
from core.club.seasons import began_at
from core.match.names import fold, unlike
from core.match.seats import TEAMS, Team
from core.match.summary import Summary

Side: TypeAlias = tuple[str, ...]
"""The name of one player, or the names of a pair."""
NAMELESS: Side = ("?",)
"""Stands for all who played without a name, so that each match gives as many wins as losses."""
FIRST_RATING = 1000
MATCHES_FOR_A_PLACE = 5
_FORM_MATCHES = 5
_BETWEEN_EVENINGS_SECONDS = 8 * 3600
_POINTS_PER_MU = 20
_MODEL = PlackettLuce()


class _InPlace(list[list[PlackettLuceRating]]):
    """openskill copies what it rates, and draws a UUID for each copy, which costs more than the rating."""

    def __deepcopy__(self, _memo: object) -> _InPlace:
        return self


class Meeting(NamedTuple):
    """How it has gone against someone, or beside them."""

    side: Side
    won: int
    lost: int


class Figures(NamedTuple):
    """Those who are level on all of these share a place."""

    rating: int
    won: int
    lost: int
    difference: int


@dataclass(eq=False)
class Standing:
    side: Side
    place: int | None = None
    """None until it is earned."""
    needs: int = 0
    """How many more matches would earn it, as things stand."""
    moved: int = 0
    """Places gained in the latest evening, or lost as a negative number."""
    won: int = 0
    lost: int = 0
    difference: int = 0
    """Points scored, less points given away."""
    shutouts: int = 0
    streak: int = 0
    """Wins in a row up to now, or losses in a row as a negative number."""
    best_streak: int = 0
    form: tuple[bool, ...] = ()
    """Whether each of the last five matches was won, the latest last."""
    ratings: list[int] = field(default_factory=lambda: [FIRST_RATING])
    """At first, and after each match."""
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    against: Counter[tuple[Side, bool]] = field(default_factory=Counter)
    """Matches by opponent, and by whether they were won."""
    beside: Counter[tuple[Side, bool]] = field(default_factory=Counter)

    @property
    def title(self) -> str:
        return " & ".join(self.side)

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    @property
    def figures(self) -> Figures:
        return Figures(self.rating, self.won, self.lost, self.difference)

    @property
    def head_to_head(self) -> list[Meeting]:
        """Those met most come first."""
        return _meetings(self.against)

    @property
    def best_partner(self) -> Meeting | None:
        """Beside whom wins most outnumber losses."""
        winning = (partner for partner in _meetings(self.beside) if partner.won)
        return max(winning, key=lambda partner: partner.won - partner.lost, default=None)

    @property
    def hardest_opponent(self) -> Meeting | None:
        losing = (opponent for opponent in self.head_to_head if opponent.lost)
        return max(losing, key=lambda opponent: opponent.lost - opponent.won, default=None)

    def add(self, match: Summary, team: Team, table: list[list[Standing]], skill: PlackettLuceRating) -> None:
        ours, theirs, won = match.totals[team], match.totals[team.other], match.winner is team
        self.difference += ours - theirs
        self.form = (*self.form, won)[-_FORM_MATCHES:]
        for opponent in table[team.other]:
            self.against[opponent.side, won] += 1
        for partner in table[team]:
            if partner is not self:
                self.beside[partner.side, won] += 1
        if won:
            self.won += 1
            self.shutouts += theirs == 0 and ours >= match.target
            self.streak = max(self.streak, 0) + 1
            self.best_streak = max(self.best_streak, self.streak)
        else:
            self.lost += 1
            self.streak = min(self.streak, 0) - 1
        if self.side != NAMELESS:  # Who stays a newcomer.
            self.skill = skill
        # Not the usual cautious estimate, which can rise after a loss as the doubt shrinks.
        self.ratings.append(round(FIRST_RATING + _POINTS_PER_MU * (self.skill.mu - _MODEL.mu)))


def counted(matches: Iterable[Summary]) -> list[Summary]:
    """Those that count, in the order in which they are rated."""
    of_four_people = (match for match in matches if match.is_partnership and not match.has_bots)
    finished = (match for match in of_four_people if match.winner is not None)
    return sorted(finished, key=lambda match: (began_at(match), match.id))


class Ladder:
    """It takes a match at a time, so that a screen can draw between them."""

    def __init__(self, players: Players, *, of_pairs: bool = False) -> None:
        self._players, self._of_pairs = players, of_pairs
        self._called = cache(lambda name: players.name_of(name) if is_named(name) else "")
        self._standings: dict[Side, Standing] = {}
        self._ranked: list[Standing] | None = None
        self._last_began = -math.inf
        self._before_evening: dict[Standing, Figures] = {}
        """Of those who played in the latest evening."""

    @classmethod
    def of(cls, matches: Iterable[Summary], players: Players, *, of_pairs: bool = False) -> Ladder:
        ladder = cls(players, of_pairs=of_pairs)
        for match in counted(matches):
            ladder.add(match)
        return ladder

    @property
    def standings(self) -> list[Standing]:
        """Best first, and then those who have no place yet."""
        if self._ranked is None:
            self._ranked = self._rank()
        return self._ranked

    def find(self, side: Side) -> Standing | None:
        wanted = _key(side), _key(tuple(map(self._players.name_of, side)))
        return next((one for key in wanted for one in self.standings if _key(one.side) == key), None)

    def add(self, match: Summary) -> None:
        sides = self._sides(match)
        if all(side == NAMELESS for team in sides for side in team):
            return
        table = [[self._standing(side) for side in team] for team in sides]
        if (began := began_at(match)) - self._last_began > _BETWEEN_EVENINGS_SECONDS:
            self._before_evening = {}
        self._last_began, self._ranked = began, None
        skills = _MODEL.rate(
            _InPlace(
                [_MODEL.rating() if one.side == NAMELESS else one.skill for one in team] for team in table
            ),
            ranks=[float(team is not match.winner) for team in TEAMS],
        )
        for team in TEAMS:
            for standing, skill in zip(table[team], skills[team], strict=True):
                if standing not in self._before_evening:
                    self._before_evening[standing] = standing.figures
                standing.add(match, team, table, skill)

    def _rank(self) -> list[Standing]:
        now = {one: one.figures for one in self._standings.values() if one.side != NAMELESS}
        before = _places({one: self._before_evening.get(one, figures) for one, figures in now.items()})
        places, needed = _places(now), _needed(now.values())
        for one in now:
            one.place, one.needs = places.get(one), max(0, needed - one.won - one.lost)
            one.moved = before[one] - places[one] if one in before and one in places else 0
        return sorted(
            self._standings.values(),
            key=lambda one: (one.place is None, one.side == NAMELESS, _merit(one.figures), _key(one.side)),
        )

    def _sides(self, match: Summary) -> list[list[Side]]:
        names = self._seated([name for pair in match.teams for name in pair.players])
        if not self._of_pairs:
            return [[(name,) if name else NAMELESS for name in team] for team in (names[:2], names[2:])]
        first, second = (pair.name for pair in match.teams)
        if second and fold(first) == fold(second):
            second = unlike(first, [first])
        return [
            [tuple(sorted(team, key=fold)) if all(team) else (title,) if fold(title) else NAMELESS]
            for team, title in ((names[:2], first), (names[2:], second))
        ]

    def _seated(self, written: list[str]) -> list[str]:
        """What each is called now. Two people at one table are two people, however alike their names."""
        names = list(map(self._called, written))
        folded = [fold(name) for name in names if name]
        if len(set(folded)) == len(folded):
            return names
        taken: set[str] = set()
        # Whoever is written exactly as the player is called is that player.
        for seat in sorted(range(len(names)), key=lambda seat: written[seat] != names[seat]):
            if names[seat] and fold(names[seat]) in taken:
                name, number = written[seat], 1
                while fold(name) in taken or fold(name) in folded:
                    name = f"{written[seat]} ({(number := number + 1)})"
                names[seat] = name
            taken.add(fold(names[seat]))
        return names

    def _standing(self, side: Side) -> Standing:
        if (key := _key(side)) not in self._standings:
            self._standings[key] = Standing(side)
        return self._standings[key]


def _needed(everyone: Iterable[Figures]) -> int:
    """Five matches, or half as many as the busiest has played if that is fewer."""
    busiest = max((one.won + one.lost for one in everyone), default=0)
    return max(1, min(MATCHES_FOR_A_PLACE, math.ceil(busiest / 2)))


def _places(everyone: Mapping[Standing, Figures]) -> dict[Standing, int]:
    """Those who share a place all take the best of it: 1, 1, 3."""
    needed = _needed(everyone.values())
    placed = {one: figures for one, figures in everyone.items() if figures.won + figures.lost >= needed}
    first_with: dict[Figures, int] = {}
    for place, figures in enumerate(sorted(placed.values(), key=_merit), start=1):
        first_with.setdefault(figures, place)
    return {one: first_with[figures] for one, figures in placed.items()}


def _merit(figures: Figures) -> tuple[int, ...]:
    return -figures.rating, -figures.won, figures.lost, -figures.difference


def _meetings(counts: Counter[tuple[Side, bool]]) -> list[Meeting]:
    sides = dict.fromkeys(side for side, _won in counts if side != NAMELESS)
    meetings = (Meeting(side, counts[side, True], counts[side, False]) for side in sides)
    return sorted(meetings, key=lambda meeting: -meeting.won - meeting.lost)


@lru_cache(maxsize=4096)
def _key(side: Side) -> Side:
    return tuple(sorted(map(fold, side)))
