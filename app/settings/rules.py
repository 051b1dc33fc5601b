"""The tournament's rules in plain words, with drawn tiles."""

from __future__ import annotations

import flet as ft

from app import routes
from app.state.app import App
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.house_rules import house_rules_card
from app.widgets.tile import TileFace
from core.seats import Team

_HALF = 26


@ft.component
def RulesScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    body = [
        kit.muted(
            _(
                "As the “Bones for the Brotherhood” tournament plays. A game is one deal; a match is games "
                "up to 150."
            )
        ),
        _settled(
            _("This mark shows a point that the tournament’s sheet leaves open, and how Bones settles it.")
        ),
        *_before_play(),
        *_play(),
        *_scoring(),
        _section(
            _("The tournament"),
            kit.text(
                _(
                    "Two lost matches put a team out. If the unbeaten team loses the final, the final is "
                    "played once more."
                )
            ),
            kit.text(_("A bye is neither a win nor a loss. A forfeit is a loss.")),
            _settled(_("A team that withdraws forfeits each match that it would have played.")),
        ),
        house_rules_card(app, routes.HOUSE_RULES),
    ]
    return frame(app.display, [title_bar(app, _("Rules")), kit.scrolling(body)])


def _before_play() -> list[ft.Control]:
    return [
        _section(
            _("Who starts"),
            kit.text(
                _(
                    "Partners sit opposite each other. Each team turns up one of the 55 tiles, and the "
                    "higher tile starts the first game. Both tiles go back."
                )
            ),
            _settled(_("More pips is higher. With equal pips, the tile with the higher half wins.")),
            kit.row([_tiles("6-4"), kit.muted(_("beats")), _tiles("5-5")]),
            kit.text(_("After that, whoever won a game starts the next.")),
        ),
        _section(
            _("The deal"),
            kit.text(_("Everyone takes ten tiles. The other fifteen sleep: nobody ever draws them.")),
            _tiles("9-9 7-7 4-4 2-2 0-0", upright=True),
            kit.text(
                _(
                    "With five doubles you may lay your hand down, and everyone takes new tiles with no "
                    "score. If your team was to start, the start passes to the others."
                )
            ),
            _settled(
                _(
                    "More than five counts too. Decide before the first tile. The first lay-down stands, "
                    "and each new deal is judged afresh, so the start can come back."
                )
            ),
        ),
    ]


def _play() -> list[ft.Control]:
    line = [
        TileFace(2, 9, _HALF, False),
        TileFace(9, 9, _HALF, True),
        TileFace(9, 5, _HALF, False),
        TileFace(5, 7, _HALF, False),
    ]
    return [
        _section(
            _("Playing"),
            kit.text(
                _("Either starting partner opens, with any tile. The player on your right goes after you.")
            ),
            kit.named("2-9, 9-9, 9-5, 5-7", kit.row(line, 1), container=True),
            kit.text(
                _(
                    "Match a number at either end of the line. A double lies crossways and opens no new "
                    "end. Turn a corner whenever you like."
                )
            ),
            kit.text(_("If nothing fits, you pass.")),
            _settled(_("If something fits, you must play.")),
        )
    ]


def _scoring() -> list[ft.Control]:
    return [
        _section(
            _("Going out"),
            kit.text(
                _(
                    "Play your last tile and your team scores the pips left in your two opponents’ hands. "
                    "Your partner’s don’t count."
                )
            ),
            _settled(_("A last tile that also shuts both ends is still going out.")),
        ),
        _section(
            _("A block"),
            kit.text(
                _(
                    "When nobody can play, everyone shows their tiles. The one player with the lowest count"
                    " wins for their team, even if that team’s sum is higher."
                )
            ),
            _hand("Ana", Team.A, "9-8 7-7", 31),
            _hand("Ben", Team.B, "8-4", 12),
            _hand("Cruz", Team.A, "4-3", 7),
            _hand("Dee", Team.B, "6-3 5-0", 14),
            kit.text(
                _(
                    "Cruz is lowest, so Ana and Cruz score 12 + 14 = 26. Someone who holds only 0-0 counts "
                    "0, but hasn’t gone out."
                )
            ),
            _settled(
                _(
                    "Partners who share the lowest count win. If opponents share it, nobody scores, and the"
                    " team that didn’t start that game starts the next."
                )
            ),
        ),
        _section(_("Winning"), kit.text(_("The first team to reach 150 wins the match."))),
    ]


def _section(title: str, *parts: ft.Control) -> ft.Control:
    return kit.card(kit.column([kit.heading(title, 18, theme.ACCENT), *parts]))


def _settled(words: str) -> ft.Control:
    diamond = ft.Container(
        width=9, height=9, bgcolor=theme.ACCENT, rotate=0.785, margin=ft.Margin(3, 5, 0, 0)
    )
    mark = ft.Semantics(label=_("Settled by Bones:"), content=diamond)
    return kit.row([mark, kit.muted(words, 15, expand=True)], vertical_alignment=ft.CrossAxisAlignment.START)


def _tiles(written: str, *, upright: bool = False) -> ft.Control:
    faces = [TileFace(int(tile[0]), int(tile[2]), _HALF, upright) for tile in written.split()]
    return kit.named(", ".join(written.split()), kit.row(faces, 6, tight=True), container=True)


def _hand(player: str, team: Team, tiles: str, count: int) -> ft.Control:
    ink = theme.TEAM_INK[team]
    return kit.row(
        [kit.text(player, 16, ink, width=56), kit.figure(str(count), 20, ink, width=32), _tiles(tiles)]
    )
