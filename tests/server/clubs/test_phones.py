"""What a phone decides, against a real server."""

import json
import shutil
from dataclasses import replace

import pytest

from core import codec
from core.documents import errors
from core.documents.device import joining
from core.documents.device.copy import Held
from core.documents.device.membership import Trouble
from core.messages import proof
from server.clubs.versions import MAX_BYTES
from tests.server.club_client import as_client, version
from tests.server.process import run_bones
from tests.server.table_client import api_of, ok, refusal
from tests.support.clubs import TOMORROW, CutOffError, Phone, played, rungs


@pytest.fixture
def keeper(api):
    return Phone(api=api).start_server()


def sync(*phones):
    for phone in phones * 2:
        phone.sync()


def test_an_ordinary_sync_carries_only_what_is_new(keeper):
    member = keeper.invite()
    keeper.keep(*(played(f"m{day}", days=-day) for day in range(1, 30)))
    sync(keeper, member)
    member.keep(played("new"))
    member.requests.clear()
    member.sync()
    assert [[one["key"] for one in body["documents"]] for *_, body, _ in member.requests if body] == [
        ["match/new"]
    ]
    assert sum(size for *_, size in member.requests) < 1000
    keeper.sync()
    assert rungs(keeper.club) == rungs(member.club) == as_client(member).ladder()["players"]
    assert keeper.copy.waiting == member.copy.waiting == []


def test_a_keepers_change_by_link_lapses_unless_the_server_has_it(keeper):
    forger, member = keeper.invite(), keeper.invite()
    keeper.keep(played("a"), played("b", days=1))
    sync(keeper, forger, member)
    keeper.do("remove_match", "a")
    keeper.sync()
    forger.change_membership(is_keeper=True)
    forger.do("erase_match", "b")
    forger.keep(played("c", days=2))
    for phone in (member, keeper):
        phone.take(forger.file())
    member.take(keeper.file())
    assert list(member.totals()) == ["c"]
    assert [version.key for version in member.sync().lapsed] == ["match/b"]
    refused = forger.sync().refused
    assert [(version.kind, no.status) for version, no in refused] == [("match", 403), ("trace", 403)]
    keeper.sync()
    assert set(member.totals()) == set(keeper.totals()) == set(as_client(keeper).totals()) == {"b", "c"}


def test_an_erasure_reaches_the_phones(keeper):
    member = keeper.invite()
    member.keep(played("m", "Idiot,Cruz,Ben,Dee"))
    sync(member, keeper)
    old_link = member.link()
    member.keep(played("m", "Idiot,Cruz,Ben,Dee", lost=1))
    keeper.do("erase_match", "m")
    sync(keeper, member)
    member.take(old_link)
    assert "Idiot" not in json.dumps([member.storage, keeper.storage, as_client(keeper).fetch()])


def test_a_correction_made_offline_outlives_the_forgetting_of_one_of_its_players(keeper, common_bones):
    member, table = keeper.invite(), "Zoila,Cruz,Ben,Dee"
    member.keep(played("m", table))
    sync(member, keeper)
    assert "Zoila" in str(as_client(keeper).ladder())
    member.keep(played("m", table, lost=30))
    keeper.do("forget", "Zoila", TOMORROW)
    keeper.sync()
    as_client(member).send(version(played("twin", table, minutes=1), device="another"))
    sync(member, keeper)
    assert member.totals() == keeper.totals() == as_client(keeper).totals() == {"m": [150, 30]}
    rows = common_bones.sql("SELECT text FROM club_versions WHERE code = :code", code=keeper.membership.code)
    assert "Cruz" in str(rows)
    assert "Zoila" not in str([member.storage, keeper.storage, rows, as_client(keeper).ladder()])
    assert member.copy.waiting == keeper.copy.waiting == []


def test_a_refused_version_holds_up_no_other_and_a_full_club_loses_nothing(keeper, common_bones):
    first, *_ = keeper.keep(*(played(f"m{day}", days=day) for day in range(5)))
    keeper.copy.put([Held(replace(first, key="raffle/1"))])
    assert [(version.key, no.code) for version, no in keeper.sync().refused] == [
        ("raffle/1", "unknown_document")
    ]
    assert len(as_client(keeper).totals()) == 5
    common_bones.sql(
        "UPDATE clubs SET size = :size WHERE code = :code", size=MAX_BYTES, code=keeper.membership.code
    )
    keeper.keep(played("waits", days=9))
    keeper.do("remove_match", "m0")
    assert {no.code for _, no in keeper.sync().refused} == {"club_full", "unknown_document"}
    assert (len(as_client(keeper).totals()), "waits" in keeper.totals()) == (4, True)


def test_a_phone_that_was_shut_out_scans_again_and_keeps_what_waits(keeper):
    member = keeper.invite()
    member.keep(played("m"))
    keeper.ask(joining.shut_out, keeper.save, member.membership.member)
    member.sync()
    assert member.membership.trouble is Trouble.SHUT_OUT
    assert [one.member for one in keeper.ask(joining.devices)] == [keeper.membership.member]
    keeper.invite(member)
    keeper.invite(member)
    sync(member, keeper)
    assert (member.membership.trouble, list(keeper.totals()), len(keeper.ask(joining.devices))) == (
        None,
        ["m"],
        2,
    )
    with pytest.raises(errors.OtherClub):
        keeper.invite(Phone(api=keeper.api))


