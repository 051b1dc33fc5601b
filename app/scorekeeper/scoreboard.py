"""A real-table match in hand: the totals, who starts, the sheet, and the ways a game ends."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.scorekeeper import actions
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.menu import menu_button
from app.state.app import App
from app.texts import _
from app.widgets import kit, score_sheet, theme
from app.widgets.frame import frame, title_bar, two_panes
from app.widgets.hooks import use_once
from app.wording import Names, why_they_start
from core import sheet
from core.seats import TEAMS


@ft.component
def ScoreboardScreen(app: App, editor: MatchEditor) -> ft.Control:
    display, record = app.display, editor.record
    match, names = record.match, Names(record.teams)
    undo, redo = use_once(app, lambda: actions.undo(app, editor)), use_once(app, editor.redo)

    def enter(form: str) -> None:
        app.navigator.open(routes.match(record.id, form))

    game = kit.muted(_("Game {n}").format(n=len(match.finished) + 1), weight=kit.MEDIUM)
    bar = title_bar(
        app, _("Match to {target}").format(target=match.rules.target), game, menu_button(app, editor)
    )
    size = 52 if display.short else 68 if display.width < 600 else 120
    top = [score_sheet.totals(match, names, size), _starter(app, editor, names)]

    small = partial(kit.button, size=15)
    others = [small(_("Blocked"), partial(enter, "blocked"), expand=5, fill=theme.KEY)]
    if match.rules.five_doubles:
        others.append(small(_("Five doubles"), lambda: app.run(actions.five_doubles(app, editor)), expand=6))
    if editor.can_redo:
        edge = ft.BorderSide(1, theme.OUTLINE)
        others.append(kit.icon_button(ft.Icons.UNDO, _("Undo"), undo if editor.can_undo else None, edge=edge))
        others.append(kit.icon_button(ft.Icons.REDO, _("Redo"), redo, edge=edge))
    else:
        others.append(small(_("Undo"), undo if editor.can_undo else None, expand=5))
    height = theme.scaled(58) if display.short else 76
    winners = [
        kit.button(
            names.won_briefly(team),
            partial(enter, f"won-{team}"),
            name=names.won(team),
            fill=theme.TEAM_FILL[team],
            size=18 if display.short else 20,
            height=height,
            expand=True,
        )
        for team in TEAMS
    ]
    buttons = [kit.row(others, 8), kit.row(winners)]
    games = _sheet(app, editor, names)
    if display.wide and display.short:
        return frame(display, [bar, two_panes([kit.scrolling(top, 8)], [games, *buttons])], panes=2)
    if display.wide:
        return frame(display, [bar, two_panes([*top, ft.Container(expand=True), *buttons], [games])], panes=2)
    return frame(display, [bar, *top, games, *buttons])


def _starter(app: App, editor: MatchEditor, names: Names) -> ft.Control:
    match = editor.record.match
    if match.starter is None:
        who, why, ink = _("Who starts?"), _("tap to say"), str(theme.INK.value)
    else:
        who, why = names.start(match.starter.team), why_they_start(match, names)
        ink = theme.TEAM_INK[match.starter.team]
    lead = ft.TextSpan(f"{who}  ", ft.TextStyle(size=theme.scaled(17), color=ink, weight=kit.BOLD))
    words = kit.muted("", spans=[lead, ft.TextSpan(why)], lines=3)
    return kit.link_card(
        words, f"{who}: {why}", lambda: app.run(actions.choose_starter(app, editor)), ft.Icons.SWAP_HORIZ
    )


def _sheet(app: App, editor: MatchEditor, names: Names) -> ft.Control:
    rows = sheet.rows(editor.record.rules, editor.record.events)
    lines = score_sheet.sheet_rows(rows, names, lambda row: app.run(actions.correct(app, editor, row)))
    hint = _("Tap a row to correct it") if rows else _("When a game ends, tap who won it, or Blocked.")
    lines.append(ft.Container(kit.muted(hint, text_align=kit.CENTRE), padding=8 if rows else 16))
    listing = kit.scrolling(lines, 0, auto_scroll=True, auto_scroll_animation=0)
    return kit.card(kit.column([listing]), ft.Padding.symmetric(horizontal=14, vertical=4), expand=True)
