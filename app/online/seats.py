"""Getting a seat, and bringing its finished matches home.

`seat/CODE` holds the server's address, the token, and a witness for each match not yet in History.
"""

from __future__ import annotations

import contextlib
import time
from typing import Any

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id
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
    asked = await app.requests.get("pending")
    # Another table is wanted than the one whose reply was lost. That one is empty, and will expire.
    if (
        not body.items() <= asked.get("body", {}).items()
        or time.time() - asked.get("at", 0) > _REPEAT_SECONDS
    ):
        await app.requests.remove("pending")
    reply = await ask_once(app, server, "tables", body)
    await _keep(app, server, reply["code"], reply["token"])
    return str(reply["code"])


async def join_table(app: App, server: Server, code: str, name: str, seat: Seat | None) -> None:
    if await app.seats.get(code):
        return
    wanted = {} if seat is None else {"seat": seat}
    reply = await ask_once(app, server, f"tables/{code}/seats", {"name": name, **wanted})
    await _keep(app, server, code, reply["token"])


async def move_seat_here(app: App, server: Server, code: str, old_token: str) -> None:
    try:
        reply = await ask_once(app, server, f"tables/{code}/token", {}, old_token)
    except RefusedError:
        if await app.seats.get(code):  # The link was opened again, on the device that it brought the seat to.
            return
        raise
    await _keep(app, server, code, reply["token"])


async def ask_once(app: App, server: Server, path: str, body: dict[str, Any], token: str = "") -> Any:
    """The request is stored before it is sent, so after a lost reply, even a reload, it is the same one."""
    asked = await app.requests.get("pending")
    if asked.get("url") != server.address + path:
        asked = await app.requests.update(
            "pending", url=server.address + path, body={**body, "id": new_id()}, at=time.time()
        )
    try:
        return await server.call("POST", path, asked["body"], token)
    except RefusedError:
        await app.requests.remove("pending")
        raise


async def _keep(app: App, server: Server, code: str, token: str) -> None:
    await app.seats.update(code, server=server.address, token=token)
    await app.requests.remove("pending")


async def bring_home(
    app: App, server: Server, code: str, match_id: str, *, even_unfinished: bool = False
) -> bool:
    """Put a match in History if it is over, and forget its witness. True if it was."""
    record = merge.with_plain_id(
        read_record(await server.call("GET", f"tables/{code}/record?match={match_id}"))
    )
    if record.match.winner is None and not even_unfinished:
        return False
    if record.match.finished:
        with contextlib.suppress(ChangedElsewhereError):  # It is there already.
            await app.library.save(record)
    if witnesses := (await app.seats.get(code)).get("matches"):
        await app.seats.update(
            code, matches={key: seen for key, seen in witnesses.items() if key != match_id}
        )
    return True


async def give_up_seat(app: App, code: str) -> None:
    """Forget a seat that is gone, once its finished matches are safe."""
    seat = await app.seats.get(code)
    for match_id in seat.get("matches", {}):
        with contextlib.suppress(RefusedError):
            await bring_home(app, Server(seat["server"]), code, match_id)
    await app.seats.remove(code)


async def catch_up(app: App) -> None:
    """For tables that went on without this device: fetch what finished, and drop what has closed."""
    for code, seat in (await app.seats.all()).items():
        server = Server(seat["server"])
        with contextlib.suppress(UnreachableError):
            try:
                view = await server.call("GET", f"tables/{code}", token=seat["token"])
                for match_id in seat.get("matches", {}):
                    await bring_home(app, server, code, match_id, even_unfinished=view["expired"])
                if view["expired"]:
                    await app.seats.remove(code)
            except RefusedError as refusal:
                if refusal.is_final:
                    await give_up_seat(app, code)
