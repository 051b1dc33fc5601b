"""A finished tournament's places go to the club that the desk's device is in."""

from __future__ import annotations

from datetime import UTC, datetime

from app.tournament.job import TournamentJob
from core.documents import kinds
from core.documents.versions import digest
from core.messages.documents import Finisher, TournamentResults
from core.tournament.state import Tournament


async def share_results(job: TournamentJob, state: Tournament) -> None:
    if not state.log or (copy := await job.club.open()) is None:
        return
    # Two desks of one tournament make the same document, and a later announcement doesn't change it.
    tournament_id = digest(state.id)
    versions = copy.club.documents.get(f"{kinds.TOURNAMENT}/{tournament_id}", ())
    known = copy.club.tournaments.get(tournament_id)
    if versions and not known:
        return  # The keeper has removed it.
    finished = datetime.fromtimestamp(state.log[-1].event.at, UTC).isoformat(timespec="seconds")
    # A cleared final takes the places back, but a copy from before the final knows nothing of them.
    if state.champion is None and not (known and finished > known.finished):
        return
    placed = [team for team in state.standings if state.champion]
    places = tuple(Finisher(team.place, team.shown, team.wins, team.losses) for team in placed if team.place)
    results = TournamentResults(state.settings.name, known.finished if known else finished, places)
    await job.club.edit(lambda edits: edits.save_tournament(tournament_id, results))
