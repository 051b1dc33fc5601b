"""A server's id, its proofs, and the lasting address in its links."""

import tomllib
from pathlib import Path

import httpx
import pytest

from core import codec
from core.messages import proof
from core.messages.common import RELEASE
from tests.server.club_client import Member
from tests.server.desk_client import Holder
from tests.server.process import Bones, run_bones
from tests.server.table_client import Guest, api_of, new_id, ok

SITE = "https://club.example/bones/"


def answer_to(api, holder, address, **headers):
    """Whether it proves the token, and whether it owns the address."""
    question = proof.ask(holder.token, holder.code, address, new_id())
    answer = codec.read(proof.Answer, ok(api.post("/proof", json=codec.write(question), headers=headers)))
    assert (answer.signature is not None) == proof.is_proof(answer, question, holder.token)
    return answer.signature is not None, answer.is_own_address


def test_it_proves_each_token_that_it_gave_and_owns_no_address_that_a_header_names(api, common_bones):
    seat, desk, keeper = Guest.create(api), Holder.drawn(api), Member.keeper(api)
    score = Holder(api, **ok(api.post("/scores", json={})))
    holders = [seat, seat.invite("Ben"), desk, desk.card(2), keeper, keeper.invite(), score]
    holders += [
        Holder(api, seat.code, ok(seat.post("/token", {"id": new_id()}))["token"]),
        desk.holding(ok(desk.post("/key"))["token"]),
        Holder(api, keeper.code, ok(keeper.call("POST", "/key", id=new_id()))["token"]),
    ]
    for holder in (*holders, Member(api, keeper.code, holders[-1].token).invitation()):
        assert answer_to(api, holder, common_bones.url) == (True, True)
    assert answer_to(api, desk.holding(seat.token), common_bones.url) == (False, True)
    named = {"Host": "evil.example", "X-Forwarded-Host": "evil.example"}
    for address in ("http://evil.example/", f"{common_bones.url}a/", "http://127.0.0.1:1/", "http://[", ""):
        assert answer_to(api, seat, address, **named) == (True, False)


@pytest.mark.sqlite
def test_the_id_outlasts_a_restore_elsewhere_and_links_open_the_lasting_app(tmp_path, api):
    def card_page(bones, code):
        return httpx.get(f"{bones.url}t/{code}/table", trust_env=False).text

    assert (ok(api.get("/info"))["app_url"], ok(api.get("/info"))["version"]) == (None, RELEASE)
    flags = "--app-url", "HTTPS://Club.example:443/bones", "--public-url", "https://hall.example"
    with Bones(tmp_path, flags) as first, api_of(first) as at_first:
        reply, desk = (
            at_first.get("/info", headers={"Origin": "https://other.example"}),
            Holder.drawn(at_first),
        )
        assert (reply.json()["app_url"], reply.headers["Access-Control-Allow-Origin"]) == (SITE, SITE[:20])
        assert reply.json()["id"] != ok(api.get("/info"))["id"]
        assert answer_to(at_first, desk, "https://HALL.example:443/") == (True, True)
        assert f'data-app-link="{SITE}#/at/hall.example"' in card_page(first, desk.code)

    printed = run_bones("key", desk.code, "--data", first.data_dir, "--app-url", SITE).stdout
    assert printed.split() == [f"{SITE}#/at/hall.example/t/{desk.code}/key/{desk.token}"]

    (other := tmp_path / "other").mkdir()
    run_bones("backup", tmp_path / "backup", "--data", first.data_dir)
    run_bones("restore", tmp_path / "backup", "--data", other / "data")
    on_wifi = {"BONES_APP_URL": SITE, "BONES_PUBLIC_URL": "http://hall.test:8150"}
    with Bones(other, env=on_wifi) as second, api_of(second) as at_second:
        assert ok(at_second.get("/info"))["id"] == reply.json()["id"]
        assert answer_to(at_second, desk, "https://hall.example/") == (True, False)
        assert 'data-app-link="../../#"' in card_page(second, desk.code)


def test_an_app_url_that_is_none_is_refused(tmp_path):
    with pytest.raises(RuntimeError, match=r"--app-url \(BONES_APP_URL\) must look like"):
        Bones(tmp_path, ("--app-url", "club.example")).start()


def test_the_app_knows_its_release():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["version"] == RELEASE
