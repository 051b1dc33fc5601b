"""Sending a real table's score to those who watch it. The scorekeeper never waits for this."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from app import routes
from app.client.errors import RefusedError
from app.client.server import Server
from app.scorekeeper.job import ScorekeeperJob
from app.state.match_links import EveningTable, LiveScore, stop_score_letter
from app.state.matches import Stored
from app.state.outbox import Letter
from app.state.prompts import Option
from app.texts import _
from app.widgets.invitations import show_link
from core import codec
from core.match.names import table_told_apart, visible
from core.messages.common import Created
from core.messages.evenings import ForClub
from core.messages.scores import Publish


async def share_live(job: ScorekeeperJob, match_id: str) -> None:
    """Start sharing if need be, and show the code."""
    share = await job.live_scores.get(match_id) or await _start(job, match_id)
    await show_link(
        job,
        _("Code {code}").format(code=share.code),
        _("Anyone with this code sees the score as you keep it, and can’t change it."),
        Server.of(share),
        f"#{routes.by_code(share.code)}",
        Option(_("Stop sharing"), partial(_stop, job, match_id, share)),
    )


async def _start(job: ScorekeeperJob, match_id: str) -> LiveScore:
    server = Server(job.server_address)
    async with job.outbox.asking(server, "scores", about=match_id) as reply:
        made = codec.read(Created, reply)
        return await job.live_scores.put(match_id, LiveScore(server.stored_as, made.code, made.token))


async def _stop(job: ScorekeeperJob, match_id: str, share: LiveScore) -> None:
    await job.outbox.post(stop_score_letter(share))
    await job.live_scores.remove(match_id)


async def send_score(job: ScorekeeperJob, letter: Letter, _server: Server) -> None:
    # The version is stored before the record is read, so the highest always goes with the newest score,
    # whatever reply is lost and whichever tab sends it.
    share = await job.live_scores.change(letter.about, lambda now: replace(now, version=now.version + 1))
    stored = await job.matches.load(letter.about)
    if share is None or share.code != letter.label or not isinstance(stored, Stored):
        return
    record = replace(stored.record, teams=table_told_apart(stored.record.teams)).renamed(visible)
    server, path = Server.of(share), f"scores/{share.code}"
    table = await job.collection(EveningTable).get(letter.about)
    try:
        await server.call("PUT", path, codec.write(Publish(share.version, record)), share.token)
        if table and table.guest_of and stored.record.match.winner is not None:
            await server.call("POST", f"{path}/result", codec.write(ForClub(table.guest_of)), share.token)
    except RefusedError as refusal:
        if not refusal.is_final:
            raise
        # It has expired, or another phone keeps this score now.
        await job.live_scores.edit(
            letter.about, lambda now: None if now and now.token == share.token else now
        )
        if table:
            text = _(
                "Another phone may have taken it over. If not, give the result to whoever runs the evening."
            )
            job.run(job.tell(_("This phone no longer keeps the table’s score"), text))


async def send_stop(_job: ScorekeeperJob, letter: Letter, server: Server) -> None:
    try:
        await server.call("DELETE", f"scores/{letter.about}", token=str(letter.body["token"]))
    except RefusedError as refusal:
        if not refusal.is_final:
            raise
