"""What a backup holds besides the matches, and what it leaves out. Each stored kind is in one list.

A backup is passed around, so it has no token and no password. Restoring one only adds: it overwrites
nothing that this device has done since, and doing it again changes nothing.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, fields, replace
from itertools import count

from app.history import tournaments
from app.history.job import HistoryJob
from app.state import evening, preferences
from app.state.club import add_season_starts, season_starts
from app.state.collection import parse_object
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
from core.errors import Refusal
from core.match.names import fold, typed_name
from core.messages.fields import Field
from core.messages.rules_json import read_rules, write_rules

LEFT_OUT = {
    "summary": "A cache of the matches.",
    "reminder": "It counts what this device has not backed up.",
    "draft": "A form that is still open on this device.",
    "visit": "The screen that this device last showed.",
    "table": "How the hands on this device are arranged, which tells their tiles.",
    "seat": "A token, and the tiles of a hand.",
    "outbox": "Requests under way, with their tokens.",
    "live": "A token.",
    "entry": "A table card's token.",
    "shared": "A club's token. An invitation gives another.",
    "offer": "What this device has sent to that club.",
}
"""By the first part of a storage key."""

_LONGEST_NAME = 60
# What this device has been told, and a server's address: a file must not choose where requests go.
_OF_THE_DEVICE = {"told_needs_server", "told_storage_is_apart", "install_answered", "names", "server"}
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
    kinds: tuple[str, ...]
    """The first part of each storage key that it stands for."""
    save: Callable[[HistoryJob], Awaitable[object]]
    restore: Callable[[Restoring, Field], Awaitable[None]]


async def saved_parts(job: HistoryJob) -> dict[str, object]:
    saved = {part.name: await part.save(job) for part in PARTS}
    return {name: value for name, value in saved.items() if value is not None}


async def restore_parts(restoring: Restoring, file: Field) -> list[str]:
    """After the file's matches, which an evening needs. Gives the cause of each part that was refused."""
    problems = []
    for part in PARTS:
        try:
            if file[part.name].given:
                await part.restore(restoring, file[part.name])
        except Refusal as refusal:
            problems.append(f"{part.name}: {explain(refusal)}")
    return problems


async def _save_players(job: HistoryJob) -> object:
    return codec.write(job.players.now)


async def _restore_players(restoring: Restoring, saved: Field) -> None:
    theirs = codec.read(Players, saved.value, saved.name)
    await restoring.job.players.change(lambda players: players.joined_by(theirs))


async def _restore_seasons(restoring: Restoring, saved: Field) -> None:
    await add_season_starts(restoring.job, codec.read(Starts, saved.value, saved.name))


async def _save_rules(job: HistoryJob) -> object:
    named = (await job.collection(NamedRules).all()).values()
    return [{"name": one.name, "rules": write_rules(one.rules)} for one in named]


async def _restore_rules(restoring: Restoring, saved: Field) -> None:
    """Other rules under a name that is taken get a number."""
    stored = restoring.job.collection(NamedRules)
    here = await stored.all()
    for item in saved.items():
        name, rules = typed_name(item["name"].text(_LONGEST_NAME)), read_rules(item["rules"])
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        free = next(one for one in names if fold(one) not in here or here[fold(one)].rules == rules)
        if fold(free) not in here:
            here[fold(free)] = await stored.put(fold(free), NamedRules(free, rules))
            restoring.notes.append(_("House rules: {name}").format(name=free))


async def _save_evening(job: HistoryJob) -> object:
    return parse_object(await job.storage.get(evening.KEY)) or None


async def _restore_evening(restoring: Restoring, saved: Field) -> None:
    storage, theirs = restoring.job.storage, codec.read(Log, saved.value)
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


async def _restore_tournaments(restoring: Restoring, saved: Field) -> None:
    for item in saved.items():
        if note := await tournaments.restore(restoring.job, item):
            restoring.notes.append(note)


async def _save_settings(job: HistoryJob) -> object:
    stored = parse_object(await job.storage.get(preferences.KEY))
    return {name: stored[name] for name in _PERSONAL if name in stored}


async def _restore_settings(restoring: Restoring, saved: Field) -> None:
    """Only those that were never chosen here. On a device in use, the file may well be a friend's."""
    job, theirs, usual = restoring.job, codec.read(Preferences, saved.value), Preferences()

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
    Part("players", ("players",), _save_players, _restore_players),
    Part("seasons", ("season",), season_starts, _restore_seasons),
    Part("house_rules", ("rules",), _save_rules, _restore_rules),
    Part("evening", ("evening",), _save_evening, _restore_evening),
    Part("tournaments", ("tournament", "desk"), tournaments.save, _restore_tournaments),
    Part("settings", ("settings",), _save_settings, _restore_settings),
)
IN_BACKUP = {"match", *(kind for part in PARTS for kind in part.kinds)}
