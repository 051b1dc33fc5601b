"""Which screen each route shows. A job's code is imported when it is first shown, for a quick start."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import flet as ft

from app.application import App

Screen: TypeAlias = Callable[..., ft.Control]


def _lazy(name: str, **slots: Screen) -> Screen:
    """A component of a job's, given what that job uses. `slots` are the parts of other jobs that it shows."""

    def show(app: App, *arguments: object) -> ft.Control:
        filled = {slot: partial(part, app) for slot, part in slots.items()}
        control: ft.Control = app.find(name)(*arguments, **filled)
        return control

    return show


_REVIEW = _lazy("review.screen.ReviewScreen")
_STRIP = _lazy("tournament.at_table.card.TournamentStrip")
_ONWARD = _lazy("tournament.at_table.card.TournamentButton")

SCREENS: dict[str, Screen] = {
    "": _lazy("home.HomeScreen"),
    "new": _lazy("scorekeeper.new_match.NewMatchScreen"),
    "match": _lazy(
        "scorekeeper.match_screen.MatchScreen",
        review=_REVIEW,
        strip=_STRIP,
        onward=_ONWARD,
        club_onward=_lazy("club.evening.next_button.NextMatchButton"),
    ),
    "play": _lazy("play.new_table.NewTableScreen"),
    "table": _lazy("play.table_screen.LocalTableScreen"),
    "night": _lazy("club.evening.screen.EveningScreen"),
    "score": _lazy("club.evening.table_list.scanned_screen"),
    "learn": _lazy("learn.screen.LessonScreen"),
    "online": _lazy("online.start_screen.OnlineScreen"),
    "c": _lazy("online.code_screen.CodeScreen", review=_REVIEW),
    "tournaments": _lazy("tournament.list_screen.DesksScreen"),
    "t": _lazy("tournament.list_screen.KeyScreen"),
    "desk": _lazy("tournament.desk.screen.DeskScreen"),
    "card": _lazy("tournament.at_table.card.CardScreen"),
    "history": _lazy("history.screen.HistoryScreen"),
    "ladder": _lazy("club.ladder.screen.LadderScreen"),
    "shared-club": _lazy("club.sharing.screen.ClubScreen"),
    "results": _lazy("club.sharing.results_screen.ResultsScreen"),
    "at": _lazy("sending.link_screens.VisitScreen"),
    "link": _lazy("sending.link_screens.PasteScreen"),
    "bring": _lazy("history.moving.BringScreen"),
    "outbox": _lazy("sending.screen.OutboxScreen"),
    "install": _lazy("history.install_screen.InstallScreen"),
    "rules": _lazy("settings.rules.RulesScreen"),
    "house-rules": _lazy("widgets.house_rules.HouseRulesScreen"),
    "settings": _lazy("settings.screen.SettingsScreen"),
}
"""By a route's first part. Each takes the app and the route's other parts."""
WITH_AN_ID = ("match", "table", "c", "desk", "card", "t", "at", "results")
