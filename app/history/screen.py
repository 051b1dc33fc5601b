"""Past matches, and export and import."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import routes
from app.device import web_page
from app.history import files
from app.history.install_screen import seven_days_warning
from app.state.app import App
from app.state.matches import Damaged
from app.state.prompts import Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import memo, use_loaded, watch
from app.widgets.long_list import Item, LongList
from app.widgets.match_actions import offer_damaged
from app.widgets.match_card import match_card
from core.match.summary import Summary


@ft.component
def HistoryScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    watch(app.matches)
    matches = use_loaded(app, app.matches.summaries, [app.matches.revision])
    items = ft.use_memo(lambda: _items(app, matches or ()), [matches, app.matches.damaged])
    risk = use_loaded(app, web_page.storage_risk, [app.matches.revision])
    warning = [_risk_card(app, risk)] if matches and risk and risk != "none" else []
    above = [*warning, *_damaged_cards(app)]
    if not items and not above and matches is not None:
        above = [ft.Container(kit.muted(_("No matches yet."), 16, text_align=kit.CENTRE), padding=32)]
    actions = [
        kit.button(_("Import"), lambda: app.run(files.import_matches(app)), expand=True),
        kit.button(_("Export all"), (lambda: app.run(_export(app))) if matches else None, expand=True),
    ]
    listing = LongList(items, above)
    more = [kit.more_button(lambda: app.run(_more(app)))] if web_page.IN_BROWSER else []
    return frame(app.display, [title_bar(app, _("History"), *more), listing, kit.row(actions)])


def _items(app: App, matches: Sequence[Summary]) -> list[Item]:
    damaged = {damaged.id for damaged in app.matches.damaged}
    return [
        (
            " ".join(name for pair in summary.teams for name in (pair.name, *pair.players)),
            partial(_MatchCard, app, summary),
        )
        for summary in matches
        if summary.id not in damaged
    ]


@memo
@ft.component
def _MatchCard(app: App, summary: Summary) -> ft.Control:
    return match_card(app, summary)


def _risk_card(app: App, risk: web_page.StorageRisk) -> ft.Control:
    buttons = [
        kit.button(_("Save a backup"), lambda: app.run(files.export_all(app)), fill=theme.KEY, expand=True)
    ]
    if risk == "seven_days":
        text = seven_days_warning()
        buttons.append(kit.button(_("Install"), partial(app.navigator.open, routes.INSTALL), expand=True))
    else:
        text = _("This browser may delete your matches if the device runs short of space.")
    return kit.card(kit.column([kit.text(text, 15), kit.row(buttons)]))


def _damaged_cards(app: App) -> list[ft.Control]:
    label = _("This match can’t be read")

    def card(damaged: Damaged) -> ft.Control:
        words = kit.text(label, color=theme.ALERT)
        return kit.link_card(words, label, lambda: app.run(offer_damaged(app, damaged)))

    return [card(damaged) for damaged in app.matches.damaged]


async def _more(app: App) -> None:
    paste = Option(_("Paste a copied backup"), partial(files.import_pasted, app))
    await app.prompts.offer(_("History"), "", [app.page_choice(_("Install Bones"), routes.INSTALL), paste])


async def _export(app: App) -> None:
    options = [Option(_("Backup, to import in Bones"), "json"), Option(_("CSV, for a spreadsheet"), "csv")]
    if kind := await app.prompts.ask(_("Export all"), options):
        await files.export_all(app, as_csv=kind == "csv")
