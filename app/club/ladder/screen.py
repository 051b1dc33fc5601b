"""The season's ladder, and the pages that it leads to."""

from __future__ import annotations

from functools import partial
from urllib.parse import unquote

import flet as ft

from app import routes
from app.club.hooks import use_books, use_club
from app.club.job import ClubJob
from app.club.ladder import matches_screen, rows
from app.club.ladder.books import Books
from app.club.ladder.match_screen import match_screen
from app.club.ladder.players_screen import EditPlayerScreen, players_screen
from app.club.ladder.seasons import choose_season, season_name
from app.club.ladder.standing_screen import standing_screen
from app.club.sharing.links import send_results
from app.club.sharing.status import status_line
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar, two_panes
from app.widgets.hooks import use_loaded
from app.widgets.long_list import LongList
from core.club.ladder import Ladder
from core.club.seasons import latest_season
from core.documents.device.copy import Copy


@ft.component
def LadderScreen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    copy, books, club = use_club(job), use_books(job), job.club.club
    latest: int | None = None
    chosen, set_chosen = ft.use_state(latest)
    pairs_tab, set_pairs_tab = ft.use_state(False)
    page, side = "".join(path[:1]), tuple(map(unquote, path[1:]))
    of_pairs = page == "pair" or (pairs_tab and page != "player")
    season = latest_season(books.seasons if books else ()) if chosen is None else chosen
    ladder = _use_ladder(job, books, season, of_pairs)
    if page == "players" and books:
        return kit.keyed(
            "/".join(path), EditPlayerScreen(job, books, side[0]) if side else players_screen(job, books)
        )
    if page == "matches" and club:
        return kit.keyed(
            "/".join(path),
            match_screen(job, club, side[0]) if side else matches_screen.matches_screen(job, club),
        )
    if page == "tournaments" and club:
        return kit.keyed("/".join(path), matches_screen.tournaments_screen(job, club, "".join(side[:1])))
    name = season_name(season)
    if page in ("player", "pair") and side:
        may_edit = bool(books and books.may_edit and not of_pairs)
        return kit.keyed("standing", standing_screen(job, ladder, side, name, may_edit=may_edit))

    on_seasons = (lambda: job.run(choose_season(job, books, set_chosen))) if books else None
    seasons = kit.button(name, on_seasons, size=14, width=theme.scaled(104))
    tabs = [
        kit.tab(label, partial(set_pairs_tab, pairs), chosen=pairs == of_pairs)
        for pairs, label in ((False, _("Players")), (True, _("Pairs")))
    ]
    standings = ladder.standings if ladder else []
    me = books.players.name_of(copy.membership.me) if copy and books else ""
    top, items = rows.ladder_rows(job, standings, "pair" if of_pairs else "player", me)
    top = [*(matches_screen.conflict_cards(job, club) if club else []), *top]
    wide, foot = job.display.wide, _foot(job, copy) if job.club.is_open else []
    above = [
        kit.column([*([] if wide else top), kit.row(tabs, 4)], 8),
        *([] if standings else [_nobody(job, ladder)]),
    ]
    listing = kit.keyed(f"{of_pairs} {season}", LongList(items, above, searchable=False, gap=0))
    more = kit.more_button(lambda: job.run(_more(job)))
    bar = title_bar(job, copy.membership.name if copy else _("Ladder"), seasons, more)
    body = [two_panes([kit.scrolling(top, 8), *foot], [listing])] if wide else [listing, *foot]
    return kit.keyed("ladder", frame(job.display, [bar, *body], panes=1 + wide))


def _nobody(job: ClubJob, ladder: Ladder | None) -> ft.Control:
    stored = job.club.stored
    is_on_its_way = ladder is None or (stored and stored.membership.code and not stored.synced_at)
    empty = _("Finish a match with names, and it counts here. Matches with bots stay out.")
    return ft.Container(
        kit.muted(_("Counting…") if is_on_its_way else empty, 16, text_align=kit.CENTRE), padding=32
    )


def _use_ladder(job: ClubJob, books: Books | None, season: int, of_pairs: bool) -> Ladder | None:
    """None while it is first counted. While newer books are, it is the last one."""

    async def count() -> tuple[tuple[int, bool], Ladder] | None:
        return ((season, of_pairs), await books.ladder(season, of_pairs=of_pairs)) if books else None

    counted = use_loaded(job, count, [books, season, of_pairs])
    return counted[1] if counted and counted[0] == (season, of_pairs) else None


def _foot(job: ClubJob, copy: Copy | None) -> list[ft.Control]:
    club_page = partial(job.navigator.open, routes.SHARED_CLUB)
    if copy is None:
        return [kit.button(_("Start or join a club"), club_page, fill=theme.KEY)]
    button = kit.main_button(_("Send tonight’s results"), lambda: job.run(send_results(job, copy)))
    if not job.club.club or not job.club.club.all_matches:
        button = kit.main_button(_("Invite the members"), club_page)
    return [status_line(job, copy, centred=True), button]


async def _more(job: ClubJob) -> None:
    club = job.club.club
    pages = [
        (club, _("The club’s matches"), routes.ladder("matches"), ft.Icons.HISTORY),
        (True, _("Players"), routes.ladder("players"), ft.Icons.PEOPLE),
        (club and club.tournaments, _("Tournaments"), routes.ladder("tournaments"), ft.Icons.EMOJI_EVENTS),
        (club, _("The club"), routes.SHARED_CLUB, ft.Icons.SHIELD),
    ]
    choices = [job.page_choice(label, route, icon) for is_there, label, route, icon in pages if is_there]
    await job.prompts.menu(_("Ladder"), "", choices)
