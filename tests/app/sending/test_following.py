"""A phone on the lasting app, its server at one address after another, and others that claim to be it."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from app import routes
from app.client.errors import AnotherServerError, RefusedError
from app.client.server import Server
from app.device import services, web_page
from app.device.file_storage import FileStorage
from app.online.stored import StoredSeat
from app.state.desks import StoredDesk
from app.tournament.at_table import reports
from core.match.events import Score
from core.match.seats import Team
from core.text.links import app_link
from tests.app.club.conftest import Club
from tests.server.club_client import Member
from tests.server.clubs.test_upgrade import PHONES
from tests.server.desk_client import Holder
from tests.server.process import Bones, free_port
from tests.server.table_client import Guest, api_of, ok
from tests.support.cases import SAMPLES
from tests.support.club_phones import match
from tests.support.impostor import Impostor
from tests.support.phones import SITE

pytestmark = pytest.mark.anyio


class Laptop(Bones):
    def __init__(self, folder, *flags):
        super().__init__(folder, ("--app-url", SITE, *flags), env={"BONES_RATE_LIMIT": "off"})

    def start(self):
        self.env["BONES_PUBLIC_URL"] = self.url
        super().start()
        with api_of(self) as api:
            self.info = ok(api.get("/info"))

    def move(self):
        self.stop()
        self.port = free_port()
        self.start()


@pytest.fixture
def laptop(tmp_path):
    with Laptop(tmp_path) as running:
        yield running


@pytest.fixture
async def club(tmp_path, monkeypatch):
    club = Club(tmp_path, monkeypatch)
    yield club
    for phone in club.phones:
        phone.kill()


async def scan(phone, server, route=""):
    await phone.go(app_link(server.url, route, SITE).partition("#")[2])
    await phone.until(lambda: not phone.app.navigator.route.startswith("/at/"), "way on")


async def stored(phone, *prefixes):
    return {key: text for prefix in prefixes for key, text in (await phone.storage.items(prefix)).items()}


class Night:
    """A phone with a club, a seat, a desk and a table's card, and a result that waits."""

    async def begin(self, club, laptop):
        with api_of(laptop) as api:
            self.keeper, self.table, self.desk = Member.keeper(api), Guest.create(api), Holder.drawn(api)
            self.invitation = f"/shared-club/{self.keeper.code}/{self.keeper.invitation().token}"
            card = self.desk.card(1).token
        self.phone = phone = await club.phone("ben")
        await phone.app.preferences.set(own_name="Ben")
        await scan(phone, laptop, self.invitation)
        await phone.type("Your name", "Ben")
        await phone.tap("Join…")
        await phone.sees("Up to date at")
        await scan(phone, laptop, f"/c/{self.table.code}")
        await phone.tap("Join")
        await phone.sees("Seat 2: Ben")
        await scan(phone, laptop, f"/t/{self.desk.code}/key/{self.desk.token}")
        await phone.sees("Table 1")
        await scan(phone, laptop, f"/card/{self.desk.code}/{card}")
        await phone.until(lambda: phone.app.navigator.route.startswith("/match/"))
        self.id, app = phone.app.navigator.route.split("/")[2], phone.app
        await phone.go("/")
        laptop.stop()
        won = replace((await app.matches.load(self.id)).record, events=(Score(Team.A, 150),))
        await phone.correct(won)
        await reports.file_report(app, won, entry := await app.entries.get(self.id))
        await phone.until(lambda: {one.kind for one in app.outbox.failed} == {"report", "score", "club"})
        seat, live = await app.collection(StoredSeat).get(self.table.code), await app.live_scores.get(self.id)
        self.tokens = [seat.token, live.token, entry.card, self.desk.token, app.club.stored.membership.token]
        return self

    async def goes_on_at(self, laptop):
        phone = self.phone
        await scan(phone, laptop)
        await phone.until(lambda: not phone.app.outbox.letters, "empty outbox")
        with api_of(laptop) as api:
            self.keeper.api = self.desk.api = api
            assert self.keeper.totals() == {self.id: [150, 0]}
            assert self.desk.match("W1")["score"] == [150, 0]
            assert len(ok(self.keeper.call("GET", "/members"))["members"]) == 1
        await phone.tap(f"Back to online table {self.table.code}")
        await phone.sees("Seat 2: Ben")
        ((desk_id, desk),) = (await phone.app.collection(StoredDesk).all()).items()
        assert (Server.of(desk).address, phone.app.known_server) == (laptop.url, laptop.url)
        await phone.go(routes.desk(desk_id))
        await phone.sees("Table 1")


@pytest.mark.parametrize("as_released", [False, True], ids=["stored with an id", "stored as 263b35d did"])
async def test_one_scan_carries_all_on_and_no_other_server_gets_any_of_it(club, laptop, as_released):
    night = await Night().begin(club, laptop)
    phone, kinds = night.phone, ("seat/", "desk/", "entry/", "live/", "outbox/report")
    if as_released:
        phone.kill()
        items = await stored(phone, *kinds, "outbox/", "club/membership")
        mark = f"#{laptop.info['id']}/own"
        assert all(mark in text for text in items.values())
        await phone.storage.write({key: text.replace(mark, "") for key, text in items.items()})
        await phone.open()
    laptop.move()
    before = await stored(phone, *kinds)

    for relay_to in (None, laptop.url):
        with Impostor(laptop.info, relay_to) as impostor:
            await scan(phone, impostor)
        assert impostor.heard.count("POST /api/v1/proof") >= len(night.tokens)
        assert [one for one in (*night.tokens, night.table.code) if one in impostor.heard] == []
        assert await stored(phone, *kinds) == before
    await night.goes_on_at(laptop)


