"""What version 1 stored on a device still opens."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from app.application import new_app
from app.device.file_storage import FileStorage
from app.online.stored import StoredSeat
from app.play.local_table import LocalTable
from app.state.desks import FILES, StoredDesk
from app.state.matches import new_record
from app.state.ui import Display
from app.tournament.at_table import reports
from app.tournament.remote_desk import RemoteDesk
from core.match.events import Score
from core.match.record import Pair
from core.match.rules import Rules
from core.match.seats import Seat, Team

pytestmark = pytest.mark.anyio
SAMPLE = Path(__file__).parents[2] / "samples" / "device-v1"


@pytest.fixture
def app(tmp_path):
    return new_app(FileStorage(shutil.copytree(SAMPLE, tmp_path / "device")), "/", Display(390, 844))


async def test_matches_and_settings(app):
    await app.preferences.load()
    settings = app.preferences.now
    assert (settings.language, settings.rules.target, settings.names) == (
        "es",
        200,
        ("Ana", "Ben", "Cruz", "Dee"),
    )
    totals = {summary.id: summary.totals for summary in await app.matches.summaries()}
    assert totals == {"open": (41, 0), "done": (0, 150), "long": (0, 0)}
    assert (await app.matches.load("open")).record.events == (Score(Team.A, 41),)


async def test_a_game_in_hand(app):
    table = LocalTable(app.matches, await app.matches.load("long"), lambda: app.preferences.now)
    assert (table.own_seat, table.view.awaited, sum(table.view.known.counts)) == (
        Seat.SOUTH,
        (Seat.SOUTH,),
        34,
    )


async def test_a_seat_a_desk_and_a_waiting_report(app):
    seat = await app.collection(StoredSeat).get("JKMNPR")
    assert (seat.token, seat.matches["m1"].hands) == ("sample-token", {"2": ["9-4"]})
    desk = RemoteDesk(
        app,
        "evening",
        await app.collection(StoredDesk).get("evening"),
        await app.storage.get(FILES + "evening"),
    )
    assert (desk.code, desk.state.settings.name, desk.state.drawn) == ("ACDEFH", desk.stored.name, True)
    assert reports.is_reported((await app.matches.load("done")).record, await app.entries.get("done"))
    assert (await app.live_scores.get("done")).code == "TWXY34"


async def test_a_change_keeps_each_stored_key_and_those_of_a_later_version(app):
    before = await app.storage.get("entry/done")
    later = json.loads(before) | {"added_later": 1}
    await app.storage.swap("entry/done", before, json.dumps(later))
    await app.entries.change("done", lambda entry: replace(entry, status="held"))
    del later["deadline"]  # A null is stored as no key.
    assert json.loads(await app.storage.get("entry/done")) == later | {"status": "held"}


async def test_a_change_does_not_bring_back_what_was_removed(app):
    seats = app.collection(StoredSeat)
    await seats.remove("JKMNPR")
    await seats.change("JKMNPR", lambda seat: seat.with_fetched("m1"))
    assert await app.storage.keys("seat/") == []


@pytest.mark.parametrize(
    "text", ["", "[]", '{"matches": {}}', '{"server": "s", "token": "t", "matches": {"m": 1}}']
)
async def test_a_value_that_cannot_be_read_hides_no_other(app, text):
    await app.storage.swap("seat/BROKEN", None, text)
    assert list(await app.collection(StoredSeat).all()) == ["JKMNPR"]


async def test_remembered_names_and_those_in_matches_become_the_list_of_players(app):
    await app.matches.save(new_record(Rules(), (Pair(("ÁNA", "Ramón")), Pair(("Ramon", "")))))
    await app.preferences.load()
    await app.players.carry_over()
    assert app.players.now.listed == ["Ana", "Ben", "Cruz", "Dee", "Ramón"]
    await app.players.add(["Eva", "", "ramon", ""])
    reopened = new_app(app.storage, "/", app.display)
    await reopened.players.load()
    assert reopened.players.now.listed == ["Eva", "Ramón", "Ana", "Ben", "Cruz", "Dee"]


async def test_an_older_summary_learns_whether_its_match_had_bots(app):
    with_bots = {summary.id: summary.has_bots for summary in await app.matches.summaries()}
    assert with_bots == {"open": False, "done": False, "long": True}
