"""Deleting a tournament, `--keep-days`, and what counts against an address."""

import asyncio
import time

import httpx
import pytest
from sqlmodel import select

from server.api import codes
from server.application import create_app
from server.errors import SetupError
from server.old_data import DAY
from server.process.settings import ServerSettings
from server.store.deletion import delete
from server.store.models import Code
from tests.server.desk_client import Holder, creation, publish, sit_down
from tests.server.scores.test_scores import Keeper, scored
from tests.server.table_client import Guest, api_of, new_id, ok, refusal


def busy_evening(api):
    """A desk, and the paths of the tournament, of its live score and of its online table."""
    desk = Holder.drawn(api)
    keeper = ok(desk.card(1).post("/matches/W1/keeper"))
    ok(publish(api, keeper, 1, 41))
    guests = sit_down(api, ok(desk.post("/matches/W2/online"))["code"])
    ok(desk.post("/cards/1/revoke"))
    return desk, [desk.path, f"/scores/{keeper['code']}", guests[0].path]


def stored_under(bones, code):
    tables = [name for name, table in Code.metadata.tables.items() if "code" in table.c]
    return {name for name in tables if bones.sql(f"SELECT 1 FROM {name} WHERE code = :code", code=code)}


def wait_until_gone(api, path):
    deadline = time.monotonic() + 60
    while api.get(path).status_code != 404:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def in_this_process(app, scene):
    async def run():
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1/api/v1")
        async with app.router.lifespan_context(app), client:
            await scene(client)

    asyncio.run(run())


def test_only_the_key_deletes_a_tournament_and_all_of_it_goes(api, common_bones):
    (desk, paths), (_, others) = busy_evening(api), busy_evening(api)
    table, card = desk.match("W2")["online"], desk.card(2)
    streams = [desk.stream(), Guest(api, table).stream()]
    statuses = [api.delete(desk.path, headers=each.headers) for each in (desk.holding(""), card, desk, desk)]
    assert [reply.status_code for reply in statuses] == [401, 403, 204, 404]
    for stream in streams:
        stream.wait_for_end()
    for path in (*paths, f"/tables/{table}", f"/codes/{desk.code}", f"/codes/{table}"):
        assert refusal(api.get(path)) == (404, "unknown_code")
    assert api.get(f"{common_bones.url}t/{desk.code}").status_code == card.get("/card").status_code == 404
    for code in (desk.code, table, paths[1].rpartition("/")[2]):
        assert stored_under(common_bones, code) == {"codes"}
    assert [api.get(path).status_code for path in others] == [200] * 3


def test_a_late_copy_of_the_request_that_made_it_does_not_bring_it_back(api):
    body = creation(2)
    desk = Holder(api, **ok(api.post("/tournaments", json=body)))
    api.delete(desk.path, headers=desk.headers)
    assert refusal(api.post("/tournaments", json=body)) == (409, "token_revoked")


@pytest.mark.slow
def test_keep_days_deletes_only_what_is_old_and_only_when_asked(bones):
    with api_of(bones) as api:
        (old, old_paths), (league, league_paths) = busy_evening(api), busy_evening(api)
        old_table, table, keeper = Guest.create(api), Guest.create(api), Keeper(api)
        scored_on, late = Holder.drawn(api), Holder.drawn(api)
        late_keeper = ok(scored_on.card(1).post("/matches/W1/keeper"))
        ok(keeper.put(1, scored(41)))
        for desk in (old, league):
            desk.post("/matches/W2/void", online=desk.match("W2")["online"])
        ages = {"codes": "at", "table_changes": "at", "scores": "expires_at", "tournaments": "changed_at"}
        for name, column in ages.items():
            bones.sql(f"UPDATE {name} SET {column} = {column} - {4 * DAY}")
        table.invite("Ben")
        ok(league.result("W1", "t1"))
        ok(late.post("/cards/1/revoke"))
        ok(publish(api, late_keeper, 1, 41))
    gone = [*old_paths, *league_paths[1:], old_table.path, keeper.path]
    kept = [league.path, table.path, scored_on.path, late.path, f"/scores/{late_keeper['code']}"]

    bones.stop()
    with bones, api_of(bones) as api:
        assert {api.get(path).status_code for path in (*gone, *kept)} == {200}
    bones.flags = (*bones.flags, "--keep-days", "3")
    with bones, api_of(bones) as api:
        wait_until_gone(api, old.path)
        assert [api.get(path).status_code for path in (*gone, *kept)] == [404] * len(gone) + [200] * len(kept)
        assert ok(api.get(league.path))["matches"][0]["winner"] == "t1"
    assert "Traceback" not in bones.output


@pytest.mark.parametrize("days", [0, -1, float("nan"), float("inf")])
def test_keep_days_takes_a_positive_number(days):
    with pytest.raises(SetupError, match="--keep-days"):
        ServerSettings(keep_days=days)


def test_only_what_is_in_play_counts_against_an_address(new_database, tmp_path, monkeypatch):
    monkeypatch.setattr(codes, "OPEN_PER_ADDRESS", 1)
    app = create_app(ServerSettings(data_dir=tmp_path, database=new_database()))

    async def scene(api):
        async def post(path, made=None, **body):
            headers = {"Authorization": f"Bearer {made['token']}"} if made else {}
            return await api.post(path.format(**made or {}), json={"id": new_id(), **body}, headers=headers)

        first, second = [ok(await post("/tournaments", **creation(2))) for _ in range(2)]
        ok(await post("/tournaments/{code}/draw", first))
        assert refusal(await post("/tournaments", **creation(2))) == (429, "too_many_open")
        await api.delete(
            f"/tournaments/{first['code']}", headers={"Authorization": f"Bearer {first['token']}"}
        )
        ok(await post("/tournaments", **creation(2)))
        ok(await post("/tournaments/{code}/draw", second))
        monkeypatch.setattr("server.store.codes.ABANDONED_SECONDS", -1)
        ok(await post("/tournaments", **creation(2)))

        host, _ = [ok(await post("/tables", name="Ana")) for _ in range(2)]
        for seat in (1, 2, 3):
            bot = {"type": "bot", "seat": seat, "level": "club"}
            view = ok(await post("/tables/{code}/actions", host, version=0, action=bot))
        ok(await post("/tables", name="Ana"))
        ok(await post("/tables/{code}/actions", host, version=view["version"], action={"type": "begin"}))
        assert refusal(await post("/tables", name="Ana")) == (429, "too_many_open")

    in_this_process(app, scene)


@pytest.mark.parametrize("kind", ["tables", "tournaments"])
def test_what_is_deleted_while_it_loads_is_not_served_from_memory(kind, new_database, tmp_path, monkeypatch):
    app = create_app(ServerSettings(data_dir=tmp_path, database=new_database()))
    services, service = app.state.services, getattr(app.state, kind)
    owner, name = (service.storage, "load") if kind == "tables" else (service, "_load")
    load = getattr(owner, name)

    async def load_then_delete(code, *more):
        loaded = await load(code, *more)
        await delete(services.database, services.peers, select(Code.code).filter_by(code=code))
        return loaded

    async def scene(api):
        body = {"id": new_id(), "name": "Ana"} if kind == "tables" else creation(2)
        code = ok(await api.post(f"/{kind}", json=body))["code"]
        service._forget(code)  # As after a restart.
        monkeypatch.setattr(owner, name, load_then_delete)
        await api.get(f"/{kind}/{code}")
        assert refusal(await api.get(f"/{kind}/{code}")) == (404, "unknown_code")

    in_this_process(app, scene)
