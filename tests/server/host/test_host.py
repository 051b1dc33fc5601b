"""The host's page, on a real server."""

import re
from pathlib import Path

import httpx
import pytest

from server.api.tokens import fingerprint
from server.host.routes import actions
from server.pages.qr import qr_code
from tests.server.desk_client import Holder
from tests.server.host_client import (
    CABLE,
    ON_MADE_UP_NETWORKS,
    WIFI,
    devices_on,
    host_link,
    host_of,
    is_listening,
    page_of,
)
from tests.server.process import Bones
from tests.server.table_client import PATIENCE, Guest, Stream, api_of, ok, refusal
from tests.support.clubs import Phone, played


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with Bones(tmp_path_factory.mktemp("bones"), command=ON_MADE_UP_NETWORKS) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def host(laptop):
    with host_of(laptop) as client:
        yield client
        ok(client.post("/mode", json={"mode": "computer"}))


def phone(bones, address):
    transport = httpx.HTTPTransport(local_address=address)
    return httpx.Client(
        base_url=f"http://{WIFI}:{bones.port}/api/v1", transport=transport, timeout=PATIENCE, trust_env=False
    )


def test_loopback_is_not_the_host_and_neither_is_an_organiser(laptop, host):
    with api_of(laptop) as api:
        desk = Holder.drawn(api, name='<u a="">Friday')
        empty = api.get(f"{laptop.url}host").raise_for_status()
        assert desk.code not in empty.text
        assert "frame-ancestors 'none'" in empty.headers["Content-Security-Policy"]
        for headers in ({}, {"Authorization": "Bearer"}, desk.headers):
            for route in actions.routes:
                refused = api.post(laptop.url + route.path[1:], json={"mode": "wifi"}, headers=headers)
                assert refusal(refused) == (401, "bad_token")
        assert api.get(f"{laptop.url}host", headers=desk.headers).status_code == 401
        new_key = ok(desk.post("/key"))["token"]
    page = page_of(host)
    assert f'href="./#/t/{desk.code}/key/{new_key}"' in page
    assert "<bdi>&lt;u a=&#34;&#34;&gt;Friday</bdi>" in page
    assert "Solo esta computadora" in page_of(host, "es")


@pytest.mark.systems("linux")
def test_phones_are_let_in_counted_and_shut_out_while_it_runs(laptop, host):
    wifi, cable = (f"http://{address}:{laptop.port}/" for address in (WIFI, CABLE))
    with api_of(laptop) as api, phone(laptop, "127.0.0.7") as ana, phone(laptop, "127.0.0.8") as ben:
        own = Guest.create(api)
        own_stream = own.stream()
        for _time in range(2):
            assert not is_listening(WIFI, laptop.port)
            assert (ok(api.get("/info"))["public_url"], "<svg" in page_of(host)) == (None, False)
            assert ok(host.post("/mode", json={"mode": "wifi"})) == {"public_url": wifi}
            assert (qr_code(wifi) in page_of(host), devices_on(host)) == (True, 0)
            watching = Stream(ana, f"{own.path}/events", {})
            assert [ok(each.get("/info"))["public_url"] for each in (ana, ben, ben)] == [wifi] * 3
            assert devices_on(host) == 2
            ok(host.post("/mode", json={"mode": "computer"}))
            watching.wait_for_end()
        own.invite("Cruz")
        own_stream.wait(lambda view: view["seats"][1])

        ok(host.post("/mode", json={"mode": "wifi"}))
        assert f'value="{cable}"' in page_of(host)
        assert refusal(host.post("/address", json={"url": "http://elsewhere.test/"})) == (409, "not_done")
        ok(host.post("/address", json={"url": cable}))
        assert (ok(api.get("/info"))["public_url"], qr_code(cable) in page_of(host)) == (cable, True)
        ok(host.post("/address", json={"url": wifi}))
    assert refusal(host.post("/mode", json={"mode": "everyone"}))[0] == 422


