"""The desk's four lists: tables, teams, matches and the log."""

from __future__ import annotations

import time
from collections.abc import Coroutine
from functools import partial
from typing import Any

import flet as ft

from app import routes
from app.state.ui import Ui
from app.texts import _
from app.tournament import format_wording, wording
from app.tournament.base_desk import Desk
from app.tournament.changes import submit
from app.tournament.desk import actions, menu, proposals, standings
from app.tournament.desk.round_screen import open_round
from app.tournament.remote_desk import RemoteDesk
from app.widgets import kit, theme
from app.widgets.hooks import memo
from app.widgets.long_list import Item, LongList
from core.tournament import events as ev
from core.tournament.views import Entrant, Fixture, Stage

_ORDER = {Stage.PLAYING: 0, Stage.READY: 1, Stage.DONE: 2, Stage.WAITING: 3}


class RowHandlers:
    """Stable handlers by name, so that a row which reads the same needn't be drawn again."""

    def __init__(self, ui: Ui, desk: Desk) -> None:
        self.ui, self.desk = ui, desk

    def __call__(self, kind: str, key: str) -> None:
        if kind == "round":
            self.ui.navigator.open(routes.desk(self.desk.id, "round", key))
        else:
            self.ui.run(self._action(kind, key))

    def _action(self, kind: str, key: str) -> Coroutine[Any, Any, object]:
        ui, desk, state = self.ui, self.desk, self.desk.state
        if kind == "match":
            return actions.about_match(ui, desk, state.match(key), [])
        if kind == "team":
            return actions.about_team(ui, desk, state.team(key))
        if kind == "check in":
            return submit(ui, desk, ev.CheckIn((key,), not state.team(key).checked_in, **desk.stamp()))
        if kind == "paid":
            return submit(ui, desk, ev.SetPaid((key,), not state.team(key).paid, **desk.stamp()))
        if kind == "add table":
            return submit(ui, desk, ev.AddTable(**desk.stamp()))
        if kind == "sign-up" and isinstance(desk, RemoteDesk):
            return proposals.about_sign_up(ui, desk)
        if kind == "report":
            return actions.about_report(ui, desk, state.reports[key])
        if kind == "proposal":
            return proposals.about_proposal(ui, desk, state.facts.proposals[key])
        if kind == "entry":
            return actions.about_entry(ui, desk, state.log[int(key)])
        table = next(table for table in state.tables if table.number == int(key))
        more = [*actions.table_choices(ui, desk, table), *menu.server_choices(ui, desk, table)]
        if table.match is not None:
            return actions.about_match(ui, desk, table.match, more)
        return ui.prompts.offer(_("Table {code}").format(code=key), "", more)


@memo
@ft.component
def _Row(
    handlers: RowHandlers, kind: str, item: str, over: str, title: str, under: str, ink: str
) -> ft.Control:
    lines = [kit.text(over, 13, ink, weight=kit.MEDIUM, lines=1)] if over else []
    lines.append(kit.text(title, 17))
    lines += [kit.muted(under, 13)] if under else []
    return kit.link_card(
        kit.column(lines, 2), ". ".join(filter(None, [over, title, under])), partial(handlers, kind, item)
    )


def _item(
    handlers: RowHandlers,
    kind: str,
    key: object,
    over: str,
    title: str,
    under: str = "",
    ink: str = theme.ACCENT,
) -> Item:
    return f"{over} {title} {under}", lambda: _Row(handlers, kind, str(key), over, title, under, ink)


def _match_item(handlers: RowHandlers, match: Fixture) -> Item:
    state = handlers.desk.state
    score = f" · {match.score[0]} – {match.score[1]}" if match.score else ""
    ink = theme.MUTED if match.state in (Stage.DONE, Stage.WAITING) else theme.TEAM_INK[1]
    return _item(
        handlers,
        "match",
        match.id,
        wording.match_title(match),
        wording.versus(state, match),
        wording.match_state(state, match) + score,
        ink,
    )


def _heading(words: str) -> Item:
    return "", lambda: ft.Container(kit.heading(words, 16), padding=ft.Padding.only(top=6))


