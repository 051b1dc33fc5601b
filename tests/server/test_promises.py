"""What docs/promises.md offers is there, and each stored database still opens, in either kind."""

import json
import re

import pytest
from typer.main import get_command

from core import codec
from core.match.record import Record
from server.cli import cli
from server.site.build import ROOT
from tests.server.club_client import Member, version, won
from tests.server.desk_client import Holder, creation, match_in
from tests.server.process import run_bones
from tests.server.table_client import Guest, api_of, is_over, ok, play_until, refusal
from tests.support.cases import SAMPLES
from tests.support.released import SHOWN, assert_as_released

PROMISES = (ROOT / "docs" / "promises.md").read_text("utf-8")


def read_sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def test_the_commands_and_flags_are_those_promised():
    top = get_command(cli)
    offered = {
        name: {
            flag
            for option in command.params
            for flag in (*option.opts, *option.secondary_opts)
            if "--" in flag
        }
        for name, command in {"": top, **top.commands}.items()
    }
    rows = re.findall(r"^\| `bones ?([a-z]*)[^`]*` \|(.*)$", PROMISES, re.MULTILINE)
    assert {name: set(re.findall(r"`(--[a-z-]+)`", flags)) for name, flags in rows} == offered


def test_the_routes_are_those_promised(api):
    paths = ok(api.get("/openapi.json"))["paths"]
    offered = {(method.upper(), path.removeprefix("/api/v1")) for path in paths for method in paths[path]}
    rows = re.findall(r"^\| `(/[^`]*)` \|(.*)$", PROMISES, re.MULTILINE)
    promised = {
        (method, base + rest)
        for base, row in rows
        for method, rest in re.findall(r"`([A-Z]+) ?([^`]*)`", row)
    }
    assert {(method, path.replace("//", "/")) for method, path in promised} == offered


def test_each_format_has_its_sample_and_so_has_each_schema():
    assert set(re.findall(r"`([a-z-]+-v\d[^`]*)`", PROMISES)) == {
        path.name for path in SAMPLES.glob("*-v[0-9]*")
    }
    migrations = (ROOT / "server" / "store" / "migrations" / "versions").glob("v*.py")
    assert {f"database-{path.name.partition('_')[0]}.sql" for path in migrations} == {
        path.name for path in SAMPLES.glob("database-*")
    }


def test_a_database_of_schema_version_1_still_opens_and_plays(serve_sample):
    with serve_sample("database-v1.sql") as api:
        made = ok(api.post("/tables", json={"name": "Ana", "id": "sample"}))
        assert made["code"] == "YTKHFK"
        ana = Guest(api, made["code"], made["token"])
        view, record = ana.view(), codec.read(Record, ana.record())
        assert (view["phase"], view["games"], len(view["hand"])) == ("look", 1, 10)
        assert (list(record.match.totals), len(record.proof.values)) == (view["totals"], 1)
        assert ana.do("ready")["legal"] != view["legal"]
        assert ok(api.get("/scores/7MK49E"))["totals"] == [41, 0]


def test_a_database_of_schema_version_2_carries_its_tournament_on(serve_sample):
    with serve_sample("database-v2.sql") as api:
        sample = creation(8, id="sample", tables=3, rules={"target": 50})
        desk = Holder(api, **ok(api.post("/tournaments", json=sample)))
        assert (desk.match("W1")["score"], desk.match("W2")["live"]) == ([12, 55], [0, 41])
        assert ok(desk.post("/cards/3/revoke", id="sample"))["token"] == desk.card(3).token
        table = Guest(api, desk.match("W3")["online"])
        guests = [table.invite(name, id=name) for name in ("Ana", "Ben", "Cruz", "Dee")]
        assert len(table.view()["moves"]) == 3
        totals = play_until(guests, is_over)["totals"]
        desk.stream().wait(lambda state: match_in(state, "W3")["score"] == totals)


