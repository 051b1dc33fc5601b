"""What to call each team, seat and bot."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce

from app.texts import _
from core.match.lineup import lineup
from core.match.names import table_told_apart
from core.match.record import Record, Teams, player_at
from core.match.seats import THREE_TEAMS, Seat, Team
from core.match.starting import Starter
from core.text.direction import without_direction_marks

BOT_NAMES = ("Bot Nena", "Bot Tito", "Bot Lola", "Bot Chuy")


def bot_levels() -> dict[str, str]:
    """What players call each bot, weakest first."""
    return {
        "random": _("Easy bot"),
        "heavy": _("Casual bot"),
        "club": _("Club bot"),
        "master": _("Master bot"),
    }


@dataclass(frozen=True)
class Names:
    """What to call each team and seat, whichever names were given."""

    teams: Teams
    record: Record | None = field(default=None, compare=False)
    """Where substitutes have played, so that an earlier row has other names."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "teams", table_told_apart(self.teams))

    @staticmethod
    def of(record: Record) -> Names:
        return Names(lineup(record), record if record.substitutes else None)

    def at(self, event: int | None) -> Names:
        """As they were before the event with that index."""
        return self if self.record is None or event is None else Names(self.record.seated[event])

    @property
    def sides(self) -> tuple[Team, ...]:
        return THREE_TEAMS[: len(self.teams)]

    @property
    def are_alone(self) -> bool:
        """Each plays for themselves."""
        return len(self.teams[0].players) == 1

    def team(self, team: Team) -> str:
        pair = self.teams[team]
        if self.are_alone:
            return without_direction_marks(pair.title) or _("Player {n}").format(n=team + 1)
        if not pair.title:
            return (_("Us"), _("Them"))[team]
        return without_direction_marks(
            pair.title
            if pair.name or all(pair.players)
            else _("{player} & partner").format(player=pair.title)
        )

    def team_parts(self, team: Team) -> tuple[str, ...]:
        """The team's name, in the parts that may each be shortened."""
        pair = self.teams[team]
        if self.are_alone or pair.name or not all(pair.players):
            return (self.team(team),)
        return without_direction_marks(pair.players[0]), "&", without_direction_marks(pair.players[1])

    def seat(self, seat: Seat) -> str:
        if self.are_alone:
            return self.team(Team(seat))
        if name := player_at(self.teams, seat):
            return without_direction_marks(name)
        if partner := player_at(self.teams, seat.partner):
            return _("{player}’s partner").format(player=without_direction_marks(partner))
        return f"{self.team(seat.team)} {seat // 2 + 1}"

    def won(self, team: Team) -> str:
        return self._say(team, _("{player} won"), _("{team} won"), _("We won"), _("They won"))

    def start(self, team: Team) -> str:
        return self._say(team, _("{player} starts"), _("{team} start"), _("We start"), _("They start"))

    def opens(self, starter: Starter) -> str:
        if starter.seat is None:
            return self.start(starter.team)
        return _("{player} starts").format(player=self.seat(starter.seat))

    def score(self, team: Team, points: int) -> str:
        named = _("{player} scores {points}."), _("{team} score {points}.")
        return self._say(team, *named, _("We score {points}."), _("They score {points}."), points=points)

    def _say(self, team: Team, alone: str, named: str, us: str, them: str, **values: object) -> str:
        if self.are_alone:
            return alone.format(player=self.team(team), **values)
        return (named if self.teams[team].title else (us, them)[team]).format(team=self.team(team), **values)


def score_line(names: Names, totals: tuple[int, ...]) -> str:
    return ", ".join(f"{names.team(team)} {totals[team]}" for team in names.sides)


def bare_score(totals: tuple[int, ...]) -> str:
    """
    >>> bare_score((26, 0, 41))
    '26 to 0 to 41'
    """
    return reduce(lambda one, other: _("{one} to {other}").format(one=one, other=other), map(str, totals))
