"""What is refused or warned of once the teams are found, whatever the list's shape."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from core.errors import N_
from core.formats.fields import Phrase
from core.record import Pair
from core.roster import refusals
from core.roster.cells import excerpt, fold
from core.roster.model import MAX_NAME, MAX_TEAMS, Entry, Roster

_GARBLED = re.compile(r"\ufffd|\w\?\w|[\xc0-\xff]{4}|^#(REF!|NAME\?|VALUE!)")


def checked(entries: Sequence[Entry], warnings: Sequence[Phrase]) -> Roster:
    entries = [entry for entry in entries if entry.name or any(entry.players)]
    if not entries:
        raise refusals.NoTeams
    if len(entries) > MAX_TEAMS:
        raise refusals.ListTooLong(teams=len(entries), most=MAX_TEAMS)
    teams = [(entry.line, _pair(entry)) for entry in entries]
    found = [*warnings, *_garbled(teams), *_repeats(teams), *_short_teams(teams)]
    # A warning's first value is its line.
    found.sort(key=lambda warning: int(str(warning.values[0])) if warning.values else 0)
    return Roster(tuple(team for _, team in teams), tuple(found))


def _pair(entry: Entry) -> Pair:
    name, *players = (text.replace("\n", " ") for text in (entry.name, *entry.players))
    for text in (name, *players):
        if text.startswith('"') and text.count('"') % 2:
            raise refusals.OpenQuote(line=entry.line)
        if len(text) > MAX_NAME:
            raise refusals.NameTooLong(line=entry.line, name=excerpt(text), most=MAX_NAME)
    if len(players) > 2:
        raise refusals.TooManyPlayers(line=entry.line, players=", ".join(players[:5]))
    first, second, *_ = *filter(None, players), "", ""
    return Pair((first, second), name)


def _garbled(teams: Sequence[tuple[int, Pair]]) -> Iterator[Phrase]:
    for line, team in teams:
        for name in filter(_GARBLED.search, (team.name, *team.players)):
            yield Phrase(N_("Line {0}: “{1}” looks garbled. Check its spelling."), (line, name))


def _repeats(teams: Sequence[tuple[int, Pair]]) -> Iterator[Phrase]:
    titles: dict[str, int] = {}
    players: dict[str, int] = {}
    for line, team in teams:
        if (title := fold(team.title)) in titles:
            yield Phrase(N_("Line {0}: the team {1} is also on line {2}."), (line, team.title, titles[title]))
        titles.setdefault(title, line)
        for player in filter(None, team.players):
            if (key := fold(player)) in players:
                yield Phrase(
                    N_("Line {0}: the player {1} is also on line {2}."), (line, player, players[key])
                )
            players.setdefault(key, line)


def _short_teams(teams: Sequence[tuple[int, Pair]]) -> Iterator[Phrase]:
    if not any(team.players[0] for _, team in teams):
        yield Phrase(N_("The list names no players, so each line was read as a team's name."))
        return
    for line, team in teams:
        if not team.players[0]:
            yield Phrase(N_("Line {0}: {1} has no players."), (line, team.title))
        elif not team.name and not team.players[1]:
            yield Phrase(N_("Line {0}: {1} has no partner."), (line, team.title))
        elif not team.players[1]:
            yield Phrase(N_("Line {0}: {1} has only one player."), (line, team.title))
