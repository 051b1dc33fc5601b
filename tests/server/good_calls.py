"""For each operation of the API, requests that succeed, each on a new table, score or tournament."""

import json
from dataclasses import dataclass, field

from core import codec
from core.messages import proof
from core.table.public import REACTIONS
from tests.server.club_client import Member
from tests.server.desk_client import Holder, creation
from tests.server.evening_client import Hall
from tests.server.table_client import Guest, four_people, in_play, new_id, ok, one_with_bots, play_until
from tests.support.cases import record_json
from tests.support.workbooks import ROWS, workbook

RULES = {"target": 100}
PAIR = {"name": "Late", "players": ["Eva", "Gil"]}
RECORD = record_json({"type": "adjust", "team": 0, "points": 41}, id="one")
DOCUMENTS = {"documents": [{"key": "match/one", "revision": "a", "replaces": [], "body": RECORD}]}


@dataclass
class Call:
    path: dict = field(default_factory=dict)
    token: str | None = None
    body: dict | bytes | None = None
    query: dict = field(default_factory=dict)


def asking(**body):
    return {"id": new_id(), **body}


def at(holder, body=None, query=None, **path):
    return Call({"code": holder.code, **path}, holder.token, body, query or {})


def prove(api):
    host = Guest.create(api)
    return Call(body=codec.write(proof.ask(host.token, host.code, "https://hall.example/", new_id())))


def act_in_lobby(api):
    host = Guest.create(api)
    return at(host, asking(version=host.view()["version"], action={"type": "timer", "seconds": 60}))


def act_in_play(api):
    guests = four_people(api)
    guest = guests[play_until(guests, in_play)["awaited"][0]]
    view = guest.view()
    return at(guest, asking(version=view["version"], action=view["legal"][0]))


def read_record(api):
    guests = four_people(api)
    return at(guests[0], query={"match": play_until(guests, in_play)["match_id"]})


def score(api):
    return Holder(api, **ok(api.post("/scores", json=asking())))


def desk(api):
    return Holder.drawn(api, tables=2)


def undrawn(api):
    return Holder(api, **ok(api.post("/tournaments", json=creation(3))))


def change(start, kind, **keys):
    return lambda api: at(start(api), asking(event={"type": kind, "by": "Ana", **keys}))


def import_file(api):
    file = json.loads(undrawn(api).get("/file").content)
    return Call(body=asking(file={**file, "events": file["events"][:1]}))


def report(api):
    return at(desk(api).card(1), asking(match="W1", teams=["t1", "t4"], winner="t1", score=[150, 9]))


def void_online(api):
    organiser = desk(api)
    ok(organiser.post("/matches/W1/online"))
    return at(organiser, {"online": organiser.match("W1")["online"]}, match="W1")


def sign_up(api):
    holder = undrawn(api)
    ok(holder.change("open_sign_up"))
    return at(holder.holding(None), asking(**PAIR))


def rejoin(api):
    holder = undrawn(api)
    file = json.loads(holder.get("/file").content)
    return at(holder, {"by": "Ana", "file": {**file, "events": file["events"][:1]}})


def club_with_match(api):
    keeper = Member.keeper(api)
    ok(keeper.call("POST", "/documents", **DOCUMENTS))
    return keeper


def in_evening(api, body=None, **path):
    evening = Hall(api)
    return at(evening.guest, body, evening=evening.id, **path)


def table_result(api):
    hall = Hall(api)
    return at(hall.score("m1", 150), {"club": hall.keeper.code})


