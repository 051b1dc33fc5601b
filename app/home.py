"""The first screen: the matches in hand, and a button for each job."""

from __future__ import annotations

from functools import partial

import flet as ft

from app import routes
from app.device import web_page
from app.history.suggestions import export_all, use_suggestion
from app.online.held_seats import held_seats
from app.state.app import App
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import frame, two_panes
from app.widgets.hooks import use_loaded, watch
from app.widgets.match_card import match_card
from app.widgets.tile import drawn_tile
from core.tiles import Tile

_OPEN_SHOWN = 5


@ft.component
def HomeScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    watch(app.matches, app.updates)
    display, go = app.display, app.navigator.open
    codes = use_loaded(app, partial(held_seats, app), [app.matches.revision]) or {}
    suggestion = use_suggestion(app)
    cards = [*_notices(app), *suggestion, *(_seat_card(app, code) for code in codes), *_open_matches(app)]
    pages = {routes.HISTORY: _("History"), routes.RULES: _("Rules"), routes.SETTINGS: _("Settings")}
    play = {routes.NEW_TABLE: _("Play here"), routes.ONLINE: _("Play online")}
    buttons = [
        kit.main_button(_("Keep score"), partial(go, routes.NEW_MATCH), height=68, size=22),
        kit.row(
            [
                kit.main_button(label, partial(go, route), fill=theme.TEAM_FILL[1], size=18, expand=True)
                for route, label in play.items()
            ],
            8,
        ),
        kit.button(_("Tournament"), partial(go, routes.DESKS), fill=theme.KEY, size=18, height=56),
        kit.row([kit.button(label, partial(go, route), expand=True) for route, label in pages.items()], 8),
    ]
    if (page := web_page.facts()).host_key:
        host_page = ft.Url(f"{page.url}host", ft.UrlTarget.SELF)
        buttons.append(kit.button(_("Host’s page"), lambda: None, url=host_page))
    if cards:
        top = [ft.Container(_brand(small=True), padding=ft.Padding(4, 12, 0, 4)), kit.scrolling(cards)]
    else:
        top = [ft.Container(_brand(small=False), expand=True)]
    if display.wide:
        middle = kit.column(buttons, expand=True, alignment=ft.MainAxisAlignment.CENTER)
        return frame(display, [two_panes(top, [middle])], panes=2)
    return frame(display, [kit.column(top, expand=True), *buttons])


def _brand(*, small: bool) -> ft.Control:
    if small:
        return kit.row([drawn_tile(Tile(9, 7), 28), kit.heading("Bones", 28)], 12)
    leaning = [(Tile(9, 6), -0.2, 8), (Tile(9, 9), 0, -4), (Tile(7, 3), 0.2, 8)]
    tiles = [
        ft.Container(
            drawn_tile(tile, 56, upright=True), rotate=angle, margin=ft.Margin(0, 8 + drop, 0, 8 - drop)
        )
        for tile, angle, drop in leaning
    ]
    parts = [
        kit.row(tiles, 16, tight=True),
        kit.heading("Bones", 48),
        kit.muted(_("Partnership double-nine dominoes"), 16, text_align=kit.CENTRE),
    ]
    return kit.column(
        parts, 6, alignment=ft.MainAxisAlignment.CENTER, horizontal_alignment=ft.CrossAxisAlignment.CENTER
    )


def _seat_card(app: App, code: str) -> ft.Control:
    label = _("Back to online table {code}").format(code=code)
    return kit.link_card(
        kit.text(label, 17, weight=kit.MEDIUM), label, partial(app.navigator.open, routes.by_code(code))
    )


def _open_matches(app: App) -> list[ft.Control]:
    matches = app.matches.open
    if not matches:
        return []
    cards = [kit.muted(_("Carry on")), *(match_card(app, summary) for summary in matches[:_OPEN_SHOWN])]
    if (more := len(matches) - _OPEN_SHOWN) > 0:
        label = ngettext("{n} more in History", "{n} more in History", more)
        cards.append(kit.button(label, partial(app.navigator.open, routes.HISTORY)))
    return cards


def _notices(app: App) -> list[ft.Control]:
    notices = []
    if app.updates.ready:
        update = kit.button(_("Update now"), web_page.apply_update, fill=theme.KEY)
        notices.append(_notice(_("A new version of Bones is ready. Your matches stay as they are."), update))
    if not web_page.facts().can_reopen_offline and not app.preferences.now.told_needs_server:
        text = _(
            "Bones keeps working if the Wi-Fi drops, but at this address it needs the server to open again. "
            "Export your matches before you leave, here or in History."
        )
        export = kit.button(_("Export"), lambda: app.run(export_all(app)), expand=True)
        seen = lambda: app.run(app.preferences.set(told_needs_server=True))  # noqa: E731
        notices.append(
            _notice(text, kit.row([export, kit.button(_("Got it"), seen, fill=theme.KEY, expand=True)]))
        )
    if damaged := len(app.matches.damaged):
        text = ngettext("{n} stored match can’t be read.", "{n} stored matches can’t be read.", damaged)
        notices.append(kit.link_card(kit.text(text), text, partial(app.navigator.open, routes.HISTORY)))
    return notices


def _notice(text: str, actions: ft.Control) -> ft.Control:
    return kit.card(kit.column([kit.text(text, 15), actions]))
