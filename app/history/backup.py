"""What a backup holds besides the matches, and what it leaves out. Each stored kind is in one list.

A backup is passed around, so it has no token and no password. Restoring one only adds: it overwrites
nothing that this device has done since, and doing it again changes nothing.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any

from app.history import tournaments
from app.history.job import HistoryJob
from app.history.tournaments import SavedTournament
from app.state import evening
from app.state.club import ClubFile, add_season_starts, season_starts
from app.state.club_store import ClubStore
from app.state.match_links import is_tonight
from app.state.matches import ChangedElsewhereError
from app.state.preferences import Preferences
from app.state.prompts import Option
from app.texts import _, explain
from app.widgets.house_rules import NamedRules
from core import codec
from core.club.evening.log import Log
from core.club.players import Players
from core.club.seasons import Starts
from core.documents.device.parcels import file_of
from core.errors import Refusal
from core.match.names import fold, typed_name

LEFT_OUT = {
    "summary": "A cache of the matches.",
    "reminder": "It counts what this device has not backed up.",
    "draft": "A form that is still open on this device.",
    "lesson": "How far this device's first lesson has come.",
    "visit": "The screen that this device last showed.",
    "table": "How the hands on this device are arranged, which tells their tiles.",
    "seat": "A token, and the tiles of a hand.",
    "outbox": "Requests under way, with their tokens.",
    "live": "A token.",
    "scoring": "An evening's token.",
    "entry": "A table card's token.",
}
"""By the first part of a storage key."""

_LONGEST_NAME = 60
# What this device has been told, and a server's address: a file must not choose where requests go.
_OF_THE_DEVICE = {
    "told_needs_server",
    "told_storage_is_apart",
    "install_answered",
    "declined_to_move",
    "names",
    "server",
}
_PERSONAL = [setting.name for setting in fields(Preferences) if setting.name not in _OF_THE_DEVICE]


@dataclass
class Restoring:
    job: HistoryJob
    is_new_device: bool
    notes: list[str] = field(default_factory=list)
    """What came in, or didn't, for the person to read."""


@dataclass(frozen=True)
class Part:
    name: str
    """Its key in the file."""
    shape: object
    """The type of what it saves and restores."""
    kinds: tuple[str, ...]
    """The first part of each storage key that it stands for."""
    save: Callable[[HistoryJob], Awaitable[Any]]
    restore: Callable[[Restoring, Any], Awaitable[None]]


async def saved_parts(job: HistoryJob) -> dict[str, object]:
    saved = {part: await part.save(job) for part in PARTS}
    return {part.name: codec.write(value, part.shape) for part, value in saved.items() if value is not None}


async def restore_parts(restoring: Restoring, file: Mapping[str, object]) -> list[str]:
    """After the file's matches, which an evening needs. Gives the cause of each part that was refused."""
    problems = []
    for part in PARTS:
        try:
            if (saved := file.get(part.name)) is not None:
                await part.restore(restoring, codec.read(part.shape, saved, part.name))
        except Refusal as refusal:
            problems.append(f"{part.name}: {explain(refusal)}")
    return problems


async def _save_players(job: HistoryJob) -> Players:
    return job.players.now


async def _restore_players(restoring: Restoring, theirs: Players) -> None:
    await restoring.job.players.change(lambda players: players.joined_by(theirs))


async def _restore_seasons(restoring: Restoring, starts: Starts) -> None:
    await add_season_starts(restoring.job, starts)


async def _save_rules(job: HistoryJob) -> list[NamedRules]:
    return list((await job.collection(NamedRules).all()).values())


async def _restore_rules(restoring: Restoring, saved: list[NamedRules]) -> None:
    """Other rules under a name that is taken get a number."""
    stored = restoring.job.collection(NamedRules)
    here = await stored.all()
    for item in saved:
        name, rules = typed_name(item.name[:_LONGEST_NAME]), item.rules
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        free = next(one for one in names if fold(one) not in here or here[fold(one)].rules == rules)
        if fold(free) not in here:
            here[fold(free)] = await stored.put(fold(free), NamedRules(free, rules))
            restoring.notes.append(_("House rules: {name}").format(name=free))


async def _save_evening(job: HistoryJob) -> Log | None:
    with contextlib.suppress(Refusal):  # Club night says that it can't be read.
        return codec.loads(Log, await job.storage.get(evening.KEY) or "")
    return None


async def _restore_evening(restoring: Restoring, theirs: Log) -> None:
    storage = restoring.job.storage
    text = await storage.get(evening.KEY)
    ours = codec.loads(Log, text) if text else Log()
    is_same = theirs.started == ours.started
    if theirs.started < ours.started or (is_same and ours.events[: len(theirs.events)] == theirs.events):
        return
    carries_on = is_same and theirs.events[: len(ours.events)] == ours.events
    if not carries_on and (is_same or (is_tonight(ours.started) and not ours.evening.finished)):
        restoring.notes.append(_("The file has another club night. The one on this device was kept."))
    elif await storage.swap(evening.KEY, text, codec.dumps(theirs), evening.under_way(theirs)):
        restoring.notes.append(_("Club night"))
    else:
        raise ChangedElsewhereError


async def _restore_tournaments(restoring: Restoring, saved: list[SavedTournament]) -> None:
    for item in saved:
        if note := await tournaments.restore(restoring.job, item):
            restoring.notes.append(note)


async def _save_club(job: HistoryJob) -> ClubFile | None:
    """Without its tokens: an invitation gives others."""
    store = ClubStore(job.storage)
    if (copy := await store.open()) is None or store.stored is None:
        return None
    club = copy.membership
    return ClubFile(json.loads(file_of(copy, backup=True)), club.is_keeper, club.me, store.stored.since)


async def _restore_club(restoring: Restoring, saved: ClubFile) -> None:
    """It is shown before it is taken, like any club that comes in a file."""
    restoring.job.club_files[:] = [saved]


async def _save_settings(job: HistoryJob) -> Preferences:
    return replace(Preferences(), **{name: getattr(job.preferences.now, name) for name in _PERSONAL})


async def _restore_settings(restoring: Restoring, theirs: Preferences) -> None:
    """Only those that were never chosen here. On a device in use, the file may well be a friend's."""
    job, usual = restoring.job, Preferences()

    def filled(ours: Preferences) -> Preferences:
        unchosen = [name for name in _PERSONAL if getattr(ours, name) == getattr(usual, name)]
        return replace(ours, **{name: getattr(theirs, name) for name in unchosen})

    if filled(job.preferences.now) != job.preferences.now and (
        restoring.is_new_device
        or await job.prompts.ask(
            _("Use the file’s settings too?"),
            [Option(_("Use the file’s"), True)],
            text=_("What you have chosen on this device stays."),
            dismiss=_("Keep what is here"),
        )
    ):
        await job.preferences.change(filled)
        restoring.notes.append(_("Settings"))


PARTS = (
    Part("players", Players, ("players",), _save_players, _restore_players),
    Part("seasons", Starts, ("season",), season_starts, _restore_seasons),
    Part("house_rules", list[NamedRules], ("rules",), _save_rules, _restore_rules),
    Part("evening", Log, ("evening",), _save_evening, _restore_evening),
    Part(
        "tournaments", list[SavedTournament], ("tournament", "desk"), tournaments.save, _restore_tournaments
    ),
    Part("club", ClubFile, ("club",), _save_club, _restore_club),
    Part("settings", Preferences, ("settings",), _save_settings, _restore_settings),
)
IN_BACKUP = {"match", *(kind for part in PARTS for kind in part.kinds)}
