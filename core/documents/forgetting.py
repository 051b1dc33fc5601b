"""Taking someone's name out of a club, and nothing else.

Each version keeps its revision, and loses the name. Every device and the server do that alike, to what they
hold and to whatever arrives later. So a correction that was made meanwhile still stands.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from core.club.seasons import began_at, unix_time
from core.documents import evenings, kinds
from core.documents.versions import Documents
from core.errors import Refusal
from core.match.record import Pair
from core.match.summary import summarise
from core.messages.documents import Forgotten, TournamentResults, Version
from core.messages.evenings import Step

_PREFIX = f"{kinds.FORGOTTEN}/"


def forgotten_in(versions: Iterable[Version], *, erases: bool) -> frozenset[Forgotten]:
    """One that doesn't erase came by a link, and only hides the name."""
    found = (one for one in versions if one.key.startswith(_PREFIX) and one.body and one.erases == erases)
    return frozenset(kinds.read_body(Forgotten, version) for version in found)


def blanked(version: Version, forgotten: Collection[Forgotten]) -> Version:
    """The same object, unless it has one of their names."""
    if not forgotten:
        return version
    names, at = names_and_time(version)
    covering = (one for one in forgotten if at < one.before or version.key in one.later)
    gone = frozenset(name for one in covering for name in one.names if name in names)
    return _without(version, gone) if gone else version


def all_blanked(documents: Documents, forgotten: Collection[Forgotten]) -> Documents:
    if not forgotten:
        return documents
    return {key: tuple(blanked(one, forgotten) for one in versions) for key, versions in documents.items()}


def names_and_time(version: Version) -> tuple[set[str], float]:
    """The ids of the names in a match, a tournament's results or an evening's step, and when that was."""
    names: Iterable[str] = ()
    at = 0.0
    with suppress(Refusal, ValueError):  # What has no readable date is older than anything.
        if match := version.summary:
            names, at = (*_names(match.teams), *match.others), began_at(match)
        elif version.body and version.kind == kinds.TOURNAMENT:
            results = kinds.read_body(TournamentResults, version)
            names = _names(one.team for one in results.finishers)
            at = unix_time(results.finished)
        elif version.body and version.kind == kinds.STEP:
            names = evenings.names_in(version)
            at = int(version.id.partition(".")[0]) // 1000
    return set(map(kinds.name_id, names)), at


def _names(teams: Iterable[Pair]) -> list[str]:
    return [name for pair in teams for name in (pair.name, *pair.players)]


@lru_cache(maxsize=2000)
def _without(version: Version, gone: frozenset[str]) -> Version:
    def blank(name: str) -> str:
        return "" if kinds.name_id(name) in gone else name

    def without(pair: Pair) -> Pair:
        left = tuple(map(blank, pair.players))
        # A team is often called after its players.
        return Pair(left, blank(pair.name) if left == pair.players else "")

    def changed(value: object, before: list[str], after: list[str]) -> Version:
        count = sum(old != new for old, new in zip(before, after, strict=True))
        return replace(version, body=kinds.body_of(value), blanked=version.blanked + count)

    if version.kind == kinds.STEP:  # An evening can't be followed without its names.
        return replace(version, body=kinds.body_of(Step("")), blanked=1)
    if version.kind == kinds.MATCH:
        record = kinds.record_of(version)
        left = replace(record, teams=tuple(map(without, record.teams))).renamed(blank)
        left.__dict__["match"] = record.match
        return replace(changed(left, record.names, left.names), summary=summarise(left))
    results = kinds.read_body(TournamentResults, version)
    finishers = tuple(replace(one, team=without(one.team)) for one in results.finishers)
    before, after = (_names(one.team for one in some) for some in (results.finishers, finishers))
    return changed(replace(results, finishers=finishers), before, after)
