"""A game's result: the hands turn over on the felt, and their counts add up."""

from __future__ import annotations

import flet as ft

from app.state.ui import Ui
from app.table import commentary
from app.table.felt import PALE, TEAM_COLOURS, centred, use_felt
from app.table.hand.panel import EDGE, PanelPlan
from app.table.players import avatar
from app.table.result.confetti import Confetti
from app.table.session import TableSession
from app.texts import _
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.tile import TileBacks, drawn_tile
from app.wording.games import describe_bonus, reason, verdict
from app.wording.names import Names
from core.match.rules import Rules
from core.match.scoring import Ending, Outcome, counted_seats
from core.match.seats import SEATS, Seat, Team
from core.match.state import Finished
from core.match.tiles import Hand, count_pips

COUNTED = len(SEATS) + 1
"""The last step of the count. Each step before it turns one more hand over."""
_GAP = 6


def counting_order(outcome: Outcome) -> tuple[Seat, ...]:
    first = Team.A if outcome.team is None else outcome.team
    return (*first.seats, *first.other.seats)


def sum_so_far(outcome: Outcome, rules: Rules, step: int) -> str:
    """
    >>> outcome = Outcome(Ending.BLOCKED, Team.A, 26, (31, 12, 7, 14))
    >>> [sum_so_far(outcome, Rules(), step) for step in (2, 3, 4)]
    ['', '12', '12 + 14']
    """
    if outcome.team is None or outcome.pips is None:
        return ""
    counted = counted_seats(rules, outcome.team)
    return " + ".join(str(outcome.pips[seat]) for seat in counting_order(outcome)[:step] if seat in counted)


@ft.component
def TurnedHands(session: TableSession, result: Finished, step: int, motion: bool) -> ft.Control:
    width, height, felt = use_felt()
    outcome, game, known, names = result.outcome, result.game, session.view.known, session.names
    if not width or game is None:
        return felt()
    room, short = min(max(width, 240) - 16, max(520, 250 + 60 * max(map(len, game.hands)))), height < 380
    heading_height = 40 if short else min(124, height * 0.19)
    why = commentary.why_it_ended(game, outcome)
    title = kit.fitted(
        commentary.ending(result, names),
        48,
        theme.IVORY,
        (room, min(heading_height, max(40, heading_height * 0.6))),
    )
    heading: list[ft.Control] = [ft.Semantics(content=title, header=True, container=True)]
    if why and not short:
        heading.append(kit.fitted(why, 20 if room > 600 else 16, PALE, (room, heading_height * 0.36)))
    row_height = min(150, max(44, (height - heading_height - 14) / len(SEATS) - _GAP))
    longest = max(map(len, game.hands))
    rows = [
        _HandRow(
            seat,
            names,
            seat in session.bots,
            game.hands[seat],
            _part_played(outcome, known.rules, seat),
            seat in outcome.deciders and step > place,
            step > place,
            (room, row_height, longest),
        )
        for place, seat in enumerate(counting_order(outcome))
    ]
    layers = [
        centred([centred(heading, 0, height=heading_height), *rows], _GAP, width=width, height=height - 4)
    ]
    if known.winner is not None and step == COUNTED and motion:
        layers.append(Confetti(width, height, TEAM_COLOURS[known.winner]))
    return felt(ft.Stack(layers))


def _part_played(outcome: Outcome, rules: Rules, seat: Seat) -> str:
    if seat in outcome.deciders:
        lowest = _("lowest") if outcome.blocker is None else _("lower")
        return _("out") if outcome.ending is Ending.OUT else _("level") if outcome.won_as_opener else lowest
    return _("counts") if outcome.team is not None and seat in counted_seats(rules, outcome.team) else ""


