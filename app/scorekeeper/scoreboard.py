"""A real-table match in hand: the totals, who starts, the sheet, and the ways a game ends."""

from __future__ import annotations

from functools import partial
from typing import Any

import flet as ft

from app import routes
from app.scorekeeper import actions
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.job import ScorekeeperJob
from app.scorekeeper.menu import menu_button
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, score_sheet, theme
from app.widgets.frame import body_width, frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.pair_name import about_pair
from app.widgets.totals import totals
from app.wording.games import why_they_start
from app.wording.names import Names
from core.match import sheet
from core.match.seats import THIRD, Team


@ft.component
def ScoreboardScreen(job: ScorekeeperJob, editor: MatchEditor) -> ft.Control:
    display, record = job.display, editor.record
    match, names = record.match, Names.of(record)
    game = kit.muted(_("Game {n}").format(n=len(match.finished) + 1), weight=kit.MEDIUM)
    title = _("Match to {target}").format(target=match.rules.target)
    bar = title_bar(job, title, game, menu_button(job, editor))

    width, tablet = body_width(display, panes=2), min(display.size) >= 600
    size, height = (24, 88) if tablet else (17, theme.scaled(48) + display.by_height(8, 24, 24))
    small: dict[str, Any] = {"size": 19 if tablet else 15, "height": 60 if tablet else None, "expand": True}
    won = [_won_button(job, editor, team, size, height) for team in names.sides]
    blocked = partial(
        kit.button,
        _("Blocked"),
        lambda: job.run(actions.enter_block(job, editor)),
        fill=theme.KEY,
    )
    others = _use_other_buttons(job, editor, small)
    starter, games = _starter(job, editor, 20 if tablet else 16), _sheet(job, editor, 28 if tablet else 20)

    if display.wide and not tablet:  # A phone on its side has the height for one row of buttons.
        won.insert(0 if THIRD in names.sides else 1, blocked(size=size, height=height, expand=2))
        buttons = [kit.row(won, 8)]
        beside = [starter, games, kit.row(others, 8)]
    else:
        buttons = [kit.row([blocked(**small), *others], 8), kit.row(won)]
        beside = [starter, games]
    if display.wide:
        side = max(216, 0.3 * width)
        scores = totals(
            match, names, (width - side - 10, display.height - (250 if tablet else 140)), expand=True
        )
        panes = [kit.column([scores, *buttons], 8, expand=True), kit.column(beside, 8, width=side)]
        body = kit.row(panes, expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
        return frame(display, [bar, body], panes=2)
    tall = 0.4 * display.height if tablet else display.by_height(168, 212, 212)
    return frame(display, [bar, totals(match, names, (width, tall), height=tall), *beside, *buttons], panes=2)


def _won_button(ui: Ui, editor: MatchEditor, team: Team, size: float, height: float) -> ft.Control:
    names = Names.of(editor.record)
    words = about_pair(names.won(team), names, team, size, theme.ON_FILL, centred=True)
    return kit.pressable(
        kit.named(names.won(team), words),
        partial(ui.navigator.open, routes.match(editor.record.id, f"won-{team}")),
        fill=theme.TEAM_FILL[team],
        padding=ft.Padding.symmetric(horizontal=6),
        height=height,
        expand=3,
    )


def _use_other_buttons(ui: Ui, editor: MatchEditor, look: dict[str, Any]) -> list[ft.Control]:
    """They share a row, and their labels shrink to make room for one more."""
    undo, redo = use_once(ui, lambda: actions.undo(ui, editor)), use_once(ui, editor.redo)
    on_undo = undo if editor.can_undo else None
    buttons = []
    if editor.record.rules.five_doubles:
        buttons.append(
            kit.button(_("Five doubles"), lambda: ui.run(actions.five_doubles(ui, editor)), **look)
        )
    if editor.record.rules.bonuses.for_plays:
        buttons.append(kit.button(_("Bonus"), lambda: ui.run(actions.add_bonus(ui, editor)), **look))
    if not editor.can_redo:
        return [*buttons, kit.button(_("Undo"), on_undo, **look)]
    icon = partial(kit.icon_button, edge=ft.BorderSide(1, theme.OUTLINE))
    return [*buttons, icon(ft.Icons.UNDO, _("Undo"), on_undo), icon(ft.Icons.REDO, _("Redo"), redo)]


def _starter(ui: Ui, editor: MatchEditor, size: float) -> ft.Control:
    match, names = editor.record.match, Names.of(editor.record)
    if match.starter is None:
        who, why = (
            _("Who starts?"),
            _("the highest double opens") if match.highest_double_opens else _("tap to say"),
        )
        lead: ft.Control = kit.text(who, size, weight=kit.MEDIUM)
    else:
        team = match.starter.team
        who, why = names.opens(match.starter), why_they_start(match, names)
        lead = about_pair(who, names, team, size, theme.TEAM_INK[team])
    reasons = [] if ui.display.height < 480 else [kit.muted(why, size - 3)]
    words = kit.row(
        [lead, *reasons], 8, wrap=True, run_spacing=0, vertical_alignment=ft.CrossAxisAlignment.CENTER
    )
    return kit.link_card(
        words, f"{who}: {why}", lambda: ui.run(actions.choose_starter(ui, editor)), ft.Icons.SWAP_HORIZ
    )


def _sheet(ui: Ui, editor: MatchEditor, size: float) -> ft.Control:
    record = editor.record
    rows = sheet.rows(record.rules, record.events)
    lines = score_sheet.sheet_rows(
        rows, Names.of(record), lambda row: ui.run(actions.correct(ui, editor, row)), size
    )
    # Above the rows, so that a short sheet's room goes to the latest games.
    hint = _("Tap a row to correct it") if rows else _("When a game ends, tap who won it, or Blocked.")
    lines.insert(0, ft.Container(kit.muted(hint, 13, text_align=kit.CENTRE), padding=4 if rows else 16))
    listing = kit.scrolling(lines, 0, auto_scroll=True, auto_scroll_animation=0)
    return kit.card(kit.column([listing]), ft.Padding.symmetric(horizontal=10, vertical=4), expand=True)
