"""The club's requests: the outbox's sync, and those that a person waits for."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.club.job import ClubJob
from app.state.matches import ChangedElsewhereError
from app.state.outbox import Letter
from app.texts import _, ngettext
from core.documents.device import joining
from core.documents.device.copy import Copy
from core.documents.device.line import Call, Save, ServerSaidNoError
from core.documents.device.sync import sync


class ClubOutOfReachError(UnreachableError):
    def explain(self) -> tuple[str, str]:
        return _("The club is out of reach"), _("Check the Wi-Fi, then try again. Nothing is lost.")


@contextlib.asynccontextmanager
async def calling(server: Server) -> AsyncIterator[Call]:
    """Gives the core its way to a server, and turns what goes wrong into the app's own errors."""

    async def call(method: str, path: str, body: object, token: str) -> tuple[int, object]:
        try:
            return 200, await server.call(method, path, body, token)
        except RefusedError as refusal:
            return refusal.status, refusal.body

    try:
        yield call
    except ServerSaidNoError as no:
        reply = {"error": "shut_out"} if no.code in ("bad_token", "token_revoked") else no.reply
        raise RefusedError(no.status, reply) from None
    except UnreachableError as trouble:
        raise (trouble if trouble.while_retrying() else ClubOutOfReachError()) from None


async def put_on_server(job: ClubJob, copy: Copy, address: str) -> None:
    """While `job.club.syncing` is held."""
    server = Server(address)
    async with calling(server) as call:
        await server.meet()
        await joining.put_on_server(copy, call, server.stored_as)
        await job.club.save(copy)


async def start_on_server(job: ClubJob, copy: Copy) -> None:
    """One that doesn't answer is asked again. If it says no, results travel by link."""
    try:
        await put_on_server(job, copy, copy.membership.server)
    except RefusedError as refusal:
        if refusal.may_pass:
            raise
        copy.membership = replace(copy.membership, server="")
        await job.club.save(copy)


@contextlib.asynccontextmanager
async def _behind(save: Save) -> AsyncIterator[Save]:
    """So that the next page is fetched while the last is stored. A sync is safe to cut off anywhere."""
    under_way: list[asyncio.Future[None]] = []

    async def finish() -> None:
        if under_way:
            await under_way.pop()

    async def begin() -> None:
        await finish()
        under_way.append(asyncio.ensure_future(save()))

    try:
        yield begin
    finally:
        await finish()


async def send_to_club(job: ClubJob, _letter: Letter, _server: Server) -> None:
    store = job.club
    try:
        async with store.syncing:
            if (copy := await store.open()) and copy.membership.owes_start:
                await start_on_server(job, copy)
                if copy.membership.code:
                    job.prompts.notify_briefly(_("The club has its address now. Invite the members again."))
            if copy is None or not copy.membership.code:
                return
            server = Server.of(copy.membership)
            async with calling(server) as call, _behind(partial(store.save, copy)) as save:
                synced = await sync(copy, call, save)
            if copy.membership.trouble is None:
                await store.save(copy, synced_at=time.time())
    except ChangedElsewhereError:  # The club was left meanwhile.
        return
    finally:
        await store.show()
    if synced.is_keeper_no_more:
        job.prompts.notify_briefly(_("Another phone is the club’s keeper now."))
    elif lapsed := len(synced.lapsed):
        job.prompts.notify_briefly(
            ngettext(
                "{n} change wasn’t the keeper’s, and is undone.",
                "{n} changes weren’t the keeper’s, and are undone.",
                lapsed,
            )
        )
    if trouble := copy.membership.trouble:
        raise RefusedError(401, {"error": str(trouble)})
    for _version, no in synced.refused[:1]:
        raise RefusedError(no.status, no.reply)
