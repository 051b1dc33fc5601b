"""The first screen: the match in hand, the club, and a button for each job."""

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
from app.state.club import ClubCard
from app.state.match_links import is_tonight
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width, frame, two_panes
from app.widgets.hooks import use_club_card, use_evening_under_way, use_loaded, watch
from app.widgets.match_card import match_card, match_in_play
from app.widgets.measured import Size
from app.widgets.podium import podium_steps
from app.widgets.tile import TileFace
from app.wording.times import next_evening

_OPEN_SHOWN = 5
_PLAIN = ft.FontWeight.W_400
_GAP, _CARD_PADDING = 8, 12
# About what each takes, which is enough to share out the page: the top part scrolls.
_CARD_HEIGHT, _INVITATION_HEIGHT, _CLUB_HEIGHT, _LEAST_JOBS_HEIGHT = 112, 132, 226, 204


class _Job(NamedTuple):
    title: str
    note: str
    route: str
    icon: ft.IconData


@ft.component
def HomeScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    watch(app.matches, app.updates, app.outbox)
    display, club = app.display, use_club_card(app)
    held = use_loaded(app, partial(held_seats, app.storage, app.collections), [app.matches.revision]) or {}
    codes = [code for code, seat in held.items() if not seat.left]
    suggestion, evening = use_suggestion(app.give(HistoryJob)), use_evening_under_way(app)
    panes = 2 if display.wide else 1
    width = (body_width(display, panes=panes) + MARGIN) / panes - MARGIN
    matches, seats = _open_matches(app, width), [_seat_card(app, code) for code in codes]
    if evening and is_tonight(evening.started):
        label = _("Back to {name}").format(name=evening.name) if evening.name else _("Back to club night")
        seats.append(_back_card(app, label, routes.EVENING))
    first, last = [*matches[:1], *seats, *_notices(app)], [*suggestion, *matches[1:]]

    gap = _GAP if display.short else theme.GAP
    page = display.height - 4 - MARGIN - theme.TOUCH - gap
    cards = _CARD_HEIGHT * len(first + last)
    least = theme.scaled(_CLUB_HEIGHT if club else _INVITATION_HEIGHT)
    wanted = max(least, 0.46 * (page - cards)) if club else least
    jobs = page if display.wide else max(_LEAST_JOBS_HEIGHT, page - gap - cards - wanted)
    room = (width, max(least, page - cards if display.wide and club else page - gap - cards - jobs))
    # Each part keeps its place as cards come and go, or Flet would make it anew under a finger.
    parts = [
        kit.column(first, _GAP, visible=bool(first)),
        _club_card(app, club, room),
        kit.column(last, _GAP, visible=bool(last)),
    ]
    top, bottom = kit.scrolling(parts, _GAP), _job_cards(app, (width, jobs))
    body = [two_panes([top], [bottom])] if display.wide else [top, bottom]
    return frame(display, [_top_bar(app), *body], panes=panes)


def _top_bar(app: App) -> ft.Control:
    facts = web_page.facts()

    def link(label: str, route: str) -> ft.Control:
        words = kit.fitted(label, 15, theme.MUTED, (68, 24), text_align=kit.CENTRE)
        return kit.pressable(words, partial(app.navigator.open, route), width=72, height=theme.TOUCH)

    parts = [ft.Semantics(header=True, container=True, content=kit.figure("Bones", 26, theme.INK))]
    tile = [TileFace(6, 9, 20, False)] if app.display.width >= 410 + 60 * bool(facts.host_key) else []
    paste = kit.icon_button(
        ft.Icons.LINK, _("Open a link"), partial(app.navigator.open, routes.LINK), theme.MUTED
    )
    links = [paste, link(_("History"), routes.HISTORY), link(_("Settings"), routes.SETTINGS)]
    if facts.host_key:
        page = ft.Url(f"{facts.url}host", ft.UrlTarget.SELF)
        links.insert(
            0, kit.icon_button(ft.Icons.LAPTOP, _("Host’s page"), lambda: None, theme.MUTED, url=page)
        )
    return kit.row([kit.row([*parts, *tile], expand=True), *links], 0)


