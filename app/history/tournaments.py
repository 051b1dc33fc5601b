"""This device's tournaments in a backup: each one's file, without its key or the Wi-Fi password."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from functools import reduce

from app.history.job import HistoryJob
from app.state.desks import FILES, StoredDesk, add_desk
from app.state.matches import ChangedElsewhereError
from app.texts import _
from core.errors import Refusal
from core.messages import tournament_file
from core.messages.tournament_file import TournamentFile
from core.tournament.desk.transition import apply
from core.tournament.events import Event
from core.tournament.state import Tournament


@dataclass(frozen=True)
class SavedTournament:
    on_server: bool
    file: TournamentFile


async def save(job: HistoryJob) -> list[SavedTournament]:
    saved = []
    for desk_id, desk in (await job.collection(StoredDesk).all()).items():
        if text := await job.storage.get(FILES + desk_id):
            try:
                file = TournamentFile.to_share(tournament_file.loads(text))
                saved.append(SavedTournament(bool(desk.code or desk.left_code), file))
            except Refusal:
                await job.tell(_("{name} can’t be read, and is left out").format(name=desk.name))
    return saved


async def restore(job: HistoryJob, saved: SavedTournament) -> str:
    """Says what came in, if anything did. One that has gone another way here is kept beside the file's."""
    theirs, on_server = saved.file.replay(), saved.on_server
    events, copies = _shared_events(theirs), await _copies_of(job, theirs)
    for _id, desk, _text, ours in copies:
        if (on_server and desk.code) or _shared_events(ours)[: len(events)] == events:
            return ""
    note = _("Tournament: {name}").format(name=theirs.settings.name)
    for desk_id, desk, text, ours in copies:
        if not (desk.code or desk.left_code) and events[: len(ours.log)] == _shared_events(ours):
            further = reduce(apply, events[len(ours.log) :], ours)
            if not await job.storage.swap(FILES + desk_id, text, tournament_file.dumps(further)):
                raise ChangedElsewhereError
            return note
    await add_desk(job.storage, job.collection(StoredDesk), theirs)
    if on_server:
        copy = _("A copy of {name}. To run it on its server again, open the organiser’s link.")
        return copy.format(name=theirs.settings.name)
    return note


async def _copies_of(job: HistoryJob, theirs: Tournament) -> list[tuple[str, StoredDesk, str, Tournament]]:
    copies = []
    for desk_id, desk in (await job.collection(StoredDesk).all()).items():
        with contextlib.suppress(Refusal):  # A damaged copy stays as it is.
            text = await job.storage.get(FILES + desk_id)
            if text and (ours := tournament_file.loads(text)).id == theirs.id:
                copies.append((desk_id, desk, text, ours))
    return copies


def _shared_events(state: Tournament) -> tuple[Event, ...]:
    """As a backup has them."""
    return TournamentFile.to_share(state).events
