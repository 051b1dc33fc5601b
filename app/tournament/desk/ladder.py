"""A finished tournament's matches as records, so that History and the ladder have them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from app.state.matches import Stored
from app.state.prompts import Option
from app.texts import _, ngettext
from app.tournament.job import TournamentJob
from app.widgets import theme
from core.club.evening.log import with_final_score
from core.club.seasons import began_at
from core.documents.versions import digest
from core.errors import Refusal
from core.match.names import fold
from core.match.record import Pair, Record
from core.tournament.state import Tournament
from core.tournament.views import Fixture

_CLOCKS_DIFFER_SECONDS = 300


async def count_on_ladder(job: TournamentJob, state: Tournament) -> None:
    """Only the organiser knows if it was the club's own event. Asking again brings in corrections."""
    text = _("Its matches go into History, and count for their players as a club night’s do.")
    if not await job.prompts.ask(
        _("Count it on the ladder?"), [Option(_("Count it"), True, theme.ACCENT_FILL)], text=text
    ):
        return
    club = copy.club.all_matches if (copy := await job.club.open()) else ()
    known = [*await job.matches.summaries(), *(match.summary for match in club)]
    prefix, counted = f"cup-{digest(state.id)[:12]}-", 0
    kept = [
        (_people(one.teams), began_at(one))
        for one in known
        if one.winner is not None and not one.id.startswith(prefix)
    ]
    withdrawn = {one.id for one in known if one.id.startswith(prefix)}
    played = [match for match in state.matches if match.winner and not match.forfeit]
    for match in played:
        people, (began, ended) = _people(filter(None, state.sides(match))), _times(match)
        # A phone at its table has kept this one already, game by game.
        if any(who == people and began - _CLOCKS_DIFFER_SECONDS <= at <= ended for who, at in kept):
            counted += 1
        # The club would replace an id with capitals, and a correction would then not find its match.
        elif record := _record_of(state, match, prefix + match.id.lower()):
            withdrawn.discard(record.id)
            await _put_on(job, record)
            counted += 1
    for record_id in withdrawn:
        await _take_off(job, record_id)
    left_out = len(played) - counted
    note = ngettext(
        "{n} with no score or no players’ names is left out.",
        "{n} with no score or no players’ names are left out.",
        left_out,
    )
    title = ngettext("{n} match is on the ladder", "{n} matches are on the ladder", counted)
    await job.tell(title, note if left_out else "")


async def _take_off(job: TournamentJob, record_id: str) -> None:
    """For one that was counted, and has since been cleared or made a forfeit."""
    if isinstance(stored := await job.matches.load(record_id), Stored):
        await job.matches.delete(stored)
    if shared := await _in_club(job, record_id):
        # Only the keeper removes, but anyone may correct, and a match with no winner doesn't count.
        await job.club.edit(lambda edits: edits.put_match(replace(shared, events=())))


async def _put_on(job: TournamentJob, record: Record) -> None:
    if (shared := await _in_club(job, record.id)) and not shared.events:
        await job.club.edit(lambda edits: edits.put_match(record))
    old = await job.matches.load(record.id)
    if not isinstance(old, Stored) or old.record != record:
        await job.matches.save(record, old if isinstance(old, Stored) else None)


async def _in_club(job: TournamentJob, record_id: str) -> Record | None:
    match = copy.club.match(record_id) if (copy := await job.club.open()) else None
    return match.record if match and not match.removed else None


def _people(teams: Iterable[Pair]) -> set[frozenset[str]]:
    return {frozenset(map(fold, pair.players)) for pair in teams}


def _times(match: Fixture) -> tuple[float, float]:
    ended = match.finished_at or 0
    return match.called_at or ended, ended


def _record_of(state: Tournament, match: Fixture, record_id: str) -> Record | None:
    one, other = state.sides(match)
    if one and other and match.score and all((*one.players, *other.players)):
        started = datetime.fromtimestamp(_times(match)[0], UTC).isoformat(timespec="seconds")
        with contextlib.suppress(Refusal):  # The desk may have insisted on a score that no match ends on.
            record = Record(rules=match.rules, teams=(one, other), id=record_id, started=started)
            return with_final_score(record, match.score)
    return None
