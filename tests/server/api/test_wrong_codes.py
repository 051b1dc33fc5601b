"""A hall shares one address, and its wrong codes must stop only new guesses."""

import pytest

from server.api import limits, seen
from server.api.seen import Seen
from tests.server.desk_client import Holder, publish
from tests.server.process import Bones
from tests.server.table_client import Guest, api_of, ok, refusal
from tests.support.no_refill import NO_REFILL

pytestmark = pytest.mark.sqlite


def use_up_guesses(api):
    """Gives the number of new wrong codes that were answered."""
    return next(n for n in range(3 * limits.MISSES.burst) if api.get(f"/codes/{n:06}").status_code == 429)


def test_past_the_limit_only_new_guesses_are_refused(tmp_path):
    bones = Bones(tmp_path, ("--trusted-proxy", "127.0.0.1"), NO_REFILL)
    with bones, api_of(bones) as api:
        keyed, carded, read, unread = (Holder.drawn(api) for _ in range(4))
        card, host = carded.card(1), Guest.create(api)
        api.headers["X-Forwarded-For"] = "192.0.2.1"
        read.state()
        stale, made, ended = read.holding("revoked"), Guest.create(api), Holder.drawn(api)
        api.delete(ended.path, headers=ended.headers)
        for _reload in range(limits.MISSES.burst + 10):
            assert (api.get("/codes/ZZZZZZ").status_code, stale.get("/file").status_code) == (404, 401)
        assert use_up_guesses(api) == limits.MISSES.burst - 2

        for _twice in range(2):
            guesses = [api.get("/codes/YYYYYY"), api.get(unread.path), unread.holding("wrong").get("")]
            guesses += [read.holding("another").get("/file"), api.get(host.path)]
            assert {refusal(reply) for reply in guesses} == {(429, "too_fast")}
        still_work = [api.get(read.path), api.get(f"{bones.url}t/{read.code.lower()}"), host.get()]
        still_work += [keyed.get(""), api.get(keyed.path), card.get("/card"), api.get(card.path)]
        assert [reply.status_code for reply in still_work] == [200] * 7
        assert made.invite("Ben").view()["seat"] is not None
        as_before = [api.get("/tables/ZZZZZZ"), api.get(ended.path), stale.get("/file")]
        assert [reply.status_code for reply in as_before] == [404, 404, 401]


@pytest.mark.slow
def test_a_whole_round_of_scorekeepers_starts_at_once_and_leaves_room_for_others(bones):
    with api_of(bones) as api:
        desk = Holder.drawn(api, 256)
        cards = {card["table"]: desk.holding(card["token"]) for card in ok(desk.get("/cards"))["cards"]}
        playing = [match for match in desk.state()["matches"] if match["table"]]
        keepers = [ok(cards[match["table"]].post(f"/matches/{match['id']}/keeper")) for match in playing]
        assert len(keepers) > limits.CREATIONS.burst
        ok(publish(api, keepers[-1], 1, 41))
        assert Guest.create(api).view()["phase"] == "lobby"


def test_what_is_remembered_is_bounded_and_the_busy_hall_is_kept(monkeypatch):
    monkeypatch.setattr(seen, "FOR_AN_ADDRESS", 3)
    monkeypatch.setattr(seen, "IN_ALL", 10)
    memory = Seen()
    for number in map(str, range(100)):
        for address, item in (("hall", "board"), ("hall", number), (number, "guess")):
            memory.add(address, item)
    assert [item for item in ("board", *map(str, range(100))) if memory.has("hall", item)] == [
        "board",
        "98",
        "99",
    ]
    assert [number for number in range(100) if memory.has(str(number), "guess")] == list(range(93, 100))
