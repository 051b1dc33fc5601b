"""Sending a real table's score to those who watch it. The scorekeeper never waits for this."""

from __future__ import annotations

import asyncio
import contextlib
from dataclasses import replace
from functools import partial

from app import routes
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id
from app.scorekeeper.job import ScorekeeperJob
from app.state.match_links import LiveScore
from app.state.matches import Stored
from app.state.prompts import Option
from app.texts import _
from app.widgets.invitations import show_link
from core.match.fair_deal import digest
from core.match.names import table_told_apart
from core.messages.record_json import write_record

_RETRY_SECONDS = 3


async def share_live(job: ScorekeeperJob, match_id: str) -> None:
    """Start sharing if need be, and show the code."""
    share = await job.live_scores.get(match_id)
    if share is None or not share.code:
        share = await _start(job, match_id, share.id if share else new_id())
    await show_link(
        job,
        _("Code {code}").format(code=share.code),
        _("Anyone with this code sees the score as you keep it, and can’t change it."),
        Server(share.server),
        f"#{routes.by_code(share.code)}",
        Option(_("Stop sharing"), partial(_stop, job, match_id, share)),
    )


async def _start(job: ScorekeeperJob, match_id: str, request_id: str) -> LiveScore:
    server = Server(job.server_address)
    await job.live_scores.put(match_id, LiveScore(server.address, request_id))
    reply = await server.call("POST", "scores", {"id": request_id})
    return await job.live_scores.put(
        match_id, LiveScore(server.address, request_id, reply["code"], reply["token"])
    )


def keep_sending(job: ScorekeeperJob) -> None:
    job.run_alone("live scores", lambda: _send_for_ever(job))


async def _send_for_ever(job: ScorekeeperJob) -> None:
    changed = asyncio.Event()

    def on_change(*_what: object) -> None:
        changed.set()

    job.matches.subscribe(on_change)
    job.live_scores.subscribe(on_change)
    while True:
        changed.clear()
        shares = await job.live_scores.all()
        sent = [await _send(job, match_id, share) for match_id, share in shares.items() if share.code]
        await (changed.wait() if all(sent) else asyncio.sleep(_RETRY_SECONDS))


async def _send(job: ScorekeeperJob, match_id: str, share: LiveScore) -> bool:
    """False if it must be tried again."""
    stored = await job.matches.load(match_id)
    try:
        if not isinstance(stored, Stored):
            await _stop(job, match_id, share)
        elif digest(stored.text) != share.sent:
            await _send_record(job, stored, share)
    except UnreachableError:
        return False
    except RefusedError as refusal:
        if not refusal.is_final:
            return False
        await job.live_scores.remove(match_id)
    return True


async def _send_record(job: ScorekeeperJob, stored: Stored, share: LiveScore) -> None:
    match_id, version = stored.record.id, share.version + 1
    # The version is stored before it is sent, so a lost reply can't make a later score look old.
    await job.live_scores.change(match_id, lambda now: replace(now, version=version, sent=""))
    body = {
        "version": version,
        "record": write_record(replace(stored.record, teams=table_told_apart(stored.record.teams))),
    }
    try:
        await Server(share.server).call("PUT", f"scores/{share.code}", body, share.token)
    except RefusedError as refusal:
        # Otherwise this score will never be taken, though the next may be.
        if refusal.is_final or refusal.status == 429:
            raise
    await job.live_scores.change(match_id, lambda now: replace(now, sent=digest(stored.text)))


async def _stop(job: ScorekeeperJob, match_id: str, share: LiveScore) -> None:
    with contextlib.suppress(RefusedError):
        await Server(share.server).call("DELETE", f"scores/{share.code}", token=share.token)
    await job.live_scores.remove(match_id)
