"""Past matches, each player's and pair's record, and export and import."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import flet as ft

from app import sharing, theme
from app.context import App
from app.library import Damaged
from app.prompts import Option
from app.texts import _
from app.widgets import kit
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import memo, use_task, watch
from app.widgets.match_card import match_card
from core import stats
from core.summary import Summary

_PAGE = 20
_SIDES = {"players": stats.players, "pairs": stats.pairs}


@ft.component
def HistoryScreen(app: App, _path: tuple[str, ...]) -> ft.Control:
    watch(app.library)
    nothing_yet: tuple[Summary, ...] | None = None
    matches, set_matches = ft.use_state(nothing_yet)
    tab, set_tab = ft.use_state("matches")
    shown, set_shown = ft.use_state(_PAGE)

    async def load() -> None:
        set_matches(await app.library.summaries())

    def show(name: str) -> None:
        set_tab(name)
        set_shown(_PAGE)

    use_task(app, load, [app.library.revision])
    standings = ft.use_memo(
        lambda: stats.standings(matches or (), _SIDES[tab]) if tab in _SIDES else [], [matches, tab]
    )
    if tab == "matches":
        damaged = {damaged.id for damaged in app.library.damaged}
        readable = [summary for summary in matches or () if summary.id not in damaged]
        cards = [*_damaged_cards(app), *(_MatchCard(app, summary) for summary in readable[:shown])]
        total, empty = len(readable), _("No matches yet.")
    else:
        cards = [_standing_card(app, standing, matches or (), _SIDES[tab]) for standing in standings[:shown]]
        total, empty = len(standings), _("Finish a match with names, and the records show here.")
    if total > shown:
        cards.append(kit.button(_("Show more"), lambda: set_shown(shown + _PAGE)))
    if not cards and matches is not None:
        cards = [ft.Container(kit.muted(empty, 16, text_align=kit.CENTRE), padding=32)]

    def near_the_end(event: ft.OnScrollEvent) -> None:
        if total > shown and event.max_scroll_extent - event.pixels < 2 * event.viewport_dimension:
            set_shown(shown + _PAGE)

    labels = {"matches": _("Matches"), "players": _("Players"), "pairs": _("Pairs")}
    tabs = [
        kit.chip(label, partial(show, name), chosen=name == tab, expand=True)
        for name, label in labels.items()
    ]
    actions = [
        kit.button(_("Import"), lambda: app.run(sharing.import_matches(app)), expand=True),
        kit.button(_("Export all"), (lambda: app.run(_export(app))) if matches else None, expand=True),
    ]
    listing = ft.ListView(cards, spacing=8, expand=True, key=tab, on_scroll=near_the_end, scroll_interval=200)
    return frame(app.display, [title_bar(app, _("History")), kit.row(tabs, 6), listing, kit.row(actions)])


@memo
@ft.component
def _MatchCard(app: App, summary: Summary) -> ft.Control:
    return match_card(app, summary)


def _damaged_cards(app: App) -> list[ft.Control]:
    label = _("This match can’t be read")

    def card(damaged: Damaged) -> ft.Control:
        words = kit.text(label, color=theme.ALERT)
        return kit.link_card(words, label, lambda: app.run(sharing.offer_damaged(app, damaged)))

    return [card(damaged) for damaged in app.library.damaged]


def _standing_card(
    app: App, standing: stats.Standing, matches: Sequence[Summary], sides_of: stats.SidesOf
) -> ft.Control:
    name = " & ".join(standing.side)
    share = f"{standing.won / (standing.won + standing.lost):.0%}"

    def head_to_head() -> None:
        against = _("Against {opponent}: {record}")
        lines = [
            against.format(opponent=" & ".join(opponent.side), record=_record(opponent))
            for opponent in stats.head_to_head(matches, sides_of, standing.side)
        ]
        app.run(
            app.tell(
                _("{name}, head to head").format(name=name), "\n".join(lines) or _("No named opponents yet.")
            )
        )

    words = kit.column(
        [kit.text(name, 17, lines=1, weight=kit.MEDIUM), kit.muted(_record(standing))], 2, expand=True
    )
    inside = kit.row([words, kit.figure(share, 22, theme.ACCENT)])
    return kit.link_card(inside, f"{name}: {_record(standing)}", head_to_head)


def _record(standing: stats.Standing) -> str:
    return _("won {won}, lost {lost}").format(won=standing.won, lost=standing.lost)


async def _export(app: App) -> None:
    options = [Option(_("Backup, to import in Bones"), "json"), Option(_("CSV, for a spreadsheet"), "csv")]
    if kind := await app.prompts.ask(_("Export all"), options):
        await sharing.export_all(app, as_csv=kind == "csv")
