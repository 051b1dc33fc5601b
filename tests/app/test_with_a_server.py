"""The app's online parts, below the screen, against a real server process."""

import asyncio
import time
from dataclasses import replace

import httpx
import pytest

from app import texts
from app.application import new_app
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.online import seats
from app.online.stored import StoredSeat
from app.online.table.remote_table import RemoteTable
from app.scorekeeper.editor import MatchEditor
from app.sending.senders import start_sending
from app.state.desks import FILES, StoredDesk
from app.state.match_links import LiveScore
from app.state.matches import ChangedElsewhereError
from app.state.ui import Display
from app.tournament.at_table import reports
from app.tournament.desk.actions import pair_singles
from app.tournament.local_desk import LocalDesk
from app.tournament.wording import describe_entry
from core import codec
from core.match.events import Score
from core.match.record import Pair
from core.match.rules import Rules
from core.match.seats import Seat, Team
from core.messages import table_actions as actions
from core.messages.public_table import PublicTable
from core.table.state import Phase
from core.tournament.events import AddTable, AddTeams, Announce, SetResult
from tests.support.desks import STAMP, desk_on, drawn_desk, eventually, open_desk, until
from tests.support.device import scored

pytestmark = pytest.mark.anyio


class LosingReplies(Server):
    async def call(self, *request, **named):
        await super().call(*request, **named)
        raise UnreachableError


class Ailing(httpx.AsyncHTTPTransport):
    """Answers as a server does that can't store anything, until `code` is cleared."""

    code = ""

    async def handle_async_request(self, request):
        stores = request.method != "GET" and not request.url.path.endswith("/events")
        if self.code == "unavailable" or (self.code and stores):
            return httpx.Response(503, json={"error": self.code, "message": "In English only."})
        return await super().handle_async_request(request)


@pytest.fixture
def ailing(monkeypatch):
    transport = Ailing()
    monkeypatch.setattr("app.client.server.open_transport", lambda: transport)
    yield transport
    texts.use_language("en")


@pytest.fixture
async def app(storage):
    app = new_app(storage, "/", Display(390, 844))
    await start_sending(app)
    return app


@pytest.fixture
def server(bones):
    return Server(bones.url)


async def test_a_lost_reply_or_a_second_tap_takes_one_seat(app, server):
    code = (await server.call("POST", "tables", {"name": "Ana"}))["code"]
    with pytest.raises(UnreachableError):
        await seats.join_table(app, LosingReplies(server.address), code, "Ben", Seat.WEST)
    await seats.join_table(app, server, code, "Ben", Seat.WEST)
    await seats.join_table(app, server, code, "Ben", None)
    view = await server.call(
        "GET", f"tables/{code}", token=(await app.collection(StoredSeat).get(code)).token
    )
    assert (view["seat"], [seat and seat["name"] for seat in view["seats"]]) == (
        3,
        ["Ana", None, None, "Ben"],
    )


async def test_alone_with_bots_a_hand_with_no_choice_is_kept_unasked(app, server):
    code = await seats.create_table(app, server, "Ana", Rules(five_doubles=False))
    seat = await app.collection(StoredSeat).get(code)
    public = codec.read(PublicTable, await server.call("GET", f"tables/{code}", token=seat.token))
    table = RemoteTable(app, server, public, seat)
    for other in (1, 2, 3):
        await table.send(actions.SeatBot(other, "club"))
    await table.send(actions.Begin())

    async def has_answered():
        return Seat.SOUTH not in table.view.awaited or table.view.phase is Phase.PLAY

    await eventually(has_answered)
    assert (table.names.seat(Seat.EAST), table.bots) == ("Tito", {1, 2, 3})


async def test_a_table_made_after_a_failure_has_the_rules_now_chosen(app, server):
    with pytest.raises(UnreachableError):
        await seats.create_table(app, LosingReplies(server.address), "Ana", Rules())
    code = await seats.create_table(app, server, "Ana", Rules(target=50))
    assert (await server.call("GET", f"tables/{code}"))["rules"] == {"target": 50}


