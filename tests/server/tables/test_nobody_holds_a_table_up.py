"""Each state in which a table awaits one person, who has gone or is connected but idle."""

import json

import pytest

from core import codec
from core.match.rules import Rules
from core.match.seats import Seat
from core.messages.public_table import PublicTable
from core.table.state import Phase
from server.tables import refusals
from server.tables.state import Person
from server.tables.steps import hosting, latecomers, lobby, requests, timers
from server.tables.view_cache import ViewCache
from tests.support.online_tables import Scene

RULES = Rules(target=50, five_doubles=False)
idle_or_gone = pytest.mark.parametrize("connected", [True, False], ids=["idle", "gone"])


def scene_of(people=4):
    scene = Scene(people, RULES)
    scene.present = set(range(people))
    return scene


def seen_by(scene, seat):
    state, present = scene.state, scene.moment.present
    view = ViewCache().json(state, seat, lobby.leaders_of(state, present))
    return codec.read(PublicTable, json.loads(view))


def seconds_until(scene, is_offered):
    """How long the table stands still before Ben, in seat 1, is offered a way on."""
    began = scene.now
    while not is_offered(seen_by(scene, Seat.EAST)):
        scene.wake()
    return scene.now - began


def play_on(scene, is_done, without=()):
    """The people who are there make each move of theirs, and vote when only the others are awaited."""
    while not is_done(scene.state):
        people, awaited = scene.state.people, scene.state.table.awaited
        playing = [seat for seat in awaited if seat in people and not people[seat].stood_in]
        if mover := [seat for seat in playing if seat not in without]:
            action = codec.write(seen_by(scene, mover[0]).legal[0])
            scene.do(mover[0], action.pop("type"), **action)
        elif playing:
            for voter in people.keys() - without:
                for slow in seen_by(scene, voter).may_vote_out.keys() & without:
                    scene.do(voter, "vote_out", seat=slow)
            scene.now += timers.ANSWER_SECONDS
            scene.history.append(timers.recount(scene.state, scene.now, scene.moment.present))
            assert scene.state.people[playing[0]].stood_in
        else:
            scene.wake()


def is_over(state):
    return state.table.phase is Phase.OVER


@idle_or_gone
@pytest.mark.parametrize("rematch", [False, True])
def test_a_full_lobby_begins_without_its_host(connected, rematch):
    scene = scene_of()
    if rematch:
        scene.do(0, "begin")
        play_on(scene, is_over)
        scene.do(1, "rematch")
    scene.present -= set() if connected else {0}
    assert seconds_until(scene, lambda view: view.can_begin) == hosting.HOST_SECONDS * connected
    scene.do(1, "begin")
    play_on(scene, is_over, without={0})


@idle_or_gone
def test_empty_seats_are_filled_without_the_host(connected):
    scene = scene_of(2)
    for seat in (2, 3):
        scene.do(0, "remove", seat=seat)
    scene.present -= set() if connected else {0}
    assert seconds_until(scene, lambda view: view.may_fill_seats) == hosting.EMPTY_SEAT_SECONDS * connected
    for seat in (2, 3):
        scene.do(1, "bot", seat=seat, level="heavy")
    scene.do(1, "begin")
    assert scene.state.table.phase is Phase.LOOK


@idle_or_gone
def test_a_latecomer_is_answered_without_the_host(connected):
    scene, eve = scene_of(2), Person("Eve", "9")
    scene.do(0, "begin")
    scene.history.append(requests.ask_for_seat(scene.state, eve, scene.moment))
    scene.present -= set() if connected else {0}
    assert seconds_until(scene, lambda view: view.latecomers_to_answer) == hosting.HOST_SECONDS * connected
    scene.do(1, "admit", ticket=latecomers.ticket_of(eve), seat=2)
    assert scene.state.names[2] == "Eve"


@idle_or_gone
@pytest.mark.parametrize("how_many", [1, 2, 3])
@pytest.mark.parametrize(
    "has_come",
    [
        pytest.param(lambda table: table.phase is Phase.LOOK, id="looking"),
        pytest.param(lambda table: table.phase is Phase.PLAY, id="opening"),
        pytest.param(lambda table: len(table.match.game.moves) == 6, id="on turn"),
    ],
)
def test_a_match_ends_without_those_who_are_awaited(connected, how_many, has_come):
    scene = scene_of()
    scene.do(0, "begin")
    play_on(scene, lambda state: has_come(state.table))
    first = scene.state.table.awaited[0]
    absent = set([first, first.partner, first.next][:how_many])
    scene.present -= set() if connected else absent
    play_on(scene, is_over, without=absent)
    assert {seat for seat, person in scene.state.people.items() if person.stood_in} == absent


@idle_or_gone
def test_a_partner_who_is_left_the_opening_does_not_keep_it(connected):
    scene = scene_of()
    scene.do(0, "begin")
    play_on(scene, lambda state: state.table.phase is Phase.PLAY)
    one, other = scene.state.table.awaited
    scene.do(one, "defer")
    scene.present -= set() if connected else {other}
    play_on(scene, lambda state: state.table.match.game.moves, without={other})
    assert scene.state.table.match.game.moves[0].seat is other


def test_a_late_host_can_not_be_removed_and_leads_again_on_acting():
    scene = scene_of()
    scene.wake()
    with pytest.raises(refusals.NotHost):
        scene.do(1, "remove", seat=0)
    scene.do(0, "timer", seconds=20)
    with pytest.raises(refusals.NotHost):
        scene.do(1, "begin")
