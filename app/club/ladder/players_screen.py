"""The list of players, and renaming, merging and parting them."""

from __future__ import annotations

import time
from functools import partial

import flet as ft

from app import routes
from app.club.confirming import confirm
from app.club.job import ClubJob
from app.club.ladder.books import Books
from app.state.prompts import Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once
from app.widgets.long_list import Item, LongList
from app.widgets.name_form import name_field
from core.club.ladder import counted
from core.club.merging import renamed
from core.club.players import Player, Players, is_named
from core.match.names import fold, typed_name


def players_screen(job: ClubJob, books: Books) -> ft.Control:
    page = "players" if books.may_edit else "player"
    items = _cards(books.players, lambda name: job.navigator.open(routes.ladder(page, name)))
    empty = [] if items else [kit.muted(_("Names that you give in a match show here."), 16)]
    return frame(job.display, [title_bar(job, _("Players"), parent=routes.LADDER), LongList(items, empty)])


@ft.component
def EditPlayerScreen(job: ClubJob, books: Books, name: str) -> ft.Control:
    players = books.players
    player = players.find(name) or Player(name)
    typed, set_typed = ft.use_state(player.name)
    merging, set_merging = ft.use_state(False)

    async def rename(new_name: str) -> None:
        if await _rename(job, books, player.name, typed_name(new_name)):
            job.navigator.back(routes.ladder("players"))

    async def forget() -> None:
        text = _(
            "For someone who asks to be forgotten. The name leaves every phone and can’t be brought back. "
            "The matches stay, for the others."
        )
        if await confirm(job, _("Erase {name} for good?").format(name=player.name), text, takes_away=True):
            await job.club.edit(lambda edits: edits.forget(player.name, int(time.time())))
            job.navigator.replace(routes.LADDER)

    on_save = use_once(job, lambda: rename(typed))
    bar = title_bar(job, player.name, parent=routes.ladder("players"))
    if merging:
        others = Players(tuple(other for other in players.all if other is not player))
        question = kit.text(_("Who is the same person as {name}?").format(name=player.name))
        listing = LongList(_cards(others, lambda other: job.run(rename(other))))
        cancel = kit.button(_("Cancel"), partial(set_merging, False))
        return kit.keyed("merge", frame(job.display, [bar, question, listing, cancel]))
    body = [
        kit.card(name_field(_("Name"), typed, theme.INK, set_typed)),
        kit.button(_("Merge with another player"), partial(set_merging, True)),
        kit.button(
            _("Stop suggesting this name") if player.listed else _("Suggest this name again"),
            lambda: job.run(books.set_listed(player.name, not player.listed)),
        ),
    ]
    if player.known_as:
        note = _("Matches under these names count as this player’s. Separate one that is someone else.")
        rows = [_earlier_name(job, books, old) for old in player.known_as]
        body.append(kit.card(kit.column([kit.heading(_("Also known as"), 16), kit.muted(note), *rows])))
    if job.club.club:
        body.append(kit.button(_("Erase this player for good"), lambda: job.run(forget())))
    return kit.keyed(
        "edit", frame(job.display, [bar, kit.scrolling(body), kit.main_button(_("Save"), on_save)])
    )


async def _rename(job: ClubJob, books: Books, name: str, new_name: str) -> bool:
    if not is_named(new_name):
        await job.tell(_("A player needs a name"))
        return False
    other = books.players.find(new_name)
    if other and other.name != name:
        renamed(
            books.players, name, other.name, counted(books.matches)
        )  # Two who have met are refused unasked.
        text = _(
            "All of {name}’s matches will count as {other}’s. You can separate them again. "
            "If they are two people, add a surname or an initial instead."
        )
        if not await job.prompts.ask(
            _("Are {name} and {other} one person?").format(name=name, other=other.name),
            [Option(_("Merge them"), True, theme.ACCENT_FILL)],
            text=text.format(name=name, other=other.name),
        ):
            return False
        new_name = other.name
    await books.rename(name, new_name)
    return True


def _earlier_name(job: ClubJob, books: Books, name: str) -> ft.Control:
    label = _("Separate")
    button = kit.button(
        label, lambda: job.run(books.separate(name)), name=f"{label}: {name}", width=theme.scaled(116)
    )
    return kit.row([kit.text(name, 17, expand=True), button])


def _cards(players: Players, on_tap: kit.Typed) -> list[Item]:
    def card(player: Player) -> ft.Control:
        also = [kit.muted(", ".join(player.known_as))] if player.known_as else []
        name = kit.text(player.name, 17, theme.INK if player.listed else theme.MUTED, weight=kit.MEDIUM)
        return kit.link_card(kit.column([name, *also], 2), player.name, partial(on_tap, player.name))

    by_name = sorted(players.all, key=lambda player: fold(player.name))
    return [(" ".join(player.names), partial(card, player)) for player in by_name]