def _waiting_items(handlers: RowHandlers) -> list[Item]:
    state = handlers.desk.state
    reports = [
        _item(
            handlers,
            "report",
            received.report.id,
            _("A report needs you"),
            wording.describe_report(state, received),
            wording.why_held(state, received),
            theme.ALERT,
        )
        for received in state.held_reports
    ]
    return reports + [
        _item(handlers, "proposal", name, *proposals.describe(state, proposal), theme.ALERT)
        for name, proposal in state.facts.proposals.items()
    ]


def _round_items(handlers: RowHandlers) -> list[Item]:
    state = handlers.desk.state
    if state.needs_pairing:
        return [_heading(_("Pairing the next round…"))]
    number = open_round(state) or state.current_round
    if number is None or number not in state.rounds or state.champion or state.level_leaders:
        return []
    title, resting = format_wording.round_title(state, number), format_wording.sitting_out(state, number)
    if state.preview:
        return [
            _item(
                handlers,
                "round",
                number,
                _("Not called yet"),
                title,
                _("Look at it, then call it"),
                theme.ALERT,
            )
        ]
    if state.may_swap:
        return [_item(handlers, "round", number, "", title, resting or _("Look at it, or swap two"))]
    return [_heading(" · ".join(filter(None, [title, resting])))]


def _standings_items(handlers: RowHandlers) -> list[Item]:
    state = handlers.desk.state
    top: list[Item] = (
        [("", standings.headings)] if state.drawn and state.settings.format.kind.has_standings else []
    )
    return [*top, *(_team_item(handlers, team) for team in state.standings)]


@memo
@ft.component
def _Standing(handlers: RowHandlers, team: Entrant, note: str) -> ft.Control:
    return standings.standing(team, note, partial(handlers, "team", team.id))


def tables_tab(handlers: RowHandlers) -> ft.Control:
    desk = handlers.desk
    state, live = desk.state, dict(desk.live)
    items = [*_waiting_items(handlers), *_round_items(handlers)]
    if state.level_leaders:
        items.append(_heading(_("They finished level: choose the champions")))
        return LongList([*items, *(_team_item(handlers, state.team(team)) for team in state.level_leaders)])
    for table in state.tables if state.champion is None and not state.preview else ():
        over = _("Table {code}").format(code=table.number) + ("" if table.open else " · " + _("closed"))
        if (match := table.match) is None:
            items.append(
                _item(
                    handlers, "table", table.number, over, _("free") if table.open else "–", ink=theme.MUTED
                )
            )
            continue
        notes = [live.get(match.id, ""), wording.match_title(match), wording.match_terms(match)]
        ink = theme.ACCENT
        if state.is_reported(match):
            over, notes = f"{over} · " + _("reported"), notes[:2]
        elif match.time_is_up(time.time()):
            over, notes, ink = f"{over} · {notes[2]}", notes[:2], theme.ALERT
        items.append(
            _item(
                handlers,
                "table",
                table.number,
                over,
                wording.versus(state, match),
                " · ".join(filter(None, notes)),
                ink,
            )
        )
    if state.settings.tables and state.champion is None and not state.preview:
        items.append(("", lambda: kit.button(_("Add a table"), partial(handlers, "add table", ""))))
    for title, matches in (
        (
            _("Choose the champions"),
            [match for match in state.matches if match.desk_chooses and not match.winner],
        ),
        (_("Up next"), state.up_next),
        (_("On hold"), [match for match in state.matches if match.held]),
    ):
        if matches:
            items += [_heading(title), *(_match_item(handlers, match) for match in matches)]
    if state.champion is not None:
        items += [_heading(_("Final standings")), *_standings_items(handlers)]
    return LongList(items, searchable=len(state.tables) > 12)


