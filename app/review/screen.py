"""Stepping through a finished game with every hand face up, and the moves that mattered."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import flet as ft

from app import routes
from app.review.analysis import Analysis, seats_to_review
from app.review.graph import chances_graph
from app.state.app import App
from app.state.matches import new_record
from app.table.commentary import describe_move, explain_reason, name_play
from app.table.felt import felt
from app.table.hand_control import plays_in
from app.table.line_view import LineView
from app.table.open_hands import open_hands
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import use_keys, use_once, use_task, watch
from app.wording import BOT_NAMES, Names, verdict
from core import bots, review
from core.public_table import MAX_NAME
from core.record import Pair, Record, Seating
from core.review import Finding
from core.seats import SEATS, Seat, per_seat, per_team


@ft.component
def ReviewScreen(app: App, record: Record, number: int, parent: str) -> ft.Control:
    finished, display, names = record.match.finished[number - 1], app.display, Names(record.teams)
    game = finished.game
    assert game is not None
    step, set_step = ft.use_state(len(game.moves))
    tab, set_tab = ft.use_state("moves")
    analysis = ft.use_memo(Analysis, [])
    watch(analysis)
    use_task(app, lambda: analysis.run(record, number, seats_to_review(record)))
    last = len(game.moves)

    def go(to: int) -> None:
        set_step(max(0, min(last, to)))

    def nudge(by: int) -> None:
        set_step(lambda now: max(0, min(last, now + by)))

    def show(finding: Finding) -> None:
        go(finding.step)
        set_tab("hands")

    jumps = {"Arrow Left": -1, "Arrow Right": 1, "Home": -last, "End": last}
    use_keys(app, lambda event: nudge(jumps.get(event.key, 0)))
    play_on = use_once(app, lambda: _play_from(app, record, number, step, game.moves[step].seat))
    plays = plays_in(game.moves[:step])
    width = (body_width(display, panes=2) - MARGIN) / 2 if display.wide else body_width(display)

    if tab == "hands":
        down, dealt = {play.tile for play in plays}, game.dealt
        hands = per_seat(lambda seat: tuple(tile for tile in dealt[seat] if tile not in down))
        marked = finished.outcome.deciders if step == last else (game.moves[step].seat,)
        listing = [open_hands(hands, names, marked, width, display.by_height(15, 20, 32), len(dealt[0]))]
        listing += [kit.text(_advice(found, names), 14) for found in analysis.findings if found.step == step]
    else:
        listing = [_finding_card(found, names, partial(show, found)) for found in analysis.findings]
        listing.append(kit.muted(_progress(analysis), text_align=kit.CENTRE))
    words = describe_move(game.moves[step - 1], names) if step else names.start(game.starter)
    words = f"{step}/{last} · {words}. {verdict(finished.outcome, names) if step == last else ''}".strip()
    steps = [
        kit.icon_button(
            icon,
            name,
            partial(nudge, by) if step != (last if by > 0 else 0) else None,
            expand=True,
            repeats=True,
        )
        for icon, name, by in [
            (ft.Icons.FIRST_PAGE, _("First move"), -last),
            (ft.Icons.CHEVRON_LEFT, _("Previous move"), -1),
            (ft.Icons.CHEVRON_RIGHT, _("Next move"), 1),
            (ft.Icons.LAST_PAGE, _("Last move"), last),
        ]
    ]
    labels = {"moves": _("Key moves"), "hands": _("Hands")}
    switch = kit.row(
        [kit.tab(label, partial(set_tab, name), chosen=name == tab) for name, label in labels.items()], 4
    )
    marks = tuple(found.step for found in analysis.findings)
    graph = chances_graph(analysis.chances, marks, step, names, width, display.by_height(32, 52, 90), go)
    caption = kit.announced(kit.text(words, 14, lines=1, text_align=kit.CENTRE))
    play = kit.button(
        _("Play from here"), play_on if step < last else None, size=14, height=44, width=theme.scaled(128)
    )
    bar = title_bar(app, _("Game {n}").format(n=number), play, parent=parent)
    cloth = felt([LineView(plays, 1, Seat.SOUTH, app.preferences.now.motion)])
    details, stepper = kit.keyed(tab, kit.scrolling(listing, 6)), kit.card(kit.row(steps), 0)
    if display.wide:
        return frame(display, [bar, two_panes([cloth, caption, graph], [switch, details, stepper])], panes=2)
    lower = kit.column([switch, details], 6, height=display.by_height(205, 290, 400))
    return frame(display, [bar, cloth, caption, graph, lower, stepper])


def _headline(finding: Finding, names: Names) -> str:
    words = _("{player} played {played}. Better was {better}, by about {points} points.")
    player, played, better = (
        names.seat(finding.played.seat),
        name_play(finding.played),
        name_play(finding.better),
    )
    return words.format(player=player, played=played, better=better, points=round(finding.points))


def _advice(finding: Finding, names: Names) -> str:
    return f"{_headline(finding, names)} {explain_reason(finding.reason, names)}"


def _finding_card(finding: Finding, names: Names, on_tap: kit.Tap) -> ft.Control:
    ink, move = theme.TEAM_INK[finding.played.seat.team], _("Move {n}").format(n=finding.step + 1)
    lines = [
        kit.text(f"{move} · {_headline(finding, names)}", 15, ink),
        kit.muted(explain_reason(finding.reason, names)),
    ]
    return kit.link_card(kit.column(lines, 2), f"{move}. {_advice(finding, names)}", on_tap)


def _progress(analysis: Analysis) -> str:
    if not analysis.done:
        return _("Looking for the moves that mattered…")
    if analysis.findings:
        return _("Each move is judged only on what its player could know then.")
    return _("No move was clearly worse than another, on what its player could know.")


async def _play_from(app: App, record: Record, number: int, step: int, seat: Seat) -> None:
    """A new match from this position: the player on turn, against the strongest bots."""
    # Under another name, so that a replayed win doesn't add to the player's own record.
    player = _("{player} (practice)").format(player=Names(record.teams).seat(seat)[:MAX_NAME])
    players = per_seat(lambda s: player if s is seat else BOT_NAMES[s])
    teams = per_team(lambda team: Pair((players[team], players[team + 2])))
    seating = Seating(per_seat(lambda s: None if s is seat else bots.LEVELS[-1]), frozenset(SEATS))
    practice = replace(
        new_record(record.rules, teams), events=review.replay_from(record, number, step), seating=seating
    )
    await app.matches.save(practice)
    app.navigator.open(routes.table(practice.id))
