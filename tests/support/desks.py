"""The app's desk, below the screen, on a real server."""

import asyncio
import time

from app.state.desks import FILES, StoredDesk, add_desk
from app.tournament.remote_desk import RemoteDesk, put_on_server
from core.match.record import Pair
from core.tournament.desk.transition import replay
from core.tournament.events import AddTeams, Configure, Draw

STAMP = {"by": "desk", "at": time.time()}
TEAMS = tuple(Pair((f"Ana {n}", f"Cruz {n}")) for n in range(4))


async def eventually(check):
    async with asyncio.timeout(30):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def until(check):
    async with asyncio.timeout(30):
        while not check():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def open_desk(app, desk_id):
    return RemoteDesk(
        app, desk_id, await app.collection(StoredDesk).get(desk_id), await app.storage.get(FILES + desk_id)
    )


async def desk_on(app, server, *events):
    state = replay("evening", [Configure({"tables": 2}, **STAMP), *events])
    desk_id = await add_desk(app.storage, app.collection(StoredDesk), state)
    await put_on_server(app, server, desk_id, state)
    return await open_desk(app, desk_id)


async def drawn_desk(app, server):
    return await desk_on(app, server, AddTeams(TEAMS, True, **STAMP), Draw(("t1", "t2", "t3", "t4"), **STAMP))