def teams_tab(handlers: RowHandlers) -> ft.Control:
    ui, desk, state = handlers.ui, handlers.desk, handlers.desk.state
    tools: list[ft.Control] = []
    words = format_wording.entrants(state.come_alone)
    if not state.drawn and (absent := tuple(team.id for team in state.teams if not team.checked_in)):
        tools.append(
            kit.button(
                words.check_in,
                lambda: ui.run(submit(ui, desk, ev.CheckIn(absent, **desk.stamp()))),
            )
        )
    if len(actions.singles(desk)) > 1:
        tools.append(
            kit.button(
                _("Pair the single players at random"),
                lambda: ui.run_alone("pairing", lambda: actions.pair_singles(desk)),
            )
        )
    if not state.teams and not state.facts.proposals:
        tools.append(
            ft.Container(
                kit.muted(words.none_yet, 16, text_align=kit.CENTRE),
                padding=32,
            )
        )
    if not state.drawn and isinstance(desk, RemoteDesk):
        tools.insert(0, kit.button(_("Sign-up by QR code"), partial(handlers, "sign-up", "")))
    undrawn = [_team_item(handlers, team) for team in state.teams if team.seed is None]
    waiting = [] if state.drawn else _waiting_items(handlers)
    return LongList([*waiting, *undrawn, *_standings_items(handlers)], tools)


def _team_item(handlers: RowHandlers, team: Entrant) -> Item:
    state = handlers.desk.state
    players = " & ".join(filter(None, team.shown.players)) if team.pair.name else ""
    kind, count = state.settings.format.kind, sum(map(bool, team.pair.players))
    if state.come_alone:
        lacking = _("not one person") if count == 2 else ""
    else:
        lacking = "" if count == 2 or state.drawn else _("not two players")
    # An evening with no fee never mentions one.
    owes = _("not paid") if state.drawn and state.facts.paid and not team.paid else ""
    if kind.has_standings and team.seed is not None:
        note = " · ".join(filter(None, [_("withdrawn") if team.withdrawn else "", owes]))
        return f"{team.name} {players} {note}", lambda: _Standing(handlers, team, note)
    words, draw = _item(
        handlers,
        "team",
        team.id,
        "",
        team.name,
        " · ".join(filter(None, [players, lacking, wording.team_state(state, team), owes])),
    )
    if state.drawn:
        return words, draw

    def with_ticks() -> ft.Control:
        here = _Tick(handlers, "check in", team.id, team.name, team.checked_in)
        paid = _Tick(handlers, "paid", team.id, team.name, team.paid)
        return kit.row([ft.Container(draw(), expand=True), here, paid], 6)

    return words, with_ticks


@memo
@ft.component
def _Tick(handlers: RowHandlers, kind: str, team: str, name: str, ticked: bool) -> ft.Control:
    caption, when_ticked, when_not = {
        "check in": (_("Here"), _("{team} is checked in"), _("Check in {team}")),
        "paid": (_("Paid"), _("{team} has paid"), _("Mark {team} as paid")),
    }[kind]
    ink = theme.ACCENT if ticked else theme.MUTED
    box = ft.Icon(ft.Icons.CHECK_BOX if ticked else ft.Icons.CHECK_BOX_OUTLINE_BLANK, color=ink, size=24)
    inside = kit.column(
        [box, kit.text(caption, 12, ink, lines=1)],
        0,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return kit.pressable(
        kit.named((when_ticked if ticked else when_not).format(team=name), inside),
        partial(handlers, kind, team),
        fill=theme.CARD,
        width=theme.scaled(52),
        height=theme.scaled(58),
    )


def matches_tab(handlers: RowHandlers) -> ft.Control:
    def order(match: Fixture) -> tuple[int, float]:
        return _ORDER[match.state], -(match.finished_at or 0) if match.state is Stage.DONE else match.number

    return LongList(
        [_match_item(handlers, match) for match in sorted(handlers.desk.state.matches, key=order)]
    )


def log_tab(handlers: RowHandlers) -> ft.Control:
    state = handlers.desk.state
    items = [
        _item(
            handlers,
            "entry",
            entry.index,
            wording.author(entry),
            wording.describe_entry(state, entry),
            _("undone") if state.is_undone(entry.index) else "",
            theme.MUTED,
        )
        for entry in reversed(state.log)
    ]
    return LongList(items)
