"""An evening in players' words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from app.texts import _, listed, ngettext
from core.club.evening import events
from core.club.evening.events import Entrant, EveningSettings, Lineup, Mode
from core.club.evening.highlights import Moment, Run, Shutouts
from core.club.evening.state import Evening, title
from core.club.evening.tally import Standing, tally
from core.match.seats import PerTeam


def evening_name(settings: EveningSettings) -> str:
    return settings.name or _("Club night")


def modes(here: Sequence[Entrant]) -> dict[Mode, str]:
    rotate = _("Change opponents") if are_all_pairs(here) else _("Change partners")
    return {Mode.WINNERS_STAY: _("Winners stay"), Mode.ROTATE: rotate}


def are_all_pairs(here: Sequence[Entrant]) -> bool:
    return {len(who) for who in here} == {2}


def versus(lineup: Lineup) -> str:
    return _("{one} v {other}").format(one=title(lineup[0]), other=title(lineup[1]))


def score(lineup: Lineup, totals: PerTeam[int]) -> str:
    return f"{title(lineup[0])} {totals[0]} – {totals[1]} {title(lineup[1])}"


def why_they_play(evening: Evening, table: int, team: tuple[str, str]) -> str:
    """Of a team in a table's next match."""
    if evening.settings.mode is Mode.ROTATE:
        return ""
    staying = [who for who in evening.entrants(team) if who in evening.staying(table)]
    if not staying:
        return _("first in line") if evening.matches else ""
    wins = evening.streak(team)
    return ngettext("{n} win in a row", "{n} wins in a row", wins) if wins > 1 else _("won the last")


def won_lost(standing: Standing) -> str:
    return f"{standing.won}–{standing.lost}"


def difference(standing: Standing) -> str:
    return f"{standing.difference:+}".replace("-", "−") if standing.difference else "0"


def standing_line(standing: Standing) -> str:
    return f"{title(standing.who)}: {won_lost(standing)}, {difference(standing)}"


def best(level: Sequence[Standing]) -> str:
    names = [name for standing in level for name in standing.who]
    who = title(tuple(names)) if len(names) <= 2 else listed([title(standing.who) for standing in level])
    return f"{who}, {won_lost(level[0])}"


def moment(best: Moment) -> str:
    if isinstance(best, Shutouts):
        count = ngettext("{n} shutout", "{n} shutouts", len(best.winners))
        return _("{shutouts}, by {names}").format(
            shutouts=count, names=listed([*map(title, dict.fromkeys(best.winners))])
        )
    if isinstance(best, Run):
        return f"{title(best.names)}: " + ngettext("{n} win in a row", "{n} wins in a row", best.wins)
    return _("Closest match: {score}").format(score=score(best.teams, best.totals))


def results_text(evening: Evening) -> str:
    return "\n".join([evening_name(evening.settings), *map(standing_line, tally(evening))])


def step(event: events.Event) -> str:
    match event:
        case events.Configure():
            return _("The way of playing was changed")
        case events.Arrive():
            return _("Arrived: {name}").format(name=title(event.who))
        case events.Leave():
            return _("Left: {name}").format(name=title(event.who))
        case events.Skip():
            return (_("Skips a turn: {name}") if event.skips else _("Back in line: {name}")).format(
                name=title(event.who)
            )
        case events.MoveInLine():
            return _("Moved in the line: {name}").format(name=title(event.who))
        case events.StartMatch():
            return _("Started: {match}").format(match=versus(event.teams))
        case events.Result():
            return _("Result: {score}").format(score=score(event.teams, event.totals))
        case events.CallOff():
            return _("A match was called off")
        case events.Finish():
            return _("The evening was ended")
        case _:
            assert_never(event)
