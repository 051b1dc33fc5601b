"""This device's players and saved house rules, kept in step with the club's. Other jobs read only these."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field, replace
from functools import partial

from app.club.job import ClubJob
from app.state.collection import ALONE, StoredValue
from app.state.evening import drop_if_erased
from app.state.preferences import Preferences
from app.widgets.house_rules import NamedRules
from core.club.players import Player, Players
from core.documents import kinds
from core.documents.club import Club
from core.documents.device.copy import Copy
from core.documents.edits import Edits
from core.documents.kinds import match_key
from core.errors import Refusal
from core.match.names import fold, unlike
from core.match.rules import Rules
from core.messages import documents


@dataclass(frozen=True)
class LastSeen(StoredValue):
    """Both sides as they were when they were last brought into step."""

    PREFIX = "club/seen"

    changed: str = ""
    """`StoredClub.changed`."""
    players: tuple[str, ...] = ()
    club_rules: dict[str, Rules] = field(default_factory=dict)
    own_rules: dict[str, Rules] = field(default_factory=dict)


async def own_rules(job: ClubJob) -> dict[str, Rules]:
    return {saved.name: saved.rules for saved in (await job.collection(NamedRules).all()).values()}


async def share_rules(job: ClubJob, copy: Copy) -> None:
    """Those saved here since. Deleting one takes it from the club only on the keeper's device."""
    ours, seen = await own_rules(job), await job.collection(LastSeen).get(ALONE)
    if seen is None:  # What a member had saved before joining stays their own.
        seen = await job.collection(LastSeen).put(
            ALONE, LastSeen(own_rules={} if copy.membership.is_keeper else ours)
        )
    if ours == seen.own_rules:
        return
    shared = {}
    for name in seen.own_rules.keys() - ours.keys() if copy.membership.is_keeper else ():
        key = kinds.key_of(documents.NamedRules(name, seen.own_rules[name]))
        await job.club.edit(partial(Edits.remove, key=key))
    for name, rules in ours.items():
        if seen.own_rules.get(name) != rules:
            with contextlib.suppress(Refusal):  # The keeper has removed that name.
                await job.club.edit(partial(Edits.save_rules, saved=documents.NamedRules(name, rules)))
                shared[name] = rules
    await job.collection(LastSeen).change(
        ALONE, lambda now: replace(now, own_rules=ours, club_rules=now.club_rules | shared)
    )


async def follow_lists(job: ClubJob, club: Club, seen: LastSeen) -> LastSeen:
    await job.players.change(lambda players: with_clubs_players(players, club.players, seen.players))
    if gone := {fold(name) for name in seen.players if not club.players.find(name)}:
        await job.preferences.change(lambda preferences: _without(preferences, gone))
        await drop_if_erased(
            job.storage,
            lambda match: any(one.erases or one.blanked for one in club.documents.get(match_key(match), ())),
        )
    stored, theirs = job.collection(NamedRules), {saved.name: saved.rules for saved in club.house_rules}
    before, ours = await own_rules(job), dict(seen.own_rules)
    for name in seen.club_rules.keys() - theirs.keys():
        if before.get(name) == seen.club_rules[name]:
            await stored.remove(fold(name))
            ours.pop(name, None)
    for name, rules in theirs.items():
        if seen.club_rules.get(name) == rules:
            continue
        if (private := await stored.get(fold(name))) and private.rules not in (
            rules,
            seen.club_rules.get(private.name),
        ):
            other_name = unlike(name, [*before, *theirs])
            ours[other_name] = (
                await stored.put(fold(other_name), NamedRules(other_name, private.rules))
            ).rules
        ours.pop(private.name if private else name, None)
        ours[name] = (await stored.put(fold(name), NamedRules(name, rules))).rules
    names = tuple(name for player in club.players.all for name in player.names)
    return replace(seen, players=names, club_rules=theirs, own_rules=ours)


def _without(preferences: Preferences, gone: set[str]) -> Preferences:
    """Someone who was erased isn't offered again as one of the last four."""
    last_table = preferences.last_table if gone.isdisjoint(map(fold, preferences.last_table)) else ()
    names = tuple(name for name in preferences.names if fold(name) not in gone)
    return replace(preferences, last_table=last_table, names=names)


def with_clubs_players(ours: Players, theirs: Players, theirs_before: tuple[str, ...]) -> Players:
    """The club says who is who. This device keeps its order, and the names that the club has never had.

    >>> ours = Players((Player("Tito"), Player("Grandma"), Player("Forgotten")))
    >>> theirs = Players((Player("Ana"), Player("Alberto", ("Tito",))))
    >>> with_clubs_players(ours, theirs, ("Forgotten",)).listed
    ['Alberto', 'Grandma', 'Ana']
    """
    shared = set(map(fold, theirs_before))
    merged: dict[Player | str, Player] = {}
    for player in ours.all:
        private = [name for name in player.names if not theirs.find(name) and fold(name) not in shared]
        if same := next(filter(None, map(theirs.find, player.names)), None):
            so_far = merged.get(same, same)
            merged[same] = Player(same.name, (*so_far.known_as, *private), same.listed and player.listed)
        elif private:
            merged[private[0]] = Player(private[0], tuple(private[1:]), player.listed)
    return Players((*merged.values(), *(player for player in theirs.all if player not in merged)))
