"""What waited on a phone of 263b35d arrives once. That release made the sample, with its server stopped."""

import asyncio
import json
from pathlib import Path

import pytest

from app.application import new_app
from app.client.server import Server
from app.device.file_storage import FileStorage
from app.online import seats
from app.online.stored import StoredSeat
from app.scorekeeper.live_score import share_live
from app.sending.released_queues import carry_over
from app.sending.senders import start_sending
from app.state.desks import FILES, StoredDesk
from app.state.outbox import Letter
from app.state.ui import Display
from app.tournament.remote_desk import put_on_server
from core.tournament.events import AddTable
from tests.support.desks import STAMP, eventually, open_desk, until

pytestmark = pytest.mark.anyio
SAMPLE = FileStorage(Path(__file__).parents[2] / "samples" / "device-v2-unsent")
MATCH, ON_SERVER, MOVING = "83f2f0edc76e80a5b3688181", "5025c533a17073c2", "e3e7b774a53d1902"


@pytest.mark.parametrize("only_replies_were_lost", [False, True])
async def test_what_waited_arrives_once_from_two_tabs(bones, storage, only_replies_were_lost):
    server, texts = Server(bones.url), await SAMPLE.items("")
    was = {key: json.loads(text) for key, text in texts.items()}
    entry, live, desk, join = (
        was[key] for key in (f"entry/{MATCH}", f"live/{MATCH}", f"desk/{ON_SERVER}", "request/pending")
    )

    # The sample's server is gone, so this one is given the same things, and the sample their codes.
    made = await server.call("POST", "tournaments/import", {"file": was[FILES + ON_SERVER]})
    path = f"tournaments/{made['code']}"
    card = (await server.call("GET", f"{path}/cards", token=made["token"]))["cards"][0]["token"]
    score = await server.call("POST", f"{path}/matches/W1/keeper", {"id": "keeper"}, card)
    left, other = [await server.call("POST", "tables", {"name": name}) for name in ("Ana", "Ben")]
    await server.call("POST", f"tables/{left['code']}/seats", {"name": "Cruz"})
    here = {desk["server"]: bones.url, desk["code"]: made["code"], desk["token"]: made["token"]}
    here |= {entry["card"]: card, live["code"]: score["code"], live["token"]: score["token"]}
    here |= {"7TCC7E": left["code"], was["seat/7TCC7E"]["token"]: left["token"], "ER4A3W": other["code"]}
    for key, text in texts.items():
        item = f"{key} {text}"
        for old, new in here.items():
            item = item.replace(old, new)
        await storage.swap(item.partition(" ")[0], None, item.partition(" ")[2])
    upload = {"id": was[f"desk/{MOVING}"]["upload"], "file": was[FILES + MOVING]}
    if only_replies_were_lost:
        await server.call("POST", f"{path}/reports", entry["report"], card)
        await server.call("POST", f"tables/{other['code']}/seats", join["body"])
        await server.call("POST", f"{path}/key", {"id": desk["key_request"]}, made["token"])

    app, _other_tab = tabs = [new_app(storage, "/", Display(390, 844)) for _tab in range(2)]
    await asyncio.gather(*(carry_over(storage, tab.collection(Letter)) for tab in tabs))
    await asyncio.gather(*map(start_sending, tabs), *map(seats.catch_up, tabs))

    async def all_has_gone():
        shown = await server.call("GET", f"scores/{score['code']}")
        return shown["totals"] == [161, 0] and (await app.entries.get(MATCH)).status == "accepted"

    await eventually(all_has_gone)
    await eventually(lambda: _is_absent(app.collection(StoredSeat), left["code"]))
    assert [
        seat["name"] for seat in (await server.call("GET", f"tables/{left['code']}"))["seats"] if seat
    ] == ["Cruz"]

    await seats.join_table(app, server, other["code"], "Ana", None)
    view = await server.call("GET", f"tables/{other['code']}")
    assert [seat and seat["name"] for seat in view["seats"]] == ["Ben", None, None, "Ana"]

    reopened = await open_desk(app, ON_SERVER)
    before = reopened.state
    await reopened.change(AddTable(**STAMP))
    events = (await reopened.call("GET", "file"))["events"]
    assert [event["score"] for event in events if event["type"] == "report"] == [[161, 0]]
    assert reopened.stored.token != made["token"]

    await put_on_server(app, server, MOVING, before)
    moved = await server.call("POST", "tournaments/import", upload)
    assert (await app.collection(StoredDesk).get(MOVING)).code == moved["code"]

    await app.preferences.load()
    app.run(share_live(app, "friendly"))
    await until(lambda: app.prompts.question)
    shared = await server.call("POST", "scores", {"id": was["live/friendly"]["id"]})
    assert app.prompts.question.title == f"Code {shared['code']}"
    await until(lambda: not app.outbox.letters)
    assert await storage.keys("request/") == []


async def _is_absent(collection, name):
    return await collection.get(name) is None
