"""Getting a seat, giving it up, and fetching its finished matches into History."""

from __future__ import annotations

import asyncio
import contextlib
import time
from dataclasses import replace
from typing import Any

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id, pauses
from app.online.job import OnlineJob
from app.online.stored import PendingRequest, StoredSeat
from app.state.matches import ChangedElsewhereError
from app.state.ui import Ui
from core.documents import match_copies
from core.match.record import Record
from core.match.rules import Rules
from core.match.seats import Seat
from core.messages.public_table_json import read_public_table
from core.messages.record_json import read_record
from core.messages.rules_json import write_rules
from core.table.state import Phase

_REPEAT_SECONDS = 3600
_ANSWER_PAUSE_SECONDS = 1


async def create_table(ui: Ui, server: Server, name: str, rules: Rules) -> str:
    body = {"name": name, "rules": write_rules(rules)}
    asked = await pending_request(ui)
    # Another table is wanted than the one whose reply was lost. That one is empty, and will expire.
    if asked and (not body.items() <= asked.body.items() or time.time() - asked.at > _REPEAT_SECONDS):
        await _forget_request(ui)
    reply = await _ask_once(ui, server, "tables", body)
    await _store_seat(ui, server, reply["code"], reply["token"])
    return str(reply["code"])


async def join_table(ui: Ui, server: Server, code: str, name: str, seat: Seat | None) -> None:
    if await ui.collection(StoredSeat).get(code):
        return
    wanted = {} if seat is None else {"seat": seat}
    reply = await _ask_once(ui, server, f"tables/{code}/seats", {"name": name, **wanted})
    await _store_seat(ui, server, code, reply["token"])


async def move_seat_here(ui: Ui, server: Server, code: str, old_token: str) -> None:
    try:
        reply = await _ask_once(ui, server, f"tables/{code}/token", {}, old_token)
    except RefusedError:
        if await ui.collection(StoredSeat).get(
            code
        ):  # The link was opened again, on the device that it brought the seat to.
            return
        raise
    await _store_seat(ui, server, code, reply["token"])


async def ask_for_seat(ui: Ui, server: Server, code: str, name: str) -> bool:
    """Asks for a bot's seat and waits for the host's answer. True once the seat is this device's."""
    while True:
        with contextlib.suppress(UnreachableError):
            asked = await _ask_once(ui, server, f"tables/{code}/latecomers", {"name": name})
            while await _is_waiting(server, code, asked["ticket"]):  # noqa: ASYNC110
                await asyncio.sleep(_ANSWER_PAUSE_SECONDS)
            return await _take_if_given(ui, server, code, asked["token"])
        await asyncio.sleep(_ANSWER_PAUSE_SECONDS)


async def has_asked_for_seat(ui: Ui, code: str) -> bool:
    asked = await pending_request(ui)
    return asked is not None and asked.url.endswith(f"/{code}/latecomers")


async def _is_waiting(server: Server, code: str, ticket: str) -> bool:
    public = read_public_table(await server.call("GET", f"tables/{code}"))
    is_open = not public.expired and public.table.phase is not Phase.OVER
    return is_open and any(one.ticket == ticket for one in public.latecomers)


async def _take_if_given(ui: Ui, server: Server, code: str, token: str) -> bool:
    try:
        await server.call(
            "POST", f"tables/{code}/actions", {"id": new_id(), "action": {"type": "back"}}, token
        )
    except RefusedError as refusal:
        if not refusal.is_final:
            raise
        await _forget_request(ui)
        return False
    await _store_seat(ui, server, code, token)
    return True


async def pending_request(ui: Ui) -> PendingRequest | None:
    return await ui.collection(PendingRequest).get(PendingRequest.NAME)


async def _ask_once(ui: Ui, server: Server, path: str, body: dict[str, Any], token: str = "") -> Any:
    """The request is stored before it is sent, so after a lost reply, even a reload, it is the same one."""
    asked = await pending_request(ui)
    if asked is None or asked.url != server.address + path:
        asked = PendingRequest(server.address + path, {**body, "id": new_id()}, time.time())
        await ui.collection(PendingRequest).put(PendingRequest.NAME, asked)
    try:
        return await server.call("POST", path, asked.body, token)
    except RefusedError:
        await _forget_request(ui)
        raise


async def _forget_request(ui: Ui) -> None:
    await ui.collection(PendingRequest).remove(PendingRequest.NAME)


async def _store_seat(ui: Ui, server: Server, code: str, token: str) -> None:
    before = await ui.collection(StoredSeat).get(code)
    seat = StoredSeat(server.address, token)
    await ui.collection(StoredSeat).put(
        code, replace(seat, matches=before.matches, fetched=before.fetched) if before else seat
    )
    await _forget_request(ui)


async def fetch_finished_match(
    job: OnlineJob, server: Server, code: str, match_id: str, *, even_unfinished: bool = False
) -> None:
    """Put a match in History if it is over, once."""
    record = match_copies.with_plain_id(await fetch_record(server, code, match_id))
    seat = await job.collection(StoredSeat).get(code)
    if (record.match.winner is None and not even_unfinished) or not seat or match_id in seat.fetched:
        return
    if record.match.finished:
        with contextlib.suppress(ChangedElsewhereError):  # It is there already.
            await job.matches.save(record)
    await job.collection(StoredSeat).change(code, lambda seat: seat.with_fetched(match_id))


async def fetch_record(server: Server, code: str, match_id: str) -> Record:
    return read_record(await server.call("GET", f"tables/{code}/record?match={match_id}"))


async def set_left(ui: Ui, code: str, left: bool) -> None:
    await ui.collection(StoredSeat).change(code, lambda seat: replace(seat, left=left))


async def tell_of_leaving(job: OnlineJob, code: str) -> None:
    """Until the server has heard, or the player has come back. In a match the seat stays theirs."""
    body, waits = {"id": new_id(), "action": {"type": "leave"}}, pauses()
    while (seat := await job.collection(StoredSeat).get(code)) and seat.left:
        with contextlib.suppress(UnreachableError):
            try:
                view = await Server(seat.server).call("POST", f"tables/{code}/actions", body, seat.token)
            except RefusedError:
                return await _catch_up_with(job, code, seat)
            return await give_up_seat(job, code) if view["seat"] is None else None
        await asyncio.sleep(next(waits))
    return None


async def give_up_seat(job: OnlineJob, code: str, *, even_unfinished: bool = False) -> None:
    """Forget a seat that is gone, once its finished matches are safe."""
    if seat := await job.collection(StoredSeat).get(code):
        for match_id in seat.matches:
            with contextlib.suppress(RefusedError):
                await fetch_finished_match(
                    job, Server(seat.server), code, match_id, even_unfinished=even_unfinished
                )
    await job.collection(StoredSeat).remove(code)
    await job.matches.refresh()  # Home then reads the seats again.


async def catch_up(job: OnlineJob) -> None:
    """For tables that went on without this device: fetch what finished, and drop what has closed."""
    for code, seat in (await job.collection(StoredSeat).all()).items():
        with contextlib.suppress(UnreachableError):
            await _catch_up_with(job, code, seat)
        if seat.left:
            job.run(tell_of_leaving(job, code))


async def _catch_up_with(job: OnlineJob, code: str, seat: StoredSeat) -> None:
    server = Server(seat.server)
    try:
        if (await server.call("GET", f"tables/{code}", token=seat.token))["expired"]:
            return await give_up_seat(job, code, even_unfinished=True)
        for match_id in seat.matches:
            await fetch_finished_match(job, server, code, match_id)
    except RefusedError as refusal:
        if refusal.is_final:
            await give_up_seat(job, code)
    return None
