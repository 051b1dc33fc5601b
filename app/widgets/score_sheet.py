"""The sheet of games, each with its points and the running totals, and the banner of a won match."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.texts import _
from app.widgets import kit, theme
from app.widgets.totals import totals as filling_totals
from app.wording.games import describe_row, row_kind
from app.wording.names import Names, bare_score
from core.match.events import Adjust
from core.match.seats import THIRD, Team
from core.match.sheet import Row
from core.match.state import Match

# Far more than a match has, but an imported record may hold enough to stall a phone.
MOST_ROWS = 200


def totals(match: Match, names: Names, size: float) -> ft.Control:
    """For a list, where they have no room to fill. `size` is about that of their figures."""
    height = 1.2 * size + theme.scaled(76)
    return filling_totals(match, names, (366, height), height=height)


def sheet_rows(
    rows: Sequence[Row], names: Names, on_tap: Callable[[Row], object] | None, size: float = 20
) -> list[ft.Control]:
    """`size` is that of the totals' type."""
    lines: list[ft.Control] = [kit.muted("…", text_align=kit.CENTRE)] if len(rows) > MOST_ROWS else []
    for row in rows[-MOST_ROWS:]:
        spoken = _("{row}. Totals: {score}").format(
            row=describe_row(row, names), score=bare_score(row.totals)
        )
        line = kit.named(spoken, _line(row, names, size), container=on_tap is None)
        lines.append(kit.pressable(line, partial(on_tap, row), radius=0) if on_tap else line)
    return lines


def _line(row: Row, names: Names, size: float) -> ft.Control:
    kind, small = row_kind(row, names), max(13, 0.6 * size)
    size *= 0.8 if THIRD in names.sides else 1
    scored = row.event if isinstance(row.event, Adjust) else row.bonus or row.outcome

    def cell(*lines: ft.Control, share: int = 1) -> ft.Control:
        return kit.column(lines, 0, tight=True, expand=share)

    def running_total(team: Team) -> ft.Control:
        total = partial(kit.text, str(row.totals[team]), size, text_align=kit.CENTRE, no_wrap=True)
        if scored is None or scored.team is not team:
            return cell(total(theme.MUTED))
        points = kit.text(f"{scored.points:+}", small, theme.TEAM_INK[team], text_align=kit.CENTRE)
        return cell(total(theme.TEAM_INK[team], weight=kit.BOLD), points)

    label = [str(row.game_number), kind] if row.outcome else [kind]
    middle = cell(*(kit.muted(words, small, text_align=kit.CENTRE) for words in label), share=2)
    cells = [running_total(team) for team in names.sides] if scored else []
    cells.insert(0 if THIRD in names.sides else 1, middle)
    least_height = ft.Container(width=0, height=max(44, theme.scaled(size + small) * 1.25))
    under = ft.Border(bottom=ft.BorderSide(1, theme.RULE))
    return ft.Container(
        kit.row([least_height, *cells], 0), padding=ft.Padding.symmetric(vertical=2), border=under
    )


def winner_banner(match: Match, names: Names) -> ft.Control:
    if match.winner is None:
        return kit.muted(_("This match isn’t finished."), 16, text_align=kit.CENTRE)
    words = [kit.heading(names.won(match.winner), 24, theme.ON_FILL)]
    if match.totals.count(0) == len(match.totals) - 1 and match.ended_early is None:
        words.append(kit.text(_("A shutout!"), 16, theme.ON_FILL))
    cup = ft.Icon(ft.Icons.EMOJI_EVENTS, size=48, color=theme.ON_FILL)
    inside = kit.row([cup, kit.column(words, 0, expand=True)], 14)
    return ft.Container(inside, bgcolor=theme.TEAM_FILL[match.winner], border_radius=theme.RADIUS, padding=16)
