"""Getting a seat, giving it up, and fetching its finished matches into History."""

from __future__ import annotations

import asyncio
import contextlib
import json
import time
from dataclasses import replace

from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id
from app.online.job import OnlineJob
from app.online.stored import StoredSeat
from app.state.matches import ChangedElsewhereError
from app.state.outbox import DAY, Letter
from app.state.ui import Ui
from core import codec
from core.documents import match_copies
from core.match.record import Record
from core.match.rules import Rules
from core.match.seats import Seat
from core.messages.public_table import PublicTable
from core.messages.table_actions import ComeBack, Leave
from core.messages.tables import Act, Asked, AskForSeat, Join, NewTable, Seated, TableCreated
from core.table.state import Phase

_REPEAT_SECONDS = 3600
_ANSWER_PAUSE_SECONDS = 1


async def create_table(ui: Ui, server: Server, name: str, rules: Rules) -> str:
    body = codec.write(NewTable(name, rules))
    about = json.dumps(body, sort_keys=True)
    # Another name or other rules make another table. The one whose reply was lost is empty, and will expire.
    async with ui.outbox.asking(server, "tables", body, about=about, lasts=_REPEAT_SECONDS) as reply:
        created = codec.read(TableCreated, reply)
        await _store_seat(ui, server, created.code, created.token)
    return created.code


async def join_table(ui: Ui, server: Server, code: str, name: str, seat: Seat | None) -> None:
    if await ui.collection(StoredSeat).get(code):
        return
    async with ui.outbox.asking(server, f"tables/{code}/seats", codec.write(Join(name, seat))) as reply:
        await _store_seat(ui, server, code, codec.read(Seated, reply).token)


async def move_seat_here(ui: Ui, server: Server, code: str, old_token: str) -> None:
    try:
        async with ui.outbox.asking(server, f"tables/{code}/token", token=old_token) as reply:
            await _store_seat(ui, server, code, codec.read(Seated, reply).token)
    except RefusedError:
        # Unless the link was opened again, on the device that it brought the seat to.
        if not await ui.collection(StoredSeat).get(code):
            raise


async def ask_for_seat(ui: Ui, server: Server, code: str, name: str) -> bool:
    """Asks for a bot's seat and waits for the host's answer. True once the seat is this device's."""
    body = codec.write(AskForSeat(name))
    while True:
        with contextlib.suppress(UnreachableError):
            async with ui.outbox.asking(server, f"tables/{code}/latecomers", body) as reply:
                asked = codec.read(Asked, reply)
                while await _is_waiting(server, code, asked.ticket):  # noqa: ASYNC110
                    await asyncio.sleep(_ANSWER_PAUSE_SECONDS)
                return await _take_if_given(ui, server, code, asked.token)
        await asyncio.sleep(_ANSWER_PAUSE_SECONDS)


async def has_asked_for_seat(ui: Ui, server: Server, code: str) -> bool:
    return await ui.outbox.has_asked(server, f"tables/{code}/latecomers")


async def fetch_view(server: Server, code: str, token: str = "") -> PublicTable:
    return await server.get(PublicTable, f"tables/{code}", token)


async def _send(server: Server, code: str, act: Act, token: str) -> PublicTable:
    return codec.read(
        PublicTable, await server.call("POST", f"tables/{code}/actions", codec.write(act), token)
    )


async def _is_waiting(server: Server, code: str, ticket: str) -> bool:
    public = await fetch_view(server, code)
    is_open = not public.expired and public.phase is not Phase.OVER
    return is_open and any(one.ticket == ticket for one in public.latecomers)


async def _take_if_given(ui: Ui, server: Server, code: str, token: str) -> bool:
    try:
        await _send(server, code, Act(new_id(), ComeBack()), token)
    except RefusedError as refusal:
        if not refusal.is_final:
            raise
        return False
    await _store_seat(ui, server, code, token)
    return True


async def _store_seat(ui: Ui, server: Server, code: str, token: str) -> None:
    before = await ui.collection(StoredSeat).get(code)
    seat = StoredSeat(server.stored_as, token)
    await ui.collection(StoredSeat).put(
        code, replace(seat, matches=before.matches, fetched=before.fetched) if before else seat
    )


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
    return await server.get(Record, f"tables/{code}/record?match={match_id}")


async def set_left(ui: Ui, code: str, left: bool) -> None:
    await ui.collection(StoredSeat).change(code, lambda seat: replace(seat, left=left))


async def tell_of_leaving(ui: Ui, code: str) -> None:
    if seat := await ui.collection(StoredSeat).get(code):
        await ui.outbox.post(Letter("leave", code, seat.server, until=time.time() + DAY))


async def send_leaving(job: OnlineJob, letter: Letter, server: Server) -> None:
    """Unless the player has come back. In a match the seat stays theirs."""
    code = letter.about
    if (seat := await job.collection(StoredSeat).get(code)) and seat.left:
        try:
            if (await _send(server, code, Act(letter.id, Leave()), seat.token)).seat is None:
                await give_up_seat(job, code)
        except RefusedError as refusal:
            if refusal.may_pass:
                raise
            await _catch_up_with(job, code, seat)


async def give_up_seat(job: OnlineJob, code: str, *, even_unfinished: bool = False) -> None:
    """Forget a seat that is gone, once its finished matches are safe."""
    if seat := await job.collection(StoredSeat).get(code):
        for match_id in seat.matches:
            with contextlib.suppress(RefusedError):
                await fetch_finished_match(
                    job, Server.of(seat), code, match_id, even_unfinished=even_unfinished
                )
    await job.collection(StoredSeat).remove(code)
    await job.matches.refresh()  # Home then reads the seats again.


async def catch_up(job: OnlineJob) -> None:
    """For tables that went on without this device: fetch what finished, and drop what has closed."""
    for code, seat in (await job.collection(StoredSeat).all()).items():
        with contextlib.suppress(UnreachableError):
            await _catch_up_with(job, code, seat)
        if seat.left:
            await tell_of_leaving(job, code)


async def _catch_up_with(job: OnlineJob, code: str, seat: StoredSeat) -> None:
    server = Server.of(seat)
    try:
        if (await fetch_view(server, code, seat.token)).expired:
            return await give_up_seat(job, code, even_unfinished=True)
        for match_id in seat.matches:
            await fetch_finished_match(job, server, code, match_id)
    except RefusedError as refusal:
        if refusal.is_final:
            await give_up_seat(job, code)
    return None
