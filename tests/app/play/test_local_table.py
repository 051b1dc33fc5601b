"""Pass and play, below the screen: who may see what, and what is stored."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

import pytest

from app.history import transfer
from app.play import local_table
from app.play.local_table import LocalTable
from app.review.practice import own_seat, practice_record
from app.state.matches import MatchStore
from app.state.preferences import Preferences
from app.table import commentary
from app.table.score_bar import team_title
from app.wording.games import sheet_text, verdict
from app.wording.names import BOT_NAMES, Names
from core.match.dealing import deal_from, shuffled
from core.match.events import Deal, LayDown, Pass, Play, Start
from core.match.record import Seating
from core.match.rules import Rules
from core.match.scoring import Ending
from core.match.seats import SEATS, Seat, Team, per_seat
from core.table.state import Defer, Phase, Ready
from tests.support.device import NAMED, scored

pytestmark = pytest.mark.anyio
PEOPLE, SOLO = (None,) * 4, (None, "club", "club", "club")


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setitem(local_table.BOT_PAUSE_SECONDS, "normal", 0)
    monkeypatch.setattr(local_table, "BETWEEN_STEPS_SECONDS", 0)


@asynccontextmanager
async def seated(library, bots=PEOPLE, *events, seed=1, target=50, **settings):
    """Sits down at match "one", starting it if need be."""
    record = replace(scored("one", *events), rules=Rules(target), seating=Seating(bots))
    stored = await library.load("one") or await library.save(record)
    table = LocalTable(library, stored, lambda: Preferences(**settings), Random(seed))
    running = asyncio.create_task(table.run())
    await asyncio.sleep(0)
    try:
        yield table
    finally:
        if running.done():
            running.result()
        running.cancel()


def has_a_choice(table):
    return bool(table.view.actions) and not table.needless_answer


async def until_needed(table):
    """Waits for the bots and automatic passes, as a person would."""
    async with asyncio.timeout(30):
        while not (table.curtain is not None or has_a_choice(table) or table.unseen_result or table.is_over):  # noqa: ASYNC110
            await asyncio.sleep(0)


async def take_turn(table):
    table.dismiss()
    await until_needed(table)
    table.lift_curtain()
    if table.view.actions:
        await table.act(table.view.actions[0])


def deal_with_five_doubles(seat):
    tiles = sorted(shuffled(Rules(), Random(2)), key=lambda tile: not (tile.is_double and tile.high < 5))
    hands = deal_from(Rules(), tuple(tiles)).hands
    return Deal(hands[-seat:] + hands[:-seat])


@pytest.mark.parametrize("bots", [PEOPLE, (None, "heavy", None, "club"), (None, None, "random", "club")])
async def test_a_hand_shows_only_between_its_owner_asking_and_moving(library, bots):
    async with seated(library, bots) as table:
        while not table.is_over:
            table.dismiss()
            await until_needed(table)
            if table.unseen_result or table.is_over:
                assert table.view.known.hand == ()
                continue
            if table.curtain is not None:
                assert (table.view.known.seat, table.view.known.hand, table.view.actions) == (None, (), ())
                asked = table.curtain
                table.lift_curtain()
            action = table.view.actions[0]
            assert (table.view.known.seat, bots[asked]) == (asked, None)
            await table.act(action)
            # Only the last to look keeps the device, to open.
            assert table.view.known.seat is None or (
                isinstance(action, Ready) and table.view.known.seat is asked
            )
    assert (await library.summaries())[0].winner is not None


@pytest.mark.parametrize("starter", list(Team))
async def test_the_device_goes_round_once_with_the_starting_team_last(library, starter):
    async with seated(library, PEOPLE, Start(starter), deal_with_five_doubles(Seat.NORTH)) as table:
        offered = {}
        while table.view.phase is Phase.LOOK:
            seat = table.curtain
            table.lift_curtain()
            offered[seat] = table.view.actions
            await table.act(Ready(seat))
    assert [seat.team is starter for seat in offered] == [False, False, True, True]
    assert offered[Seat.NORTH] == (Ready(Seat.NORTH), LayDown(Seat.NORTH))
    assert all(offered[seat] == (Ready(seat),) for seat in offered if seat is not Seat.NORTH)


async def test_laying_down_says_its_cost_then_deals_again_behind_the_curtain(library):
    async with seated(library, PEOPLE, Start(Team.A), deal_with_five_doubles(Seat.SOUTH)) as table:
        while table.curtain is not Seat.SOUTH:
            await take_turn(table)
        table.lift_curtain()
        assert "your team loses the start" in commentary.cost_of_laying_down(table.view)
        await table.act(LayDown(Seat.SOUTH))
        assert (table.view.phase, table.view.known.hand) == (Phase.LOOK, ())
        assert (table.view.awaited, table.view.known.starter.team) == (SEATS, Team.B)


async def test_one_person_is_asked_about_a_deal_only_if_they_hold_five_doubles(library):
    async with seated(library, SOLO, Start(Team.A), deal_with_five_doubles(Seat.SOUTH)) as table:
        await until_needed(table)
        assert table.view.actions == (Ready(Seat.SOUTH), LayDown(Seat.SOUTH))
        await table.act(LayDown(Seat.SOUTH))
        await until_needed(table)
        assert (table.view.phase, table.view.known.laid_down) == (Phase.PLAY, (Seat.SOUTH,))


async def test_leaving_the_app_covers_the_hand_and_a_late_tap_does_nothing(library):
    async with seated(library) as table:
        table.lift_curtain()
        seat = table.view.known.seat
        table.cover()
        await table.act(Ready(seat))
        assert (table.curtain, table.view.known.hand, table.view.awaited) == (seat, (), SEATS)


async def test_a_match_resumes_exactly_and_covered_after_each_step(library, storage):
    async with seated(library) as table:
        for step in range(12):
            if step == 4:
                await table.act(Defer(table.view.known.seat))
            else:
                await take_turn(table)
            async with seated(MatchStore(storage)) as resumed:
                assert resumed.view.known.hand == ()
                table.lift_curtain()
                resumed.lift_curtain()
                assert resumed.view.awaited == table.view.awaited
                assert resumed.view == table.view or len(table.view.awaited) == 2


async def test_one_person_has_no_curtain_and_can_undo_to_the_same_position(library):
    async with seated(library, SOLO) as table:
        while not (table.view.known.moves and table.view.actions and isinstance(table.view.actions[0], Play)):
            await take_turn(table)
            await until_needed(table)
        before = table.view
        await table.act(before.actions[0])
        await until_needed(table)
        answered = table.view
        await table.undo()
        assert (table.curtain, table.view) == (None, before)
        await table.act(before.actions[0])
        await until_needed(table)
        assert table.view == answered


async def test_with_automatic_passes_nobody_is_handed_the_device_just_to_pass(library):
    async with seated(library, auto_pass=True) as table:
        while not table.unseen_result:
            table.lift_curtain()
            assert not any(isinstance(action, Pass) for action in table.view.actions)
            await take_turn(table)
            await until_needed(table)
        assert any(isinstance(move, Pass) for move in table.unseen_result.game.moves)


async def test_nothing_carries_over_from_a_block_and_the_last_game_names_the_winner(library):
    async with seated(library, ("heavy",) * 4, target=100) as table:
        endings = []
        while table.view.phase is not Phase.OVER:
            table.dismiss()
            await until_needed(table)
            endings.append(table.unseen_result.outcome.ending)
            assert not any(commentary.passed_on(table.view.known.moves).values())
        assert Ending.BLOCKED in endings[:-1]
        assert not table.is_over
        winner = table.view.known.winner
        assert verdict(table.unseen_result.outcome, Names(NAMED)).startswith(NAMED[winner].title)


@pytest.mark.parametrize("seat", SEATS)
async def test_the_result_names_the_right_team_from_each_seat(library, seat):
    async with seated(library, per_seat(lambda s: None if s is seat else "heavy")) as table:
        await until_needed(table)
        while table.view.phase is not Phase.OVER:
            await take_turn(table)
            await until_needed(table)
        winner, names = (await library.load("one")).record.match.winner, Names(NAMED)
        assert verdict(table.unseen_result.outcome, names).startswith(NAMED[winner].title)
        assert [team_title(names, team, table.own_seat) for team in (seat.team, seat.team.other)] == [
            "Us",
            "Them",
        ]


@pytest.mark.parametrize("seat", [Seat.SOUTH, Seat.EAST])
async def test_a_replayed_hand_keeps_the_players_name_and_undo_stops_at_its_start(library, seat):
    async with seated(library, SOLO, target=500) as table:
        while not table.unseen_result:
            await take_turn(table)
            await until_needed(table)
    played = table.stored.record
    assert (own_seat(played, ""), own_seat(replace(played, seating=None), "dee")) == (Seat.SOUTH, Seat.WEST)
    await library.delete(table.stored)
    practice = practice_record(played, 1, 9, seat, "Ana (practice)")
    await library.save(replace(practice, id="one"))
    async with seated(library) as table:
        assert (table.own_seat, table.names.seat(seat), table.can_undo) == (seat, "Ana (practice)", False)
        assert table.names.seat(seat.next) == BOT_NAMES[seat.next].removeprefix("Bot ")
        while not table.can_undo:
            await take_turn(table)
    async with seated(library) as table:
        await table.undo()
        await table.undo()
        assert (table.can_undo, table.stored.record.events[: len(practice.events)]) == (
            False,
            practice.events,
        )


async def test_export_and_share_stop_before_the_game_in_hand(library):
    async with seated(library, target=500) as table:
        while not (table.view.known.games and len(table.view.known.moves) > 3):
            await take_turn(table)
    (shared,) = await transfer.shareable_records(library)
    assert (shared.match.game, len(shared.match.finished), shared.seating) == (None, 1, Seating())
    assert sum(isinstance(event, Deal) for event in shared.events) == 1
    assert "Game 2" not in sheet_text(shared)
