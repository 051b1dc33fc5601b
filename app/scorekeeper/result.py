"""A finished match: the winner, the score sheet, Share and Rematch."""

from __future__ import annotations

import flet as ft

from app import routes
from app.scorekeeper import actions
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.job import ScorekeeperJob
from app.scorekeeper.menu import menu_button
from app.scorekeeper.share import share_match
from app.texts import _
from app.widgets import kit, score_sheet, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.install_offer import use_install_offer
from app.widgets.match_actions import start_match
from app.wording.names import Names
from app.wording.times import when
from core.match import sheet
from core.match.record import Seating


@ft.component
def ResultScreen(job: ScorekeeperJob, editor: MatchEditor, onward: ft.Control | None) -> ft.Control:
    """`onward` is the next step of the tournament or evening that the match is in."""
    record = editor.record.without_game_in_hand()
    match, names = record.match, Names.of(record)
    install = use_install_offer(job, job.matches)
    picture: ft.Ref[ft.Screenshot] = ft.use_memo(ft.Ref, [])
    seating = Seating((record.seating or Seating()).bots) if record.is_played else None
    rematch = use_once(job, lambda: start_match(job, job.matches, record.rules, record.seated[-1], seating))
    undo = use_once(job, lambda: actions.undo(job, editor))

    async def capture() -> bytes:
        assert picture.current is not None
        return await picture.current.capture(pixel_ratio=2)

    def on_row(row: sheet.Row) -> None:
        if not record.is_played:
            job.run(actions.correct(job, editor, row))
        elif row.outcome and match.finished[row.game_number - 1].game:
            job.navigator.open(routes.match(record.id, "review", str(row.game_number)))

    rows = score_sheet.sheet_rows(sheet.rows(record.rules, record.events), names, on_row)
    shared = [
        score_sheet.winner_banner(match, names),
        score_sheet.totals(match, names, 52),
        kit.card(
            kit.column([*rows, _footer(record.started)], 0), ft.Padding.symmetric(horizontal=14, vertical=4)
        ),
    ]
    body = ft.Screenshot(ft.Container(kit.column(shared), bgcolor=theme.BACKGROUND), ref=picture)
    share = kit.button(
        _("Share"),
        lambda: job.run(share_match(job, record, capture)),
        size=20,
        height=56,
        expand=True,
    )
    extras = [] if record.is_played else [kit.icon_button(ft.Icons.UNDO, _("Undo"), undo)]
    bar = title_bar(
        job, _("Match to {target}").format(target=match.rules.target), *extras, menu_button(job, editor)
    )
    if match.winner is None:
        onward = kit.main_button(
            _("Carry on"), lambda: job.navigator.back(routes.table(record.id)), expand=True
        )
    elif onward is None:
        onward = kit.main_button(_("Rematch"), rematch, expand=True)
    # An online match's rematch is called at its table.
    buttons = [share] if record.proof and match.winner is not None else [share, onward]
    hint = kit.muted(
        _("Tap a game to review it") if record.is_played else _("Tap a row to correct it"),
        text_align=kit.CENTRE,
    )
    # The offer comes a moment later. With no place kept for it, it would take a tap meant for Share.
    offer = kit.column(install, visible=bool(install))
    return frame(
        job.display,
        [bar, kit.scrolling([body, hint]), offer, kit.row(buttons)],
    )


def _footer(started: str) -> ft.Control:
    return ft.Container(
        kit.muted(" · ".join(filter(None, ["Bones", when(started)])), text_align=kit.CENTRE), padding=12
    )
