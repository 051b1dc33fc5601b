"""A finished tournament's matches as records, so that History and the ladder have them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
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
    played = [match for match in state.matches if match.winner and not match.forfeit]
    for match in played:
        people, (began, ended) = _people(filter(None, state.sides(match))), _times(match)
        # A phone at its table has kept this one already, game by game.
        if any(who == people and began - _CLOCKS_DIFFER_SECONDS <= at <= ended for who, at in kept):
            counted += 1
        elif record := _record_of(state, match, prefix + match.id):
            old = await job.matches.load(record.id)
            if not isinstance(old, Stored) or old.record != record:
                await job.matches.save(record, old if isinstance(old, Stored) else None)
            counted += 1
    left_out = len(played) - counted
    note = ngettext(
        "{n} with no score or no players’ names is left out.",
        "{n} with no score or no players’ names are left out.",
        left_out,
    )
    title = ngettext("{n} match is on the ladder", "{n} matches are on the ladder", counted)
    await job.tell(title, note if left_out else "")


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
