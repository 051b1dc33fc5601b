"""Which match the app opens by itself."""

from dataclasses import replace

import pytest

from app.application import new_app
from app.online.seen_deals import SeenDeals
from app.online.stored import StoredSeat
from app.resume import LATELY_SECONDS, note_visit, route_under_way
from app.state.ui import Display
from core.match.events import Score
from core.match.record import Seating
from core.match.seats import Team
from tests.support.device import scored

pytestmark = pytest.mark.anyio


@pytest.fixture
def app(storage):
    return new_app(storage, "/", Display(390, 844))


async def test_it_is_the_unfinished_match_that_was_opened_last(app):
    await app.matches.save(scored("real"))
    await app.matches.save(replace(scored("here"), seating=Seating((None,) * 4)))
    await app.matches.save(scored("won", Score(Team.A, 150)))
    assert await route_under_way(app, 0) is None

    await note_visit(app, "real", 1)
    assert await route_under_way(app, 9) == "/match/real"
    for at, match in enumerate(("here", "won", "deleted"), start=2):
        await note_visit(app, match, at)
    assert await route_under_way(app, 9) == "/table/here"


async def test_an_online_table_counts_while_its_match_is_not_in_history(app):
    seats = app.collection(StoredSeat)
    await seats.put("KXQP", StoredSeat("http://hall.test/", "token", {"m1": SeenDeals("end")}))
    await note_visit(app, "KXQP", 1)
    assert await route_under_way(app, 2) == "/c/KXQP"
    await seats.change("KXQP", lambda seat: seat.with_fetched("m1"))
    assert await route_under_way(app, 2) is None


async def test_an_old_or_damaged_visit_counts_for_nothing_and_is_dropped(app, storage):
    for match in ("old", "damaged"):
        await app.matches.save(scored(match))
    await note_visit(app, "old", 1)
    await storage.swap("visit/damaged", None, '{"at": "today"}')
    assert await route_under_way(app, LATELY_SECONDS) == "/match/old"
    assert await route_under_way(app, LATELY_SECONDS + 1) is None

    await note_visit(app, "new", LATELY_SECONDS + 1)
    assert await storage.keys("visit/") == ["visit/new"]
