"""An evening on several phones, through their real screens and a real server."""

import json

import httpx
import pytest

from app.club.evening.running import last_look
from app.club.evening.store import EveningStore
from app.club.job import ClubJob
from app.state.match_links import LiveScore
from core.match.events import Score
from core.match.rules import Rules
from core.match.seats import Team
from tests.server.evening_client import PEOPLE
from tests.support.cases import SAMPLES
from tests.support.club_phones import Phone
from tests.support.desks import eventually

pytestmark = pytest.mark.anyio
FIRST, SECOND = "Caridad & Pepe v Ñico & Mirta", "Lázaro & Olga v Raúl & Tomás"


async def begin(club, people=10):
    """Gives the phone that runs it, the TV's address, and the route that its code leads to."""
    ana = await club.keeper()
    await ana.app.players.add(PEOPLE[:people])
    await ana.app.club.edit(lambda edits: edits.add_players(["Pepe"]))
    await ana.app.preferences.set(rules=Rules(target=100))
    await ana.go("/night")
    await ana.tap(*PEOPLE[:people], "Start")
    await ana.until(lambda: last_look(ana.app.give(ClubJob)).view)
    await ana.tap("TV and tables", "Share the link")
    await ana.until(lambda: club.sent)
    return (
        ana,
        club.sent[-1],
        await club.link(ana, "TV and tables", "Show the tables’ code here", "Share the link"),
    )


async def sit_at(phone, table, *more):
    await phone.tap(f"Table {table}: …", *more)
    await phone.until(lambda: phone.app.navigator.route.startswith("/match/"))
    return phone.app.navigator.route.rpartition("/")[2]


async def enter(phone, match_id, *scores):
    stored = await phone.app.matches.load(match_id)
    await phone.correct(stored.record.extended(*(Score(Team(team), points) for team, points in scores)))


async def shows(address, text):
    async with httpx.AsyncClient(trust_env=False) as tv:

        async def has_it():
            return text in (await tv.get(address)).text

        await eventually(has_it)


async def test_tables_score_themselves_through_a_dead_phone_and_a_killed_server(served, bones):
    ana, tv, code = await begin(served)
    guest, ben = await served.phone("guest", code), await served.member("Pepe", ana)
    await ana.go("/night")
    await ben.go("/night")
    one, two = await sit_at(guest, 1), await sit_at(ben, 2)
    assert (await guest.app.matches.load(one)).record.rules.target == 100
    await enter(guest, one, (0, 41))
    await shows(tv, "<b>41</b>")
    await ana.sees("41")

    guest.kill()
    spare = await served.phone("spare", code)
    assert await sit_at(spare, 1, "Carry on from this phone") == one
    bones.stop()
    await enter(spare, one, (1, 10), (0, 60))
    await enter(ben, two, (0, 30), (1, 100))
    await ana.tap("Table 2 · Final score")
    await ana.type("Lázaro & Olga", "30")
    await ana.type("Raúl & Tomás", "100")
    await ana.tap("Save…")
    bones.start()

    await ana.sees("Table 1 · Now playing: Caridad & Pepe v", "Table 2 · Now playing: Raúl & Tomás v")
    await ben.go("/night")
    for phone in (ana, ben):
        await phone.has(**{one: (101, 10), two: (30, 100)})
        assert phone.app.club.club.conflicts == []
    assert spare.app.club.copy is None
    await spare.tap("Next match")
    await spare.sees("Table 1: Caridad & Pepe v")

    back = await served.phone("guest", f"/match/{one}")
    await enter(back, one, (1, 100))
    await back.sees("This phone no longer keeps the table’s score")

    await ana.tap("More", "End the evening")
    await ana.sees("Best of the night: Caridad & Pepe, 1–0", "Closest match: Lázaro & Olga 30 – 100")
    await shows(tv, "This evening has ended.")
    await spare.sees("This evening has ended.")
    assert (ana.app.matches.open, ana.totals[one]) == ((), (101, 10))


async def test_a_member_carries_the_evening_on_and_the_phone_that_ran_it_gives_way(served):
    ana, tv, code = await begin(served)
    ben = await served.member("Pepe", ana)
    await ana.go("/night")
    await enter(ana, (first := ana.app.matches.open[0].id), (0, 23))
    await shows(tv, "<b>23</b>")
    await eventually(lambda: ana.app.collection(LiveScore).get(first))
    ana.kill()

    guest = await served.phone("guest", code)
    await ben.go("/night")
    await ben.tap("More", "Run the evening from this phone", "Yes, do it")
    await ben.sees(f"Now playing: {FIRST}", f"Now playing: {SECOND}", "23")
    table = next(one.table for one in last_look(ben.app.give(ClubJob)).view.tables if one.match != first)
    await enter(guest, await sit_at(guest, table), (0, 100))
    await ben.sees("v Yolanda & Chucho")
    await shows(tv, "Tonight’s leaders")

    ana = await served.phone("ana", "/night")
    await ana.sees("Tap your table to keep its score.", "v Yolanda & Chucho")
    assert [one.totals for one in ana.app.matches.open] == [(23, 0)]


async def test_an_evening_that_the_last_release_stored_carries_on(club):
    phone = Phone(club.folder / "old")
    await phone.storage.write(json.loads((SAMPLES / "phone-v1-evening.json").read_text("utf-8")))
    club.phones.append(await phone.open("/night"))
    await phone.sees("Table 2 · Now playing: Luis & Mae v Ramón & Tito", "41", "Ben & Dee: 1–0, +42")
    await phone.tap("Who’s here")
    for name in ("Eva", "Gil"):
        await phone.type("Someone new", name)
        await phone.tap("Add")
    await phone.tap("Ana", "Done", "Start the match")
    await phone.sees("Table 1 · Now playing: Ben & Dee v Inés & Hugo")
    await (store := EveningStore(phone.app)).load()
    assert store.log.waiting == [("Eva",), ("Gil",)]
