"""A tournament match kept on a phone, and its report, which waits for the network and goes once."""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace
from typing import Any

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id, pauses
from app.state.match_links import LiveScore, Report, ReportStatus, TournamentEntry
from app.state.matches import Stored, new_record
from app.tournament.job import TournamentJob
from core.match.record import Record
from core.match.seats import per_team
from core.messages.fields import Field
from core.messages.record_json import read_pair, read_record
from core.messages.rules_json import read_rules


async def open_cards_match(job: TournamentJob, server: Server, code: str, card_token: str) -> str | None:
    """The id of the scored match for a card's table, new or carried on. None if the table is free."""
    card = await server.call("GET", f"tournaments/{code}/card", token=card_token)
    if (match := card["match"]) is None:
        return None
    teams = [team["id"] for team in match["teams"]]
    deadline = match["deadline"] and time.time() + match["deadline"] - card["now"]
    entry = TournamentEntry(
        server.address, code, card_token, match["id"], match["number"], card["table"], teams, deadline
    )
    entry = replace(entry, final=match["round"] if match.get("side") == "final" else None)
    ours = await _match_under_way(job, entry)
    share = await job.live_scores.get(ours.record.id) if ours else None
    if ours is None or share is None or share.code != (match["keeper"] or {}).get("code"):
        ours = await _become_keeper(job, server, entry, match, ours)
    if before := await job.entries.get(ours.record.id):
        entry = replace(entry, report=before.report, status=before.status, trouble=before.trouble)
    await job.entries.put(ours.record.id, entry)
    return ours.record.id


async def _match_under_way(job: TournamentJob, wanted: TournamentEntry) -> Stored | None:
    found = None
    for match_id, entry in (await job.entries.all()).items():
        same = (entry.tournament, entry.match, entry.teams) == (wanted.tournament, wanted.match, wanted.teams)
        if (
            same
            and entry.status != "accepted"
            and isinstance(stored := await job.matches.load(match_id), Stored)
        ):
            found = stored
    return found


async def _become_keeper(
    job: TournamentJob, server: Server, entry: TournamentEntry, match: dict[str, Any], ours: Stored | None
) -> Stored:
    path = f"tournaments/{entry.tournament}/matches/{entry.match}/keeper"
    kept = await server.call("POST", path, {"id": new_id()}, entry.card)
    pairs = per_team(lambda team: read_pair(Field(match["teams"][team])))
    record = new_record(read_rules(Field(match["rules"])), pairs)
    events = read_record(kept["record"]).events if kept["record"] else ()
    if ours is None or events[: len(ours.record.events)] == ours.record.events != events:
        # Another phone's games are carried on; this phone's own are never overwritten.
        ours = await job.matches.save(replace(ours.record if ours else record, events=events), ours)
    await job.live_scores.put(
        ours.record.id, LiveScore(server.address, code=kept["code"], token=kept["token"])
    )
    return ours


def _report_of(record: Record, entry: TournamentEntry, request_id: str) -> Report:
    match = record.match
    assert match.winner is not None
    score = list(match.totals) if min(match.totals) >= 0 else None
    return Report(request_id, entry.match, entry.teams, entry.teams[match.winner], score)


def is_reported(record: Record, entry: TournamentEntry) -> bool:
    if record.match.winner is None or entry.report is None:
        return False
    return entry.report == _report_of(record, entry, entry.report.id)


async def file_report(job: TournamentJob, record: Record, entry: TournamentEntry) -> None:
    report = _report_of(record, entry, new_id())
    await job.entries.change(record.id, lambda now: replace(now, report=report, status="waiting"))
    keep_reporting(job)


def keep_reporting(job: TournamentJob) -> None:
    job.run_alone("reports", lambda: _send_all(job))


async def _send_all(job: TournamentJob) -> None:
    waits = pauses()
    while waiting := [item for item in (await job.entries.all()).items() if item[1].status == "waiting"]:
        for match_id, entry in waiting:
            if not await _send(job, match_id, entry):
                await asyncio.sleep(next(waits))


async def _send(job: TournamentJob, match_id: str, entry: TournamentEntry) -> bool:
    """False if it must be tried again."""
    stored = await job.matches.load(match_id)
    if entry.report is None or (isinstance(stored, Stored) and not is_reported(stored.record, entry)):
        # The score was corrected while its report waited, so it must be confirmed and reported afresh.
        await job.entries.change(match_id, lambda now: replace(now, report=None, status=""))
        return True
    status: ReportStatus = "waiting"
    trouble, path = "", f"tournaments/{entry.tournament}/reports"
    try:
        status = (await Server(entry.server).call("POST", path, entry.report.write(), entry.card))["status"]
    except UnreachableError as error:
        trouble = error.while_retrying()
    except RefusedError as refusal:
        status = "waiting" if refusal.status == 429 else "refused"
    if (status, trouble) != (entry.status, entry.trouble):
        await job.entries.change(
            match_id,
            lambda now: replace(now, status=status, trouble=trouble) if now.report == entry.report else now,
        )
    return status != "waiting"
