"""A tournament match kept on a phone, and its report, which waits for the network and goes once."""

from __future__ import annotations

import time
from dataclasses import replace

from app.client.errors import RefusedError
from app.client.server import Server, new_id
from app.state.match_links import LiveScore, ReportStatus, TournamentEntry, report_letter
from app.state.matches import Stored, new_record
from app.state.outbox import Letter
from app.tournament.job import TournamentJob
from core import codec
from core.match.record import Pair, Record
from core.match.seats import both, per_team
from core.messages.card_report import CardReport
from core.messages.common import OnlyId
from core.messages.tournament_cards import CardMatch, CardTeam, CardView, Keeper, Verdict


async def open_cards_match(job: TournamentJob, server: Server, code: str, card_token: str) -> str | None:
    """The id of the scored match for a card's table, new or carried on. None if the table is free."""
    card = codec.read(CardView, await server.call("GET", f"tournaments/{code}/card", token=card_token))
    if (match := card.match) is None:
        return None
    teams = [team.id for team in match.teams]
    deadline = match.deadline and time.time() + match.deadline - card.now
    entry = TournamentEntry(
        server.stored_as, code, card_token, match.id, match.number, card.table, teams, deadline
    )
    entry = replace(entry, final=match.final, partners=match.partners)
    ours = await _match_under_way(job, entry)
    share = await job.live_scores.get(ours.record.id) if ours else None
    if ours is None or share is None or share.code != (match.keeper and match.keeper.code):
        ours = await _become_keeper(job, server, entry, match, ours)
    if before := await job.entries.get(ours.record.id):
        entry = replace(entry, report=before.report, status=before.status)
    await job.entries.put(ours.record.id, entry)
    return ours.record.id


async def _match_under_way(job: TournamentJob, wanted: TournamentEntry) -> Stored | None:
    found = None
    for match_id, entry in (await job.entries.all()).items():
        same = (entry.tournament, entry.match, entry.teams) == (wanted.tournament, wanted.match, wanted.teams)
        if (
            same
            and entry.partners == wanted.partners
            and (entry.card == wanted.card or Server.of(entry).is_same(Server.of(wanted)))
            and entry.status != "accepted"
            and isinstance(stored := await job.matches.load(match_id), Stored)
        ):
            found = stored
    return found


async def _become_keeper(
    job: TournamentJob, server: Server, entry: TournamentEntry, match: CardMatch, ours: Stored | None
) -> Stored:
    path = f"tournaments/{entry.tournament}/matches/{entry.match}/keeper"
    kept = codec.read(Keeper, await server.call("POST", path, codec.write(OnlyId(new_id())), entry.card))
    record = new_record(match.rules, per_team(lambda team: _pair(match.teams[team])))
    events = kept.record.events if kept.record else ()
    if ours is None or events[: len(ours.record.events)] == ours.record.events != events:
        # Another phone's games are carried on; this phone's own are never overwritten.
        ours = await job.matches.save(replace(ours.record if ours else record, events=events), ours)
    await job.live_scores.put(ours.record.id, LiveScore(server.stored_as, code=kept.code, token=kept.token))
    return ours


def _pair(team: CardTeam) -> Pair:
    """A card calls a side with no name by its players."""
    return Pair(team.players, "" if team.name == Pair(team.players).title else team.name)


def _report_of(record: Record, entry: TournamentEntry, request_id: str) -> CardReport:
    match = record.match
    assert match.winner is not None
    score = both(match.totals) if min(match.totals) >= 0 else None
    teams = entry.teams[0], entry.teams[1]
    return CardReport(
        request_id, entry.match, teams, entry.teams[match.winner], score, partners=entry.partners
    )


def is_reported(record: Record, entry: TournamentEntry) -> bool:
    if record.match.winner is None or entry.report is None:
        return False
    return entry.report == _report_of(record, entry, entry.report.id)


async def file_report(job: TournamentJob, record: Record, entry: TournamentEntry) -> None:
    report = _report_of(record, entry, new_id())
    await job.entries.change(record.id, lambda now: replace(now, report=report, status="waiting"))
    await job.outbox.post(report_letter(record.id, entry))


async def send_report(job: TournamentJob, letter: Letter, server: Server) -> None:
    entry, stored = await job.entries.get(letter.about), await job.matches.load(letter.about)
    if entry is None or entry.status != "waiting":
        return

    async def settle(status: ReportStatus, report: CardReport | None) -> None:
        await job.entries.change(
            letter.about,
            lambda now: replace(now, status=status, report=report) if now.report == entry.report else now,
        )

    if entry.report is None or (isinstance(stored, Stored) and not is_reported(stored.record, entry)):
        # The score was corrected while its report waited, so it must be confirmed and reported afresh.
        await settle("", None)
        return
    try:
        reply = await server.call(
            "POST", f"tournaments/{entry.tournament}/reports", codec.write(entry.report), entry.card
        )
    except RefusedError as refusal:
        if not refusal.may_pass:
            await settle("refused", entry.report)
        raise
    await settle(codec.read(Verdict, reply).status, entry.report)
