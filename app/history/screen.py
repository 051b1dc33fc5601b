"""Past matches, and export and import."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.device import web_page
from app.history import files
from app.history.install_screen import seven_days_warning
from app.history.job import HistoryJob
from app.state.club import ClubCard
from app.state.matches import Damaged
from app.state.prompts import Option
from app.state.ui import Ui
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import memo, use_club_card, use_loaded, watch
from app.widgets.long_list import Item, LongList
from app.widgets.match_actions import offer_damaged
from app.widgets.match_card import match_card
from core.match.summary import Summary


@ft.component
def HistoryScreen(job: HistoryJob, _path: tuple[str, ...]) -> ft.Control:
    watch(job.matches)
    matches = use_loaded(job, job.matches.summaries, [job.matches.revision])
    items = ft.use_memo(lambda: _items(job, matches or ()), [matches, job.matches.damaged])
    risk = use_loaded(job, web_page.storage_risk, [job.matches.revision])
    warning = [_risk_card(job, risk)] if matches and risk and risk != "none" else []
    club = use_club_card(job)
    above = [*([_club_card(job, club)] if club else []), *warning, *_damaged_cards(job)]
    if not items and not above and matches is not None:
        above = [ft.Container(kit.muted(_("No matches yet."), 16, text_align=kit.CENTRE), padding=32)]
    actions = [
        kit.button(_("Open a copy"), lambda: job.run(files.import_matches(job)), expand=True),
        kit.button(_("Save a copy"), lambda: job.run(_export(job)), expand=True),
    ]
    listing = LongList(items, above)
    more = [kit.more_button(lambda: job.run(_more(job)))] if web_page.IN_BROWSER else []
    return frame(job.display, [title_bar(job, _("History"), *more), listing, kit.row(actions)])


def _items(job: HistoryJob, matches: Sequence[Summary]) -> list[Item]:
    damaged = {damaged.id for damaged in job.matches.damaged}
    return [
        (
            " ".join([*(pair.name for pair in summary.teams), *summary.people]),
            partial(_MatchCard, job, summary),
        )
        for summary in matches
        if summary.id not in damaged
    ]


@memo
@ft.component
def _MatchCard(ui: Ui, summary: Summary) -> ft.Control:
    return match_card(ui, summary)


def _club_card(job: HistoryJob, club: ClubCard) -> ft.Control:
    count = ngettext("{n} match in the club", "{n} matches in the club", club.matches)
    words = kit.column([kit.text(club.name, 17, weight=kit.MEDIUM), kit.muted(count)], 2)
    return kit.link_card(
        words, f"{club.name}: {count}", partial(job.navigator.open, routes.ladder("matches"))
    )


def _risk_card(job: HistoryJob, risk: web_page.StorageRisk) -> ft.Control:
    buttons = [
        kit.button(_("Save a backup"), lambda: job.run(files.export_all(job)), fill=theme.KEY, expand=True)
    ]
    if risk == "seven_days":
        text = seven_days_warning()
        buttons.append(kit.button(_("Install"), partial(job.navigator.open, routes.INSTALL), expand=True))
    else:
        text = _("This browser may delete your matches if the device runs short of space.")
    return kit.card(kit.column([kit.text(text, 15), kit.row(buttons)]))


def _damaged_cards(job: HistoryJob) -> list[ft.Control]:
    label = _("This match can’t be read")

    def card(damaged: Damaged) -> ft.Control:
        words = kit.text(label, color=theme.ALERT)
        return kit.link_card(words, label, lambda: job.run(offer_damaged(job, damaged)))

    return [card(damaged) for damaged in job.matches.damaged]


async def _more(job: HistoryJob) -> None:
    paste = Option(_("Paste a copied backup"), partial(files.import_pasted, job), icon=ft.Icons.CONTENT_PASTE)
    install = job.page_choice(_("Install Bones"), routes.INSTALL, ft.Icons.INSTALL_MOBILE)
    await job.prompts.menu(_("History"), "", [install, paste])


async def _export(job: HistoryJob) -> None:
    options = [Option(_("Backup, to open in Bones"), "json"), Option(_("CSV, for a spreadsheet"), "csv")]
    if kind := await job.prompts.ask(_("Save a copy"), options):
        await files.export_all(job, as_csv=kind == "csv")