def test_the_club_is_handed_on_even_if_a_reply_is_lost(keeper):
    heir, key = keeper.invite(), keeper.membership.key
    keeper.keep(played("m"))
    sync(keeper, heir)
    heir.scan(keeper.membership.code, key)
    heir.cut_after = 1
    with pytest.raises(CutOffError):
        heir.sync()
    assert heir.requests[-1][1].endswith("/key")
    heir.restart()
    heir.sync()
    keeper.do("forget", "Ana", TOMORROW)
    keeper.do("erase_match", "m")
    synced = keeper.sync()
    assert (synced.is_keeper_no_more, len(synced.lapsed)) == (True, 2)
    assert keeper.club.match("m").record == played("m")
    heir.do("remove_match", "m")
    sync(heir, keeper)
    assert (keeper.totals(), keeper.membership.trouble) == ({}, None)


@pytest.mark.sqlite
def test_a_club_moves_to_a_new_server_from_the_keepers_phone(keeper, bones):
    member = keeper.invite()
    member.keep(played("a"), played("gone", days=1))
    sync(member, keeper)
    keeper.do("remove_match", "gone")
    member.keep(played("unsent", days=2))
    as_client(keeper).call("DELETE")
    keeper.sync()
    assert keeper.membership.trouble is Trouble.CLUB_GONE
    with api_of(bones) as keeper.api:
        member.api = keeper.api
        keeper.start_server().invite(member)
        sync(member, keeper)
        assert (
            set(as_client(member).totals()) == set(keeper.totals()) == set(member.totals()) == {"a", "unsent"}
        )


@pytest.mark.slow
def test_the_phones_fill_a_restored_server(start_bones, tmp_path):
    bones = start_bones()
    with api_of(bones) as api:
        keeper = Phone(api=api).start_server()
        member, lost, idle = keeper.invite(), keeper.invite(), keeper.invite()
        member.keep(played("old"), played("gone", days=1))
        sync(member, keeper, idle)
        invitation, link = as_client(keeper).invitation(), as_client(keeper).ladder_url()
        run_bones("backup", tmp_path / "backup", "--database", bones.database)
        old_key = as_client(keeper)
        for request in "ab":
            keeper.change_membership(key=ok(as_client(keeper).call("POST", "/key", id=request))["token"])
        keeper.ask(joining.shut_out, keeper.save, lost.membership.member)
        newcomer = keeper.invite()
        member.keep(played("this-week", days=7))
        keeper.do("remove_match", "gone")
        sync(member, keeper, newcomer)
        newcomer.keep(played("unsent", days=8))
        bones.stop()
        run_bones("restore", tmp_path / "backup", "--replace", "--database", bones.database)
        bones.start()
        assert refusal(as_client(idle).call("GET", f"/documents?since={idle.membership.cursor}")) == (
            410,
            "stale_cursor",
        )
        member.sync()
        assert "this-week" in as_client(member).totals()
        key, code = keeper.membership.key, keeper.membership.code
        question = proof.ask(key, code, bones.url, "a" * 32)
        assert proof.is_proof(
            codec.read(proof.Answer, ok(api.post("/proof", json=codec.write(question)))), question, key
        )
        sync(keeper, newcomer, lost)
        assert (keeper.membership.is_keeper, old_key.call("GET").status_code) == (True, 401)
        assert lost.membership.trouble is newcomer.membership.trouble is Trouble.SHUT_OUT
        assert (invitation.call("GET").status_code, api.get(link).status_code) == (401, 200)
        sync(keeper.invite(newcomer), keeper, member, idle)
        for side in (as_client(keeper), keeper, member, newcomer, idle):
            assert set(side.totals()) == {"old", "this-week", "unsent"}
        assert 429 in {as_client(member).call("GET", "/export").status_code for _ in range(15)}


@pytest.mark.sqlite
def test_a_ladder_link_that_the_last_keeper_cancelled_stays_so_after_a_restore(start_bones, tmp_path):
    bones = start_bones()
    with api_of(bones) as api:
        keeper = Phone(api=api).start_server()
        heir, link = keeper.invite(), as_client(keeper).ladder_url()
        run_bones("backup", tmp_path / "backup", "--database", bones.database)
        keeper.ask(joining.revoke_links)
        heir.scan(keeper.membership.code, keeper.membership.key)
        heir.sync()
        bones.stop()
        run_bones("restore", tmp_path / "backup", "--replace", "--database", bones.database)
        bones.start()
        assert api.get(link).status_code == 200
        heir.sync()
        assert (heir.membership.is_keeper, api.get(link).status_code) == (True, 404)


@pytest.mark.sqlite
def test_a_database_put_back_by_copying_its_folder_is_noticed_too(bones, tmp_path):
    with api_of(bones) as api:
        keeper = Phone(api=api).start_server()
        member, quiet = keeper.invite(), Phone(api=api).start_server()
        lost = quiet.invite()
        bones.stop()
        shutil.copytree(bones.data_dir, tmp_path / "old")
        bones.start()
        quiet.ask(joining.shut_out, quiet.save, lost.membership.member)  # And nothing else since.
        quiet.sync()
        keeper.keep(played("a"))
        keeper.sync()
        bones.stop()
        shutil.rmtree(bones.data_dir)
        shutil.copytree(tmp_path / "old", bones.data_dir)
        bones.start()
        member.keep(played("b", days=1), played("c", days=2))
        sync(member, keeper)
        assert set(member.totals()) == set(keeper.totals()) == {"a", "b", "c"}
        sync(quiet, lost)
        assert lost.membership.trouble is Trouble.SHUT_OUT
