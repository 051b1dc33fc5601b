"""A desk with no server pairs its own rounds."""

import asyncio

import pytest

from app.application import new_app
from app.state.desks import FILES, StoredDesk, add_desk
from app.state.ui import Display
from app.tournament.local_desk import LocalDesk
from core.messages import tournament_file
from core.tournament.desk.transition import replay
from core.tournament.events import SetResult
from tests.support.formats import Hall


async def opened(app, desk_id):
    stored = await app.collection(StoredDesk).get(desk_id)
    return LocalDesk(app, desk_id, stored, await app.storage.get(FILES + desk_id))


@pytest.mark.anyio
async def test_two_tabs_that_find_a_round_due_pair_it_once_and_the_last_result_pairs_the_next(storage):
    app = new_app(storage, "/", Display(390, 844))
    unpaired = replay("evening", Hall("swiss", 4).state.events[:-1])
    desk_id = await add_desk(app.storage, app.collection(StoredDesk), unpaired)
    desk, other_tab = await opened(app, desk_id), await opened(app, desk_id)
    await asyncio.gather(desk.pair(), other_tab.pair())
    assert desk.state.events == other_tab.state.events
    for match, winner in (("R1", "t1"), ("R2", "t4")):
        await desk.change(SetResult(match, winner, **desk.stamp()))
    stored = tournament_file.loads(await app.storage.get(FILES + desk_id))
    assert (len(stored.log), stored.rounds[2].tables) == (7, (("t1", "t4"), ("t2", "t3")))
