"""Recording the opening draw at a real table."""

from __future__ import annotations

import flet as ft

from app import routes
from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.entry.tile_pad import TilePad, picked_tile
from app.state.ui import Ui
from app.texts import _, explain
from app.widgets import kit, theme
from app.widgets.drafts import use_draft
from app.widgets.frame import frame, title_bar, two_panes
from app.widgets.hooks import use_once
from app.widgets.pair_name import pair_name
from app.wording.names import Names
from core.errors import Refusal
from core.match.events import Draw
from core.match.seats import Team
from core.match.state import replay
from core.match.tiles import Tile

_NO_HALVES: tuple[int, ...] = ()


@ft.component
def DrawScreen(ui: Ui, editor: MatchEditor, correcting: int | None) -> ft.Control:
    base, display = ft.use_memo(lambda: editor.stored, []), ui.display
    rules, names, parent = base.record.rules, Names.of(base.record), routes.match(base.record.id)
    # The first team's two halves, then the next's.
    needed = 2 * len(rules.teams)
    drawn, set_drawn = use_draft(ui, f"{parent}/draw", tuple[int, ...], _NO_HALVES, base.text)
    pick = ft.use_memo(lambda: lambda pips: set_drawn(lambda now: (*now, pips)[:needed]), [])
    delete = ft.use_memo(lambda: lambda: set_drawn(lambda now: now[:-1]), [])
    tiles = [drawn[at : at + 2] for at in range(0, needed, 2)]
    draw = Draw(tuple(Tile.of(*halves) for halves in tiles)) if len(drawn) == needed else None
    try:
        starter = replay(rules, [draw]).starter if draw else None
        hint = kit.muted(_("Tap both halves of each team’s tile."), 16)
    except Refusal as refusal:
        starter, hint = None, kit.text(explain(refusal), 16, theme.ALERT)

    async def save() -> None:
        if draw:
            await editor.commit(editor.entering(correcting, draw, base=base))
            ui.navigator.back(parent)

    def team_card(team: Team) -> ft.Control:
        halves, active = tiles[team], team == len(drawn) // 2
        face = kit.row([picked_tile(halves, 44)] if halves else [], height=46)
        name = f"{names.team(team)}: {'-'.join(map(str, halves))}"
        inside = kit.named(name, kit.column([pair_name(names, team, 15), face], 4), container=True)
        edge = ft.Border.all(2, theme.TEAM_INK[team] if active else theme.CARD)
        return kit.card(inside, 10, border=edge, expand=True)

    on_save = use_once(ui, save)
    label = _("Save: {what}").format(what=names.start(starter.team)) if starter else _("Save")
    bar = title_bar(ui, _("Opening draw"), parent=parent)
    top = [kit.row([team_card(team) for team in rules.teams], 8), kit.announced(hint)]
    bottom = [
        ft.Container(expand=True),
        TilePad(rules.highest, display.by_height(64, 76, 104), pick, delete),
        kit.main_button(label, on_save if starter else None),
    ]
    if display.wide:
        return frame(display, [bar, two_panes(top, bottom)], panes=2)
    return frame(display, [bar, *top, *bottom])
