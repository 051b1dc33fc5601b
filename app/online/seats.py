"""Getting a seat, giving it up, and fetching its finished matches into History."""

from __future__ import annotations

import contextlib
import time
from typing import Any

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id
from app.online.stored import PendingRequest, StoredSeat
from app.state.app import App
from app.state.matches import ChangedElsewhereError
from core import merge
from core.formats.record_json import read_record
from core.formats.rules_json import write_rules
from core.rules import Rules
from core.seats import Seat

_REPEAT_SECONDS = 3600


async def create_table(app: App, server: Server, name: str, rules: Rules) -> str:
    body = {"name": name, "rules": write_rules(rules)}
    asked = await pending_request(app)
    # Another table is wanted than the one whose reply was lost. That one is empty, and will expire.
    if asked and (not body.items() <= asked.body.items() or time.time() - asked.at > _REPEAT_SECONDS):
        await _forget_request(app)
    reply = await _ask_once(app, server, "tables", body)
    await _store_seat(app, server, reply["code"], reply["token"])
    return str(reply["code"])


async def join_table(app: App, server: Server, code: str, name: str, seat: Seat | None) -> None:
    if await app.collection(StoredSeat).get(code):
        return
    wanted = {} if seat is None else {"seat": seat}
    reply = await _ask_once(app, server, f"tables/{code}/seats", {"name": name, **wanted})
    await _store_seat(app, server, code, reply["token"])


async def move_seat_here(app: App, server: Server, code: str, old_token: str) -> None:
    try:
        reply = await _ask_once(app, server, f"tables/{code}/token", {}, old_token)
    except RefusedError:
        if await app.collection(StoredSeat).get(
            code
        ):  # The link was opened again, on the device that it brought the seat to.
            return
        raise
    await _store_seat(app, server, code, reply["token"])


async def pending_request(app: App) -> PendingRequest | None:
    return await app.collection(PendingRequest).get(PendingRequest.NAME)


async def _ask_once(app: App, server: Server, path: str, body: dict[str, Any], token: str = "") -> Any:
    """The request is stored before it is sent, so after a lost reply, even a reload, it is the same one."""
    asked = await pending_request(app)
    if asked is None or asked.url != server.address + path:
        asked = PendingRequest(server.address + path, {**body, "id": new_id()}, time.time())
        await app.collection(PendingRequest).put(PendingRequest.NAME, asked)
    try:
        return await server.call("POST", path, asked.body, token)
    except RefusedError:
        await _forget_request(app)
        raise


async def _forget_request(app: App) -> None:
    await app.collection(PendingRequest).remove(PendingRequest.NAME)


async def _store_seat(app: App, server: Server, code: str, token: str) -> None:
    before = await app.collection(StoredSeat).get(code)
    await app.collection(StoredSeat).put(
        code, StoredSeat(server.address, token, before.matches if before else {})
    )
    await _forget_request(app)


async def fetch_finished_match(
    app: App, server: Server, code: str, match_id: str, *, even_unfinished: bool = False
) -> bool:
    """Put a match in History if it is over, and forget its seen deals. True if it was."""
    record = merge.with_plain_id(
        read_record(await server.call("GET", f"tables/{code}/record?match={match_id}"))
    )
    if record.match.winner is None and not even_unfinished:
        return False
    if record.match.finished:
        with contextlib.suppress(ChangedElsewhereError):  # It is there already.
            await app.matches.save(record)
    await app.collection(StoredSeat).change(code, lambda seat: seat.without_match(match_id))
    return True


async def give_up_seat(app: App, code: str) -> None:
    """Forget a seat that is gone, once its finished matches are safe."""
    if seat := await app.collection(StoredSeat).get(code):
        for match_id in seat.matches:
            with contextlib.suppress(RefusedError):
                await fetch_finished_match(app, Server(seat.server), code, match_id)
    await app.collection(StoredSeat).remove(code)


async def catch_up(app: App) -> None:
    """For tables that went on without this device: fetch what finished, and drop what has closed."""
    for code, seat in (await app.collection(StoredSeat).all()).items():
        server = Server(seat.server)
        with contextlib.suppress(UnreachableError):
            try:
                view = await server.call("GET", f"tables/{code}", token=seat.token)
                for match_id in seat.matches:
                    await fetch_finished_match(app, server, code, match_id, even_unfinished=view["expired"])
                if view["expired"]:
                    await app.collection(StoredSeat).remove(code)
            except RefusedError as refusal:
                if refusal.is_final:
                    await give_up_seat(app, code)
