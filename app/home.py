"""The first screen: the matches in hand, and a button for each job."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import flet as ft

from app import routes
from app.application import App
from app.device import web_page
from app.history.job import HistoryJob
from app.history.suggestions import export_all, use_suggestion
from app.online.held_seats import held_seats
from app.state.match_links import is_tonight
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width, frame, two_panes
from app.widgets.hooks import use_evening_under_way, use_loaded, watch
from app.widgets.match_card import match_card, match_in_play
from app.widgets.measured import Measured, Size
from app.widgets.tile import TileFace

_OPEN_SHOWN = 5
_CARD_PADDING = 12


class _Job(NamedTuple):
    title: str
    note: str
    route: str
    tile: tuple[int, int]


def _jobs() -> list[_Job]:
    """Two to a row. An odd one at the end takes a row of its own."""
    return [
        _Job(_("Keep score"), _("At a real table"), routes.NEW_MATCH, (9, 6)),
        _Job(_("Play here"), _("With friends or bots"), routes.NEW_TABLE, (5, 5)),
        _Job(_("Play online"), _("Send a link"), routes.ONLINE, (7, 2)),
        _Job(_("Club night"), _("Winners stay"), routes.EVENING, (8, 3)),
        _Job(_("Learn"), _("A first game, and rules"), routes.LEARN, (0, 4)),
        _Job(_("Tournament"), _("Double elimination"), routes.DESKS, (1, 2)),
    ]


def _pages() -> dict[str, str]:
    return {
        routes.HISTORY: _("History"),
        routes.LADDER: _("Ladder"),
        routes.RULES: _("Rules"),
        routes.SETTINGS: _("Settings"),
    }


@ft.component
def HomeScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    watch(app.matches, app.updates, app.outbox)
    display = app.display
    held = use_loaded(app, partial(held_seats, app.storage, app.collections), [app.matches.revision]) or {}
    codes = [code for code, seat in held.items() if not seat.left]
    suggestion, evening = use_suggestion(app.give(HistoryJob)), use_evening_under_way(app)
    panes = 2 if display.wide else 1
    width = (body_width(display, panes=panes) + MARGIN) / panes - MARGIN
    matches, seats = _open_matches(app, width), [_seat_card(app, code) for code in codes]
    if evening and is_tonight(evening.started):
        label = _("Back to {name}").format(name=evening.name) if evening.name else _("Back to club night")
        seats.append(_back_card(app, label, routes.EVENING))
    cards = [*_notices(app), *seats, *matches[:1], *suggestion, *matches[1:]]

    page_height = display.height - 4 - MARGIN
    jobs_height = (page_height - theme.TOUCH - 8) if display.wide else page_height * (0.4 if cards else 0.44)
    bottom = [_job_cards(app, (width, jobs_height)), _page_links(app, width)]
    top_height = page_height if display.wide else page_height - jobs_height - theme.TOUCH - 2 * theme.GAP

    def draw_top(banner_height: float, **measuring: Any) -> ft.Control:
        return kit.scrolling(
            [_banner((width, banner_height)), ft.Container(kit.column(cards), **measuring)], gap
        )

    # The banner takes what the cards leave.
    gap = theme.GAP if cards else 0
    top = [Measured(lambda size: max(64, top_height - gap - size[1]), draw_top, (width, 100 * len(cards)))]
    return frame(display, [two_panes(top, bottom)] if display.wide else [*top, *bottom], panes=panes)


def _banner(room: Size) -> ft.Control:
    """The name and a short line of tiles on the felt. Where it is low, they stand side by side."""
    width, height = room
    stacked = height >= 150
    half = min(height / 4.6, width / 7) if stacked else min((height - 22) / 2, width / 12)
    tiles = [TileFace(6, 9, half, False), TileFace(9, 9, half, True), TileFace(9, 5, half, False)]
    name = ft.Semantics(
        header=True, container=True, content=kit.figure("Bones", max(28, 1.25 * half), theme.IVORY)
    )
    parts = [name, kit.row(tiles, 1, tight=True)]
    if height >= 300:
        parts.append(kit.text(_("Partnership double-nine dominoes"), 15, theme.IVORY, text_align=kit.CENTRE))
    middle = ft.MainAxisAlignment.CENTER
    if stacked:
        inside: ft.Control = kit.column(
            parts, half / 4, alignment=middle, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        )
    else:
        inside = kit.row(parts, 18, alignment=middle)
    return kit.felt(inside, height=height)


def _job_cards(app: App, room: Size) -> ft.Control:
    jobs, (width, height) = _jobs(), room
    rows = [jobs[at : at + 2] for at in range(0, len(jobs), 2)]

    def cards(row: list[_Job]) -> ft.Control:
        size = ((width + 8) / len(row) - 8, (height + 8) / len(rows) - 8)
        return kit.row([_job_card(app, job, size) for job in row], 8)

    return kit.column([cards(row) for row in rows], 8)


def _job_card(app: App, job: _Job, size: Size) -> ft.Control:
    width, height = (side - 2 * _CARD_PADDING for side in size)
    large = max(19, min(width / 9, height / 6))
    title_height, note_height = theme.scaled(large) * 1.3, theme.scaled(0.75 * large) * 1.3
    words = [
        kit.fitted(job.title, large, theme.INK, (width, title_height)),
        kit.fitted(job.note, 0.75 * large, theme.MUTED, (width, note_height), weight=ft.FontWeight.W_400),
    ]
    half = min(height - title_height - note_height - 6, width / 4.2)
    picture = [kit.row([TileFace(*job.tile, half, False)]), ft.Container(expand=True)] if half >= 16 else []
    inside = kit.column([*picture, *words], 0, alignment=ft.MainAxisAlignment.CENTER)
    return kit.pressable(
        kit.named(job.title, inside),
        partial(app.navigator.open, job.route),
        fill=theme.CARD,
        padding=_CARD_PADDING,
        height=size[1],
        expand=True,
    )


def _page_links(app: App, width: float) -> ft.Control:
    pages, facts = _pages(), web_page.facts()
    room = (width / (len(pages) + bool(facts.host_key)) - 8, theme.TOUCH)

    def link(label: str, on_tap: kit.Tap, url: ft.Url | None = None) -> ft.Control:
        words = kit.fitted(label, 16 if width < 500 else 20, theme.MUTED, room, text_align=kit.CENTRE)
        return kit.pressable(words, on_tap, height=theme.TOUCH, url=url, expand=True)

    links = [link(label, partial(app.navigator.open, route)) for route, label in pages.items()]
    if facts.host_key:
        links.append(link(_("Host’s page"), lambda: None, ft.Url(f"{facts.url}host", ft.UrlTarget.SELF)))
    return kit.row(links, 0)


def _seat_card(app: App, code: str) -> ft.Control:
    return _back_card(app, _("Back to online table {code}").format(code=code), routes.by_code(code))


def _back_card(app: App, label: str, route: str) -> ft.Control:
    return kit.link_card(kit.text(label, 17, weight=kit.MEDIUM), label, partial(app.navigator.open, route))


def _open_matches(app: App, width: float) -> list[ft.Control]:
    matches = app.matches.open
    if not matches:
        return []
    cards = [
        match_in_play(app, matches[0], width),
        *(match_card(app, other) for other in matches[1:_OPEN_SHOWN]),
    ]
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
        export = kit.button(_("Export"), lambda: app.run(export_all(app.give(HistoryJob))), expand=True)
        seen = lambda: app.run(app.preferences.set(told_needs_server=True))  # noqa: E731
        notices.append(
            _notice(text, kit.row([export, kit.button(_("Got it"), seen, fill=theme.KEY, expand=True)]))
        )
    if failed := app.outbox.failed:
        if refused := sum(bool(letter.refusal) for letter in failed):
            text = ngettext(
                "{n} thing that you sent was refused.", "{n} things that you sent were refused.", refused
            )
        else:
            text = ngettext("{n} thing waits to be sent.", "{n} things wait to be sent.", len(failed))
        notices.append(kit.link_card(kit.text(text), text, partial(app.navigator.open, routes.OUTBOX)))
    if damaged := len(app.matches.damaged):
        text = ngettext("{n} stored match can’t be read.", "{n} stored matches can’t be read.", damaged)
        notices.append(kit.link_card(kit.text(text), text, partial(app.navigator.open, routes.HISTORY)))
    return notices


def _notice(text: str, actions: ft.Control) -> ft.Control:
    return kit.card(kit.column([kit.text(text, 15), actions]))
