"""Choosing the season that the ladder shows, and starting another."""

from __future__ import annotations

import time
from collections.abc import Callable
from datetime import UTC, datetime

from app.club.confirming import confirm
from app.club.ladder.books import Books
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _
from app.wording.times import when
from core.club.seasons import ALL_SEASONS, latest_season


def season_name(season: int) -> str:
    return _("Season {n}").format(n=season) if season != ALL_SEASONS else _("All seasons")


async def choose_season(ui: Ui, books: Books, show: Callable[[int | None], None]) -> None:
    """`show` is given None for the latest."""
    starts = books.seasons
    latest = latest_season(starts)
    seasons = [*range(latest, 0, -1), ALL_SEASONS] if starts else []
    options: list[Option[int | str]] = [Option(season_name(season), season) for season in seasons]
    if books.may_edit:
        options.append(Option(_("Start a new season"), "start"))
    about = _("All matches so far are in the first season.")
    if starts:
        began = when(datetime.fromtimestamp(starts[-1], UTC).isoformat())
        about = _("Season {n} began: {date}").format(n=latest, date=began)
    if starts and books.may_edit:
        options.append(Option(_("Join season {n} to the one before").format(n=latest), "join"))
    match await ui.prompts.ask(_("Seasons"), options, text=about):
        case int(season):
            show(season)
        case "start" if await confirm(
            ui,
            _("Start season {n}?").format(n=latest + 1),
            _("The ladder starts again from nothing. Earlier seasons are kept."),
        ):
            await books.start_season(int(time.time()))
            show(None)
        case "join" if await confirm(
            ui, options[-1].label, _("Their matches count together, as one season.")
        ):
            await books.join_season(starts[-1])
            show(None)
