"""What one device shows and stores as people come and go, against a real server process."""

import asyncio
import contextlib
import time

import pytest

from app.application import new_app
from app.client.server import Server
from app.online import seats
from app.online.seen_deals import Verdict
from app.online.stored import StoredSeat
from app.online.table import menu
from app.online.table.remote_table import RemoteTable
from app.resume import note_visit, route_under_way
from app.sending.senders import start_sending
from app.state.ui import Display
from core import codec
from core.match.rules import Rules
from core.messages import table_actions as actions
from core.messages.public_table import PublicTable
from core.table.public import NUDGE
from core.table.state import Phase
from tests.server.table_client import Guest, api_of, is_over, one_with_bots, play_until
from tests.support.desks import until

pytestmark = pytest.mark.anyio
NAMES = [("Ana", "Cruz"), ("Ben", "Dee")]


class Phone:
    def __init__(self, storage, bones, api):
        self.app, self.server, self.api = new_app(storage, "/", Display(390, 844)), Server(bones.url), api

    async def host(self):
        """Ana's table, on this phone. Gives all four as clients of the API."""
        await start_sending(self.app)
        self.code = await seats.create_table(self.app, self.server, "Ana", Rules(target=50))
        ana = Guest(self.api, self.code, (await self.seat()).token)
        guests = [ana, *(ana.invite(name) for name in ("Ben", "Cruz", "Dee"))]
        async with self.opened() as table:
            await until(lambda: table.public.proof.values)
        return guests

    async def seat(self):
        return await self.app.collection(StoredSeat).get(self.code)

    @contextlib.asynccontextmanager
    async def opened(self, *, watching=False):
        seat = None if watching else await self.seat()
        view = await self.server.call("GET", f"tables/{self.code}", token=seat.token if seat else "")
        table = RemoteTable(self.app, self.server, codec.read(PublicTable, view), seat)
        following = asyncio.create_task(table.run())
        await until(lambda: len(table.present) < 4)  # The stream's first view has been dealt with.
        yield table
        following.cancel()
        await asyncio.wait([following])
        assert self.app.prompts.question is None


@pytest.fixture
def phone(storage, bones):
    with api_of(bones) as api:
        yield Phone(storage, bones, api)


async def play_out(guests, *tables):
    view = await asyncio.to_thread(play_until, guests, is_over)
    await until(lambda: all(table.view.phase is Phase.OVER for table in tables))
    return view


def result_on(table):
    return table.is_over, [pair.players for pair in table.teams], list(table.view.known.totals)


async def test_the_countdown_is_the_servers_deadline_whatever_is_dismissed(phone):
    ana, *_ = await phone.host()
    ana.do("timer", seconds=60)
    deadline = ana.do("begin")["deadline"]
    async with phone.opened() as table:
        await until(lambda: table.seconds_left < 59.5)
        before = table.seconds_left
        table.dismiss()
        assert deadline - time.time() - 0.01 <= table.seconds_left <= before


async def test_a_phone_that_reconnects_leaves_its_stand_in_until_its_owner_taps(phone):
    ana, *_ = await phone.host()
    ana.do("begin")
    ana.do("leave")
    async with phone.opened() as table:
        await table.react("wow")
        await until(lambda: phone.app.prompts.notice)
        assert (table.public.stood_in, ana.view()["seats"][0]["stood_in"], table.alerts) == (True, True, 0)
        await table.send(actions.ComeBack())
        assert not table.public.stood_in


async def test_a_turn_a_nudge_and_a_vote_each_call_the_player_once(phone):
    ana, ben, cruz, _ = await phone.host()
    cruzs = cruz.stream()
    async with phone.opened() as table:
        ana.do("begin")
        await until(lambda: table.public.is_awaited)
        ben.do("ready")
        await until(lambda: len(table.view.awaited) == 3)
        assert table.alerts == 1
        ben.post("/reactions", {"reaction": NUDGE})
        await until(lambda: phone.app.prompts.notice == "Ben is waiting for you.")
        await table.send(actions.Ready())
        cruz.post("/reactions", {"reaction": NUDGE})
        await until(lambda: phone.app.prompts.notice == "Cruz sent a nudge.")
        assert (table.alerts, table.public.is_awaited) == (2, False)
        ben.do("vote_out", seat=0)
        await until(lambda: table.public.is_doubted)
        await table.send(actions.VoteOut(3))
        assert (table.alerts, table.public.is_doubted, table.public.yet_to_agree) == (3, False, [1, 2])
    cruzs.hang_up()


