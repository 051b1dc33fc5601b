"""Timers, bots and views, on a clock that the test turns."""

import json
from dataclasses import replace
from random import Random

import pytest

from core import codec
from core.match.fair_deal import CHAIN_LENGTH
from core.match.rules import Rules
from core.match.seats import SEATS
from core.messages.public_table import PublicTable
from core.table.state import Phase, table_view
from server.tables.live import LiveTable
from server.tables.steps import play
from server.tables.steps.hosting import acting_host
from server.tables.steps.lobby import leaders_of
from server.tables.steps.timers import due_at
from server.tables.views import lasting_keys, record_of
from tests.support.online_tables import PACE, Scene
from tests.support.tables import HOUSE_RULES

NO_LAY_DOWN = Rules(five_doubles=False)


def stood_in(scene):
    return [seat for seat, person in scene.state.people.items() if person.stood_in]


def opened(**options):
    scene = Scene(rules=NO_LAY_DOWN, **options)
    scene.do(0, "begin")
    while not scene.state.table.match.game.moves:
        scene.move_at_random()
    return scene


def test_with_no_timer_there_is_no_deadline():
    assert {state.deadline for state in opened().history} == {None}


def test_a_look_gets_thirty_seconds_however_the_others_answer():
    scene = Scene(rules=NO_LAY_DOWN, timer=10)
    scene.do(0, "begin")
    for seat in (0, 1):
        scene.now += 5
        scene.do(seat, "ready")
        assert scene.state.deadline == 1030
    scene.wake()
    assert (scene.now, stood_in(scene)) == (1030, [2, 3])
    scene.wake()
    scene.wake()
    assert (scene.state.table.phase, scene.state.deadline) == (Phase.PLAY, 1040)


def test_each_turn_gets_the_whole_timer_and_nothing_else_extends_it():
    scene = opened(timer=20)
    scene.now += 7
    scene.move_at_random()
    (seat,) = scene.state.table.awaited
    scene.now += 7
    scene.do(seat.next, "leave")
    assert scene.state.deadline == 1027


def test_an_owner_who_moves_takes_the_seat_back_from_its_stand_in():
    scene = opened(timer=20)
    (seat,) = scene.state.table.awaited
    scene.wake()
    assert (stood_in(scene), scene.state.deadline) == ([seat], None)
    assert due_at(scene.state, PACE) == scene.now + PACE.bot_pause
    scene.move_at_random()
    assert stood_in(scene) == []


def test_a_bot_waits_for_its_partner_to_open_or_defer():
    scenes = (Scene(people=1, rules=NO_LAY_DOWN, seed=seed) for seed in range(20))
    scene = next(one for one in scenes if one.do(0, "begin") or one.state.table.match.starter.team == 0)
    for _bot in range(3):
        scene.wake()
    scene.do(0, "ready")
    assert (scene.now, due_at(scene.state, PACE)) == (1000, 1000 + PACE.idle_seconds)
    scene.do(0, "defer")
    scene.wake()
    assert (scene.now, scene.state.table.match.game.moves[0].seat) == (1001, 2)


def test_with_everyone_gone_bots_finish_one_game_and_the_table_expires():
    scene = Scene(people=2, rules=Rules(target=500), timer=10)
    scene.do(0, "begin")
    while due_at(scene.state, PACE) is not None:
        scene.wake()
    assert (scene.state.setup.expired, scene.now) == (True, 1000 + PACE.idle_seconds)
    assert len(record_of(scene.state).match.finished) == 1


def test_a_table_whose_chain_runs_out_expires():
    state = Scene().state._replace(links=("",) * CHAIN_LENGTH)
    assert play.deal(state).setup.expired


def seen_from(state, seat):
    if not state.setup.expired:
        return table_view(state.table, seat)
    public = table_view(state.table, None)
    return replace(public, known=replace(public.known, seat=seat), awaited=())


def view_of(table, seat):
    return codec.read(PublicTable, json.loads(table.view(seat, table.state.code)))


def test_a_laid_down_deal_reveals_its_link_and_makes_earlier_answers_stale():
    for seed in range(500):
        scene = Scene(seed=seed)
        scene.do(0, "begin")
        publics = [view_of(LiveTable(scene.state), seat) for seat in SEATS]
        if holders := [public.table.known.seat for public in publics if public.table.known.may_lay_down]:
            break
    scene.do(holders[0], "lay_down")
    assert (len(publics[0].proof.links), len(scene.state.links)) == (1, 3)
    assert view_of(LiveTable(scene.state), None).proof.links == scene.state.links[:2]
    assert scene.state.dealt_version == scene.state.version
    assert len(record_of(scene.state).events) == len(record_of(scene.state).proof.links) == 1


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_each_view_reads_back_as_it_was_written(name):
    scene = Scene(rules=HOUSE_RULES[name], timer=30, seed=name)
    scene.do(0, "begin")
    while scene.state.table.phase is not Phase.OVER:
        scene.move_at_random()
    # One table follows them all, since it reuses what it has encoded. Some states are skipped or go unread.
    table, random = LiveTable(scene.history[0]), Random(name)
    for state in (*scene.history, scene.history[12], play.expire(scene.history[12])):
        if (luck := random.random()) > 0.1:
            table.show(state)
        if luck > 0.8:
            table.view(None, state.code)
            table.elsewhere = {str(random.randrange(4))}
            table.update_presence()
        for seat in (*SEATS, None) if luck > 0.2 else ():
            read = view_of(table, seat)
            host, may_begin = (
                acting_host(state, table.present),
                seat in leaders_of(state, table.present).may_begin,
            )
            assert (read.table, read.host, read.can_begin) == (seen_from(state, seat), host, may_begin)
            assert vars(lasting_keys(state, host)).items() <= vars(read).items()
            assert (read.version, read.deadline) == (state.version, state.deadline)