@memo
@ft.component
def _HandRow(
    seat: Seat,
    names: Names,
    is_bot: bool,
    hand: Hand,
    part: str,
    ringed: bool,
    face_up: bool,
    room: tuple[float, float, int],
) -> ft.Control:
    """`room` is the row's width and height, and the most tiles that any row holds."""
    width, height, longest = room
    ink, count, side = TEAM_COLOURS[seat.team], count_pips(hand), 60 if width < 500 else 110
    label = min(20, max(13, height / 6))
    across = width - 2 * side - 24
    half = min((height - 16) / 2.1, across / max(longest, 1) - 3)
    ordered = sorted(hand, reverse=True)
    faces = [drawn_tile(tile, half, upright=True) for tile in ordered]
    tiles = kit.row(
        faces if face_up else [TileBacks(len(hand), half, 2 * half, 3)], 3, width=across, key=face_up
    )
    who = [
        avatar(seat, names, is_bot, min(64, height - 26)),
        kit.fitted(commentary.short_name(names, seat), label, theme.IVORY, (side, label * 1.4)),
    ]
    counted = [kit.figure(str(count), min(56, height * 0.42), ink)]
    if part:
        counted.append(kit.fitted(part, label, theme.IVORY, (side, label * 1.4)))
    cells = [
        centred(who, 0, width=side),
        ft.AnimatedSwitcher(tiles, duration=220, reverse_duration=220),
        centred(counted if face_up else [], 0, width=side),
    ]
    row = ft.Container(
        kit.row(cells, 4),
        width=width,
        height=height,
        padding=ft.Padding.symmetric(horizontal=6),
        bgcolor=ft.Colors.with_opacity(0.55, theme.FELT_SHADE),
        border=ft.Border.all(2, ink if ringed else ft.Colors.TRANSPARENT),
        border_radius=theme.RADIUS,
        clip_behavior=ft.ClipBehavior.NONE,
    )
    return kit.named(commentary.describe_hand(names.seat(seat), hand), row, container=True)


def score_panel(ui: Ui, session: TableSession, result: Finished, step: int, plan: PanelPlan) -> ft.Control:
    """Its words take what room they need."""
    outcome, known, names = result.outcome, session.view.known, session.names
    width = min(plan.width - 4 * EDGE, 680)
    ink = theme.INK if outcome.team is None else theme.TEAM_INK[outcome.team]
    why = reason(outcome, known.rules, names)
    points = verdict(outcome, names)
    if outcome.team is not None:
        points = _("+{points} for {team}").format(points=outcome.points, team=names.team(outcome.team))
        if known.winner is None and (to_go := known.rules.target - known.totals[outcome.team]) > 0:
            why += " " + _("That leaves {n} to go.").format(n=to_go)
    why, size = session.guidance or why, plan.type_size
    why_size, why_ink = (size, theme.INK) if session.guidance else (size - 2, theme.MUTED)
    said: list[ft.Control] = [
        kit.fitted(
            points,
            size * (1.5 if known.winner is None else 1.1),
            ink,
            (width, size * 3.2),
            text_align=kit.CENTRE,
        ),
        kit.fitted(why, why_size, why_ink, (width, 120 if plan.beside_felt else 76), text_align=kit.CENTRE),
    ]
    spoken = f"{verdict(outcome, names)} {why}"
    if bonuses := " · ".join(describe_bonus(bonus, names) for bonus in result.bonuses):
        said.insert(1, kit.fitted(bonuses, size, theme.ACCENT, (width, size * 2.8), text_align=kit.CENTRE))
        spoken += f" {bonuses}"
    if known.winner is not None:
        said.insert(0, _winners(names, known.winner, width, size))
        spoken += f" {names.won(known.winner)}"
    # The words keep their room while the sum grows over them, so that the felt doesn't jump.
    adding = kit.figure(sum_so_far(outcome, known.rules, step), size * 2.2, ink, visible=step < COUNTED)
    words = ft.Stack(
        [kit.column(said, 2, opacity=float(step == COUNTED)), adding], alignment=ft.Alignment.CENTER
    )
    onward = _("Next game") if known.winner is None else _("See the result")
    buttons = [kit.main_button(_("Next") if session.guidance else onward, session.dismiss, expand=2)]
    if session.review_route() and not session.is_spectator:
        review = kit.button(
            _("Review"), lambda: ui.navigator.open(session.review_route()), height=56, expand=1
        )
        buttons.insert(0, review)
    parts = [kit.named(spoken, words, live_region=True, container=True), kit.row(buttons, 8)]
    inside = ft.Container(
        kit.column(parts, 12, tight=True),
        width=width,
        padding=ft.Padding.only(top=0 if plan.beside_felt else 8, bottom=4),
    )
    return kit.row([inside], alignment=ft.MainAxisAlignment.CENTER)


def _winners(names: Names, team: Team, width: float, size: float) -> ft.Control:
    ink, cup = theme.TEAM_INK[team], size * 2.6
    words = kit.fitted(names.won(team), size * 2, ink, (width - cup - 8, 56), expand=True, expand_loose=True)
    icon = ft.Icon(ft.Icons.EMOJI_EVENTS, size=cup, color=ink)
    return kit.row([icon, words], 8, alignment=ft.MainAxisAlignment.CENTER)