async def test_a_player_and_a_tv_keep_the_result_while_others_leave_and_call_a_rematch(phone, monkeypatch):
    monkeypatch.setattr("app.online.table.remote_table._LAST_COUNT_SECONDS", 0)
    ana, ben, cruz, _ = guests = await phone.host()
    async with phone.opened() as table, phone.opened(watching=True) as tv:
        result = True, NAMES, (await play_out(guests, table, tv))["totals"]
        table.dismiss()
        await until(lambda: tv.is_over)
        for guest, action in ((cruz, "leave"), (ben, "rematch")):
            version = guest.do(action)["version"]
            await until(lambda seen=version: min(table.public.version, tv.public.version) >= seen)
            assert result_on(table) == result_on(tv) == result
    async with phone.opened() as table:
        assert (result_on(table), table.verdict) == (result, Verdict.VERIFIED)
        await table.rematch()
        assert (table.view.phase, table.verdict) == (Phase.LOBBY, None)
    async with phone.opened() as table:
        assert table.match_id == ana.view()["match_id"]


async def test_a_phone_that_missed_the_end_gets_the_result_and_the_verdict_in_another_seat(phone):
    ana, ben, *_ = guests = await phone.host()
    ana.do("begin")
    async with phone.opened() as table:
        assert table.view.known.hand
    totals = (await play_out(guests))["totals"]
    ben.do("rematch")
    ana.do("sit", seat=1)
    async with phone.opened() as table:
        assert (result_on(table), table.verdict) == ((True, NAMES, totals), Verdict.VERIFIED)


async def test_a_finished_match_stays_verified_and_once_deleted_stays_gone(phone):
    guests, matches = await phone.host(), phone.app.matches
    async with phone.opened() as table:
        match_id = (await play_out(guests, table))["match_id"]
        await until(lambda: matches.revision)
    await seats.catch_up(phone.app)
    await matches.delete(await matches.load(match_id))
    async with phone.opened() as table:
        assert table.verdict is Verdict.VERIFIED
    await seats.catch_up(phone.app)
    await seats.give_up_seat(phone.app, phone.code)
    assert await matches.summaries() == ()


async def test_a_table_that_was_left_is_not_offered_again_and_its_match_still_reaches_history(phone):
    ana, *_ = guests = await phone.host()
    ana.do("begin")
    await note_visit(phone.app, phone.code, 1)
    async with phone.opened() as table:
        leaving = asyncio.create_task(menu.leave(phone.app, table))
        await until(lambda: phone.app.prompts.question)
        phone.app.prompts.question.answer_with(True)
        await leaving
    assert ((await phone.seat()).left, await route_under_way(phone.app, 2)) == (True, None)
    await until(lambda: not phone.app.outbox.letters)
    assert ana.view()["seats"][0]["stood_in"]
    ana.do("back")
    view = await play_out(guests)
    await seats.catch_up(phone.app)
    await until(lambda: guests[1].view()["seats"][0] is None)
    assert await phone.app.matches.finished_ids() == {view["match_id"]}


@pytest.mark.parametrize("answer", ["admit", "decline"])
async def test_a_latecomer_hears_the_hosts_answer_also_after_a_reload(phone, monkeypatch, answer):
    monkeypatch.setattr(seats, "_ANSWER_PAUSE_SECONDS", 0.05)
    ana = one_with_bots(phone.api)
    phone.code = ana.do("begin")["code"]
    asking = asyncio.create_task(seats.ask_for_seat(phone.app, phone.server, phone.code, "Eve"))
    await until(lambda: ana.view()["latecomers"])
    asking.cancel()
    ana.do(answer, ticket=ana.view()["latecomers"][0]["ticket"], seat=2)
    assert await seats.has_asked_for_seat(phone.app, phone.server, phone.code)
    given = await seats.ask_for_seat(phone.app, phone.server, phone.code, "Eve")
    assert given == (answer == "admit") == bool(await phone.seat())
    assert not await seats.has_asked_for_seat(phone.app, phone.server, phone.code)
    assert (ana.view()["seats"][2]["name"], ana.view()["latecomers"]) == ("Eve" if given else "Bot Lola", [])
    assert not ana.view()["seats"][2]["stood_in"]
