"""What version 1 stored on a device still opens."""

import shutil
from pathlib import Path

import pytest

from app.device.file_storage import FileStorage
from app.online.seen_deals import Witness
from app.play.local_table import LocalTable
from app.state.app import App, Display
from app.tournament import reports
from app.tournament.desk import FILES
from app.tournament.remote_desk import RemoteDesk
from core.events import Score
from core.seats import Seat, Team

pytestmark = pytest.mark.anyio
SAMPLE = Path(__file__).parent.parent / "samples" / "device-v1"


@pytest.fixture
def app(tmp_path):
    return App(FileStorage(shutil.copytree(SAMPLE, tmp_path / "device")), "/", Display(390, 844))


async def test_matches_and_settings(app):
    await app.preferences.load()
    settings = app.preferences.now
    assert (settings.language, settings.rules.target, settings.names) == (
        "es",
        200,
        ("Ana", "Ben", "Cruz", "Dee"),
    )
    totals = {summary.id: summary.totals for summary in await app.library.summaries()}
    assert totals == {"open": (41, 0), "done": (0, 150), "long": (0, 0)}
    assert (await app.library.load("open")).record.events == (Score(Team.A, 41),)


async def test_a_game_in_hand(app):
    table = LocalTable(app.library, await app.library.load("long"), lambda: app.preferences.now)
    assert (table.own_seat, table.view.awaited, sum(table.view.known.counts)) == (
        Seat.SOUTH,
        (Seat.SOUTH,),
        34,
    )


async def test_a_seat_a_desk_and_a_waiting_report(app):
    seat = await app.seats.get("JKMNPR")
    assert (seat["token"], Witness(**seat["matches"]["m1"]).hands) == ("sample-token", {"2": ["9-4"]})
    desk = RemoteDesk(
        app, "evening", await app.desks.get("evening"), await app.storage.get(FILES + "evening")
    )
    assert (desk.code, desk.state.settings.name, desk.state.drawn) == ("ACDEFH", desk.note["name"], True)
    assert reports.is_reported((await app.library.load("done")).record, await app.entries.get("done"))
