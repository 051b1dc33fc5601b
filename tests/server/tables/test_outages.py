"""Play carries on after the server was off or asleep, its clock jumped, or its database failed."""

import pytest

from tests.server.table_client import (
    Guest,
    api_of,
    eventually,
    four_people,
    new_id,
    ok,
    play_until,
    refusal,
)
from tests.support.moved_clock import BonesWithClock

DAY = 24 * 3600
JUMPS = pytest.mark.parametrize("jump", [DAY, -DAY])


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with BonesWithClock(tmp_path_factory.mktemp("bones"), BONES_BOT_PAUSE="0.3") as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def api(laptop):
    with api_of(laptop) as client:
        yield client


def on_turn(api):
    """At a new table with a timer: the person who is to move, and their view."""
    guests = four_people(api, timer=60)
    guest = guests[play_until(guests, lambda view: view["moves"])["awaited"][0]]
    return guest, guest.view()


def assert_the_move_still_holds(guest, view):
    later = guest.view()
    assert later["deadline"] != view["deadline"]
    assert 30 < later["deadline"] - later["now"] <= 60.001
    moved = ok(guest.send(view["legal"][0], view["version"]))
    assert (len(moved["moves"]), moved["seats"][view["seat"]]["stood_in"]) == (2, False)


@JUMPS
def test_a_jump_costs_no_turn_no_table_and_no_presence(laptop, api, jump):
    (guest, view), lobby = on_turn(api), Guest.create(api)
    stream = guest.stream()
    stream.wait(bool, "presence")
    laptop.move_clock(jump)
    # No request is sent, so the server has to notice by itself.
    stream.wait(lambda new: abs(new["deadline"] - view["deadline"] - jump) < 60)
    assert_the_move_still_holds(guest, view)
    assert lobby.do("timer", seconds=20)["timer"] == 20
    assert stream.named("presence") == [{"present": [view["seat"]]}]


@JUMPS
def test_bots_play_on_through_a_jump(laptop, api, jump):
    guests = four_people(api)
    guests[0].do("begin")
    stream = guests[0].spectator().stream()
    for guest in guests:
        guest.do("leave")
    made = len(stream.wait(lambda view: view["moves"])["moves"])
    laptop.move_clock(jump)
    assert not stream.wait(lambda view: len(view["moves"]) > made + 1)["expired"]


@pytest.mark.slow
@pytest.mark.parametrize("jump", [600, -DAY])
def test_a_move_sent_while_the_server_was_off_holds(laptop, api, jump):
    guest, view = on_turn(api)
    laptop.stop()
    laptop.move_clock(jump)
    laptop.start()
    assert_the_move_still_holds(guest, view)


@pytest.mark.slow
def test_a_table_that_was_not_in_memory_outlasts_a_sleep(laptop, api):
    host = Guest.create(api)
    laptop.stop()
    laptop.start()
    ok(api.get("/clock"))
    due = "SELECT due_at FROM tables WHERE code = :code"
    ((expiry,),) = laptop.sql(due, code=host.code)
    laptop.move_clock(DAY)
    ((later,),) = eventually(lambda: (rows := laptop.sql(due, code=host.code)) != [(expiry,)] and rows)
    assert later == pytest.approx(expiry + DAY, abs=60)
    assert not host.view()["expired"]


@pytest.mark.slow
@JUMPS
def test_an_idle_table_still_expires_after_a_jump(tmp_path, jump):
    with BonesWithClock(tmp_path, BONES_IDLE_SECONDS="2") as laptop, api_of(laptop) as api:
        stream = Guest.create(api).stream()
        laptop.move_clock(jump)
        stream.wait(lambda view: view["expired"])


def test_a_move_that_the_database_could_not_take_gets_its_time_again(laptop, api):
    guest, view = on_turn(api)
    stream = guest.stream()
    laptop.sql("ALTER TABLE table_changes RENAME COLUMN turn TO mislaid")
    try:
        assert refusal(guest.send(view["legal"][0], view["version"], new_id())) == (503, "unavailable")
        stream.wait(lambda new: new["deadline"] > view["deadline"])
    finally:
        laptop.sql("ALTER TABLE table_changes RENAME COLUMN mislaid TO turn")
    assert_the_move_still_holds(guest, view)
