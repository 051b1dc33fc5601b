"""The season's ladder, and the pages that it leads to."""

from __future__ import annotations

import asyncio
from functools import partial
from urllib.parse import unquote

import flet as ft

from app import routes
from app.club.job import ClubJob
from app.club.players_screen import EditPlayerScreen, PlayersScreen
from app.club.seasons import choose_season, season_name
from app.club.standing_screen import standing_screen, won_and_lost
from app.state.club import SeasonStart, season_starts
from app.state.ui import Ui
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import body_width, frame, title_bar
from app.widgets.hooks import use_loaded, watch
from app.widgets.long_list import Item, LongList
from app.widgets.text_fit import width_of
from core.club.ladder import Ladder, Standing, counted
from core.club.seasons import in_season, latest_season
from core.match.summary import Summary

_MATCHES_AT_ONCE = 100
_WIDTHS = (58, 54, 54)
_BESIDE_NAME = sum(_WIDTHS) + 64


@ft.component
def LadderScreen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    seasons = job.collection(SeasonStart)
    watch(job.matches, job.players, seasons)
    starts = use_loaded(job, partial(season_starts, job), [seasons.revision, job.other_tabs.changes])
    latest: int | None = None
    chosen, set_chosen = ft.use_state(latest)
    pairs_tab, set_pairs_tab = ft.use_state(False)
    page, side = path[:1], tuple(map(unquote, path[1:]))
    of_pairs = page == ("pair",) or (pairs_tab and page != ("player",))
    season = latest_season(starts or ()) if chosen is None else chosen
    ladder = _use_ladder(job, starts, season, of_pairs)
    if page == ("players",):
        return kit.keyed("/".join(path), EditPlayerScreen(job, side[0]) if side else PlayersScreen(job))
    name = season_name(season)
    if page in (("player",), ("pair",)) and side:
        return kit.keyed("standing", standing_screen(job, ladder, side, name, of_pairs=of_pairs))

    def more() -> None:
        players = job.page_choice(_("Rename or merge players"), routes.ladder("players"))
        job.run(
            job.prompts.offer(
                _("Ladder"), "", [players, job.page_choice(_("Shared club"), routes.SHARED_CLUB)]
            )
        )

    seasons_button = kit.button(
        name, lambda: job.run(choose_season(job, starts or [], set_chosen)), size=15, width=124
    )
    tabs = [
        kit.tab(label, partial(set_pairs_tab, pairs), chosen=pairs == of_pairs)
        for pairs, label in ((False, _("Players")), (True, _("Pairs")))
    ]
    parts = [
        title_bar(job, _("Ladder"), seasons_button, kit.more_button(more)),
        kit.row(tabs, 4),
        kit.keyed(f"{of_pairs} {season}", _listing(job, ladder, "pair" if of_pairs else "player")),
    ]
    return kit.keyed("ladder", frame(job.display, parts))


def _use_ladder(job: ClubJob, starts: list[int] | None, season: int, of_pairs: bool) -> Ladder | None:
    """None while it is worked out."""

    async def load() -> tuple[Summary, ...]:
        summaries = await job.matches.summaries()
        await job.players.add_from(summaries)
        return summaries

    matches = use_loaded(job, load, [job.matches.revision])
    players = job.players.now
    ladders: dict[tuple[int, bool], Ladder] = ft.use_memo(dict, [matches, players, starts])

    async def work_out() -> object:
        if matches is not None and starts is not None and (season, of_pairs) not in ladders:
            ladder = Ladder(players, of_pairs=of_pairs)
            for number, match in enumerate(counted(in_season(matches, starts, season)), start=1):
                ladder.add(match)
                if number % _MATCHES_AT_ONCE == 0:
                    await asyncio.sleep(0)  # The screen shares this thread.
            ladders[season, of_pairs] = ladder
        return ladders.get((season, of_pairs))

    use_loaded(job, work_out, [matches, players, starts, season, of_pairs])
    return ladders.get((season, of_pairs))


def _listing(ui: Ui, ladder: Ladder | None, page: str) -> ft.Control:
    if ladder is None or not (standings := ladder.standings):
        empty = _("Finish a match with names, and it counts here. Matches with bots stay out.")
        words = kit.muted(empty if ladder else _("Counting…"), 16, text_align=kit.CENTRE)
        return ft.Container(words, padding=32, alignment=ft.Alignment.TOP_CENTER)
    items: list[Item] = [
        (standing.title, partial(_row, ui, page, place, standing))
        for place, standing in enumerate(standings, start=1)
    ]
    labels = [
        kit.fitted(label, 12, theme.MUTED, (width, 20), width=width, text_align=ft.TextAlign.END)
        for label, width in zip((_("won–lost"), _("points"), _("rating")), _WIDTHS, strict=True)
    ]
    heads = ft.Container(
        kit.row(labels, 4, alignment=ft.MainAxisAlignment.END), padding=ft.Padding(0, 4, 12, 0)
    )
    return LongList(items, [heads])


def _row(ui: Ui, page: str, place: int, standing: Standing) -> ft.Control:
    figures = (
        (f"{standing.won}–{standing.lost}", 17, theme.INK),
        (f"{standing.difference:+}".replace("-", "−"), 14, theme.MUTED),
        (str(standing.rating), 19, theme.ACCENT),
    )
    number = kit.fitted(str(place), 14, theme.MUTED, (24, 24), width=24)
    name = kit.text(standing.title, 17, weight=kit.MEDIUM, expand=True)
    cells = [
        kit.fitted(words, size, ink, (width, 28), width=width, text_align=ft.TextAlign.END)
        for (words, size, ink), width in zip(figures, _WIDTHS, strict=True)
    ]
    inside: ft.Control = kit.row([number, name, *cells], 4)
    if width_of(standing.title) * theme.scaled(17) > body_width(ui.display) - _BESIDE_NAME:
        under = kit.row(cells, 4, alignment=ft.MainAxisAlignment.END)
        inside = kit.column([kit.row([number, name], 4), under], 0)
    rating = _("rating {rating}").format(rating=standing.rating)
    spoken = f"{standing.title}: {won_and_lost(standing.won, standing.lost)}, {rating}"
    return kit.pressable(
        kit.named(spoken, inside),
        partial(ui.navigator.open, routes.ladder(page, *standing.side)),
        fill=theme.CARD,
        padding=ft.Padding.symmetric(horizontal=12, vertical=14),
    )
