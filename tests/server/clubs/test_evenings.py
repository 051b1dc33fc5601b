"""An evening's token, its TV, and its tables' scores."""

from datetime import UTC, datetime, timedelta

from core.club.evening.events import Arrive, Finish
from tests.server.club_client import version, won
from tests.server.evening_client import Hall, Table
from tests.server.table_client import ok


def test_a_guest_scores_a_table_and_the_result_and_its_correction_arrive_once(api):
    hall = Hall(api)
    table = hall.score("m1", 41, 7)
    assert (table.record["rules"]["target"], table.record["teams"][0]["players"]) == (
        100,
        ["Caridad", "Pepe"],
    )
    assert ok(hall.look(hall.guest))["tables"][0]["totals"] == [41, 7]
    assert "<b>41</b>" in api.get(hall.tv_url).text
    assert ok(table.file()) == {"stored": 0}
    for totals in ([100, 7], [100, 9], [100, 7]):
        ok(table.publish(*totals))
        assert [ok(table.file())["stored"] for _again in range(2)] == [1, 0]
        assert hall.keeper.totals() == {"m1": totals}
    assert ok(hall.look(hall.guest))["tables"] == []
    assert "Table 1 · Next" in api.get(hall.tv_url).text
    assert hall.claim("m1").json()["error"] == "evening_match_not_in_play"


def test_a_table_is_taken_over_only_when_asked_and_with_its_score(api):
    hall = Hall(api)
    first, again = (ok(hall.claim("m1", id="same")) for _again in range(2))
    assert first == again
    ok((old := Table(hall, **first)).publish(30, 12))
    assert hall.claim("m1").json()["error"] == "table_taken"
    new = Table(hall, **ok(hall.claim("m1", take_over=True)))
    assert len(new.record["events"]) == 2
    assert (old.publish(100, 12).status_code, old.file().status_code) == (401, 401)
    assert ok(new.publish(30, 50))["totals"] == [30, 50]


def test_the_evenings_token_opens_nothing_else_and_ends_with_it(api):
    hall = Hall(api)
    hall.keeper.send(version(won("earlier")))
    guest, tv, table = hall.guest, hall.tv_url, hall.score("m1", 5)
    for path in ("", "/documents", "/matches", "/export", "/ladder", f"/evenings/{int(hall.id) - 1}"):
        assert guest.call("GET", path).status_code == 401
    assert guest.call("POST", "/members", name="Eve").status_code == 401
    assert guest.offer(version(won("m1"))).status_code == 401
    assert hall.look(hall.keeper.invitation()).status_code == 401
    ok(table.publish(100, 1, id="earlier"))
    assert table.file().status_code == 401
    assert api.get(f"{tv}0").status_code == 404

    hall.add(Finish())
    page = api.get(tv)
    assert (hall.look(guest).status_code, page.status_code, "Caridad" in page.text) == (410, 410, False)
    ok(table.publish(100, 1))  # Its network was down until now.
    ok(table.file())
    assert hall.keeper.totals() == {"m1": [100, 1], "earlier": [150, 0]}


def test_the_token_also_ends_if_nobody_ends_the_evening_or_a_device_is_shut_out(api):
    forgotten = Hall(api, started=datetime.now(UTC) - timedelta(hours=19))
    assert forgotten.look(forgotten.keeper).status_code == 410
    hall = Hall(api)
    guest = hall.guest
    hall.keeper.call("DELETE", f"/members/{hall.keeper.invite().member}")
    assert (hall.look(guest).status_code, hall.look(hall.guest).status_code) == (401, 200)


def test_a_name_stays_text_on_the_tv(api):
    hall = Hall(api)
    hall.add(Arrive(("<b>Eve",)))
    assert "&lt;b&gt;Eve" in api.get(hall.tv_url).text
