"""A match keeps its time when the server's clock is set."""

import pytest

from tests.server.desk_client import Holder, creation, match_in, sit_down
from tests.server.table_client import api_of, is_over, ok, play_until
from tests.support.moved_clock import BonesWithClock

pytestmark = pytest.mark.sqlite


def capped(api):
    desk = Holder(api, **ok(api.post("/tournaments", json=creation(4, tables=2, rules={"target": 100}))))
    ok(desk.change("configure", changes={"time_cap": 30}))
    ok(desk.post("/draw"))
    return desk


def minutes_left(desk, match):
    state = desk.state()
    return round((match_in(state, match)["deadline"] - state["now"]) / 300) * 5


def test_a_match_keeps_its_time_through_jumps_and_a_restart(tmp_path):
    with BonesWithClock(tmp_path, BONES_BOT_PAUSE="0") as laptop, api_of(laptop) as api:
        desk = capped(api)
        guests, board = sit_down(api, ok(desk.post("/matches/W2/online"))["code"]), desk.stream()
        first = match_in(board.wait(bool), "W1")["deadline"]
        laptop.move_clock(-3600)
        # No request is sent, so the server has to notice by itself.
        board.wait(lambda state: match_in(state, "W1")["deadline"] == pytest.approx(first - 3600, abs=2))
        board.hang_up()
        laptop.move_clock(7200)
        assert minutes_left(desk, "W1") == minutes_left(capped(api), "W1") == 30
        early = {"match": "W1", "teams": ["t1", "t4"], "winner": "t1", "score": [16, 9]}
        assert ok(desk.card(1).post("/reports", **early))["status"] == "held"
        assert max(play_until(guests, is_over)["totals"]) >= 100
        laptop.stop()
        laptop.start()
        assert minutes_left(desk, "W1") == 30
        assert "Traceback" not in laptop.output
