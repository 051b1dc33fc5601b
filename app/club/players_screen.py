"""The list of players, and renaming, merging and parting them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import flet as ft

from app import routes
from app.club.job import ClubJob
from app.state.prompts import Option
from app.texts import _
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_once, watch
from app.widgets.long_list import Item, LongList
from app.widgets.name_form import name_field
from core.club.players import Player, Players, is_named
from core.match.names import fold, typed_name


@ft.component
def PlayersScreen(job: ClubJob) -> ft.Control:
    watch(job.players)
    items = _cards(job.players.now, lambda name: job.navigator.open(routes.ladder("players", name)))
    empty = [] if items else [kit.muted(_("Names that you give in a match show here."), 16)]
    return frame(job.display, [title_bar(job, _("Players"), parent=routes.LADDER), LongList(items, empty)])


@ft.component
def EditPlayerScreen(job: ClubJob, name: str) -> ft.Control:
    watch(job.players)
    players = job.players.now
    player = players.find(name) or Player(name)
    typed, set_typed = ft.use_state(player.name)
    merging, set_merging = ft.use_state(False)

    async def rename(new_name: str) -> None:
        if await _rename(job, player.name, typed_name(new_name)):
            job.navigator.back(routes.ladder("players"))

    def change(edit: Callable[[Players], Players]) -> None:
        job.run(job.players.change(lambda stored: edit(stored.including([name]))))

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
            partial(change, lambda stored: stored.with_listed([name], not player.listed)),
        ),
    ]
    if player.known_as:
        note = _("Matches under these names count as this player’s. Separate one that is someone else.")
        rows = [
            _earlier_name(old, partial(change, partial(Players.parted, old_name=old)))
            for old in player.known_as
        ]
        body.append(kit.card(kit.column([kit.heading(_("Also known as"), 16), kit.muted(note), *rows])))
    return kit.keyed(
        "edit", frame(job.display, [bar, kit.scrolling(body), kit.main_button(_("Save"), on_save)])
    )


async def _rename(job: ClubJob, name: str, new_name: str) -> bool:
    if not is_named(new_name):
        await job.tell(_("A player needs a name"))
        return False
    other = job.players.now.find(new_name)
    if other and other.name != name:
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
    await job.players.change(lambda players: players.renamed(name, new_name))
    return True


def _earlier_name(name: str, on_part: kit.Tap) -> ft.Control:
    label = _("Separate")
    button = kit.button(label, on_part, name=f"{label}: {name}", width=theme.scaled(116))
    return kit.row([kit.text(name, 17, expand=True), button])


def _cards(players: Players, on_tap: kit.Typed) -> list[Item]:
    def card(player: Player) -> ft.Control:
        also = [kit.muted(", ".join(player.known_as))] if player.known_as else []
        name = kit.text(player.name, 17, theme.INK if player.listed else theme.MUTED, weight=kit.MEDIUM)
        return kit.link_card(kit.column([name, *also], 2), player.name, partial(on_tap, player.name))

    by_name = sorted(players.all, key=lambda player: fold(player.name))
    return [(" ".join(player.names), partial(card, player)) for player in by_name]