async def test_a_move_on_an_old_view_is_refused_and_the_player_is_shown_the_new_one(app, server):
    code = await seats.create_table(app, server, "Ana", Rules())
    seat = await app.collection(StoredSeat).get(code)
    public = codec.read(PublicTable, await server.call("GET", f"tables/{code}", token=seat.token))
    table = RemoteTable(app, server, public, seat)
    for name in ("Ben", "Cruz", "Dee"):
        await server.call("POST", f"tables/{code}/seats", {"name": name})
    await table.send(actions.Begin())
    assert "The table changed" in app.prompts.notice
    assert (table.public.version, table.public.can_begin) == (public.version + 3, True)


async def test_a_new_key_whose_reply_is_lost_is_still_found(app, server):
    desk = await drawn_desk(app, server)
    desk.server = LosingReplies(server.address)
    with pytest.raises(UnreachableError):
        await desk.replace_key()
    reopened = await open_desk(app, desk.id)
    await reopened.change(AddTable(**STAMP))
    assert len(reopened.state.tables) == 3


async def test_a_desk_that_carried_on_alone_rejoins_even_after_a_lost_reply(app, server):
    desk = await drawn_desk(app, server)
    await desk.change(Announce("Welcome", **STAMP))
    assert time.time() - (await open_desk(app, desk.id)).heard_at < 60
    desks = app.collection(StoredDesk)
    left = await desks.change(desk.id, lambda stored: replace(stored, code="", left_code=desk.code))
    alone = LocalDesk(app, desk.id, left, await app.storage.get(FILES + desk.id))
    await alone.change(SetResult("W1", "t4", **STAMP))
    await desk.call("POST", "matches/W1/result", {"id": "a card's", "winner": "t1"})
    with pytest.raises(UnreachableError):
        await alone.rejoin(LosingReplies(server.address))
    await alone.change(SetResult("W2", "t3", **STAMP))
    await alone.rejoin_when_back()
    back = await open_desk(app, desk.id)
    assert (back.code, back.stored.left_code) == (desk.code, "")
    assert [back.state.match(match).winner for match in ("W1", "W2")] == ["t1", "t3"]
    assert [filed.report.winner for filed in back.state.held_reports] == ["t4"]
    assert "1 entry needs you" in app.prompts.notice
    assert "Merged in" in [describe_entry(back.state, entry) for entry in back.state.log][-1]
    with pytest.raises(ChangedElsewhereError):
        await alone.change(AddTable(**STAMP))


async def test_a_desk_deletes_its_tournament_even_if_the_first_reply_is_lost(app, server):
    desk = await drawn_desk(app, server)
    desk.server = LosingReplies(server.address)
    with pytest.raises(UnreachableError):
        await desk.delete_from_server()
    reopened = await open_desk(app, desk.id)
    await reopened.delete_from_server()
    await reopened.run()
    assert "no longer knows" in reopened.trouble


async def test_singles_who_are_here_are_paired_with_each_other(app, server):
    alone = [Pair((name, "")) for name in ("Ana", "Ben", "Cruz")]
    desk = await desk_on(
        app, server, AddTeams(tuple(alone[:2]), True, **STAMP), AddTeams(tuple(alone[2:]), **STAMP)
    )
    await pair_singles(desk)
    teams = {tuple(sorted(team.pair.players)): team.checked_in for team in desk.state.teams}
    assert teams == {("Ana", "Ben"): True, ("", "Cruz"): False}


async def test_a_report_that_is_undone_while_it_waits_is_never_sent(app, bones, server):
    desk = await drawn_desk(app, server)
    card = (await desk.call("GET", "cards"))["cards"][0]["token"]
    match_id = await reports.open_cards_match(app, server, desk.code, card)
    editor = MatchEditor(app.matches, await app.matches.load(match_id))

    async def report(winner):
        await editor.commit(editor.adding(Score(winner, 150)))
        await reports.file_report(app, editor.record, await app.entries.get(match_id))

    async def status_is(status):
        return (await app.entries.get(match_id)).status == status

    bones.stop()
    await report(Team.A)
    await editor.undo()
    bones.start()
    await eventually(lambda: status_is(""))
    assert await reports.open_cards_match(app, server, desk.code, card) == match_id
    await report(Team.B)
    await eventually(lambda: status_is("accepted"))
    filed = [event for event in (await desk.call("GET", "file"))["events"] if event["type"] == "report"]
    assert [event["winner"] for event in filed] == ["t4"]


