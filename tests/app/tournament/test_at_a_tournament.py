"""The scoring phone and the desk's forms, below the screen, while others change the match."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from app.application import new_app
from app.client.server import Server
from app.device import visibility
from app.scorekeeper.editor import MatchEditor
from app.sending.senders import start_sending
from app.state.desks import FILES
from app.state.ui import Display
from app.tournament import wording
from app.tournament.at_table import match_updates, reports
from app.tournament.at_table.next_step import next_step
from app.tournament.changes import submit_result
from app.tournament.clock import clock_jumps
from app.tournament.local_desk import LocalDesk
from core.match.events import Adjust, EarlyEnd, Score
from core.match.record import Pair
from core.match.seats import Team
from core.tournament import events as ev
from core.tournament.choice import FormatChoice, Kind
from tests.support.desks import STAMP, desk_on, drawn_desk, eventually, open_desk
from tests.support.device import scored

pytestmark = pytest.mark.anyio


@pytest.fixture
async def app(storage):
    app = new_app(storage, "/", Display(390, 844))
    await start_sending(app)
    return app


@pytest.fixture
async def desk(app, bones):
    return await drawn_desk(app, Server(bones.url))


class Phone:
    def __init__(self, app, desk):
        self.app, self.desk = app, desk

    async def scan(self, table):
        card = (await self.desk.call("GET", "cards"))["cards"][table - 1]["token"]
        self.id = await reports.open_cards_match(self.app, self.desk.server, self.desk.code, card)
        self.editor = MatchEditor(self.app.matches, await self.app.matches.load(self.id))
        return self

    async def entry(self):
        return await self.app.entries.get(self.id)

    async def report(self):
        await reports.file_report(self.app, self.editor.record, await self.entry())

        async def answered():
            return (await self.entry()).status != "waiting"

        await eventually(answered)

    async def step(self):
        await match_updates.ask(self.app, self.id)
        return next_step(self.editor.record, await self.entry(), time_is_up=False)

    async def says(self, words, action):
        step = await self.step()
        assert (words in step.words, step.action) == (True, action), step


async def test_the_phone_hears_of_a_hold_a_move_and_another_phone(app, desk):
    phone = await Phone(app, desk).scan(1)
    await phone.editor.add(Score(Team.A, 41))
    assert await phone.step() is None
    await desk.change(ev.Hold("W1", **STAMP))
    await phone.says("on hold", None)
    await desk.change(ev.Release("W1", **STAMP))
    await desk.change(ev.Move("W1", 2, **STAMP))
    await phone.says("now at table 2", None)
    await phone.scan(2)
    assert (await phone.step(), phone.editor.record.match.totals) == (None, (41, 0))
    await desk.server.call(
        "POST", f"tournaments/{desk.code}/matches/W1/keeper", {"id": "other"}, (await phone.entry()).card
    )
    await phone.says("Another phone", "take_back")
    await phone.scan(2)
    assert await phone.step() is None
    await desk.call("POST", "cards/2/revoke", {"id": "once"})
    await phone.says("no longer works", None)


async def test_the_phone_hears_of_a_cleared_or_corrected_result_and_of_new_teams(app, desk):
    phone = await Phone(app, desk).scan(1)
    await phone.editor.add(Score(Team.A, 150))
    await phone.says("needs this result", "report")
    await phone.report()
    await phone.says("The table is free", "find_team")
    await desk.call("POST", "changes", {"id": "clear", "event": {"type": "clear_result", "match": "W1"}})
    await phone.says("taken this result back", "report")
    await phone.report()
    await desk.call("POST", "matches/W1/result", {"id": "mend", "winner": "t4", "score": [90, 151]})
    await phone.says("Ana 3 & Cruz 3 won (90 – 151)", "find_team")

    await desk.call("POST", "matches/W2/result", {"id": "next", "winner": "t2"})
    await phone.scan(1)
    await desk.call("POST", "matches/W2/result", {"id": "swap", "winner": "t3", "force": True})
    await phone.says("changed this match’s teams", "find_team")


async def test_a_phone_that_scored_for_another_partner_is_told_and_its_late_report_does_not_count(app, bones):
    people = tuple(Pair((name, "")) for name in ("Ana", "Ben", "Cruz", "Dee", "Eli"))
    alone, order = (
        ev.Configure({"format": FormatChoice(Kind.INDIVIDUAL)}, **STAMP),
        ("t1", "t2", "t3", "t4", "t5"),
    )
    desk = await desk_on(
        app, Server(bones.url), alone, ev.AddTeams(people, True, **STAMP), ev.Draw(order, **STAMP)
    )
    phone = await Phone(app, desk).scan(1)
    await phone.editor.add(Score(Team.A, 150))
    await desk.call(
        "POST",
        "changes",
        {"id": "swap", "event": {"type": "swap", "round": 1, "teams": ["t4", "t5"], "force": True}},
    )
    await phone.report()
    await phone.says("changed this match’s teams", "find_team")
    await phone.scan(1)
    assert (phone.editor.record.teams[0].players, phone.editor.record.events) == (("Ana", "Eli"), ())
    await phone.editor.add(Score(Team.B, 150))
    await phone.report()
    await phone.says("The table is free", "find_team")
    await desk.change(ev.AddTable(**STAMP))
    state = desk.state
    assert [state.lines[team][0].went for team in order] == ["lost", "won", "won", "bye", "lost"]
    (late,) = state.held_reports
    assert wording.describe_report(state, late) == "Ana & Dee v Ben & Cruz: Ana & Dee won (150 – 0)"
    assert "Match 1: reported as won by Ana & Dee" in [wording.describe_entry(state, it) for it in state.log]


async def test_the_first_final_leads_into_the_second(app, desk):
    while (match := next(table.match for table in desk.state.tables if table.match)).id != "F1":
        await desk.change(ev.SetResult(match.id, match.teams[0], **STAMP))
    phone = Phone(app, desk)
    for final, words, action in ((1, "second final", "second_final"), (2, "tournament is over", "board")):
        await phone.scan(1)
        assert ((await phone.entry()).final, phone.editor.record.events) == (final, ())
        await phone.editor.add(Score(Team.B, 150))
        await phone.report()
        await phone.says(words, action)


@pytest.fixture
def set_clock(monkeypatch):
    true_time, jumps = time.time, []
    monkeypatch.setattr(time, "time", lambda: true_time() + sum(jumps))
    monkeypatch.setattr("app.tournament.clock._LOOK_SECONDS", 0.01)

    async def jump(seconds, deadline):
        """Waits until `deadline` has followed."""
        before = await deadline()
        await asyncio.sleep(0)  # Tasks that have just started read the clock first.
        jumps.append(seconds)

        async def followed():
            return await deadline() == pytest.approx(before + seconds, abs=2)

        await eventually(followed)

    return jump


async def test_the_desks_and_the_phone_keep_a_matchs_time_when_the_clock_is_set(app, desk, set_clock):
    await desk.change(ev.Configure({"time_cap": 30}, **STAMP))
    await desk.change(ev.Hold("W1", **STAMP))
    await desk.change(ev.Release("W1", restart=True, **STAMP))
    phone = await Phone(app, desk).scan(1)

    async def on_the_phone():
        return (await phone.entry()).deadline

    async def at_the_desk():
        return desk.state.match("W1").deadline

    watching = app.run(desk.keep_time())
    app.run(match_updates.keep_time(app, phone.id, await on_the_phone()))
    await set_clock(3600, on_the_phone)

    async def desk_followed():
        return await at_the_desk() > time.time()

    await eventually(desk_followed)
    await desk.leave_server()
    watching.cancel()
    desk = LocalDesk(app, desk.id, desk.stored, await app.storage.get(FILES + desk.id))
    watching = app.run(desk.keep_time())
    await set_clock(-7200, at_the_desk)
    watching.cancel()
    assert await at_the_desk() - time.time() == pytest.approx(1800, abs=300)
    await desk.rejoin(Server.of(desk.stored))
    state = await Server.of(desk.stored).call("GET", f"tournaments/{desk.stored.code}")
    assert state["matches"][0]["deadline"] - state["now"] == pytest.approx(1800, abs=300)


async def test_time_that_passes_out_of_view_is_a_sleep_and_counts(monkeypatch):
    ticks = iter([0, 600, 600, 540])
    monkeypatch.setattr(
        "app.tournament.clock.time", SimpleNamespace(time=ticks.__next__, monotonic=lambda: 0)
    )
    monkeypatch.setattr("app.tournament.clock._LOOK_SECONDS", 0)
    visibility.note(visible=False)
    try:
        assert await anext(clock_jumps()) == -60
    finally:
        visibility.note(visible=True)


async def test_past_the_cap_the_game_in_hand_is_the_last_unless_level(library):
    editor = MatchEditor(library, await library.save(scored("capped")))
    editor.deadline = time.time() + 60
    await editor.add(Score(Team.A, 40))
    editor.deadline = time.time()
    await editor.add(Adjust(Team.A, 5))
    await editor.add(Score(Team.B, 45))
    assert editor.record.match.winner is None
    await editor.add(Score(Team.B, 9))
    assert (editor.record.match.winner, editor.record.match.ended_early) == (Team.B, EarlyEnd.TIME_CAP)

    def winner_if_first_game_scored(points):
        return editor.replacing(0, Score(Team.A, points), base=editor.stored).record.match.winner

    assert [winner_if_first_game_scored(points) for points in (48, 49, 50, 149)] == [
        Team.B,
        None,
        Team.A,
        Team.A,
    ]
    await editor.undo()
    assert (editor.record.match.winner, editor.record.match.totals) == (None, (45, 45))


@pytest.mark.parametrize(
    ("meanwhile", "shown"),
    [
        ([ev.SetResult("W3", "t2", (88, 152), **STAMP)], "won 88 – 152"),
        ([ev.SetResult("W1", "t4", force=True, **STAMP)], "Now: Ana 3 & Cruz 3 v"),
        (
            [ev.Configure({"approval": True}, **STAMP), ev.Report("r", "W3", ("t1", "t2"), "t2", **STAMP)],
            "Reported: ",
        ),
        ([ev.AddTable(**STAMP)], None),
    ],
)
async def test_a_result_is_refused_if_its_match_changed_even_unheard(app, desk, meanwhile, shown):
    for match, winner in (("W1", "t1"), ("W2", "t2")):
        await desk.change(ev.SetResult(match, winner, **STAMP))
    seen, other = desk.state, await open_desk(app, desk.id)
    for event in meanwhile:
        await other.change(event)
    saving = asyncio.create_task(submit_result(app, desk, seen, ev.SetResult("W3", "t1", (150, 9), **STAMP)))

    async def has_an_answer():
        return saving.done() or app.prompts.question

    await eventually(has_an_answer)
    if shown:
        assert shown in app.prompts.question.text
        app.prompts.dismiss()
    assert (await saving, desk.state.match("W3").score == (150, 9)) == (not shown, not shown)
