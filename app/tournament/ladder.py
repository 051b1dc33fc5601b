"""Keeps History and the club's ladder in step with a tournament that counts.

The desk notes the result that it last gave each record, and writes one only when that changes. So a match
that a person has since corrected, deleted or removed stays as they left it.
"""

from __future__ import annotations

from collections.abc import Mapping

from app.state.desks import StoredDesk
from app.state.matches import Stored
from app.tournament.job import TournamentJob
from app.tournament.played import Played, id_prefix, played_in, without_result
from core.documents import kinds
from core.documents.edits import Edits
from core.match.record import Record
from core.match.summary import Summary
from core.messages.documents import Version
from core.tournament.state import Tournament

_OFF = ""
"""What the desk notes of a record that it has left with no winner."""


async def is_the_clubs(job: TournamentJob, state: Tournament) -> bool:
    """Another desk has counted it, or none has been asked and most of its players are the club's."""
    if counted := [one for name, one in (await _known(job)).items() if name.startswith(id_prefix(state))]:
        return any(one.winner is not None for one in counted)
    if (copy := await job.club.open()) is None:
        return False
    people = ([team.name] if state.come_alone else team.shown.players for team in state.standings)
    names = [name for some in people for name in some if name]
    return 2 * sum(copy.club.players.find(name) is not None for name in names) > len(names)


async def follow(job: TournamentJob, state: Tournament, desk: StoredDesk) -> dict[str, str]:
    """Returns the desk's new `counted`."""
    known, prefix = await _known(job), id_prefix(state)
    # A desk that begins to count takes over what another has written.
    before = desk.counted or {name: "?" for name in known if name.startswith(prefix)}
    if desk.on_ladder:
        wanted = dict.fromkeys(before) | _records(state, known, before)
    else:  # What a phone has kept at its table is its own match again.
        wanted = dict.fromkeys(name for name in before if name.startswith(prefix))
    counted = {name: played.result if played else _OFF for name, played in wanted.items()}
    changed = {name: played for name, played in wanted.items() if counted[name] != before.get(name)}
    if changed and await job.club.open():
        await job.club.edit(lambda edits: _versions(edits, changed))
    for name, played in changed.items():
        await _write_here(job, name, played, is_own=name.startswith(prefix))
    return counted if desk.on_ladder else {}


async def _known(job: TournamentJob) -> dict[str, Summary]:
    """By each of its ids. The club's word comes before this device's."""
    in_club = copy.club.all_matches if (copy := await job.club.open()) else ()
    known = {one.id: one for one in await job.matches.summaries()}
    return known | {name: match.summary for match in in_club for name in match.ids}


def _records(
    state: Tournament, known: Mapping[str, Summary], before: Mapping[str, str]
) -> dict[str, Played | None]:
    """The match that each record is to hold. None is no result."""
    prefix, wanted = id_prefix(state), dict[str, Played | None]()
    kept = {
        name: one
        for name, one in known.items()
        if not name.startswith(prefix) and (one.winner is not None or name in before)
    }
    # The latest first, since a second final has the people of the first.
    for played in sorted(played_in(state), key=lambda played: -played.began):
        alike = [name for name in kept if played.is_kept_in(kept[name])]
        name = max(alike, key=lambda name: played.agrees_with(kept[name]), default=None)
        if name is None:
            wanted |= {played.id: played} if played.record() else {}
            continue
        theirs = kept.pop(name)
        wanted[name] = played if played.match.score or played.agrees_with(theirs) else None
        # The desk's came first. The club joins the two, and one with no winner would hide the other.
        if played.id in known and played.began_with(theirs):
            wanted[played.id] = wanted[name]
    return wanted


def _versions(edits: Edits, changed: Mapping[str, Played | None]) -> list[Version]:
    """Only the keeper removes, but anyone may correct, and a match with no winner doesn't count."""
    records: dict[str, Record] = {}
    for name, played in changed.items():
        if (match := edits.club.match(name)) and not match.removed:
            if (record := _corrected(match.record, played)) != match.record:
                records[match.id] = record
        elif played and name == played.id and kinds.match_key(name) not in edits.club.documents:
            records |= {name: own} if (own := played.record()) else {}
    return [version for record in records.values() for version in edits.put_match(record)]


async def _write_here(job: TournamentJob, name: str, played: Played | None, *, is_own: bool) -> None:
    stored = await job.matches.load(name)
    if not isinstance(stored, Stored):
        if record := played.record() if played and is_own else None:
            await job.matches.save(record)
    elif (record := _corrected(stored.record, played)).match.winner is None and is_own:
        await job.matches.delete(stored)
    elif record != stored.record:
        await job.matches.save(record, stored)


def _corrected(record: Record, played: Played | None) -> Record:
    return played.written_into(record) if played else without_result(record)
