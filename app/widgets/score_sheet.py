"""The two totals, and the sheet of games under them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.texts import _
from app.widgets import kit, theme
from app.widgets.pair_name import pair_name
from app.wording import Names, describe_row, row_kind
from core.events import Adjust
from core.match import Match
from core.seats import TEAMS, Team
from core.sheet import Row

# Far more than a match has, but an imported record may hold enough to stall a phone.
MOST_ROWS = 200


def totals(match: Match, names: Names, size: float) -> ft.Control:
    cards = [_total(match, names, team, size) for team in TEAMS]
    return kit.announced(kit.row(cards))


def _total(match: Match, names: Names, team: Team, size: float) -> ft.Control:
    total, target, ink = match.totals[team], match.rules.target, theme.TEAM_INK[team]
    if match.winner is None:
        note = _("{points} to go").format(points=target - total)
    else:
        note = _("Winners") if match.winner is team else " "
    bar = ft.ProgressBar(
        min(max(total / target, 0), 1), bar_height=8, color=ink, bgcolor=theme.RULE, border_radius=4
    )
    figure = kit.figure(str(total), size if len(str(total)) < 4 else size * 0.7, ink, height=size * 1.1)
    inside = kit.column([pair_name(names, team, 16), figure, bar, kit.muted(note)], 4)
    spoken = kit.named(f"{names.team(team)} {total}, {note}".rstrip(", "), inside, container=True)
    return kit.card(spoken, ft.Padding.symmetric(horizontal=14, vertical=11), expand=True)


def sheet_rows(rows: Sequence[Row], names: Names, on_tap: Callable[[Row], object] | None) -> list[ft.Control]:
    lines: list[ft.Control] = [kit.muted("…", text_align=kit.CENTRE)] if len(rows) > MOST_ROWS else []
    for row in rows[-MOST_ROWS:]:
        line = kit.named(describe_row(row, names), _line(row, names), container=on_tap is None)
        lines.append(kit.pressable(line, partial(on_tap, row), radius=0) if on_tap else line)
    return lines


def _line(row: Row, names: Names) -> ft.Control:
    kind = row_kind(row, names)
    scored = row.event if isinstance(row.event, Adjust) else row.outcome
    if scored is None:
        cells = [kit.muted(kind, text_align=kit.CENTRE, lines=2, expand=True)]
    else:

        def points(team: Team) -> ft.Text:
            if scored.team is None:
                return kit.muted("–", text_align=kit.CENTRE, expand=2)
            value = str(scored.points) if scored.team is team else ""
            return kit.text(value, 22, theme.TEAM_INK[team], text_align=kit.CENTRE, expand=2)

        label = f"{row.game_number} · {kind}" if row.outcome else kind
        cells = [points(Team.A), kit.muted(label, text_align=kit.CENTRE, lines=2, expand=3), points(Team.B)]
    under = ft.Border(bottom=ft.BorderSide(1, theme.RULE))
    return ft.Container(kit.row(cells, 0), height=theme.TOUCH, border=under)


def winner_banner(match: Match, names: Names) -> ft.Control:
    if match.winner is None:
        return kit.muted(_("This match isn’t finished."), 16, text_align=kit.CENTRE)
    words = [kit.heading(names.won(match.winner), 26, theme.ON_FILL, lines=3)]
    if match.totals[match.winner.other] == 0 and match.ended_early is None:
        words.append(kit.text(_("A shutout!"), 16, theme.ON_FILL))
    cup = ft.Icon(ft.Icons.EMOJI_EVENTS, size=48, color=theme.ON_FILL)
    inside = kit.row([cup, kit.column(words, 0, expand=True)], 14)
    return ft.Container(inside, bgcolor=theme.TEAM_FILL[match.winner], border_radius=theme.RADIUS, padding=16)
