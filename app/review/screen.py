"""Stepping through a finished game with every hand face up, and the moves that mattered."""

from __future__ import annotations

from functools import partial

import flet as ft

from app.review.analysis import Analysis, seats_to_review
from app.review.graph import chances_graph
from app.review.job import ReviewJob
from app.review.open_hands import open_hands, played_and_better
from app.review.practice import play_from
from app.table.commentary import describe_move, ends_after, explain_reason, name_play, plays_in, table_names
from app.table.felt import use_felt
from app.table.line.fit import fit_line
from app.table.line.layout import Box
from app.table.line.view import Line, open_ends, use_motion, zoomable
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import MARGIN, body_width, frame, title_bar, two_panes
from app.widgets.hooks import use_keys, use_once, use_task, watch
from app.wording.games import verdict
from app.wording.names import Names
from core.match.events import Move
from core.match.record import Record
from core.match.seats import SEATS, per_seat
from core.review import Finding


@ft.component
def ReviewScreen(job: ReviewJob, record: Record, number: int, parent: str) -> ft.Control:
    finished, display = record.match.finished[number - 1], job.display
    names = table_names(record.teams, [s for s in SEATS if record.seating and record.seating.bots[s]])
    game = finished.game
    assert game is not None
    step, set_step = ft.use_state(len(game.moves))
    tab, set_tab = ft.use_state("moves")
    analysis = ft.use_memo(Analysis, [])
    watch(analysis)
    use_task(job, lambda: analysis.run(record, number, seats_to_review(record)))
    last = len(game.moves)

    def go(to: int) -> None:
        set_step(max(0, min(last, to)))

    def nudge(by: int) -> None:
        set_step(lambda now: max(0, min(last, now + by)))

    def show(finding: Finding) -> None:
        go(finding.step)
        set_tab("hands")

    jumps = {"Arrow Left": -1, "Arrow Right": 1, "Home": -last, "End": last}
    use_keys(job, lambda event: nudge(jumps.get(event.key, 0)))
    play_on = use_once(job, lambda: play_from(job, record, number, step, names, game.moves[step].seat))
    plays = plays_in(game.moves[:step])
    width = (body_width(display, panes=2) - MARGIN) / 2 if display.wide else body_width(display)

    finding = next((found for found in analysis.findings if found.step == step), None)
    if tab == "hands":
        down, dealt = {play.tile for play in plays}, game.dealt
        hands = per_seat(lambda seat: tuple(tile for tile in dealt[seat] if tile not in down))
        marked = finished.outcome.deciders if step == last else (game.moves[step].seat,)
        listing = [open_hands(hands, names, marked, finding, width, display.by_height(18, 24, 32))]
        if finding:
            listing.insert(0, _advice_card(finding, names, width))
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
    box = (width, 38)  # Its height stays, so that the line doesn't jump from move to move.
    said = kit.fitted(words, 14, theme.INK, box, text_align=kit.CENTRE)
    caption = kit.announced(ft.Container(said, height=box[1], alignment=ft.Alignment.CENTER))
    play = kit.button(
        _("Play from here"), play_on if step < last else None, size=14, height=44, width=theme.scaled(128)
    )
    bar = title_bar(job, _("Game {n}").format(n=number), play, parent=parent)
    cloth = _LineSoFar(game.moves[:step], use_motion(job))
    # A new key scrolls back to the top, where the advice is.
    details, stepper = (
        kit.keyed(f"{tab} {finding and step}" if tab == "hands" else tab, kit.scrolling(listing, 6)),
        kit.card(kit.row(steps), 0),
    )
    if display.wide:
        return frame(display, [bar, two_panes([cloth, caption, graph], [switch, details, stepper])], panes=2)
    heights = (270, 400, 520) if tab == "hands" else (190, 280, 400)
    lower = kit.column([switch, details], 6, height=display.by_height(*heights))
    # Hidden and not left out: the buttons below it would be made anew, and lose a tap.
    graph = ft.Container(graph, visible=tab != "hands")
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


def _advice_card(finding: Finding, names: Names, width: float) -> ft.Control:
    words = kit.fitted(_advice(finding, names), 15, theme.INK, (width - 20, 92))
    return kit.card(kit.announced(kit.column([words, played_and_better(finding, 26)], 6)), 8)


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


@ft.component
def _LineSoFar(moves: tuple[Move, ...], motion: bool) -> ft.Control:
    width, height, felt = use_felt()
    plays, ends = plays_in(moves), ends_after(moves)
    if not width or ends is None:
        return felt()
    line = fit_line(plays, Box(8, 8, max(1, width - 16), max(1, height - 16)), upright=height > 1.3 * width)
    layers = [Line(plays, line, 1, None, motion), open_ends(plays, ends, line, None, motion=motion)]
    return felt(zoomable(layers, width, height))
