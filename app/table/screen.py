"""The table: the score on top, the felt in the middle, and the player's panel under the thumb."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import flet as ft

from app.device import services
from app.state.app import App
from app.table import commentary
from app.table.felt import SeatBadge, TilesSetAside, centred, felt, on_felt
from app.table.hand_control import HandControl, plays_in
from app.table.keys import press_key
from app.table.line_view import EndTargets, LineView
from app.table.open_hands import open_hands
from app.table.panel import Tool, panel
from app.table.session import TableSession
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo, use_awake_screen, use_keys, use_taps_allowed, use_while, watch
from app.widgets.tile import drawn_tile
from app.wording import Names, reason, verdict
from core.events import LayDown, Play
from core.match import Finished
from core.seats import SEATS, TEAMS, PerTeam, Seat, Team, per_team
from core.table import Defer

EDGE = 8


@ft.component
def TableScreen(app: App, session: TableSession, on_menu: kit.Tap, tool: Tool | None) -> ft.Control:
    control = ft.use_memo(lambda: HandControl(app, session), [])
    watch(control)
    # A hand, its curtain and a result take turns in one place, where a double tap would hit the next.
    taps_allowed = use_taps_allowed(
        app, (session.curtain, session.view.known.seat, session.unseen_draw, bool(session.unseen_result))
    )
    use_keys(app, lambda event: press_key(event, session, control, tool) if taps_allowed else None)
    use_awake_screen(app)
    _use_cover(app, session)
    _use_sounds(app, session)

    display, known, names = app.display, session.view.known, Names(session.teams)
    width = min(420, display.width * 0.4) if display.wide else min(display.width - 2 * EDGE, 860)
    if result := session.unseen_result:
        width = min(460, display.width * 0.5) if display.wide else width
        table_top, lower = _last_line(app, session, result), _count(app, session, result, names, width)
    else:
        table_top, lower = _felt(app, session, control, names), panel(app, session, control, tool, width)
    lower = ft.Container(lower, disabled=not taps_allowed)
    titles = per_team(lambda team: _title(session, names, team))
    bar = _ScoreBar(titles, known.totals, known.rules.target, app.navigator.back, on_menu)
    if display.wide:
        side = ft.Container(
            kit.column([bar, ft.Container(lower, expand=True, alignment=ft.Alignment.BOTTOM_CENTER)], 0),
            width=width,
        )
        body: ft.Control = kit.row([table_top, side], EDGE, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
        return ft.Container(body, padding=EDGE)
    near = kit.row([ft.Container(lower, width=width)], alignment=ft.MainAxisAlignment.CENTER)
    return ft.Container(kit.column([bar, table_top, near], 4), padding=ft.Padding(EDGE, 4, EDGE, EDGE))


def _use_cover(app: App, session: TableSession) -> None:
    def cover_on_leaving() -> Callable[[], None]:
        def cover() -> None:
            app.prompts.dismiss()
            session.cover()

        app.on_hidden.append(cover)
        return partial(app.on_hidden.remove, cover)

    def blank() -> Callable[[], None] | None:
        if session.own_seat is not None or not session.view.known.hand:
            return None
        services.blank_when_hidden(True)
        return partial(services.blank_when_hidden, False)

    use_while(cover_on_leaving)
    use_while(blank, [bool(session.view.known.hand)])


def _use_sounds(app: App, session: TableSession) -> None:
    known, settings = session.view.known, app.preferences.now
    position = (known.games, len(known.moves))
    heard = ft.use_memo(lambda: [position], [])

    def play_sound() -> None:
        if position > heard[0]:
            sound = "knock" if known.moves and not isinstance(known.moves[-1], Play) else "clack"
            app.run(services.feedback(sound if settings.sound else None, buzz=settings.haptics))
        heard[0] = position

    ft.use_effect(play_sound, [position])


def _title(session: TableSession, names: Names, team: Team) -> str:
    if session.own_seat is None:
        return names.team(team)
    return _("Us") if team is session.own_seat.team else _("Them")


@memo
@ft.component
def _ScoreBar(
    titles: PerTeam[str], totals: PerTeam[int], target: int, on_back: kit.Tap, on_menu: kit.Tap
) -> ft.Control:
    def score(team: Team) -> ft.Control:
        ink = theme.TEAM_INK[team]
        lines = [kit.text(titles[team], 13, ink, lines=1), kit.figure(str(totals[team]), 24, ink)]
        inside = kit.column(lines, 0, horizontal_alignment=ft.CrossAxisAlignment.CENTER, tight=True)
        return kit.named(f"{titles[team]} {totals[team]}", inside, container=True, expand=True)

    goal = kit.muted(_("to {target}").format(target=target), 13)
    back = kit.icon_button(ft.Icons.ARROW_BACK, _("Back"), on_back)
    return kit.row([back, score(Team.A), goal, score(Team.B), kit.more_button(on_menu)], 4)


def _felt(app: App, session: TableSession, control: HandControl, names: Names) -> ft.Control:
    known = session.view.known
    if session.unseen_draw:
        return felt([_opening_draw(session, names)])
    if known.ends is None:
        middle = _before_the_first_tile(app, session, control, names)
    else:
        recent = len(plays_in(commentary.since_last_turn(known.moves, session.facing))) or 1
        targets = EndTargets(
            known.ends, control.lifted is not None, control.choose_end, control.drop_on_table
        )
        middle = LineView(plays_in(known.moves), recent, session.facing, app.preferences.now.motion, targets)
    target = ft.DragTarget(kit.column([middle]), on_accept=lambda _event: control.drop_on_table(None))
    return felt([_seats(app, session, names), ft.Container(target, expand=True)])


def _seats(app: App, session: TableSession, names: Names) -> ft.Control:
    """The other three as the near player sees them: left, opposite and right."""
    view, facing = session.view, session.facing
    lacks = commentary.passed_on(view.known.moves)
    size = app.display.by_height(13, 14, 19)

    def badge(seat: Seat, drop: float) -> ft.Control:
        shows_passes = app.preferences.now.show_passes and lacks[seat]
        note = (
            _("passed on {numbers}").format(numbers=", ".join(map(str, lacks[seat]))) if shows_passes else ""
        )
        inside = SeatBadge(
            names.seat(seat),
            seat.team,
            view.known.counts[seat],
            session.seat_note(seat),
            note,
            seat in view.awaited,
            size,
        )
        return ft.Container(
            inside, width=min(size * 11, (app.display.width - 40) / 3), padding=ft.Padding.only(top=drop)
        )

    drop = app.display.by_height(0, 14, 28)
    badges = [badge(facing.partner.next, drop), badge(facing.partner, 0), badge(facing.next, drop)]
    spread = kit.row(
        badges,
        4,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )
    return ft.Container(spread, padding=ft.Padding(6, 6, 6, 0), height=theme.scaled(size * 3.6) + drop + 15)


def _opening_draw(session: TableSession, names: Names) -> ft.Control:
    drawn = session.view.known.drawn
    assert drawn is not None
    higher = max(TEAMS, key=lambda team: drawn[team].rank)

    def turned_up(team: Team) -> ft.Control:
        face = kit.named(str(drawn[team]), drawn_tile(drawn[team], 52, upright=True), container=True)
        parts = [face, on_felt(names.team(team), 15, (theme.GOLD, theme.SKY)[team])]
        return kit.column(parts, 8, horizontal_alignment=ft.CrossAxisAlignment.CENTER, width=150)

    tiles = kit.row(
        [turned_up(team) for team in TEAMS], tight=True, vertical_alignment=ft.CrossAxisAlignment.START
    )
    return centred(
        [
            kit.heading(_("Opening draw"), 20, theme.IVORY),
            tiles,
            on_felt(_("{tile} is higher: {team}.").format(tile=drawn[higher], team=names.team(higher)), 18),
        ]
    )


def _before_the_first_tile(app: App, session: TableSession, control: HandControl, names: Names) -> ft.Control:
    view, rules = session.view, session.view.known.rules
    parts = [on_felt(commentary.about_the_deal(view, names))]
    if not app.display.short:
        parts.insert(0, TilesSetAside(len(rules.tiles) - len(SEATS) * rules.hand_size))
    by_kind = {type(action): partial(control.do, action) for action in view.actions}
    if LayDown in by_kind:
        parts.append(on_felt(commentary.cost_of_laying_down(view), 15, theme.GOLD))
        parts.append(kit.button(_("Lay down"), by_kind[LayDown], fill=theme.KEY, width=220, height=52))
    if Defer in by_kind:
        parts.append(kit.button(_("You open, partner"), by_kind[Defer], fill=theme.KEY, width=220, height=52))
    return centred(parts)


def _last_line(app: App, session: TableSession, result: Finished) -> ft.Control:
    plays = plays_in(result.game.moves) if result.game else ()
    return felt([LineView(plays, 1, session.facing, app.preferences.now.motion)])


def _count(app: App, session: TableSession, result: Finished, names: Names, width: float) -> ft.Control:
    outcome, known, display = result.outcome, session.view.known, app.display
    ink = theme.INK if outcome.team is None else theme.TEAM_INK[outcome.team]
    size = display.by_height(14, 16, 20)
    words = [
        kit.text(verdict(outcome, names), size + 3, ink, weight=kit.BOLD),
        kit.text(reason(outcome, known.rules, names), size),
    ]
    parts: list[ft.Control] = [kit.announced(kit.column(words, 2))]
    if note := session.result_note():
        parts.append(kit.muted(note, size - 2, weight=kit.MEDIUM))
    if result.game:
        parts.append(
            open_hands(result.game.hands, names, outcome.deciders, width - 20, display.by_height(15, 20, 32))
        )
    onward = kit.main_button(
        _("Next game") if known.winner is None else _("See the result"), session.dismiss, height=52, expand=3
    )
    review = kit.button(_("Review"), lambda: app.navigator.open(session.review_route()), height=52, expand=2)
    onward = kit.row([onward] if session.is_spectator else [review, onward], 6)
    if display.wide:
        return kit.column([kit.card(kit.scrolling(parts, 8), 10, expand=True), onward], 6)
    return kit.column([kit.card(kit.column(parts, 8), 10), onward], 6, tight=True)