GOOD_CALLS = {
    "view_evening": [in_evening],
    "keep_tables_score": [lambda api: in_evening(api, asking(), match="m1")],
    "file_result": [table_result],
    "create_club": [lambda api: Call(body=asking(name="Tuesday club"))],
    "view_club": [lambda api: at(Member.keeper(api))],
    "delete_club": [lambda api: at(club_with_match(api))],
    "revoke_links": [lambda api: at(Member.keeper(api))],
    "replace_invitation": [lambda api: at(Member.keeper(api))],
    "join_club": [lambda api: at(Member.keeper(api).invitation(), asking(name="Ana"))],
    "list_members": [lambda api: at(Member.keeper(api))],
    "shut_out_member": [lambda api: at(keeper := Member.keeper(api), member=keeper.invite().member)],
    "replace_club_key": [lambda api: at(Member.keeper(api), asking())],
    "send_documents": [lambda api: at(Member.keeper(api), DOCUMENTS)],
    "fetch_documents": [lambda api: at(club_with_match(api))],
    "view_ladder": [lambda api: at(club_with_match(api))],
    "list_matches": [lambda api: at(club_with_match(api))],
    "remove_match": [lambda api: at(club_with_match(api), match="one")],
    "export_club": [lambda api: at(club_with_match(api))],
    "act": [act_in_lobby, act_in_play],
    "view_table": [lambda api: at(Guest.create(api))],
    "follow_table": [lambda api: at(Guest.create(api))],
    "follow_table_by_post": [lambda api: at(Guest.create(api))],
    "create_table": [lambda api: Call(body=asking(name="Ana", rules=RULES, timer=60))],
    "join": [lambda api: at(Guest.create(api).spectator(), asking(name="Ben", seat=1))],
    "ask_for_seat": [lambda api: at(one_with_bots(api).spectator(), asking(name="Eve"))],
    "react": [lambda api: at(Guest.create(api), {"reaction": REACTIONS[0]})],
    "move_seat": [lambda api: at(Guest.create(api), asking())],
    "read_record": [read_record],
    "create_score": [lambda api: Call(body=asking())],
    "view_score": [lambda api: at(score(api))],
    "follow_score": [lambda api: at(score(api))],
    "follow_score_by_post": [lambda api: at(score(api))],
    "publish_score": [lambda api: at(score(api), {"version": 1, "record": RECORD})],
    "stop_sharing": [lambda api: at(score(api))],
    "create_tournament": [lambda api: Call(body=creation(1, tables=2, rules=RULES))],
    "import_file": [import_file],
    "view_tournament": [lambda api: at(desk(api))],
    "delete_tournament": [lambda api: at(desk(api))],
    "follow_tournament": [lambda api: at(desk(api))],
    "follow_tournament_by_post": [lambda api: at(desk(api))],
    "draw": [lambda api: at(undrawn(api), asking(seeding="random"))],
    "give_result": [lambda api: at(desk(api), asking(winner="t1", score=[150, 9], force=True), match="W1")],
    "change": [
        change(desk, "configure", changes={"name": "Night", "wifi_name": "Hall", "tables": 3}),
        change(undrawn, "add_teams", teams=[PAIR]),
        change(desk, "report", id="r", match="W1", teams=["t1", "t4"], winner="t1", table=1),
    ],
    "rejoin": [rejoin],
    "sign_up": [sign_up],
    "read_file": [lambda api: at(desk(api), query={"since": "1"})],
    "replace_key": [lambda api: at(desk(api), asking())],
    "list_cards": [lambda api: at(desk(api))],
    "revoke_card": [lambda api: at(desk(api), asking(), table="1")],
    "view_card": [lambda api: at(desk(api).card(1))],
    "view_match": [lambda api: at(desk(api).card(1), match="W1")],
    "report": [report],
    "keep_score": [lambda api: at(desk(api).card(1), asking(), match="W1")],
    "play_online": [lambda api: at(desk(api).card(1), match="W1")],
    "void_online": [void_online],
    "read_workbook": [lambda api: Call(body=workbook(List=ROWS))],
    "read_team_list": [lambda api: Call(body=b"Alpha,Ana,Cruz\nBravo,Ben,Dee\n")],
    "read_check": [lambda api: at(desk(api), nonce="c0ffee")],
    "info": [lambda api: Call()],
    "prove": [prove],
    "read_clock": [lambda api: Call()],
    "look_up": [lambda api: at(score(api))],
    "describe": [lambda api: Call()],
}