async def test_each_newly_shared_score_is_sent_at_once(app, server):
    for points in (41, 9):
        await app.matches.save(scored(f"m{points}", Score(Team.A, points)))
        await asyncio.sleep(0.1)
        share = await server.call("POST", "scores", {"id": f"a secret of the phone's, {points}"})
        await app.live_scores.put(
            f"m{points}", LiveScore(server.address, code=share["code"], token=share["token"])
        )

        async def shown(code=share["code"], points=points):
            return (await server.call("GET", f"scores/{code}"))["totals"] == [points, 0]

        await eventually(shown)
    assert len(await app.live_scores.all()) == 2
    await app.matches.delete(await app.matches.load("m9"))
    await eventually(lambda: _is_unknown(server, f"scores/{share['code']}"))
    assert list(await app.live_scores.all()) == ["m41"]


async def _is_unknown(server, path):
    try:
        await server.call("GET", path)
    except RefusedError as refusal:
        return refusal.status == 404
    return False


@pytest.mark.parametrize(
    ("code", "language", "words"),
    [("disk_full", "en", "disk is full"), ("unavailable", "es", "base de datos")],
)
async def test_a_table_names_the_servers_trouble_and_carries_on(app, server, ailing, code, language, words):
    texts.use_language(language)
    table_code = await seats.create_table(app, server, "Ana", Rules())
    seat = await app.collection(StoredSeat).get(table_code)
    public = codec.read(PublicTable, await server.call("GET", f"tables/{table_code}", token=seat.token))
    table = RemoteTable(app, server, public, seat)

    async def is_named():
        return words in table.trouble

    async def is_over():
        return not table.trouble and table.public.version > public.version

    ailing.code = code
    following = asyncio.create_task(table.run())  # Its first act is to add randomness to the deal.
    await eventually(is_named)
    ailing.code = ""
    await eventually(is_over)
    following.cancel()


@pytest.mark.parametrize(
    ("code", "language", "title"),
    [
        ("disk_full", "es", "No se guardó: el disco del servidor está lleno"),
        ("unavailable", "en", "The server can’t use its database"),
    ],
)
async def test_the_desk_names_the_servers_trouble(app, server, ailing, monkeypatch, code, language, title):
    monkeypatch.setattr("app.tournament.remote_desk._RETRY_SECONDS", 1)
    texts.use_language(language)
    desk = await drawn_desk(app, server)

    async def is_told():
        return app.prompts.question is not None

    ailing.code = code
    app.run(desk.change(AddTable(**STAMP)))
    await eventually(is_told)
    assert (app.prompts.question.title, len(desk.state.tables)) == (title, 2)
    app.prompts.dismiss()
    ailing.code = ""
    await desk.change(AddTable(**STAMP))
    assert len(desk.state.tables) == 3


async def test_a_report_outlasts_a_full_disk_and_says_why_it_waits(app, server, ailing):
    desk = await drawn_desk(app, server)
    card = (await desk.call("GET", "cards"))["cards"][0]["token"]
    match_id = await reports.open_cards_match(app, server, desk.code, card)
    editor = MatchEditor(app.matches, await app.matches.load(match_id))

    async def is_accepted():
        return (await app.entries.get(match_id)).status == "accepted"

    ailing.code = "disk_full"
    await editor.commit(editor.adding(Score(Team.A, 150)))
    await reports.file_report(app, editor.record, await app.entries.get(match_id))
    await until(lambda: "disk is full" in app.outbox.troubles.get(server.stored_as, ""))
    assert "report" in [letter.kind for letter in app.outbox.failed]
    ailing.code = ""
    await eventually(is_accepted)