def test_a_backup_made_by_the_first_release_restores(start_bones, new_database, tmp_path):
    url = new_database() or f"sqlite:///{tmp_path / 'new.db'}"
    run_bones("restore", SAMPLES / "backup-v2.sqlite3", "--database", url)
    bones = start_bones("--database", url)
    heads = bones.sql(
        "SELECT under_way_at IS NULL, changed_at - at FROM tournaments JOIN codes USING (code) ORDER BY at"
    )
    assert [(bool(closed), 0 <= age < 60) for closed, age in heads] == [
        (False, True),
        (True, True),
        (True, True),
    ]
    with api_of(bones) as api:
        desk = Holder(api, **ok(api.post("/tournaments", json=creation(4, id="sample"))))
        assert desk.match("W1")["score"] == [150, 88]
        ok(desk.result("W2", "t2"))


@pytest.mark.parametrize("name", ["backup-v4.sqlite3", "database-v5.sql"])
def test_what_the_second_release_stored_shows_all_that_it_did(serve_sample, name):
    shown = read_sample("backup-v4.json")
    with serve_sample(name) as api:
        desk = Holder(api, **ok(api.post("/tournaments", json=creation(6, id="sample", tables=2))))
        state = desk.state()
        assert state["announcement"] == "Pizza at nine"
        for part, keys in (
            ("teams", ("name", "withdrawn")),
            ("matches", ("teams", "winner", "score", "table")),
        ):
            now, then = (
                [[each[key] for key in keys] for each in s[part]] for s in (state, shown["tournament"])
            )
            assert now == then
        made = ok(api.post("/tables", json={"name": "Ana", "id": "sample"}))
        ana = Guest(api, made["code"], made["token"])
        # A request that changed nothing is still known, and so isn't refused as late.
        view = ok(ana.send({"type": "timer", "seconds": None}, 4, "nothing-changed"))
        assert all(view[key] == shown["table"][key] for key in ("version", "hand", "moves", "counts"))
        assert Member.keeper(api, id="sample").totals() == {"one": [150, 0], "three": [150, 0]}


def test_a_database_of_schema_version_3_keeps_what_was_deleted_apart(serve_sample):
    with serve_sample("database-v3.sql") as api:
        desk = Holder(api, **ok(api.post("/tournaments", json=creation(4, id="sample"))))
        assert desk.match("W1")["score"] == [150, 88]
        assert api.post("/tournaments", json=creation(3, id="undrawn")).status_code == 409


def test_the_first_releases_tournaments_stand_and_their_public_codes_now_only_watch(serve_sample):
    with serve_sample("evenings-v2.sql") as api:
        for name, shown in SHOWN.items():
            assert_as_released(name, ok(api.get(f"/tournaments/{shown['code']}")))
        desk = Holder(api, **ok(api.post("/tournaments", json=creation(4, id="online", tables=2))))
        public = desk.match("W1")["online"]
        assert refusal(api.post(f"/tables/{public}/seats", json={"name": "Eve"})) == (403, "watch_only")
        Guest(api, ok(desk.card(1).post("/matches/W1/online"))["code"]).invite("Ana")
        assert Guest(api, public).view()["seats"][0]["name"] == "Ana"
        assert desk.post("/matches/W1/void", online=public).status_code == 204
        assert desk.match("W1")["online"] is None


def test_a_database_of_schema_version_4_keeps_its_club(serve_sample):
    with serve_sample("database-v4.sql") as api:
        keeper = Member.keeper(api, id="sample")
        keeper.invite().send(version(won("two")))
        assert keeper.totals() == {"one": [150, 0]}
        assert "Tito" in api.get(keeper.ladder_url()).text


def test_a_database_of_schema_version_6_keeps_its_club_and_members(serve_sample):
    with serve_sample("database-v6.sql") as api:
        keeper = Member.keeper(api, id="sample")
        assert [one["name"] for one in ok(keeper.call("GET", "/members"))["members"]] == ["Ana"]
        assert (keeper.totals(), len(keeper.fetch()[0])) == ({"one": [150, 0]}, 5)
