"""What a link or a file would change in the club. It proves nothing, so nothing is taken unseen."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from urllib.parse import unquote

import flet as ft

from app import routes
from app.club.job import ClubJob
from app.club.sharing.keeping_up import keep_up, open_club
from app.club.sharing.membership import adopt, tonight
from app.club.sharing.who import WhoAreYou
from app.state.club import ClubFile
from app.state.club_store import new_copy, random_id
from app.state.prompts import Option
from app.texts import _, explain, listed, ngettext
from app.widgets import kit, theme
from app.widgets.frame import frame, title_bar
from app.widgets.hooks import use_loaded, use_once
from app.widgets.long_list import Item, LongList
from app.wording.names import Names, score_line
from app.wording.times import when
from core.documents.device import parcels, taking
from core.documents.device.copy import Copy
from core.documents.device.membership import new_membership
from core.errors import Refusal
from core.match.summary import Summary
from core.messages.documents import Parcel


@dataclass(frozen=True, eq=False)
class Arrival:
    parcel: Parcel
    copy: Copy
    is_new_here: bool
    changes: taking.Changes
    file: ClubFile
    hands_on: bool = False


@ft.component
def ResultsScreen(job: ClubJob, path: tuple[str, ...]) -> ft.Control:
    asking_who, set_asking_who = ft.use_state(False)
    found = use_loaded(job, partial(arrival_at, job, path), [path])

    async def finish(arrival: Arrival, me: str = "") -> None:
        await take(job, arrival, me)
        job.navigator.replace(routes.LADDER)

    async def go_on() -> None:
        if isinstance(found, Arrival) and found.is_new_here and not found.file.me:
            set_asking_who(True)
        elif isinstance(found, Arrival):
            await finish(found, found.file.me)

    on_take = use_once(job, go_on)
    if not isinstance(found, Arrival):
        words = kit.announced(kit.text(found, 17, theme.ALERT)) if found else kit.muted(_("Counting…"), 16)
        note = [kit.muted(_("Nothing has changed."), 16)] if found else []
        return kit.keyed("none", frame(job.display, [title_bar(job, _("The club")), words, *note]))
    if asking_who:
        players = found.changes.players
        return kit.keyed("who", WhoAreYou(job, found.parcel.name, players, partial(finish, found)))
    changes = found.changes
    if found.is_new_here:
        heading, button = _("Join this club?"), kit.main_button(_("Join the club"), on_take)
    elif changes.is_news or changes.left_out or found.hands_on:
        heading, button = _("This is new to your phone"), kit.main_button(_("Add it to my phone"), on_take)
    else:
        heading = _("Your phone has all of this already.")
        button = kit.main_button(_("Show the ladder"), partial(job.navigator.replace, routes.LADDER))
    above = [kit.heading(heading, 22), *(kit.muted(note, 15) for note in _notes(changes))]
    listing = LongList(_items(changes), above, searchable=False)
    return kit.keyed("preview", frame(job.display, [title_bar(job, found.parcel.name), listing, button]))


async def arrival_at(job: ClubJob, path: tuple[str, ...]) -> Arrival | str:
    """Or why it is refused. With no `path` it is a file's."""
    await asyncio.sleep(0.05)  # The screen is drawn first.
    if not path and not job.club_files:
        return _("Open the link or the file again.")
    try:
        file = ClubFile(None) if path else job.club_files[-1]
        parcel = parcels.read_link(_data_in(unquote(path[0]))) if path else parcels.read_parcel(file.parcel)
        ours = await open_club(job)
        copy = ours or new_copy(new_membership(parcel.name, random_id, club=parcel.club))
        # Where a club has a server, that says who its keeper is.
        hands_on = (file.was_keeper or parcel.hands_on) and not (
            copy.membership.code or copy.membership.is_keeper
        )
        return Arrival(parcel, copy, ours is None, taking.preview(copy, parcel), file, hands_on)
    except Refusal as refusal:
        return explain(refusal)


def _data_in(text: str) -> str:
    """A mail may have broken its lines, and other words may follow it."""
    return "".join(filter(str.isascii, (letter for letter in text if letter.isalnum() or letter in "-_")))


async def take(job: ClubJob, arrival: Arrival, me: str = "") -> None:
    copy, parcel = arrival.copy, arrival.parcel
    name = copy.membership.name
    if arrival.hands_on and await _yes(
        job,
        _("Become the keeper of {club}?").format(club=name),
        _("Only if you kept it before, or its keeper is handing it on to you."),
    ):
        copy.take_over()
        taking.take(copy, parcel, vouch=True)
    else:
        taking.take(copy, parcel)
        if arrival.changes.left_out:
            hers = taking.preview(copy, parcel, vouch=True)
            text = "\n".join(
                [
                    _("Only the keeper may make these, and this phone didn’t."),
                    *(words for words, _draw in _items(hers)[:12]),
                ]
            )
            if await _yes(job, _("Make these changes too?"), text):
                taking.take(copy, parcel, vouch=True)
    if arrival.is_new_here:
        copy.membership = replace(copy.membership, me=me)
        await adopt(job, copy, tonight() if arrival.file.since is None else arrival.file.since)
    else:
        await job.club.save(copy)
        await job.club.note_edit()
        await keep_up(job)
    job.club_files.clear()


async def _yes(job: ClubJob, title: str, text: str) -> bool:
    return bool(
        await job.prompts.ask(
            title, [Option(_("Yes, do it"), True, theme.ACCENT_FILL)], text=text, dismiss=_("No")
        )
    )


def _notes(changes: taking.Changes) -> list[str]:
    notes = []
    if added := len(changes.added):
        notes.append(ngettext("{n} new match", "{n} new matches", added))
    if changes.left_out:
        notes.append(_("It also has changes that only the keeper may make. You will be asked about those."))
    if changes.lacking:
        notes.append(
            ngettext(
                "Its sender has {n} older match that you lack. Ask them to tap “Send the whole club”.",
                "Its sender has {n} older matches that you lack. Ask them to tap “Send the whole club”.",
                changes.lacking,
            )
        )
    return notes


def _items(changes: taking.Changes) -> list[Item]:
    """What takes away or alters comes first, so that no long list can hide it."""

    def score(match: Summary) -> str:
        return score_line(Names(match.teams), match.totals)

    def day(start: int) -> str:
        return when(datetime.fromtimestamp(start, UTC).isoformat())

    lines = [(_("Removed: {match}").format(match=score(one)), when(one.started)) for one in changes.removed]
    lines += [
        (_("Corrected: {match}").format(match=score(new)), _("It was: {match}").format(match=score(old)))
        for old, new in changes.corrected
    ]
    lines += [
        (_("Corrected in two ways: {match}").format(match=score(one.summary)), "")
        for one in changes.conflicts
    ]
    lines += [(_("{name} counts as {other}").format(name=old, other=new), "") for old, new in changes.renamed]
    lines += [(_("A new season"), day(start)) for start in changes.seasons]
    lines += [(_("A season is joined to the one before"), day(start)) for start in changes.seasons_joined]
    lines += [(name, _("House rules, or a tournament’s results")) for name in changes.others]
    lines += [(_("New players"), listed(changes.players))] if changes.players else []
    lines += [(score(one), when(one.started)) for one in reversed(changes.added)]
    return [(words, partial(_card, words, note)) for words, note in lines]


def _card(words: str, note: str) -> ft.Control:
    return kit.card(kit.column([kit.text(words), *([kit.muted(note, 13)] if note else [])], 2))
