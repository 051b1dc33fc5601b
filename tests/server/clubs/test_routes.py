"""The clubs API, as another program uses it."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations

import pytest

from core import codec
from core.documents import kinds
from core.match.record import Pair, Record, Seating
from core.messages.documents import Parting, PlayerName, Season
from server.clubs.versions import MAX_BYTES
from tests.server.club_client import Member, version, won
from tests.server.process import started_together
from tests.server.table_client import api_of, ok, refusal
from tests.support.clubs import TONIGHT, played

UNKNOWN, NOT_KEEPER = (401, "bad_token"), (403, "not_keeper")


@pytest.fixture
def keeper(api):
    return Member.keeper(api)


def document(body, revision="r1", *replaces):
    return {"key": kinds.key_of(body), "revision": revision, "replaces": replaces, "body": codec.write(body)}


def rows(page):
    return re.findall(
        r"<td>(\d*)<th scope=\"row\"><bdi>([^<]*)</bdi>\s*(?:<small>.*\s*)*<td>(\d+–\d+)", page.text
    )


def test_versions_come_in_any_order_and_however_often(api):
    sent = (
        version(played("m")),
        version(played("m", lost=1), "r2", "r1"),
        version(played("m", lost=2), "r3", "r1", "r2"),
    )
    for order in permutations(sent):
        member = Member.keeper(api).invite()
        assert [member.send(one, one) for one in order * 2] == [1, 1, 1, 0, 0, 0]
        assert member.totals() == {"m": [150, 2]}
    documents, cursor = member.fetch()
    assert [(one["body"], one["device"]) for one in documents] == [
        (one["body"], member.member) for one in order
    ]
    assert member.fetch(cursor) == ([], cursor)


def test_two_bodies_under_one_revision_end_alike_and_reach_a_reader_of_the_first(api):
    ends = []
    for one, other in permutations([version(played("m", lost=1)), version(played("m", lost=2))]):
        keeper = Member.keeper(api)
        keeper.send(one)
        seen, cursor = keeper.fetch()
        keeper.send(other)
        (stands,) = keeper.fetch()[0]
        assert (seen + keeper.fetch(cursor)[0])[-1] == stands
        ends.append((stands, keeper.totals()))
    assert ends[0] == ends[1]


def test_twins_go_by_the_device_that_made_them_whoever_sends_them(keeper):
    ours, theirs = keeper.invite(), keeper.invite()
    ours.send(version(played("first")), version(played("rematch", minutes=15)))
    theirs.send(version(played("rematch", minutes=15)))
    assert set(keeper.totals()) == {"first", "rematch"}
    ours.send(version(played("same", minutes=1), device="a third"))
    theirs.send(version(played("same", lost=5, minutes=1), "r2", "r1"))
    assert keeper.totals() == {"same": [150, 5], "rematch": [150, 0]}
    assert keeper.call("DELETE", "/matches/first").status_code == 204
    assert set(keeper.totals()) == {"rematch"}


def test_a_removed_match_comes_back_only_with_the_key(keeper):
    member = keeper.invite()
    member.send(version(played("m")))
    assert refusal(keeper.call("DELETE", "/matches/other")) == (404, "unknown_match")
    keeper.send(version("m", "gone"))
    member.send(version(played("m", lost=1), "r2", "r1"), version(played("m"), "r3", "gone", keeper=True))
    member.send(version(played("m"), "gone"))
    keeper.send(version(played("m"), "relayed", "gone", keeper=False))
    assert keeper.call("DELETE", "/matches/m").status_code == 204
    assert (keeper.totals(), ok(keeper.call("GET", "/export"))["matches"]) == ({}, [])
    keeper.send(version(played("m", lost=9), "back", "r1", "gone"))
    assert keeper.totals() == {"m": [150, 9]}
    assert [codec.read(Record, one) for one in ok(member.call("GET", "/export"))["matches"]] == [
        played("m", lost=9)
    ]


def test_a_member_writes_matches_and_new_players_and_nothing_else(keeper, api):
    member = keeper.invite()
    for keepers in (
        version("m"),
        version("m", erases=True),
        document(Season(5)),
        document(Parting(("a", "b"))),
        document(PlayerName("Ana", same_as="Ben")),
        document(PlayerName("ANA"), "r2", "r1"),
    ):
        assert refusal(member.offer(version(played("m")), keepers)) == NOT_KEEPER
    for call in (
        "POST /revoke",
        "POST /invitation",
        "DELETE ",
        "DELETE /matches/m",
        "GET /members",
        "POST /key",
        f"DELETE /members/{member.member}",
    ):
        assert refusal(member.call(*call.split(" "), id="x")) == NOT_KEEPER
    assert keeper.fetch()[0] == []
    assert member.send(document(PlayerName("Eva"))) == 1
    invited = keeper.invitation()
    assert ok(invited.call("GET"))["players"] == ["Eva"]
    reader = Member(api, keeper.code, keeper.ladder_url().rpartition("/")[2])
    for outsider in (invited, reader, Member(api, keeper.code, Member.keeper(api).invite().token)):
        assert (
            refusal(outsider.offer(version(played("m"))))
            == refusal(outsider.call("GET", "/documents"))
            == UNKNOWN
        )
    assert api.get(f"/codes/{keeper.code}").status_code == 404
    assert (keeper.call("PUT").status_code, keeper.call("POST", "/matches").status_code) == (405, 405)


def test_a_lost_phone_alone_is_shut_out(keeper, api):
    invitation, link = keeper.invitation(), keeper.ladder_url()
    lost, other = invitation.join("Ana", "one"), invitation.join("Ana")
    assert invitation.join("Ana", "one").token == lost.token != other.token
    assert keeper.call("DELETE", f"/members/{lost.member}").status_code == 204
    assert refusal(lost.call("GET")) == refusal(invitation.call("POST", "/members", name="Ana")) == UNKNOWN
    invitation = other.invitation()
    assert keeper.call("DELETE", f"/members/{lost.member}").status_code == 204
    assert refusal(invitation.call("POST", "/members", name="Ana", id="one")) == (409, "token_revoked")
    assert refusal(keeper.call("DELETE", "/members/nobody")) == (404, "unknown_member")
    assert [(one["member"], one["shut_out"]) for one in ok(keeper.call("GET", "/members"))["members"]] == [
        (lost.member, True),
        (other.member, False),
    ]
    assert (other.send(version(played("m"))), api.get(link).status_code) == (1, 200)


def test_a_new_key_ends_the_old_and_a_lost_reply_locks_nobody_out(keeper, api):
    member = keeper.invite()
    new = Member(api, keeper.code, **ok(keeper.call("POST", "/key", id="a")))
    assert ok(keeper.call("POST", "/key", id="a")) == {"token": new.token}
    assert refusal(keeper.call("GET")) == refusal(keeper.call("POST", "/key", id="b")) == UNKNOWN
    newer = Member(api, keeper.code, **ok(new.call("POST", "/key", id="b")))
    newest = Member(api, keeper.code, **ok(newer.call("POST", "/key", id="a")))
    assert (refusal(new.call("GET")), ok(newest.call("GET"))["is_keeper"]) == (UNKNOWN, True)
    assert member.send(version(played("m"))) == 1


def test_revoking_ends_the_link_and_the_invitation_and_deleting_ends_all(keeper, api):
    member, invitation, link = keeper.invite(), keeper.invitation(), keeper.ladder_url()
    member.send(version(played("m")))
    assert keeper.call("POST", "/revoke").status_code == 204
    gone = api.get(link)
    assert (gone.status_code, "Ana" in gone.text, "no longer works" in gone.text) == (404, False, True)
    assert (refusal(invitation.call("GET")), member.totals()) == (UNKNOWN, {"m": [150, 0]})
    link = keeper.ladder_url()
    assert keeper.call("DELETE").status_code == 204
    assert (api.get(link).status_code, member.call("GET").status_code) == (404, 404)


def test_the_ladder_and_its_page_follow_the_keepers_names_and_seasons(keeper, api):
    keeper.send(*(version(played(f"m{day}", days=-day)) for day in range(1, 6)))
    keeper.send(version(played("new", "<b>Tito,ANA,Ben,")))
    before = api.get(link := keeper.ladder_url())
    assert api.get(link, headers={"If-None-Match": before.headers["etag"]}).status_code == 304
    assert rows(before)[4:6] == [("", "&lt;b&gt;Tito", "1–0"), ("", "No name given", "0–1")]
    assert before.text.count("Not placed yet") == 2
    keeper.send(document(PlayerName("<b>Tito", same_as="Cruz")), document(Season(int(TONIGHT.timestamp()))))
    now = api.get(link, headers={"If-None-Match": before.headers["etag"]})
    assert rows(now)[:3] == [("1", "Ana", "1–0"), ("1", "Cruz", "1–0"), ("3", "Ben", "0–1")]
    ladder = keeper.invite().ladder()
    assert [one["place"] for one in ladder["players"]] == [1, 1, 3, None]
    assert ladder["pairs"][0] == {"place": 1, "name": "Ana & Cruz", "won": 1, "lost": 0, "rating": 1053}
    whole = api.get(f"{link}/0", headers={"Accept-Language": "es"})
    assert ("1", "Cruz", "6–0") in rows(whole)
    assert "Todas las temporadas" in whole.text


def test_what_does_not_belong_is_refused_and_nothing_of_it_is_stored(keeper):
    good, padded = version(played("good")), version(played("m"))
    padded["body"]["padding"] = "x" * kinds.MAX_BODY_BYTES
    for bad, code in (
        (version(replace(won("bot"), seating=Seating(("club", None, None, None)))), "match_with_bots"),
        (version(won("blank", teams=(Pair(("\u3164", "")), Pair()))), "invisible_name"),
        (version(replace(won("m"), events=won("m").events * 2)), "match_over"),
        (document(PlayerName("Ana")) | {"key": "player/ben"}, "misfiled_document"),
        (good | {"key": "raffle/1"}, "unknown_document"),
        (good | {"revision": "\0"}, "bad_field"),
        ({"key": "match/good", "revision": "r2"}, "missing_field"),
        (padded, "document_too_large"),
    ):
        assert refusal(keeper.offer(good, bad)) == (422, code)
    assert refusal(keeper.call("POST", "/documents", padding="x" * 5_000_000)) == (413, "body_too_large")
    assert refusal(keeper.call("GET", "/documents?since=7-nonsense")) == (410, "stale_cursor")
    assert keeper.fetch()[0] == []


def test_erasing_drops_the_bodies_for_good_and_gives_a_full_club_room(keeper, common_bones):
    insult = version(played("m", "Idiot" + "!" * 150 + ",Cruz,Ben,Dee"))
    keeper.send(insult, version(played("other", days=1)))
    common_bones.sql("UPDATE clubs SET size = :size WHERE code = :code", size=MAX_BYTES, code=keeper.code)
    assert (refusal(keeper.offer(version(played("new")))), keeper.send(insult)) == ((409, "club_full"), 0)
    keeper.send(version("other", "gone"))
    keeper.send(version("m", "erased", "r1", erases=True))
    assert keeper.invite().send(insult, insult | {"revision": "unseen"}) == 0
    assert "Idiot" not in str(
        common_bones.sql("SELECT * FROM club_versions WHERE code = :code", code=keeper.code)
    )
    assert (keeper.send(version(played("new"))), list(keeper.totals())) == (1, ["new"])


def follow_while_others_write(reader, writers):
    def write(number):
        for batch in range(12):
            writers[number % len(writers)].send(
                *(version(played(f"{number}-{batch}-{n}")) for n in range(12))
            )

    seen, cursor = [], ""
    with ThreadPoolExecutor(4) as threads:
        writing = [threads.submit(write, number) for number in range(4)]
        while not all(one.done() for one in writing):
            new, cursor = reader.fetch(cursor)
            seen += new
    assert [one.result() for one in writing] == [None] * 4
    seen += reader.fetch(cursor)[0]
    assert len(seen) == len({one["key"] for one in seen}) == 576
    assert seen == reader.fetch()[0]


def test_a_cursor_skips_nothing_that_writers_store_at_once(keeper):
    follow_while_others_write(keeper, [keeper.invite(), keeper.invite()])


@pytest.mark.postgresql
def test_a_cursor_skips_nothing_that_two_servers_store_at_once(new_database, tmp_path):
    with (
        started_together(tmp_path, new_database()) as servers,
        api_of(servers[0]) as one,
        api_of(servers[1]) as other,
    ):
        keeper = Member.keeper(one)
        there = Member(other, keeper.code, keeper.invite().token)
        follow_while_others_write(keeper, [keeper, there])
        assert keeper.ladder() == there.ladder()