async def test_nothing_is_sent_or_lost_when_another_server_takes_the_old_address(club, laptop, tmp_path):
    night = await Night().begin(club, laptop)
    phone, old_port = night.phone, laptop.port
    laptop.move()
    (tmp_path / "other").mkdir()
    seat = await phone.app.collection(StoredSeat).get(night.table.code)
    with Bones(tmp_path / "other", port=old_port):
        with pytest.raises(AnotherServerError):
            await Server.of(seat).link("#/c/AC3K9X/seat/token")
        phone.app.outbox.try_now()
        await phone.go(routes.OUTBOX)
        await phone.sees("Another server has this address now")
        await phone.go(routes.by_code(night.table.code))
        await phone.sees("Another server has this address now")
    with Impostor(laptop.info, laptop.url, old_port) as relay, pytest.raises(AnotherServerError):
        await Server.of(seat).call("GET", f"tables/{night.table.code}", token=seat.token)
    await night.goes_on_at(laptop)

    with Impostor(laptop.info, port=old_port) as claimant, pytest.raises(RefusedError):
        await Server.of(seat).call("GET", f"tables/{night.table.code}", token=seat.token)
    assert [one for one in night.tokens if one in relay.heard + claimant.heard] == []


async def test_links_that_copy_the_codes_take_over_no_desk_and_get_no_token(club, laptop):
    night = await Night().begin(club, laptop)
    phone = night.phone
    laptop.move()
    desks = await stored(phone, "desk/")
    with Impostor(laptop.info, laptop.url) as relay:
        with api_of(laptop) as api:
            night.desk.api = api
            new_key = ok(night.desk.post("/key"))["token"]
        await scan(phone, relay, f"/t/{night.desk.code}/key/{new_key}")
        await phone.until(lambda: phone.app.navigator.route.startswith("/desk/"))
        await scan(phone, relay, night.invitation)
        await phone.tap("Yes, do it")
        await phone.until(lambda: phone.app.navigator.route == routes.LADDER)
    assert desks.items() < (await stored(phone, "desk/")).items()
    assert [one for one in night.tokens if one in relay.heard] == []


async def test_a_club_of_263b35d_follows_its_server_at_the_first_start(club, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as database:
        database.executescript((SAMPLES / "club-server-v4.sql").read_text("utf-8"))
    with Laptop(tmp_path, "--database", f"sqlite:///{tmp_path / 'old.db'}") as laptop:
        for name, items in PHONES.items():
            old = json.loads(items["shared/club"]) | {"server": f"http://127.0.0.1:{free_port()}/"}
            await FileStorage(tmp_path / name).write(items | {"shared/club": json.dumps(old)})
            phone = await club.phone(name, app_link(laptop.url, routes.LADDER, SITE).partition("#")[2])
            await phone.sees("Up to date at")


async def test_what_was_kept_at_the_laptops_address_reaches_the_club_and_moves_in_one_step(
    club, laptop, monkeypatch
):
    club.served_by(laptop.url)
    at_laptop, links = replace(web_page.facts(), lasting_url=SITE), []
    monkeypatch.setattr(web_page, "facts", lambda: at_laptop)
    monkeypatch.setattr(web_page, "go_to", links.append)
    ana = await club.keeper(match("one"), match("open", points=(41, 0)))
    await ana.go(routes.ONLINE)
    await ana.type("Your name", "Ana")
    await ana.tap("Make a table")
    await ana.sees("Seat 1: Ana")
    await ana.go("/")
    await ana.tap("This address won’t last…")
    await ana.until(lambda: links)
    before = await ana.storage.keys("")
    ana.kill()

    club.served_by("")
    site, _hash, route = links[0].partition("#")
    moved = await club.phone("lasting", route[:-20])
    await moved.tap("Bring them here")
    await moved.sees("This link has lost its end")
    await moved.tap("OK")
    assert (site, await moved.storage.keys("match/")) == (SITE, [])
    await moved.go(route)
    await moved.tap("Bring them here")
    await moved.sees("New: 2.")
    await moved.tap("OK")
    laptop.move()
    await moved.app.matches.save(match("two"))
    await scan(moved, laptop)
    await moved.tap("Back to online table…")
    await moved.sees("Seat 1: Ana")
    await moved.until(lambda: moved.totals and len(moved.totals) == 2 and not moved.app.club.copy.waiting)
    membership = moved.app.club.copy.membership
    with api_of(laptop) as api:
        assert set(Member(api, membership.code, membership.key).totals()) == {"one", "two"}
    assert await ana.storage.keys("") == before


async def test_a_pasted_link_says_what_is_wrong_with_its_server(club, laptop, monkeypatch):
    phone = await club.phone("ben")

    async def paste(text, *words):
        async def copied():
            return text

        monkeypatch.setattr(services, "copied_text", copied)
        await phone.go(routes.LINK)
        await phone.sees(*words)

    await paste(f"http://127.0.0.1:{free_port()}/#/c/AC3K9X", "No Bones answers at this link")
    await paste("http://hall.invalid:8150/#/c/AC3K9X", "Open http://hall.invalid:8150/")
    released = {"name": "bones", "version": "0.1.0", "public_url": None}
    for info, words in [
        ({"hello": "world"}, "No Bones answers at this link"),
        (released, "The server must be updated"),
        (laptop.info | {"version": "0.0.9"}, "The server must be updated"),
        (laptop.info | {"version": "99.0"}, "This app must be updated"),
    ]:
        await phone.go("/")
        with Impostor(info) as other:
            await paste(f"Come! {other.url}#/c/AC3K9X", words)
    await paste(f"{laptop.url}t/AC3K9X/teams", "That page opens in the browser")
    await paste("Milk and eggs", "Copy the link that you were sent")
    await phone.type("The link", "Milk")
    await phone.tap("Open the link")
    await phone.sees("That isn’t a Bones link")