def test_no_page_or_card_carries_an_address_that_a_phone_cannot_open(laptop, host):
    with api_of(laptop) as api:
        desk = Holder.drawn(api, tables=1)
        url = f"{laptop.url}t/{desk.code}"
        board, cards = api.get(url), api.get(f"{url}/print/cards", headers=desk.headers)
        for page in (board, cards):
            assert ("QR code" in page.text, "Phones aren’t let in yet" in page.text) == (False, True)
        public = ok(host.post("/mode", json={"mode": "wifi"}))["public_url"] + f"t/{desk.code}"
        board = api.get(url, headers={"If-None-Match": board.headers["ETag"]})
        assert qr_code(f"{public}/teams") in board.text
        cards = api.get(f"{url}/print/cards", headers=desk.headers)
        assert qr_code(f"{public}/table#{desk.card(1).token}") in cards.text


def test_a_backup_is_restored_while_it_runs_and_then_it_is_stopped(start_bones):
    bones = start_bones()
    with api_of(bones) as api, host_of(bones) as host:
        desk = Holder.drawn(api)
        backup = host.post("/backup").raise_for_status()
        assert re.search(r'"bones-[-\d]+\.sqlite3"', backup.headers["Content-Disposition"])
        ok(desk.result("W1", "t1"))
        other, stream = Holder.drawn(api), desk.stream()

        altered = backup.content.replace(b'"t1"', b'"t2"')[: len(backup.content) // 4096 * 4096]
        assert "checksum is missing" in host.post("/restore", content=altered).text
        for wrong in (b"", b"Team A, Team B", backup.content[:9000], altered):
            refused = host.post("/restore", content=wrong)
            assert (refusal(refused), "that file" in refused.text) == ((409, "not_done"), True)
        assert (desk.match("W1")["winner"], stream.ended) == ("t1", False)

        kept = Path(ok(host.post("/restore", content=backup.content))["kept"])
        stream.wait_for_end()
        assert desk.match("W1")["winner"] is None
        assert refusal(api.get(other.path)) == (404, "unknown_code")
        ok(desk.result("W1", "t4"))

        ok(host.post("/restore", content=kept.read_bytes()))
        assert (desk.match("W1")["winner"], other.code in page_of(host)) == ("t1", True)

        link, stream = host_link(bones), desk.stream()
        assert host.post("/stop").status_code == 204
        stream.wait_for_end()
        assert (bones.wait(), "Traceback" in bones.output) == (0, False)
        bones.start()
        assert (host_link(bones), desk.match("W1")["winner"]) == (link, "t1")


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_server_behind_a_proxy_shows_its_address_and_no_switch(start_bones):
    with host_of(start_bones("--public-url", "https://bones.example/")) as host:
        page = page_of(host)
        assert (qr_code("https://bones.example/") in page, 'class="mode"' in page) == (True, False)
        assert refusal(host.post("/mode", json={"mode": "wifi"})) == (409, "not_done")


def test_a_keeper_whose_phone_is_lost_gets_the_club_back(laptop, host):
    with api_of(laptop) as api:
        lost = Phone(api=api).start_server()
        member, new_phone, code = lost.invite(), lost.member(), lost.membership.code
        first_key = lost.membership.key
        lost.keep(played("m"))
        lost.sync()
        assert f'value="{code}" data-name="Tuesday club"' in page_of(host)
        given = ok(host.post(f"/clubs/{code}/key"))
        assert given["qr"] == qr_code(given["link"])
        assert lost.sync().is_keeper_no_more
        new_phone.scan(*given["link"].removeprefix(f"{laptop.url}#/shared-club/").split("/"))
        new_phone.sync()
        new_phone.do("remove_match", "m")
        assert (new_phone.sync().refused, member.sync().lapsed, member.totals()) == ([], [], {})
        assert refusal(host.post("/clubs/NOSUCH/key")) == (404, "unknown_code")
        # That phone is lost too, and the server is restored from before it was keeper.
        laptop.sql("UPDATE clubs SET key = :key, key_is_restored = true", key=fingerprint(first_key))
        ok(host.post(f"/clubs/{code}/key"))
        assert new_phone.sync().is_keeper_no_more
