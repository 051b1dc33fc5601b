"""A tournament match kept on a phone, and its report, which waits for the network and goes once.

`entry/ID` ties a scored match to its tournament, table and card, and holds its report.
"""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace
from typing import Any

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id, pauses
from app.scorekeeper import live_score
from app.state.app import App
from app.state.matches import Stored, new_record
from core.formats.fields import Field
from core.formats.record_json import read_pair, read_record
from core.formats.rules_json import read_rules
from core.record import Record
from core.seats import per_team


async def take_up_match(app: App, server: Server, code: str, card_token: str) -> str | None:
    """The id of the scored match for a card's table, new or carried on. None if the table is free."""
    card = await server.call("GET", f"tournaments/{code}/card", token=card_token)
    if (match := card["match"]) is None:
        return None
    teams = [team["id"] for team in match["teams"]]
    this_match = {"tournament": code, "match": match["id"], "teams": teams}
    ours = None
    for match_id, entry in (await app.entries.all()).items():
        stored = (
            await app.library.load(match_id)
            if this_match.items() <= entry.items() and entry.get("status") != "accepted"
            else None
        )
        ours = stored if isinstance(stored, Stored) else ours
    share = await app.live_scores.get(ours.record.id) if ours else {}
    if ours is None or share.get("code") != (match["keeper"] or {}).get("code", ""):
        kept = await server.call(
            "POST", f"tournaments/{code}/matches/{match['id']}/keeper", {"id": new_id()}, card_token
        )
        pairs = per_team(lambda team: read_pair(Field(match["teams"][team])))
        record = new_record(read_rules(Field(match["rules"])), pairs)
        events = read_record(kept["record"]).events if kept["record"] else ()
        if ours is None or events[: len(ours.record.events)] == ours.record.events != events:
            # Another phone's games are carried on; this phone's own are never overwritten.
            ours = await app.library.save(replace(ours.record if ours else record, events=events), ours)
        link = f"{await server.link_base()}#/c/{kept['code']}"
        await app.live_scores.update(
            ours.record.id,
            server=server.address,
            code=kept["code"],
            token=kept["token"],
            link=link,
            version=0,
            sent=None,
        )
    deadline = match["deadline"] and time.time() + match["deadline"] - card["now"]
    await app.entries.update(
        ours.record.id,
        **this_match,
        server=server.address,
        card=card_token,
        number=match["number"],
        table=card["table"],
        deadline=deadline,
    )
    live_score.keep_sending(app)
    return ours.record.id


def result_of(record: Record, entry: dict[str, Any]) -> dict[str, Any]:
    match = record.match
    assert match.winner is not None
    score = {"score": list(match.totals)} if min(match.totals) >= 0 else {}
    return {"match": entry["match"], "teams": entry["teams"], "winner": entry["teams"][match.winner], **score}


def is_reported(record: Record, entry: dict[str, Any]) -> bool:
    report: dict[str, Any] = entry.get("report") or {}
    return record.match.winner is not None and result_of(record, entry).items() <= report.items()


async def file_report(app: App, record: Record, entry: dict[str, Any]) -> None:
    await app.entries.update(record.id, report={"id": new_id(), **result_of(record, entry)}, status="waiting")
    keep_reporting(app)


def keep_reporting(app: App) -> None:
    app.run_alone("reports", lambda: _send_all(app))


async def _send_all(app: App) -> None:
    waits = pauses()
    while waiting := {
        key: entry for key, entry in (await app.entries.all()).items() if entry.get("status") == "waiting"
    }:
        for match_id, entry in waiting.items():
            if await _is_retracted(app, match_id, entry):
                await app.entries.update(match_id, report=None, status=None)
                continue
            status, trouble = None, ""
            try:
                status = await _send(entry)
            except UnreachableError as error:
                trouble = error.while_retrying()
            if trouble != entry.get("trouble", ""):
                await app.entries.update(match_id, trouble=trouble)
            if status is None:
                await asyncio.sleep(next(waits))
            elif (await app.entries.get(match_id)).get("report") == entry["report"]:
                await app.entries.update(match_id, status=status)


async def _is_retracted(app: App, match_id: str, entry: dict[str, Any]) -> bool:
    """The score was corrected while its report waited, so it must be confirmed and reported afresh."""
    stored = await app.library.load(match_id)
    return isinstance(stored, Stored) and not is_reported(stored.record, entry)


async def _send(entry: dict[str, Any]) -> str | None:
    """The report's fate: accepted, held or refused. None if it must go again."""
    try:
        reply = await Server(entry["server"]).call(
            "POST", f"tournaments/{entry['tournament']}/reports", entry["report"], entry["card"]
        )
    except RefusedError as refusal:
        return None if refusal.status == 429 else "refused"
    return str(reply["status"])
