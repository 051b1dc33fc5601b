"""Recording the opening draw at a real table."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.tile_picker import tile_picker
from app.state.app import App
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import body_width, frame, title_bar
from app.widgets.hooks import use_once, watch
from app.widgets.tile import drawn_tile
from app.wording import Names
from core.events import Draw
from core.match import replay
from core.seats import TEAMS, Team
from core.tiles import Tile


class _Drawn(ft.Observable):
    def __init__(self) -> None:
        self.tiles: tuple[Tile | None, Tile | None] = (None, None)
        self.team = Team.A

    def pick(self, tile: Tile) -> None:
        self.tiles = (tile, self.tiles[1]) if self.team is Team.A else (self.tiles[0], tile)
        if self.tiles[self.team.other] is None:
            self.team = self.team.other


@ft.component
def DrawScreen(app: App, editor: MatchEditor, correcting: int | None) -> ft.Control:
    drawn = ft.use_memo(_Drawn, [])
    watch(drawn)
    base = ft.use_memo(lambda: editor.stored, [])
    rules, names, parent = base.record.rules, Names(base.record.teams), routes.match(base.record.id)
    ours, theirs = drawn.tiles
    draw = Draw((ours, theirs)) if ours and theirs else None

    async def save() -> None:
        if draw:
            await editor.commit(
                editor.adding(draw) if correcting is None else editor.replacing(correcting, draw, base=base)
            )
            app.navigator.back(parent)

    def team_card(team: Team) -> ft.Control:
        tile, ink, active = drawn.tiles[team], theme.TEAM_INK[team], team is drawn.team
        face = drawn_tile(tile, 32) if tile else kit.muted(_("Tap their tile") if active else "")
        inside = kit.column([kit.text(names.team(team), 15, ink, lines=1), kit.row([face], height=34)], 4)
        return kit.pressable(
            kit.named(f"{names.team(team)}: {tile or ''}", inside, selected=active),
            partial(setattr, drawn, "team", team),
            fill=theme.CARD,
            edge=ft.BorderSide(2, ink) if active else None,
            padding=ft.Padding.symmetric(horizontal=14, vertical=8),
            expand=True,
        )

    on_save = use_once(app, save)
    starter = replay(rules, [draw]).starter if draw else None
    label = _("Save: {what}").format(what=names.start(starter.team)) if starter else _("Save")
    chosen, taken = ([tile] if (tile := drawn.tiles[team]) else [] for team in (drawn.team, drawn.team.other))
    parts = [
        title_bar(app, _("Opening draw"), parent=parent),
        kit.row([team_card(team) for team in TEAMS], 8),
        tile_picker(rules, body_width(app.display), chosen, taken, drawn.pick),
        kit.main_button(label, on_save if draw else None),
    ]
    return frame(app.display, parts)
