"""The scoring phone keeps asking what the desk, or another phone, has done with its match."""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.state.match_links import MatchUpdate, TournamentEntry
from app.tournament.clock import clock_jumps
from app.tournament.job import TournamentJob
from core import codec
from core.messages.tournament_cards import MatchStatus
from core.tournament.views import Stage

_POLL_SECONDS = 4
# The reply's own delay moves the deadline a little each time.
_SAME_DEADLINE_SECONDS = 10


async def keep_asking(job: TournamentJob, match_id: str) -> None:
    while await ask(job, match_id):  # noqa: ASYNC110
        await asyncio.sleep(_POLL_SECONDS)


async def keep_time(job: TournamentJob, match_id: str, deadline: float | None) -> None:
    """Moves the deadline with this device's clock, unless the server's word has moved it first."""
    if deadline is not None:
        moved = deadline + await anext(clock_jumps())
        await job.entries.change(
            match_id, lambda now: replace(now, deadline=moved) if now.deadline == deadline else now
        )


async def ask(job: TournamentJob, match_id: str) -> bool:
    """Stores the answer with the match's entry. False if there is no use in asking again."""
    if (entry := await job.entries.get(match_id)) is None:
        return False
    share, path = await job.live_scores.get(match_id), f"tournaments/{entry.tournament}/matches/{entry.match}"
    try:
        view = codec.read(MatchStatus, await Server.of(entry).call("GET", path, token=entry.card))
    except UnreachableError:
        return True
    except RefusedError as refusal:
        kind = refusal.body["error"]
        if kind == "unknown_match":
            await _store(job, match_id, entry, replace(entry, news=MatchUpdate("changed")))
        elif kind in ("bad_token", "unknown_code"):
            await _store(job, match_id, entry, replace(entry, news=MatchUpdate("revoked")))
        return kind == "unknown_match" or not refusal.is_final
    await _store(job, match_id, entry, _updated(entry, view, share.code if share else ""))
    return True


async def _store(
    job: TournamentJob, match_id: str, asked_with: TournamentEntry, entry: TournamentEntry
) -> None:
    """An answer is dropped if the entry has changed meanwhile, as when a report went."""
    if entry != asked_with:
        await job.entries.change(match_id, lambda now: entry if now == asked_with else now)


def _updated(entry: TournamentEntry, view: MatchStatus, own_score: str) -> TournamentEntry:
    if (list(view.teams), view.partners) != (entry.teams, entry.partners):
        return replace(entry, news=MatchUpdate("changed"))
    if view.state is Stage.DONE:
        winner = entry.teams.index(view.winner) if view.winner else None
        if second_final := view.second_final:
            return replace(entry, news=MatchUpdate("second_final", second_final.table, winner, view.score))
        return replace(entry, news=MatchUpdate("over" if view.over else "decided", None, winner, view.score))
    if entry.status in ("accepted", "held") and not view.reported:
        entry = replace(entry, report=None, status="returned")
    deadline = view.deadline and time.time() + view.deadline - view.now
    if abs((deadline or 0) - (entry.deadline or 0)) > _SAME_DEADLINE_SECONDS:
        entry = replace(entry, deadline=deadline)
    return replace(entry, news=_of_undecided(entry, view, own_score))


def _of_undecided(entry: TournamentEntry, view: MatchStatus, own_score: str) -> MatchUpdate | None:
    if view.reported:
        return MatchUpdate("reported")
    if view.keeper and view.keeper.code != own_score:
        return MatchUpdate("taken_over", view.table)
    if view.held:
        return MatchUpdate("held")
    return None if view.table == entry.table else MatchUpdate("moved", view.table)
