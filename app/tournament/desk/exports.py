"""A tournament as a file to import elsewhere, or as CSV."""

from __future__ import annotations

from app.device import region
from app.texts import _
from app.tournament.wording import match_title, name_in, side_name
from core.text.spreadsheet import write_csv
from core.tournament.state import Tournament


def standings_csv(state: Tournament) -> bytes:
    header = [
        _("Place"),
        _("Team"),
        _("Player {n}").format(n=1),
        _("Player {n}").format(n=2),
        _("Seed"),
        _("Won"),
        _("Lost"),
        _("Margin"),
        _("Points"),
    ]
    teams = state.standings if state.drawn else state.teams
    lines = ([t.place, t.name, *t.shown.players, t.seed, t.wins, t.losses, t.margin, t.points] for t in teams)
    return write_csv([header, *lines], region.csv_separator())


def matches_csv(state: Tournament) -> bytes:
    header = [
        _("Match"),
        _("Table"),
        _("Team 1"),
        _("Team 2"),
        _("Total 1"),
        _("Total 2"),
        _("Match winner"),
        _("Ending"),
    ]
    lines = (
        [
            match_title(match),
            match.table,
            side_name(state, match, 0),
            side_name(state, match, 1),
            *(match.score or (None, None)),
            match.winner and name_in(state, match, match.winner),
            _("forfeit") if match.forfeit else None,
        ]
        for match in sorted(state.matches, key=lambda match: match.number)
    )
    return write_csv([header, *lines], region.csv_separator())
