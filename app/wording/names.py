"""What to call each team, seat and bot."""

from __future__ import annotations

from dataclasses import dataclass

from app.texts import _
from core.match.names import table_told_apart
from core.match.record import Pair, player_at
from core.match.seats import PerTeam, Seat, Team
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

    teams: PerTeam[Pair]

    def __post_init__(self) -> None:
        object.__setattr__(self, "teams", table_told_apart(self.teams))

    def team(self, team: Team) -> str:
        pair = self.teams[team]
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
        if pair.name or not all(pair.players):
            return (self.team(team),)
        return without_direction_marks(pair.players[0]), "&", without_direction_marks(pair.players[1])

    def seat(self, seat: Seat) -> str:
        if name := player_at(self.teams, seat):
            return without_direction_marks(name)
        if partner := player_at(self.teams, seat.partner):
            return _("{player}’s partner").format(player=without_direction_marks(partner))
        return f"{self.team(seat.team)} {seat // 2 + 1}"

    def won(self, team: Team) -> str:
        return self._say(team, _("{team} won"), _("We won"), _("They won"))

    def start(self, team: Team) -> str:
        return self._say(team, _("{team} start"), _("We start"), _("They start"))

    def opens(self, starter: Starter) -> str:
        if starter.seat is None:
            return self.start(starter.team)
        return _("{player} starts").format(player=self.seat(starter.seat))

    def score(self, team: Team, points: int) -> str:
        sentences = _("{team} score {points}."), _("We score {points}."), _("They score {points}.")
        return self._say(team, *sentences, points=points)

    def _say(self, team: Team, named: str, us: str, them: str, **values: object) -> str:
        return (named if self.teams[team].title else (us, them)[team]).format(team=self.team(team), **values)


def score_line(names: Names, totals: PerTeam[int]) -> str:
    return f"{names.team(Team.A)} {totals[0]}, {names.team(Team.B)} {totals[1]}"
