"""The tournament routes' bodies and replies, for the OpenAPI document."""

from core.formats.tournament_events_json import EVENT_TYPES
from core.tournament.bracket import Side
from core.tournament.facts import MAX_EVENTS, MAX_TEAMS, MAX_TEXT, POINTS, TABLES
from core.tournament.views import HeldFor, Stage
from server.api.openapi import (
    CODE,
    FLAG,
    INTEGER,
    MATCH_RECORD,
    REQUEST_ID,
    TEXT,
    array,
    nullable,
    one_of,
    record,
    whole,
)
from server.api.routing import Schema

SEEDINGS = ("listed", "random")
_TIME: Schema = {"type": "number", "description": "Unix time"}
_RULES: Schema = {**record({}), "description": "House rules, as in a match record"}
_SCORE = array(whole(POINTS), 2)
_NAME: Schema = {**TEXT, "maxLength": MAX_TEXT}
_PAIR = record({}, {"name": _NAME, "players": {**array(_NAME), "maxItems": 2}})
_EVENT: Schema = {
    **record({"type": one_of(EVENT_TYPES.values())}, {"by": TEXT, "at": _TIME, "force": FLAG}),
    "description": "As docs/formats.md describes it",
}
_TEAM = record(
    {
        **dict.fromkeys(("id", "name"), TEXT),
        "players": array(TEXT, 2),
        **dict.fromkeys(("checked_in", "withdrawn"), FLAG),
        **dict.fromkeys(("seed", "place"), nullable(INTEGER)),
        **dict.fromkeys(("wins", "losses"), INTEGER),
    }
)
_ORIGIN = record({"takes": one_of(["winner", "loser"]), "match": TEXT, "number": INTEGER})
_MATCH = record(
    {
        "id": TEXT,
        **dict.fromkeys(("number", "round", "target"), INTEGER),
        "side": one_of(Side),
        "teams": array(nullable(TEXT), 2),
        "from": array(nullable(_ORIGIN), 2),
        "state": one_of(Stage),
        **dict.fromkeys(("held", "forfeit"), FLAG),
        "table": nullable(INTEGER),
        **dict.fromkeys(("called_at", "deadline"), nullable(_TIME)),
        "winner": nullable(TEXT),
        "score": nullable(_SCORE),
        "live": nullable(array(INTEGER, 2)),
        "online": nullable(CODE),
    }
)

STATE = record(
    {
        "code": CODE,
        "name": TEXT,
        "version": INTEGER,
        **dict.fromkeys(("drawn", "approval"), FLAG),
        "champion": nullable(TEXT),
        "now": _TIME,
        "expected_finish": nullable(_TIME),
        "rules": _RULES,
        **dict.fromkeys(("losers_target", "time_cap"), nullable(INTEGER)),
        "teams": array(_TEAM),
        "matches": array(_MATCH),
        "tables": array(record({"number": INTEGER, "open": FLAG, "match": nullable(TEXT)})),
        "up_next": array(TEXT),
    }
)
FILE = record(
    {"format": one_of(["bones-tournament"]), "version": INTEGER, "id": TEXT, "events": array(_EVENT)},
    {"name": TEXT, "length": INTEGER},
)
CREATE = record(
    {"name": {**_NAME, "minLength": 1}},
    {
        "teams": {**array(_PAIR), "maxItems": MAX_TEAMS},
        "seeding": one_of(SEEDINGS),
        "tables": whole(TABLES),
        "rules": _RULES,
        "id": REQUEST_ID,
    },
)
IMPORT = record({"file": FILE}, {"id": REQUEST_ID})
CREATED = record({"code": CODE, "token": TEXT})
DRAW = record({}, {"id": REQUEST_ID, "seeding": one_of(SEEDINGS)})
RESULT = record({"id": REQUEST_ID, "winner": TEXT}, {"score": _SCORE, "forfeit": FLAG, "force": FLAG})
CHANGE = record({"id": REQUEST_ID, "event": _EVENT}, {"length": whole(range(MAX_EVENTS + 1))})
LENGTH = record({"length": INTEGER})
ONLY_ID = record({"id": REQUEST_ID})
TOKEN = record({"token": TEXT})
CARD_TOKEN = record({"table": INTEGER, "token": TEXT})
CARDS = record({"cards": array(CARD_TOKEN)})
_CARD_MATCH = record(
    {
        "id": TEXT,
        "number": INTEGER,
        "teams": array(record({"id": TEXT, "name": TEXT, "players": array(TEXT, 2)}), 2),
        "rules": _RULES,
        "deadline": nullable(_TIME),
        "keeper": nullable(record({"code": CODE})),
        "online": nullable(CODE),
    }
)
CARD = record({"tournament": TEXT, "table": INTEGER, "match": nullable(_CARD_MATCH), "now": _TIME})
REPORT = record({"id": REQUEST_ID, "match": TEXT, "teams": array(TEXT, 2), "winner": TEXT}, {"score": _SCORE})
VERDICT = record({"status": one_of(["accepted", "held"])}, {"reason": one_of(HeldFor)})
KEEPER = record({"code": CODE, "token": TEXT, "record": nullable(MATCH_RECORD)})
ONLINE = record({"code": CODE})
_NOTE = record({"template": TEXT, "values": array({"anyOf": [TEXT, INTEGER]})})
ROSTER = record({"teams": array(_PAIR), "warnings": array(TEXT), "notes": array(_NOTE)})