def _club_card(app: App, club: ClubCard | None, room: Size) -> ft.Control:
    """The club's name, next date and podium, or else one quiet invitation."""
    (width, height), go = room, app.navigator.open

    def button(label: str, route: str, fill: str | None, share: int) -> ft.Control:
        ink = theme.ON_FILL if fill else theme.IVORY
        words = kit.fitted(label, 16, ink, (width * share / 5 - 32, theme.TOUCH), text_align=kit.CENTRE)
        edge = None if fill else ft.BorderSide(1, theme.TILE_EDGE)
        return kit.pressable(
            words, partial(go, route), fill=fill, edge=edge, height=theme.TOUCH, expand=share
        )

    def line(words: str, size: float, **more: Any) -> ft.Control:
        box = (width - 40, theme.scaled(size) * 1.3)
        return kit.fitted(words, size, theme.IVORY, box, text_align=kit.CENTRE, **more)

    if club is None:
        label = _("Start or join a club")
        words = kit.column(
            [line(label, 17), line(_("One ladder on every phone"), 14, weight=_PLAIN)], 0, tight=True
        )
        about = [
            kit.pressable(kit.named(label, words), partial(go, routes.SHARED_CLUB), height=theme.scaled(48))
        ]
    else:
        dates = [line(date, 14, weight=_PLAIN)] if (date := next_evening(club.next_at)) else []
        about = [kit.column([line(club.name, 21, weight=kit.BOLD), *dates], 0)]
        if club.podium:
            scale = min(1.4 if width < 500 else 2, max(0.6, (height - theme.scaled(190)) / 100))
            about.append(
                podium_steps(
                    club.podium, width - 20, lambda one: go(routes.ladder("player", *one.side)), scale
                )
            )
        else:
            about.append(line(_("Nobody has a place yet"), 15, weight=_PLAIN))
    buttons = [
        button(_("Ladder"), routes.LADDER, None, 2),
        button(_("Club night"), routes.EVENING, theme.IVORY if club else None, 3),
    ]
    inside = kit.column([*about, kit.row(buttons, _GAP)], 0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
    return kit.felt(inside, padding=ft.Padding(10, 8, 10, 10), height=height)


def _job_cards(app: App, room: Size) -> ft.Control:
    width, height = room[0], room[1] - 2 * _GAP
    jobs = [
        _Job(_("Play"), _("On this device"), routes.NEW_TABLE, ft.Icons.TABLET_ANDROID),
        _Job(_("Play online"), _("Send a link"), routes.ONLINE, ft.Icons.LANGUAGE),
        _Job(_("Tournament"), _("Run one, or follow it"), routes.DESKS, ft.Icons.EMOJI_EVENTS_OUTLINED),
        _Job(_("Learn"), _("A first game, and rules"), routes.LEARN, ft.Icons.MENU_BOOK_OUTLINED),
    ]
    keep = _Job(_("Keep score"), _("At a real table"), routes.NEW_MATCH, ft.Icons.EDIT_NOTE)
    cards = [_job_card(app, job, ((width - _GAP) / 2, 0.34 * height)) for job in jobs]
    rows = [[_job_card(app, keep, (width, 0.32 * height), is_main=True)], cards[:2], cards[2:]]
    return kit.column([kit.row(row, _GAP) for row in rows], _GAP)


def _job_card(app: App, job: _Job, size: Size, *, is_main: bool = False) -> ft.Control:
    width, height = size[0] - 2 * _CARD_PADDING, size[1] - 8
    large = max(22 if is_main else 18, min(width / 8, height / 5)) / theme.scaled(1) ** (height < 80)
    small, icon = max(13, 0.62 * large) / theme.scaled(1) ** (height < 80), 1.8 * large
    ink, pale = (theme.ON_FILL, theme.ON_FILL) if is_main else (theme.INK, theme.MUTED)
    room = width - (icon + 28) * is_main
    title_height, note_height = theme.scaled(large) * 1.3, theme.scaled(small) * 1.3
    words = [
        kit.fitted(job.title, large, ink, (room, title_height), weight=kit.BOLD if is_main else kit.MEDIUM),
        kit.fitted(job.note, small, pale, (room, note_height), weight=_PLAIN),
    ]
    picture = ft.Icon(job.icon, size=icon, color=theme.ON_FILL if is_main else theme.ACCENT)
    middle, start = ft.MainAxisAlignment.CENTER, ft.CrossAxisAlignment.START
    if is_main:
        inside: ft.Control = kit.row(
            [ft.Container(), picture, kit.column(words, 0, tight=True, expand=True)], 14
        )
    else:
        has_room = height >= title_height + note_height + icon + 16
        above = [picture, ft.Container(height=height / 14)] if has_room else []
        inside = kit.row(
            [kit.column([*above, *words], 0, alignment=middle, horizontal_alignment=start, expand=True)]
        )
    return kit.pressable(
        kit.named(job.title, inside),
        partial(app.navigator.open, job.route),
        fill=theme.ACCENT_FILL if is_main else theme.CARD,
        padding=ft.Padding.symmetric(horizontal=_CARD_PADDING),
        height=size[1],
        expand=True,
    )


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
            "Save a copy of your matches before you leave, here or in History."
        )
        export = kit.button(_("Save a copy"), lambda: app.run(export_all(app.give(HistoryJob))), expand=True)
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
