"""A shared club: each match counts once, and only the keeper removes or revokes."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from core.match.events import Score
from core.match.record import Pair, Seating
from core.match.seats import Team
from server.clubs.storage import MAX_BYTES
from tests.server.club_client import Member, won
from tests.server.process import COMMAND
from tests.server.table_client import api_of, ok, refusal
from tests.support.device import NAMED, scored

CORRECTED = scored("one", Score(Team.A, 20), Score(Team.B, 150))
NEW_YEAR = 1_798_761_600


@pytest.fixture
def keeper(api):
    return Member.keeper(api)


def rows(page):
    return re.findall(r"<bdi>([^<]*)</bdi>\s*(?:<small>.*\s*)*<td>(\d+–\d+)", page.text)


def test_a_match_counts_once_and_a_correction_replaces_it(keeper):
    member, latecomer = keeper.invite(), keeper.invite()
    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(member.send, [won("one")] * 4)) == ["known"] * 3 + ["stored"]
    assert member.send(CORRECTED, version=5) == "stored"
    assert (member.send(won("one"), version=4), latecomer.send(won("one"))) == ("known", "known")
    assert keeper.totals() == {"one": [20, 150]}
    assert ("Ben", "1–0") in rows(keeper.api.get(keeper.ladder_url()))


def test_two_phones_that_kept_one_score_count_once_but_a_rematch_counts(keeper):
    ours, theirs = keeper.invite(), keeper.invite()
    ours.send(won("first"))
    ours.send(won("rematch", started="2026-01-01T20:15:00+00:00"))
    theirs.send(scored("same", Score(Team.B, 150), teams=NAMED[::-1], started="2026-01-01T16:01:00-04:00"))
    theirs.send(won("next-week", started="2026-01-08T20:00:00+00:00"))
    assert set(keeper.totals()) == {"first", "rematch", "next-week"}


def test_a_removed_match_does_not_come_back(keeper):
    member = keeper.invite()
    member.send(won("one"))
    assert refusal(member.call("DELETE", "/matches/one")) == (403, "not_keeper")
    assert refusal(keeper.call("DELETE", "/matches/other")) == (404, "unknown_match")
    assert keeper.call("DELETE", "/matches/one").status_code == 204
    assert member.send(CORRECTED, version=9) == "removed"
    assert keeper.totals() == {}
    assert ok(keeper.call("GET", "/export"))["matches"] == []


def test_revoking_ends_the_link_and_the_invitation_and_keeps_the_matches(keeper, api):
    member, link = keeper.invite(), keeper.ladder_url()
    member.send(won("one"))
    for method, path in (("POST", "/revoke"), ("DELETE", ""), ("PUT", "")):
        assert refusal(member.call(method, path, players=[], seasons=[])) == (403, "not_keeper")
    assert refusal(Member(api, keeper.code, link.rpartition("/")[2]).offer(won("two"))) == (401, "bad_token")
    assert api.get(f"/codes/{keeper.code}").status_code == 404
    assert keeper.call("POST", "/revoke").status_code == 204
    assert refusal(member.offer(won("two"))) == (401, "bad_token")
    gone = api.get(link)
    assert (gone.status_code, "Ana" in gone.text, "no longer works" in gone.text) == (404, False, True)
    assert keeper.invite().totals() == {"one": [150, 0]}
    link = keeper.ladder_url()
    assert keeper.call("DELETE").status_code == 204
    assert (api.get(link).status_code, keeper.call("GET").status_code) == (404, 404)


def test_the_page_follows_the_keepers_names_and_seasons_in_both_languages(keeper, api):
    keeper.send(won("old"))
    teams = (Pair(("<b>Tito", "ANA")), Pair(("Ben", "")))
    keeper.send(won("new", teams=teams, started="2027-02-01T20:00:00+00:00"))
    before = api.get(link := keeper.ladder_url())
    assert api.get(link, headers={"If-None-Match": before.headers["etag"]}).status_code == 304
    merged = {"name": "Cruz", "known_as": ["<b>Tito"], "listed": True}
    assert keeper.call("PUT", players=[merged], seasons=[NEW_YEAR]).status_code == 204
    assert ("&lt;b&gt;Tito", "1–0") in rows(before)
    now = api.get(link, headers={"If-None-Match": before.headers["etag"]})
    assert rows(now) == [("Ana", "1–0"), ("Cruz", "1–0"), ("Ben", "0–1"), ("Ana &amp; Cruz", "1–0")]
    whole = api.get(f"{link}/0", headers={"Accept-Language": "es"})
    assert ("Cruz", "2–0") in rows(whole)
    assert "Todas las temporadas" in whole.text


def test_what_does_not_belong_is_refused(keeper, common_bones):
    with_bot = replace(won("bot"), seating=Seating(("club", None, None, None)))
    assert refusal(keeper.offer(with_bot)) == (422, "match_with_bots")
    assert refusal(keeper.offer(won("blank", teams=(Pair(("\u3164", "")), Pair())))) == (
        422,
        "invisible_name",
    )
    assert refusal(keeper.call("POST", "/matches", padding="x" * 200_000)) == (413, "body_too_large")
    common_bones.sql("UPDATE clubs SET size = :size WHERE code = :code", size=MAX_BYTES, code=keeper.code)
    assert refusal(keeper.offer(won("one"))) == (409, "club_full")
    assert keeper.totals() == {}


@pytest.mark.slow
def test_a_backup_carries_a_club_whose_exports_are_limited(
    keeper, common_bones, start_bones, new_database, tmp_path
):
    member, file = keeper.invite(), tmp_path / "backup"
    member.send(won("one"))
    member.send(won("two"))
    keeper.call("DELETE", "/matches/two")
    url = new_database() or f"sqlite:///{tmp_path / 'new.db'}"
    subprocess.run([*COMMAND, "backup", file, "--database", common_bones.database], check=True)
    subprocess.run([*COMMAND, "restore", file, "--database", url], check=True)
    with api_of(start_bones("--database", url)) as member.api:
        assert (member.send(won("two")), member.totals()) == ("removed", {"one": [150, 0]})
        assert member.call("GET", "/export").content == keeper.call("GET", "/export").content
        assert 429 in {member.call("GET", "/export").status_code for _ in range(15)}
